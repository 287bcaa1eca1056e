"""The kernel against big integers, with every limb at its bound; and that its proof can fail."""

import random

import pytest

from crypto_core.bigmod.m0 import claims
from crypto_core.bigmod.m0.claims import BITS
from crypto_core.bigmod.tests.limbs import machine_with, number, unsigned_limbs
from scripts.bounds.forms import ProofError
from tests.support.arrays import get, put
from tests.support.proofs import prove, remove, spoil

each_length = pytest.mark.parametrize("blocks", [1, 2, 3, 4, 5, 15, 60])


def check(blocks, a, b, n, replaced=None):
    """Squares where b is None. Returns the quotient."""
    machine, count, radix = (
        machine_with("m0", "bigmod_muls_montgomery"),
        5 * blocks,
        1 << 70 * blocks,
    )
    given = [put(machine, "h", unsigned_limbs(x, BITS, count)) for x in (a, b) if x is not None]
    modulus = put(
        machine, "h", [-pow(n, -1, 1 << BITS) % (1 << BITS), *unsigned_limbs(n, BITS, count)]
    )
    r, m = (put(machine, "h", [-1] * count) for _ in range(2))
    r = r if replaced is None else given[replaced]
    machine.call("bigmod_muls_montgomery", r, given[0], given[-1], modulus, m, blocks)
    product = a * (a if b is None else b)
    quotient = -product * pow(n, -1, radix) % radix
    assert get(machine, "h", m, count) == unsigned_limbs(quotient, BITS, count)
    wanted = (product + quotient * n) // radix % radix
    assert number(get(machine, "h", r, count), BITS) == wanted
    return quotient


@each_length
def test_the_largest_sums(blocks):
    top = (1 << 70 * blocks) - 1
    check(blocks, top, top, top)
    for a, b in ((top, 1), (top - 2, None), (top - 2, top - 2)):
        n = a * (b or a) % (top + 1)  # so that every limb of the quotient is at its bound
        assert check(blocks, a, b, n) == top
    check(blocks, top, None, top)


@each_length
def test_random_operands_in_place(blocks):
    chance = random.Random(blocks)
    a, b, n = (chance.getrandbits(70 * blocks) | 1 for _ in range(3))
    for replaced in (0, 1):
        check(blocks, a, b, n, replaced)
    check(blocks, a, None, n, 0)


@pytest.mark.parametrize(
    ("routine", "pattern"),
    [("blocks", "add lr, r2"), ("lower", "add r8, .*"), ("montgomery", "add r8, r2")],
    ids=["a carry out of a band", "a product", "a carry into a band"],
)
def test_the_proof_misses_nothing_that_is_lost(monkeypatch, routine, pattern):
    spoil(monkeypatch, remove, f"bigmod_muls_{routine}", [pattern])
    with pytest.raises(ProofError, match="upper half"):
        prove(claims.proofs()[0])


def test_the_proof_finds_a_sum_that_may_overflow(monkeypatch):
    monkeypatch.setattr(claims, "LARGEST_LIMB", 17_000)
    with pytest.raises(ProofError, match="upper half"):
        prove(claims.proofs()[0])
