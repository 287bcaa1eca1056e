"""The kernels of mldsa_arith.h and the samplers against FIPS 204, at the ends of their ranges."""

import hashlib
import random

import numpy as np
import pytest
from unicorn.unicorn_const import UC_HOOK_BLOCK

from crypto_sign.mldsa.tests.cases import build_of, each_set, each_variant
from crypto_sign.mldsa.tests.model import NTT, sample_in_ball
from crypto_sign.mldsa.tools.sets import SETS, N, Q
from mupq.model.cpu import register
from tests.support.machines import emptied_machine, machine_for

SCRATCH_BYTES = 432


def words(values):
    return np.asarray(values).astype("<i4").tobytes()


def call(variant, name, out, *arguments):
    """The first argument's words after the call; `out` is what they were before."""
    machine = emptied_machine(build_of(variant), f"mldsa_{name}")
    given = [one if isinstance(one, int) else machine.put(words(one)) for one in (out, *arguments)]
    machine.call(f"mldsa_{name}", *given)
    return np.frombuffer(machine.get(given[0], 4 * len(out)), "<i4").astype(np.int64)


def extremes(most, seed=0):
    """Constant, alternating and random signs at full size, and random values."""
    chance = np.random.default_rng(seed)
    signs = [np.ones(N, int), -np.ones(N, int), np.resize([1, -1], N), chance.choice([1, -1], N)]
    return [*(most * one for one in signs), chance.integers(-most, most, N)]


def assert_inverts(variant, product, wanted):
    poly = call(variant, "inverse_ntt", product)
    assert np.array_equal(poly % Q, NTT.inverse @ (wanted % Q) % Q)
    assert abs(poly).max() < 3 * Q // 4


@each_variant
def test_transforms_and_their_products(variant):
    for a, b in zip(extremes(Q), extremes(Q, 1), strict=True):
        left, right = call(variant, "ntt", a), call(variant, "ntt", b)
        assert np.array_equal(left % Q, NTT.forward @ a % Q)
        assert_inverts(variant, call(variant, "multiply", [0] * N, left, right), left * right)


@pytest.mark.parametrize("count", [4, 5, 6, 7, 8])
def test_rows_of_the_largest_entries(count):
    for y in extremes(Q):
        entries, vector = np.full((count, N), Q - 1), np.tile(call("m4fspeed", "ntt", y), count)
        row = call("m4fspeed", f"dot{count}", [0] * N, entries, vector)
        assert_inverts("m4fspeed", row, count * (Q - 1) * vector[:N])


@pytest.mark.parametrize("variant", ["ref", "m4fstack"])
@pytest.mark.parametrize("count", [0, 1, 7, 8, 55])
def test_sums_of_three_bytes_at_any_address(variant, count):
    machine = emptied_machine(build_of(variant), "mldsa_multiply_add24")
    for offset, (old, y) in enumerate(zip(extremes(2**23 - 1), extremes(5 * Q), strict=True)):
        packed = np.frombuffer(words(old[:count]), np.uint8).reshape(-1, 4)[:, :3].tobytes()
        sums = machine.put(packed, offset % 4)
        operands = (machine.put(words(one)) for one in ([Q - 1] * count, y[:count]))
        machine.call("mldsa_multiply_add24", sums, *operands, count)
        new = [machine.get(sums + 3 * n, 3) for n in range(count)]
        new = np.array([int.from_bytes(one, "little", signed=True) for one in new], np.int64)
        assert not any((new - old[:count] + y[:count] * pow(2, -32, Q)) % Q)
        assert all(abs(new) < 3 * Q // 4)


@each_variant
def test_candidates_from_q_on_are_rejected_in_every_place(variant):
    machine, chance = emptied_machine(build_of(variant), "mldsa_parse_uniform"), random.Random(0)
    for pattern in range(256):
        choices = [(0, Q - 1, chance.randrange(Q)), (Q, 2**23 - 1)]
        values = [chance.choice(choices[pattern >> n % 8 & 1]) for n in range(16)]
        packed = b"".join(
            (one | chance.getrandbits(1) << 23).to_bytes(3, "little") for one in values
        )
        out, kept = machine.put(bytes(16) + packed), [one for one in values if one < Q]
        assert machine.call("mldsa_parse_uniform", out, out + 16, 16).result == len(kept)
        assert machine.get(out, 4 * len(kept)) == words(kept)


@each_set
@pytest.mark.parametrize("spoilt", [0, 120], ids=["as drawn", "beyond one block"])
def test_the_challenge(name, spoilt):
    """No known input rejects that often, so the test turns the first positions into 255."""
    params, entry = SETS[name], f"{name}_sample_challenge"
    machine, blocks = machine_for(build_of("ref"), entry), []

    def spoil(uc, *_):
        blocks.append(uc.reg_read(register("r0")))
        uc.mem_write(blocks[-1] + 72, b"\xff" * spoilt * (len(blocks) == 1))

    (start,) = (at & ~1 for one, at in machine.symbols.items() if "place_coefficients" in one)
    machine.uc.hook_add(UC_HOOK_BLOCK, spoil, None, start, start)
    machine.cpu.retranslate()
    for seed in range(10):
        commitment, out = random.Random(seed).randbytes(params.z_at), machine.put(bytes(4 * N))
        blocks.clear()
        machine.call(entry, out, machine.put(commitment), machine.put(bytes(SCRATCH_BYTES)))
        stream = hashlib.shake_256(commitment).digest(400)
        wanted = sample_in_ball(params.tau, stream[:8], b"\xff" * spoilt + stream[8 + spoilt :])
        assert (machine.get(out, 4 * N), len(blocks)) == (words(wanted), 1 + bool(spoilt))
