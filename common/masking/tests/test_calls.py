"""The masked calls of every scheme: the refresh, and failing generators."""

import random

import pytest

from common.masking.tests import device as devices
from common.masking.tests.device import ERR_RNG, OK
from common.masking.tests.shares import xor
from tests.support.machines import flipped

each_pair, each_scheme = devices.each(devices.pairs()), devices.each(devices.quickest())


@each_pair
def test_every_call_refreshes_every_share(make):
    device = make()
    status, stored = device.imported(device.known.sk)
    assert status == OK
    for _ in range(3):
        status, ss, refreshed = device.decaps(stored, device.known.ct)
        assert (status, ss) == (OK, device.known.ss)
        (before, sk), (after, same_sk) = device.parse(stored), device.parse(refreshed)
        assert sk == same_sk == device.known.sk
        for old, new in zip(before, after, strict=True):
            assert sum(a == b for a, b in zip(old, new, strict=True)) < 4
        stored = refreshed


@each_pair
def test_secret_in_shares(make):
    device = make()
    sk, bad = device.known.sk, flipped(device.known.ct, 9)
    _, stored = device.imported(sk)
    halves = set()
    for ct in (device.known.ct, device.known.ct, bad):
        status, shares, _ = device.decaps(stored, ct, shares=True)
        assert (status, xor(shares[:32], shares[32:])) == (OK, device.right(ct))
        halves |= {shares[:32], shares[32:]}
    assert len(halves) == 6
    assert device.decaps(stored, bad, 0, shares=True)[:2] == (ERR_RNG, bytes(64))


@pytest.mark.parametrize("byte", [b"\x00", b"\xff"])
@each_pair
def test_the_result_does_not_depend_on_the_masks(make, byte):
    device = make()
    # As near to a constant as a generator may be.
    ends = random.Random(0).randbytes
    device.machine.rng = lambda size: (
        ends(4) + byte * (size - 8) + ends(4) if size > 8 else byte * size
    )
    _, stored = device.imported(device.known.sk)
    for ct in (device.known.ct, flipped(device.known.ct, 0)):
        assert device.decaps(stored, ct)[:2] == (OK, device.right(ct))


@each_pair
def test_a_generator_that_fails_at_any_draw(make):
    device = make()
    known = device.known
    _, stored = device.imported(known.sk)
    draws = device.fail_at(-1)
    device.decaps(stored, known.ct)
    assert len(draws) > 5 * device.params.rank
    for index in range(len(draws)):
        left = set()
        for seed in range(2):
            made = device.fail_at(index, seed)
            status, ss, stored = device.decaps(stored, known.ct)
            assert (status, ss, len(made)) == (ERR_RNG, bytes(32), index + 1)
            assert device.parse(stored)[1] == known.sk
            left.add(device.run.leftovers)
        assert len(left) == 1, f"shares or masks stay behind when draw {index} fails"
    assert device.decaps(stored, known.ct, rng=0) == (ERR_RNG, bytes(32), stored)
    assert device.decaps(stored, known.ct)[:2] == (OK, known.ss)


@pytest.mark.parametrize("cached", [False, True])
@pytest.mark.parametrize("shares", [False, True])
@each_scheme
def test_the_secret_may_replace_the_ciphertext(make, shares, cached):
    device = make()
    stored = device.new_key()
    cache = device.expanded(stored)[1] if cached else None
    status, out, _ = device.decaps(
        stored, device.known.ct, shares=shares, cache=cache, in_place=True
    )
    assert (status, xor(out[:32], out[32:]) if shares else out) == (OK, device.known.ss)
