"""The RSA calls, with keys and signatures from `cryptography`."""

import hashlib
import random
from functools import cache

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from crypto_core.bigmod.tools import numbers
from crypto_core.bigmod.tools.keys import E, Key, seeded_key
from crypto_core.bigmod.tools.numbers import ERR_INPUT, ERR_KEY, ERR_RNG, ERR_SIGNATURE, OK
from crypto_core.bigmod.tools.sets import SETS
from mupq.library import Build
from tests.support.builds import modelled_variants
from tests.support.hygiene import findings, traced
from tests.support.machines import flipped

pytestmark = pytest.mark.evidence
PARAMS = SETS["bigmod2048"]
DIGEST = hashlib.sha256(b"image").digest()


def calls_for(variant="m4fast", params=PARAMS):
    return numbers.Numbers(Build(variant, scheme="bigmod"), params, numbers.RSA_CALLS)


@cache
def their_key(bits):
    """The key, and its signature of the image."""
    theirs = rsa.generate_private_key(E, bits)
    parts = theirs.private_numbers()
    return Key(parts.p, parts.q), theirs.sign(b"image", padding.PKCS1v15(), hashes.SHA256())


def verify(calls, signature, n, e=E, digest=DIGEST):
    calls.machine.free_buffers()
    given = calls.input(signature), len(signature), calls.input(digest), calls.number(n), e
    return calls.call("rsa_verify_sha256", *given).result


def cases():
    for variant in (one.name for one in modelled_variants() if one.scheme == "bigmod"):
        for params in (one for one in SETS.values() if one.has_rsa):
            if variant == "m4fast" or params is PARAMS:
                marks = [pytest.mark.whole] * ((variant, params) != ("m4fast", PARAMS))
                yield pytest.param(variant, params, id=f"{variant}-{params.name}", marks=marks)


@pytest.mark.parametrize(("variant", "params"), list(cases()))
def test_both_ways_with_their_key(variant, params):
    calls, (key, signature) = calls_for(variant, params), their_key(params.bits)
    calls.offset, signed = 1, int.from_bytes(signature)
    assert verify(calls, signature, key.n) == OK
    _, encoded = calls.result("rsa_public", calls.number(signed), calls.number(key.n), E)
    assert encoded == pow(signed, E, key.n)
    run, ours = calls.rsa_private(encoded, key.packed(params.size))
    assert (run.result, ours) == (OK, signed)


def test_only_the_exact_encoding_is_a_signature():
    calls, (key, signature) = calls_for(), their_key(2048)
    encoded = pow(int.from_bytes(signature), E, key.n).to_bytes(256)
    for byte in (0, 1, 2, 203, 204, 205, 223, 224, 255):
        forged = pow(int.from_bytes(flipped(encoded, 8 * byte)), key.d, key.n).to_bytes(256)
        assert verify(calls, forged, key.n) == ERR_SIGNATURE, byte
    for other in (signature[1:], signature + b"\0", b"", key.n.to_bytes(256), bytes(256)):
        assert verify(calls, other, key.n) == ERR_SIGNATURE


def test_a_public_key_that_is_blank_or_weak_is_refused():
    calls, (key, signature) = calls_for(), their_key(2048)
    erased = (1 << 2048) - 1
    for n, e in (
        (0, E),
        (erased, E),
        (key.n | erased >> 1024, E),
        (key.n >> 8 | 1, E),
        (key.n, 1),
        (key.n, 4),
    ):
        assert verify(calls, signature, n, e) == ERR_KEY


def test_the_private_operation_fails_closed():
    calls, key = calls_for(), seeded_key(2048)
    packed = key.packed(256)

    def outcome(*arguments):
        run, number = calls.rsa_private(*arguments)
        return run.result, number

    assert outcome(key.n, packed) == (ERR_INPUT, 0)
    assert outcome(2, packed, 0) == (ERR_RNG, 0)
    assert outcome(2, bytes(len(packed))) == outcome(2, b"\xff" * len(packed)) == (ERR_KEY, 0)
    assert outcome(2, flipped(packed, 8 * 600)) == (ERR_KEY, 0)  # dp: right modulo q alone
    calls.machine.rng = lambda size: None
    assert outcome(2, packed) == (ERR_RNG, 0)


@pytest.mark.whole
def test_inputs_that_share_a_factor_with_the_modulus():
    calls, key = calls_for(), seeded_key(2048)
    for number in (0, 1, key.p, key.q, key.n - 1):
        assert calls.rsa_private(number, key.packed(256))[1] == pow(number, key.d, key.n)


@pytest.mark.whole
def test_the_private_operation_is_constant_time_and_leaves_nothing():
    calls, runs = traced(calls_for()), []
    for swapped in (False, True):
        key = seeded_key(2048, swapped)
        runs.append(calls.rsa_private(random.Random(swapped).randrange(key.n), key.packed(256))[0])
    assert [run.result for run in runs] == [OK, OK]
    assert findings(calls, [("rsa_private", runs)]) == []
