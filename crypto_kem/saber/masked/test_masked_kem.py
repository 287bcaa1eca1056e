"""The masked calls: the refresh, failing generators, and the comparison."""

import pytest

from crypto_kem.saber.tests.exchanges import with_coefficient
from crypto_kem.saber.tests.masked_device import Device, each_pair, parse, xor
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.kem import ERR_KEY, ERR_RNG, OK
from crypto_kem.saber.tools.sets import EP, SETS, N
from tests.support.machines import flipped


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
        status, shares, _ = device.decaps(stored, ct, shares=True)
        assert (status, xor(shares[:32], shares[32:])) == (OK, oracle.decaps(params, sk, ct))
        halves |= {shares[:32], shares[32:]}
    assert len(halves) == 6
    assert device.decaps(stored, bad, 0, shares=True)[:2] == (ERR_RNG, bytes(64))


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


@pytest.mark.parametrize("cached", [False, True])
@pytest.mark.parametrize("shares", [False, True])
def test_the_secret_may_replace_the_ciphertext(shares, cached):
    device = Device("m4fspeed-masked", SETS["lightsaber"])
    stored = device.new_key()
    cache = device.expanded(stored)[1] if cached else None
    status, out, _ = device.decaps(
        stored, device.known.ct, shares=shares, cache=cache, in_place=True
    )
    assert (status, xor(out[:32], out[32:]) if shares else out) == (OK, device.known.ss)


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
