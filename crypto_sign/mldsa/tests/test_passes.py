"""Each variant's passes against FIPS 204, at the ends of their ranges. The model forbids any access
outside a buffer."""

import itertools

import numpy as np

from crypto_sign.mldsa.tests.cases import build_of, each_set, each_variant
from crypto_sign.mldsa.tests.model import MOST, as_z, centred, decompose, masks, packed, w1_bits
from crypto_sign.mldsa.tests.test_kernels import SCRATCH_BYTES, words
from crypto_sign.mldsa.tools.sets import SETS, T0_BYTES, T1_BYTES, N, Q
from tests.support.machines import emptied_machine

ROUTINES = ("unpack_mask", "unpack_response", "unpack_secret", "unpack_pair", "unpack_t0")
ROUTINES += ("unpack_minus_t1", "power2round", "decompose", "respond", "make_hint", "use_hint")
ROUTINES += ("expand_rows", "expand_secrets", "expand_mask")


def run(variant, name, routine, *arguments):
    """The result, and each buffer after the call. Bytes lie at odd addresses; arrays are words."""
    machine = emptied_machine(build_of(variant), *(f"{name}_{one}" for one in ROUTINES))
    given = [words(one) if isinstance(one, np.ndarray) else one for one in arguments]
    places = [
        one if isinstance(one, int) else machine.put(one, int(one is original))
        for one, original in zip(given, arguments, strict=True)
    ]
    result = machine.call(f"{name}_{routine}", *places).result
    buffers = zip(places, given, strict=True)
    return result, *(machine.get(at, len(one)) for at, one in buffers if not isinstance(one, int))


def polynomials(values):
    """Shuffled, so that the boundaries meet every lane."""
    values = np.random.default_rng(0).permutation(values)
    return np.resize(values, (-(-len(values) // N), N))


def around(points):
    near = np.add.outer(np.asarray(points), [-1, 0, 1]).ravel()
    return np.concatenate([one[abs(one) <= MOST] for one in (near, near - Q)] + [[MOST, -MOST]])


@each_variant
@each_set
def test_unpacking(variant, name):
    params, chance = SETS[name], np.random.default_rng(0)
    formats = {
        "mask": (params.z_bits, 1 << params.z_bits - 1, 1),
        "response": (params.z_bits, 1 << params.z_bits - 1, 1),
        "secret": (params.s_bits, params.eta, 1),
        "t0": (13, 1 << 12, 1),
        "minus_t1": (10, 0, 1 << 13),
    }
    for routine, (bits, middle, step) in formats.items():
        top = (1 << bits) - 1
        for fields in (np.full(N, top), np.resize([0, top], N), chance.integers(top + 1, size=N)):
            _, out, _ = run(variant, name, f"unpack_{routine}", np.zeros(N), packed(fields, bits))
            assert out == words(middle - step * fields)
    low, high = chance.integers(-params.eta, params.eta + 1, (2, N))
    secrets = (packed(params.eta - one, params.s_bits) for one in (low, high))
    assert run(variant, name, "unpack_pair", np.zeros(N), *secrets)[1] == words(low + 512 * high)


@each_variant
@each_set
def test_power2round(variant, name):
    params, chance = SETS[name], np.random.default_rng(0)
    for t in polynomials(around([0, Q, *range(4096, Q, 8192 * 11), Q - 4097])):
        s2 = chance.integers(-params.eta, params.eta + 1, N)
        outputs = bytes(T1_BYTES), bytes(T0_BYTES)
        secret = packed(params.eta - s2, params.s_bits)
        _, t1, t0, *_ = run(variant, name, "power2round", *outputs, t - s2, secret)
        low = centred(t % Q, 8192)
        assert (t1, t0) == (packed((t % Q - low) >> 13, 10), packed(4096 - low, 13))


@each_variant
@each_set
def test_decompose_and_use_hint_at_every_step(variant, name):
    params = SETS[name]
    bits, blank = w1_bits(params), bytes(N // 8 * (params.z_bits + 1))
    for w in polynomials(around(range(0, Q, params.gamma2))):
        high, low = decompose(params, w)
        _, w1, kept, _ = run(variant, name, "decompose", bytes(N // 8 * bits), blank, w)
        assert (w1, kept) == (packed(high, bits), as_z(params, low) + packed(high != 0, 1))
        chosen = np.random.default_rng(0).random(N) < 0.5
        for hint in (chosen, ~chosen):
            positions = bytes(np.flatnonzero(hint).tolist())
            moved = (high + hint * np.where(low > 0, 1, -1)) % params.w1_values
            assert run(variant, name, "use_hint", w1, w, positions, len(positions))[1] == packed(
                moved, bits
            )


@each_variant
@each_set
def test_the_norms_see_one_coefficient_in_any_lane(variant, name):
    params, chance = SETS[name], np.random.default_rng(0)
    beta = params.tau * params.eta
    bound = (1 << params.z_bits - 1) - beta
    for place, size in itertools.product(range(0, N, 7), (bound - 1, bound)):
        z, digits = chance.integers(1 - bound, bound, N), chance.choice([-beta, beta - 1], (2, N))
        z[place], digit = size * (-1) ** place, place // 2 % 2
        digits[digit] = abs(digits[digit]) // 2 * np.sign(z)
        y, pairs = as_z(params, z - digits[digit]), digits[0] + 512 * digits[1]
        outside, out, _ = run(
            variant, name, "respond", y, pairs, -(1 << 23 - 9 * digit) % 2**32, bound
        )
        assert (outside < 0, out) == (size == bound, as_z(params, z))
        assert (run(variant, name, "unpack_response", np.zeros(N), out)[0] < 0) == (size == bound)


@each_variant
@each_set
def test_make_hint_at_both_ends_of_a_step(variant, name):
    params, chance = SETS[name], np.random.default_rng(0)
    gamma2 = params.gamma2
    sums = chance.choice(np.add.outer([-gamma2, gamma2], [-1, 0, 1]).ravel(), N)
    high = chance.choice([0, 1, params.w1_values - 1], N)
    ct0 = np.sign(sums) * chance.choice([1000, gamma2 - 1], N)
    hint = decompose(params, high * 2 * gamma2 + sums)[0] != high
    low = as_z(params, sums - ct0) + packed(high != 0, 1)
    weight, after, _ = run(variant, name, "make_hint", low, ct0)
    assert (weight, after) == (hint.sum(), low[: -N // 8] + packed(hint, 1))
    for place in range(0, N, 7) if params.tau << 12 >= gamma2 else ():
        ct0 = (np.arange(N) == place) * gamma2 * (-1) ** place
        zeros = as_z(params, np.zeros(N, int)) + bytes(N // 8)
        assert run(variant, name, "make_hint", zeros, ct0)[0] > params.omega


@each_variant
@each_set
def test_masks_whose_numbers_take_two_bytes(variant, name):
    """By columns, a call gives only the first polynomial."""
    params, seed = SETS[name], bytes(range(64))
    for kappa in (0, 254, 256, 999 * params.columns):
        wanted, scratch = as_z(params, masks(params, seed, kappa)), np.zeros(SCRATCH_BYTES // 4)
        out = run(variant, name, "expand_mask", bytes(len(wanted)), seed, kappa, scratch)[1]
        assert out in (wanted, wanted[: N // 8 * params.z_bits].ljust(len(wanted), b"\0"))
