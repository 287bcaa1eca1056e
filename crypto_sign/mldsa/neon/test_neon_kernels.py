"""The Neon passes and samplers against FIPS 204. The model forbids any access outside a buffer.

tests/test_kernels.py has the transforms and products, as for every variant.
"""

import hashlib
import itertools
from pathlib import Path

import numpy as np
import pytest

from crypto_sign.mldsa.neon.tables import NTT_BOUND, PRODUCT_BOUND
from crypto_sign.mldsa.tests.cases import build_of, each_set
from crypto_sign.mldsa.tests.test_kernels import NTT, call, extremes, words
from crypto_sign.mldsa.tools.sets import SETS, T0_BYTES, T1_BYTES, N, Q
from tests.support.machines import emptied_machine
from tests.support.programs import on_host

MOST = 3 * Q // 4 - 1  # of the inverse transform
ROUTINES = ("unpack_mask", "unpack_response", "unpack_secret", "unpack_pair", "unpack_t0")
ROUTINES += ("unpack_minus_t1", "power2round", "decompose", "respond", "make_hint", "use_hint")
ROUTINES += ("expand_rows", "expand_secrets")
each_shape = pytest.mark.parametrize(
    "name", ["mldsa44", "mldsa65"]
)  # the third mixes their kernels


def run(name, routine, *arguments):
    """The result, and each buffer after the call. Bytes lie at odd addresses; arrays are words."""
    machine = emptied_machine(build_of("neon"), *(f"{name}_{one}" for one in ROUTINES))
    given = [words(one) if isinstance(one, np.ndarray) else one for one in arguments]
    places = [
        one if isinstance(one, int) else machine.put(one, int(one is original))
        for one, original in zip(given, arguments, strict=True)
    ]
    result = machine.call(f"{name}_{routine}", *places).result
    buffers = zip(places, given, strict=True)
    return result, *(machine.get(at, len(one)) for at, one in buffers if not isinstance(one, int))


def packed(fields, bits):
    planes = np.asarray(fields, np.int64)[:, None] >> np.arange(bits) & 1
    return np.packbits(planes.astype(np.uint8), bitorder="little").tobytes()


def polynomials(values):
    """Shuffled, so that the boundaries meet every lane."""
    values = np.random.default_rng(0).permutation(values)
    return np.resize(values, (-(-len(values) // N), N))


def around(points):
    near = np.add.outer(np.asarray(points), [-1, 0, 1]).ravel()
    return np.concatenate([one[abs(one) <= MOST] for one in (near, near - Q)] + [[MOST, -MOST]])


def centred(values, modulus):
    return modulus // 2 - (modulus // 2 - values) % modulus


def decompose(params, values):
    """Algorithm 36."""
    values = values % Q
    low = centred(values, 2 * params.gamma2)
    wraps = values - low == Q - 1
    return np.where(wraps, 0, (values - low) // (2 * params.gamma2)), low - wraps


def w1_bits(params):
    return (params.w1_values - 1).bit_length()


def as_z(params, values):
    return packed((1 << params.z_bits - 1) - values, params.z_bits)


def test_the_inverse_of_the_largest_products():
    halves = np.repeat([PRODUCT_BOUND, -PRODUCT_BOUND], N // 2)  # the largest last difference
    for poly in (*extremes(PRODUCT_BOUND), halves, -halves):
        result = call("neon", "inverse_ntt", poly)
        assert np.array_equal(result % Q, NTT.inverse @ (poly * 2**32 % Q) % Q)
        assert abs(result).max() <= MOST


@pytest.mark.parametrize("count", [4, 5, 6, 7, 8])
def test_rows_of_the_largest_transforms(count):
    lefts = np.array(extremes(NTT_BOUND))
    for n, right in enumerate(extremes(NTT_BOUND, 1)):
        for a in (np.tile(lefts[n], (count, 1)), np.resize(np.roll(lefts, n, 0), (count, N))):
            row = call("neon", f"dot{count}", [0] * N, a, np.tile(right, count))
            assert np.array_equal(row * 2**32 % Q, a.sum(0) * right % Q)
            assert abs(row).max() <= PRODUCT_BOUND


@each_shape
def test_unpacking(name):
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
            _, out, _ = run(name, f"unpack_{routine}", np.zeros(N), packed(fields, bits))
            assert out == words(middle - step * fields)
    low, high = chance.integers(-params.eta, params.eta + 1, (2, N))
    secrets = (packed(params.eta - one, params.s_bits) for one in (low, high))
    assert run(name, "unpack_pair", np.zeros(N), *secrets)[1] == words(low + 512 * high)


@each_shape
def test_power2round(name):
    params, chance = SETS[name], np.random.default_rng(0)
    for t in polynomials(around([0, Q, *range(4096, Q, 8192 * 11), Q - 4097])):
        s2 = chance.integers(-params.eta, params.eta + 1, N)
        outputs = bytes(T1_BYTES), bytes(T0_BYTES)
        secret = packed(params.eta - s2, params.s_bits)
        _, t1, t0, *_ = run(name, "power2round", *outputs, t - s2, secret)
        low = centred(t % Q, 8192)
        assert (t1, t0) == (packed((t % Q - low) >> 13, 10), packed(4096 - low, 13))


@each_shape
def test_decompose_and_use_hint_at_every_step(name):
    params = SETS[name]
    bits, blank = w1_bits(params), bytes(N // 8 * (params.z_bits + 1))
    for w in polynomials(around(range(0, Q, params.gamma2))):
        high, low = decompose(params, w)
        _, w1, kept, _ = run(name, "decompose", bytes(N // 8 * bits), blank, w)
        assert (w1, kept) == (packed(high, bits), as_z(params, low) + packed(high != 0, 1))
        chosen = np.random.default_rng(0).random(N) < 0.5
        for hint in (chosen, ~chosen):
            positions = bytes(np.flatnonzero(hint).tolist())
            moved = (high + hint * np.where(low > 0, 1, -1)) % params.w1_values
            assert run(name, "use_hint", w1, w, positions, len(positions))[1] == packed(moved, bits)


@each_shape
def test_the_norms_see_one_coefficient_in_any_lane(name):
    params, chance = SETS[name], np.random.default_rng(0)
    beta = params.tau * params.eta
    bound = (1 << params.z_bits - 1) - beta
    for place, size in itertools.product(range(0, N, 7), (bound - 1, bound)):
        z, digits = chance.integers(1 - bound, bound, N), chance.choice([-beta, beta - 1], (2, N))
        z[place], digit = size * (-1) ** place, place // 2 % 2
        digits[digit] = abs(digits[digit]) // 2 * np.sign(z)
        y, pairs = as_z(params, z - digits[digit]), digits[0] + 512 * digits[1]
        outside, out, _ = run(name, "respond", y, pairs, -(1 << 23 - 9 * digit) % 2**32, bound)
        assert (outside < 0, out) == (size == bound, as_z(params, z))
        assert (run(name, "unpack_response", np.zeros(N), out)[0] < 0) == (size == bound)


@each_shape
def test_make_hint_at_both_ends_of_a_step(name):
    params, chance = SETS[name], np.random.default_rng(0)
    gamma2 = params.gamma2
    sums = chance.choice(np.add.outer([-gamma2, gamma2], [-1, 0, 1]).ravel(), N)
    high = chance.choice([0, 1, params.w1_values - 1], N)
    ct0 = np.sign(sums) * chance.choice([1000, gamma2 - 1], N)
    hint = decompose(params, high * 2 * gamma2 + sums)[0] != high
    low = as_z(params, sums - ct0) + packed(high != 0, 1)
    weight, after, _ = run(name, "make_hint", low, ct0)
    assert (weight, after) == (hint.sum(), low[: -N // 8] + packed(hint, 1))
    for place in range(0, N, 7):
        ct0 = (np.arange(N) == place) * gamma2 * (-1) ** place
        zeros = as_z(params, np.zeros(N, int)) + bytes(N // 8)
        assert run(name, "make_hint", zeros, ct0)[0] > params.omega


def candidates(rho, row, column):
    stream = np.frombuffer(hashlib.shake_128(rho + bytes([column, row])).digest(840), np.uint8)
    return stream.reshape(-1, 3).astype(int) @ [1, 1 << 8, 1 << 16] % 2**23


def seeds(size):
    return (number.to_bytes(size, "little") for number in itertools.count())


@each_set
def test_the_matrix_with_a_rejection_among_the_last_candidates(name):
    """The last entry has one earlier too, so that its last group does not fit."""
    params = SETS[name]

    def is_awkward(rho):
        rejected = candidates(rho, params.rows - 1, params.columns - 1) >= Q
        return rejected[:N].any() and rejected[N]

    rho, places = next(filter(is_awkward, seeds(32))), (params.rows, params.columns)
    drawn = (candidates(rho, *place) for place in np.ndindex(places))
    wanted = np.array([one[one < Q][:N] for one in drawn])
    _, out, _ = run(name, "expand_rows", 0 * wanted, params.columns, rho, 0, params.rows, 0)
    assert out == words(wanted)


@pytest.mark.parametrize(
    ("name", "number", "blocks"),
    [("mldsa44", 0, {1, 2}), ("mldsa65", 25145, {2, 3}), ("mldsa87", 0, {1, 2})],
)
def test_secrets_whose_streams_differ_in_length(name, number, blocks):
    params, seed = SETS[name], number.to_bytes(64, "little")
    wanted, used = b"", set()
    for n in range(params.rows + params.columns):
        stream = np.frombuffer(hashlib.shake_256(seed + bytes([n, 0])).digest(544), np.uint8)
        nibbles = np.stack([stream % 16, stream >> 4], 1).ravel()
        kept = np.flatnonzero(nibbles < {2: 15, 4: 9}[params.eta])[:N]
        wanted += packed(nibbles[kept] % (2 * params.eta + 1), params.s_bits)
        used.add(kept[-1] // 272 + 1)
    assert used == blocks
    assert run(name, "expand_secrets", bytes(len(wanted)), seed, 0, 0)[1] == wanted


def test_sifting_by_every_verdict():
    machine = emptied_machine(build_of("neon"), "mldsa_neon_sift_nibbles")
    nibbles = np.resize(np.arange(1, 16, dtype=np.uint8), 272)
    for verdicts in (*np.resize(np.arange(256), (8, 34)), np.full(34, 255), np.full(34, 0)):
        out, given = machine.put(bytes(272)), verdicts.astype(np.uint8)
        inputs = machine.put(nibbles.tobytes()), machine.put(given.tobytes())
        count = machine.call("mldsa_neon_sift_nibbles", out, *inputs).result
        kept = nibbles[np.unpackbits(given, bitorder="little") == 1].tobytes()
        assert (count, machine.get(out, len(kept))) == (len(kept), kept)


@pytest.mark.whole
@each_set
def test_rounding_is_the_standards_for_every_value(name):
    probe = Path(__file__).parent.parent / "tests" / "probes" / "mldsa_rounding.c"
    assert on_host(probe, build_of("neon"), name) == "ok\n"
