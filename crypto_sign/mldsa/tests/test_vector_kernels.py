"""The variants for a vector unit at their own bounds, and their samplers against FIPS 204. The
model forbids any access outside a buffer."""

import hashlib
import itertools

import numpy as np
import pytest

from crypto_sign.mldsa.helium import tables as helium
from crypto_sign.mldsa.neon import tables as neon
from crypto_sign.mldsa.tests.cases import build_of, each_set
from crypto_sign.mldsa.tests.model import MOST, NTT, candidates, packed
from crypto_sign.mldsa.tests.test_kernels import (
    SCRATCH_BYTES,
    call,
    extremes,
    sample_in_ball,
    words,
)
from crypto_sign.mldsa.tests.test_passes import run
from crypto_sign.mldsa.tools.sets import SETS, N, Q
from tests.support.machines import emptied_machine

# Of a transform, and of a row.
BOUNDS = {
    "neon": (neon.NTT_BOUND, neon.PRODUCT_BOUND),
    "helium": (helium.NTT_BOUND, helium.SUM_BOUND),
}
each_unit = pytest.mark.parametrize("variant", BOUNDS)


@each_unit
def test_the_inverse_of_the_largest_products(variant):
    _, most = BOUNDS[variant]
    halves = np.repeat([most, -most], N // 2)  # the largest last difference
    for poly in (*extremes(most), halves, -halves):
        result = call(variant, "inverse_ntt", poly)
        assert np.array_equal(result % Q, NTT.inverse @ (poly * 2**32 % Q) % Q)
        assert abs(result).max() <= MOST


@each_unit
@pytest.mark.parametrize("count", [4, 5, 6, 7, 8])
def test_rows_of_the_largest_transforms(variant, count):
    operand, most = BOUNDS[variant]
    lefts = np.array(extremes(operand))
    for n, right in enumerate(extremes(operand, 1)):
        for a in (np.tile(lefts[n], (count, 1)), np.resize(np.roll(lefts, n, 0), (count, N))):
            row = call(variant, f"dot{count}", [0] * N, a, np.tile(right, count))
            assert np.array_equal(row * 2**32 % Q, a.sum(0) * right % Q)
            assert abs(row).max() <= most


def seeds(size):
    return (number.to_bytes(size, "little") for number in itertools.count())


@each_unit
@each_set
def test_the_matrix_with_a_rejection_among_the_last_candidates(variant, name):
    """The last entry has one earlier too, so that its last group does not fit."""
    params = SETS[name]

    def is_awkward(rho):
        rejected = candidates(rho, params.rows - 1, params.columns - 1) >= Q
        return rejected[:N].any() and rejected[N]

    rho, places = next(filter(is_awkward, seeds(32))), (params.rows, params.columns)
    drawn = (candidates(rho, *place) for place in np.ndindex(places))
    wanted = np.array([one[one < Q][:N] for one in drawn])
    _, out, _ = run(
        variant, name, "expand_rows", 0 * wanted, params.columns, rho, 0, params.rows, 0
    )
    assert out == words(wanted)


@each_unit
@pytest.mark.parametrize(
    ("name", "number", "blocks"),
    [("mldsa44", 0, {1, 2}), ("mldsa65", 25145, {2, 3}), ("mldsa87", 0, {1, 2})],
)
def test_secrets_whose_streams_differ_in_length(variant, name, number, blocks):
    params, seed = SETS[name], number.to_bytes(64, "little")
    wanted, used = b"", set()
    for n in range(params.rows + params.columns):
        stream = np.frombuffer(hashlib.shake_256(seed + bytes([n, 0])).digest(544), np.uint8)
        nibbles = np.stack([stream % 16, stream >> 4], 1).ravel()
        kept = np.flatnonzero(nibbles < {2: 15, 4: 9}[params.eta])[:N]
        wanted += packed(nibbles[kept] % (2 * params.eta + 1), params.s_bits)
        used.add(kept[-1] // 272 + 1)
    assert used == blocks
    assert run(variant, name, "expand_secrets", bytes(len(wanted)), seed, 0, 0)[1] == wanted


@pytest.mark.parametrize(("name", "limit"), [("mldsa44", 15), ("mldsa65", 9)])
def test_helium_keeps_nibbles_whichever_are_rejected(name, limit):
    machine, chance = (
        emptied_machine(build_of("helium"), f"{name}_keep_nibbles"),
        np.random.default_rng(0),
    )
    for share, count in itertools.product((0, 0.1, 0.5, 0.9, 1), (0, 1, 200, 255)):
        good = chance.random(272) < share
        nibbles = np.where(good, chance.integers(limit, size=272), chance.integers(limit, 16, 272))
        out, block = machine.put(bytes(N + 16)), machine.put(packed(nibbles, 4))
        total = machine.call(f"{name}_keep_nibbles", out, count, block).result
        wanted = (bytes(count) + bytes(nibbles[good].tolist()))[:N]
        assert machine.get(out, min(total, N)) == wanted


@each_set
def test_heliums_challenge(name):
    params, entry = SETS[name], f"{name}_sample_challenge"
    machine = emptied_machine(build_of("helium"), entry)
    for commitment in itertools.islice(seeds(params.z_at), 40):
        out, scratch = machine.put(bytes(4 * N)), machine.put(bytes(SCRATCH_BYTES))
        machine.call(entry, out, machine.put(commitment), scratch)
        stream = hashlib.shake_256(commitment).digest(400)
        assert machine.get(out, 4 * N) == words(sample_in_ball(params.tau, stream[:8], stream[8:]))
