"""The masked multiplier as a whole: exact for every strategy and number of shares, and discreet."""

import random

import pytest

from crypto_kem.saber.tests.extremes import matched
from crypto_kem.saber.tests.sharemul_rig import OTHER_BUILDS, STRATEGIES, multiplier
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EP, EQ, N
from tests.support.arrays import low_bits

TOP = 1 << (EQ - 1)

each_strategy = pytest.mark.parametrize("strategy", STRATEGIES)


def random_polys(generator, count, bits=EQ):
    top = 1 << (bits - 1)
    return [[generator.randrange(-top, top) for _ in range(N)] for _ in range(count)]


def check(rig, publics, secrets, bits=EQ, offset=0):
    expected = [oracle.inner_product(publics, share) for share in zip(*secrets, strict=True)]
    sums = rig.inner_product(publics, secrets, bits, offset)
    assert sums == [low_bits(one, bits) for one in expected]


def check_random(rig, rank, bits, offset=0):
    generator = random.Random(rank)
    secrets = [random_polys(generator, rig.shares) for _ in range(rank)]
    check(rig, random_polys(generator, rank, bits), secrets, bits, offset)


@each_strategy
@pytest.mark.parametrize("shares", [1, 2, 3])
def test_random_sums(strategy, shares):
    for rank in (1, 2, 3, 4):
        for bits in (EQ, EP):
            check_random(multiplier(strategy, shares), rank, bits, offset=rank - 1)


@each_strategy
def test_largest_sums(strategy):
    """The first case reaches 2^34, and the others come within 1/4096 of it on either side."""
    cases = [([a] * N, [[-TOP] * N, [TOP - 1] * N]) for a in (-TOP, TOP - 1)]
    generator = random.Random(0)
    for at in (0, 1, 2, 127, 128, 255):
        a = [generator.choice((-TOP, TOP - 1)) for _ in range(N)]
        cases += [(a, [[min(c, TOP - 1) for c in matched(a, at, s)] for s in (TOP, -TOP)])]
    for a, shares in cases:
        check(multiplier(strategy, 2), 4 * [a], 4 * [shares])


@each_strategy
def test_operand_from_the_sponge(strategy):
    seed, shares = bytes(range(32)), random_polys(random.Random(1), 2)
    public = oracle.unpack(oracle.shake128(seed, N * EQ // 8), EQ)
    expected = [oracle.inner_product(public, [share]) for share in shares]
    assert multiplier(strategy, 2).product_with_matrix(seed, shares) == expected


@each_strategy
def test_shares_leave_no_trace(strategy):
    """Branches, addresses, scratch, stack and registers are the same for any shares."""
    rig, generator = multiplier(strategy, 2), random.Random(2)
    publics, seen = random_polys(generator, 2), []
    for _ in range(2):
        rig.inner_product(publics, [random_polys(generator, 2) for _ in publics])
        seen.append([rig.scratch, [(run.trace, run.leftovers, run.cycles) for run in rig.runs]])
    assert seen[0] == seen[1]


@each_strategy
@pytest.mark.parametrize("build", OTHER_BUILDS, ids=str)
def test_other_builds(strategy, build):
    for bits in (EQ, EP):
        check_random(multiplier(strategy, 2, build), 4, bits)
