"""The arithmetic on the host against Python's integers, on seeded numbers with long runs of bits.

Such runs make the carries, borrows and estimates that uniform numbers never meet."""

import random

import pytest

from crypto_core.bigmod.tests.host import OnHost
from crypto_core.bigmod.tools.calls import ERR_INPUT, OK
from crypto_core.bigmod.tools.sets import SETS

each_size = pytest.mark.parametrize("bits", [one.bits for one in SETS.values()])


def in_runs(chance, bits):
    value = length = 0
    while length < bits:
        run = chance.choice((1, 2, 31, 32, 33, 64, 300))
        value = value << run | chance.choice((0, 2**run - 1, chance.getrandbits(run)))
        length += run
    return value % 2**bits


def moduli(chance, bits):
    """Fewer at the larger sizes. Every other one is short."""
    for turn in range(600 * 1024**2 // bits**2):
        yield in_runs(chance, chance.randrange(1, bits) if turn % 2 else bits) | 1


@each_size
def test_products(bits):
    host, chance = OnHost(bits), random.Random(bits)
    for n in moduli(chance, bits):
        context, a, b = host.context(n), in_runs(chance, bits), in_runs(chance, bits)
        x, y = host.value(a, context), host.value(b, context)
        assert host.call("mulmod", x, x, y, context) == host.call("sqrmod", y, x, context) == OK
        assert host.number("from_montgomery", x, context) == (OK, a * b % n)
        assert host.number("from_montgomery", y, context) == (OK, pow(a * b, 2, n))


@each_size
def test_powers(bits):
    host, chance = OnHost(bits), random.Random(-bits)
    for n in moduli(chance, bits):
        context, a, size = host.context(n), in_runs(chance, bits) % n, chance.randrange(5)
        e, base = in_runs(chance, 8 * size), host.bytes(a)
        right = OK, pow(a, e, n)
        assert host.number("expmod_public", base, e, context) == right
        assert host.number("expmod_sized", base, e.to_bytes(size), size, context) == right
        too_large = host.bytes(n | a)
        assert host.number("expmod_public", too_large, e, context) == (ERR_INPUT, 0)
    exponent = in_runs(chance, bits)
    assert host.number("expmod_private", base, host.bytes(exponent), context) == (
        OK,
        pow(a, exponent, n),
    )
