"""The masked calls: the stored key, its refresh, failing generators, and the comparison."""

import random

import pytest

from crypto_kem.saber.tests.exchanges import each_set, exchange, kem_for, with_coefficient
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.kem import ERR_KEY, ERR_RNG, OK
from crypto_kem.saber.tools.sets import EP, EQ, SETS, N
from mupq.catalogue import ROOT, variants
from mupq.model.machine import PAINT, RNG
from tests.support.machines import flipped

MASKED = [name for name, variant in variants().items() if variant.masked]
each_masked = pytest.mark.parametrize("variant", MASKED)
each_pair = pytest.mark.parametrize(
    ("variant", "params"),
    [
        pytest.param(*pair, id=f"{pair[0]}-{pair[1].name}")
        for pair in zip(MASKED, SETS.values(), strict=True)
    ],
)


def xor(a, b):
    return bytes(x ^ y for x, y in zip(a, b, strict=True))


class Device:
    """Keys and outputs get buffers of their exact size, so the model sees any overrun."""

    def __init__(self, variant, params):
        extra = ("masked_decaps_shares", "wipe_masked_key")
        self.kem = kem_for(variant, params, "masked", extra, offset=1)
        self.machine, self.known = self.kem.machine, exchange(params)
        self.machine.rng = random.Random(1).randbytes
        self.size = 8 + 2 * params.secret_bytes + 64 + params.pk_bytes + 32

    def imported(self, sk, rng=RNG | 1):
        key = self.machine.put(PAINT * self.size)
        run = self.kem.call("masked_import", key, self.kem.input(sk), rng, 0)
        return run.result, self.machine.get(key, self.size)

    def decaps(self, stored, ct, rng=RNG | 1, call="masked_decaps", size=32):
        """The status, the output, and the key afterwards."""
        self.machine.free_buffers()
        key, out = self.machine.put(stored), self.kem.output(size)
        self.run = self.kem.call(call, out, self.kem.input(ct), key, rng, 0)
        return self.run.result, self.machine.get(out, size), self.machine.get(key, len(stored))

    def fail_at(self, index, seed=0):
        """Make one draw fail, and only that one; returns the list of draws so far."""
        draws, generator = [], random.Random(seed)

        def rng(size):
            draws.append(size)
            return None if len(draws) == index + 1 else generator.randbytes(size)

        self.machine.rng = rng
        return draws


def parse(params, stored):
    """Format 1, as docs/masking.md states it: the shares of s and of z, and the plain key."""
    assert stored[:8] == b"SABERM\x01" + bytes([params.rank])
    end = 8 + 2 * params.secret_bytes
    polys, z = oracle.unpack(stored[8:end], EQ), (stored[end:][:32], stored[end:][32:64])
    s = [map(sum, zip(*polys[at : at + 2], strict=True)) for at in range(0, len(polys), 2)]
    return [*polys, *z], oracle.pack(s, EQ) + stored[end + 64 :] + xor(*z)


@each_set
@each_masked
def test_a_stored_key_of_format_1_still_works(variant, params):
    """The files were written by release 1.0.0. Never make them anew."""
    stored = (
        ROOT / "crypto_kem" / "saber" / "tests" / "fixtures" / f"masked-key-1-{params.name}.bin"
    ).read_bytes()
    device = Device(variant, params)
    assert len(stored) == device.size
    assert parse(params, stored)[1] == device.known.sk
    assert device.decaps(stored, device.known.ct)[:2] == (OK, device.known.ss)


@each_pair
def test_every_call_refreshes_every_share(variant, params):
    device = Device(variant, params)
    status, stored = device.imported(device.known.sk)
    assert status == OK
    for _ in range(3):
        status, ss, refreshed = device.decaps(stored, device.known.ct)
        assert (status, ss) == (OK, device.known.ss)
        (before, sk), (after, same_sk) = parse(params, stored), parse(params, refreshed)
        assert sk == same_sk == device.known.sk
        for old, new in zip(before, after, strict=True):
            assert sum(a == b for a, b in zip(old, new, strict=True)) < 4
        stored = refreshed


@each_pair
def test_secret_in_shares(variant, params):
    device = Device(variant, params)
    sk, bad = device.known.sk, flipped(device.known.ct, 9)
    _, stored = device.imported(sk)
    halves = set()
    for ct in (device.known.ct, device.known.ct, bad):
        status, shares, _ = device.decaps(stored, ct, call="masked_decaps_shares", size=64)
        assert (status, xor(shares[:32], shares[32:])) == (OK, oracle.decaps(params, sk, ct))
        halves |= {shares[:32], shares[32:]}
    assert len(halves) == 6
    assert device.decaps(stored, bad, 0, "masked_decaps_shares", 64)[:2] == (ERR_RNG, bytes(64))


@pytest.mark.parametrize("byte", [b"\x00", b"\xff"])
@each_pair
def test_the_result_does_not_depend_on_the_masks(variant, params, byte):
    device = Device(variant, params)
    device.machine.rng = lambda size: byte * size
    _, stored = device.imported(device.known.sk)
    for ct in (device.known.ct, flipped(device.known.ct, 0)):
        assert device.decaps(stored, ct)[:2] == (OK, oracle.decaps(params, device.known.sk, ct))


@each_pair
def test_a_generator_that_fails_at_any_draw(variant, params):
    device = Device(variant, params)
    known = device.known
    _, stored = device.imported(known.sk)
    draws = device.fail_at(-1)
    device.decaps(stored, known.ct)
    assert len(draws) > 5 * params.rank
    for index in range(len(draws)):
        left = set()
        for seed in range(2):
            made = device.fail_at(index, seed)
            status, ss, stored = device.decaps(stored, known.ct)
            assert (status, ss, len(made)) == (ERR_RNG, bytes(32), index + 1)
            assert parse(params, stored)[1] == known.sk
            left.add(device.run.leftovers)
        assert len(left) == 1, f"shares or masks stay behind when draw {index} fails"
    assert device.decaps(stored, known.ct, rng=0) == (ERR_RNG, bytes(32), stored)
    assert device.decaps(stored, known.ct)[:2] == (OK, known.ss)


@each_pair
def test_import_refuses_and_leaves_zeros(variant, params):
    device = Device(variant, params)
    sk, zeros = device.known.sk, bytes(device.size)
    for index in range(params.rank + 1):
        device.fail_at(index)
        assert device.imported(sk) == (ERR_RNG, zeros)
    assert device.imported(sk, rng=0) == (ERR_RNG, zeros)
    corrupt = with_coefficient(params, sk, N * params.rank - 1, params.mu // 2 + 1)
    assert device.imported(corrupt) == (ERR_KEY, zeros)


@each_set
def test_damaged_foreign_and_wiped_keys_are_refused(params):
    others = [Device(MASKED[0], other) for other in SETS.values() if other != params]
    refused = [other.imported(other.known.sk)[1] for other in others]
    device = Device(MASKED[0], params)
    _, stored = device.imported(device.known.sk)
    key = device.machine.put(stored)
    device.kem.call("wipe_masked_key", key)
    assert device.machine.get(key, device.size) == bytes(device.size)
    for bad in [*refused, bytes(device.size), *(flipped(stored, bit) for bit in range(64))]:
        assert device.decaps(bad, device.known.ct) == (ERR_KEY, bytes(32), bad)


def check_rejection(variant, params, bits):
    device = Device(variant, params)
    _, stored = device.imported(device.known.sk)
    for bit in bits:
        ct = flipped(device.known.ct, bit)
        assert device.decaps(stored, ct)[:2] == (OK, oracle.rejection_secret(device.known.sk, ct))


@each_pair
def test_the_lowest_bit_of_every_part_of_the_ciphertext_counts(variant, params):
    """These flips leave the message as it is, so the comparison alone can notice them."""
    rows = [EP * (N * row + at) for row in range(params.rank) for at in (0, 77, N - 1)]
    last = [8 * params.vector_bytes + params.et * at for at in (0, 130, N - 1)]
    check_rejection(variant, params, rows + last)


@pytest.mark.whole
@each_pair
def test_bits_throughout_the_ciphertext_count(variant, params):
    check_rejection(variant, params, range(0, 8 * params.ct_bytes, 7))
