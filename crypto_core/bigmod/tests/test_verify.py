"""Verification: its power of public numbers in every variant, and its comparison on the host."""

import hashlib
import random

import pytest

from crypto_core.bigmod.tests.host import OnHost
from crypto_core.bigmod.tools.calls import ERR_SIGNATURE, OK, Numbers
from crypto_core.bigmod.tools.keys import DIGEST, E, encoded, quick_key, seeded_key
from crypto_core.bigmod.tools.sets import SETS
from mupq.library import Build
from tests.support.builds import modelled_variants

RSA_SETS = [one for one in SETS.values() if one.has_rsa]
each_set = pytest.mark.parametrize("params", RSA_SETS, ids=lambda one: one.name)


def hard_moduli(bits, chance):
    """Their leading words say as little about a quotient as they can."""
    top, low = 1 << bits, (1 << bits - 160) - 1
    leading = (top - 1, top // 2, top // 2 | low, top - 1 - low, top >> 8, (top >> 7) - 1)
    return [n | 1 for n in (*leading, top // 2 | top - 1 >> 32, chance.getrandbits(bits))]


def hard_numbers(n, bits, chance):
    """Those whose remainder, after a shift by some words, is next to 0 or to the divisor."""
    divisor = n << bits - n.bit_length()
    yield from (0, 1, n - 1, chance.randrange(n))
    for shift in (32, 64, 96, 128, 256):
        for quotient in (chance.randrange(2**shift), 2**shift - 1):
            edge = (quotient * n // divisor) * divisor >> shift
            yield from (edge, min(edge + 1, n - 1))


@each_set
def test_the_power_at_the_edges_of_its_division(params):
    host, chance = OnHost(params.bits), random.Random(0)
    for n in hard_moduli(params.bits, chance):
        for x in hard_numbers(n, params.bits, chance):
            e = chance.choice((3, 5, 7, 17, E, 2**32 - 1, chance.getrandbits(12) | 3))
            words = bytearray(x.to_bytes(params.size, "little"))
            host.call("public_power", words, e, n.to_bytes(params.size, "little"))
            assert int.from_bytes(words, "little") == pow(x, e, n), (n, x, e)


@pytest.mark.evidence
@pytest.mark.parametrize(
    "name",
    [pytest.param(one.name, marks=[pytest.mark.whole] * (one.bits != 2048)) for one in RSA_SETS],
)
@pytest.mark.parametrize("which", [v.name for v in modelled_variants() if v.scheme == "bigmod"])
def test_each_multiplier_gives_that_power(which, name):
    params, chance = SETS[name], random.Random(0)
    calls = Numbers(Build(which, scheme="bigmod"), params, ("public_power",))
    for n in hard_moduli(params.bits, chance):
        for x in (n - 1, chance.randrange(n)):
            calls.machine.free_buffers()
            at, modulus = (calls.machine.put(one.to_bytes(params.size, "little")) for one in (x, n))
            calls.call("public_power", at, 3, modulus)
            assert int.from_bytes(calls.machine.get(at, params.size), "little") == pow(x, 3, n)


@pytest.mark.parametrize(
    "bits",
    [pytest.param(one.bits, marks=[pytest.mark.whole] * (one.bits != 2048)) for one in RSA_SETS],
)
def test_every_bit_of_the_encoding_counts(bits):
    host, key = OnHost(bits), quick_key(bits, 0)
    right = int.from_bytes(encoded(DIGEST, 1, host.size))

    def verdict(encoding):
        return host.verify(pow(encoding, key.d, key.n), DIGEST, key.n, key.e)

    assert verdict(right) == OK
    assert {verdict(right ^ 1 << bit) for bit in range(key.n.bit_length())} == {ERR_SIGNATURE}


def test_every_bit_of_the_digest_counts():
    host, key = OnHost(), seeded_key(2048)
    signature = key.signature(DIGEST, 256)
    others = ((int.from_bytes(DIGEST) ^ 1 << bit).to_bytes(32) for bit in range(256))
    assert {host.verify(signature, other, key.n) for other in others} == {ERR_SIGNATURE}


def test_a_signature_has_one_form():
    host, key = OnHost(), seeded_key(2048)
    digests = (hashlib.sha256(bytes([n])).digest() for n in range(256))
    digest = next(one for one in digests if key.signature(one, 256) + key.n < 2**2048)
    signature = key.signature(digest, 256)
    assert host.verify(signature, digest, key.n) == OK
    for other in (signature + key.n, key.n - signature, key.n, 0):
        assert host.verify(other, digest, key.n) == ERR_SIGNATURE
    right = host.bytes(signature)
    for other, size in ((right, 255), (right + b"\0", 257), (b"\0" + right, 257), (None, 0)):
        given = other, size, digest, host.bytes(key.n), E
        assert host.call("rsa_verify_sha256", *given) == ERR_SIGNATURE
