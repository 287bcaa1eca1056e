"""Seeded properties of `ref` and the core, on the host."""

import hashlib
import random

import pytest
from cryptography.hazmat.primitives.asymmetric import mldsa

from crypto_sign.mldsa.tests.cases import each_params
from crypto_sign.mldsa.tests.host import ZEROS, call, expand, sign, sized, status_of, verdicts
from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.calls import ERR_INPUT, ERR_SIGNATURE, OK
from crypto_sign.mldsa.tools.samples import signed
from crypto_sign.mldsa.tools.sets import SETS
from tests.support.host import Rng
from tests.support.machines import flipped, quick_and_whole

SMALLEST = SETS["mldsa44"]
# In the order of their object identifiers.
HASHES = ("sha256", "sha384", "sha512", "sha224", "sha512_224", "sha512_256")
HASHES += ("sha3_224", "sha3_256", "sha3_384", "sha3_512", "shake_128", "shake_256")


def keypair(params, rng):
    return call(params, "keypair", (params.pk_bytes, params.sk_bytes), rng, None)


@each_params
@quick_and_whole("count", 60, 2000)
def test_every_way_to_sign_and_to_verify_agrees(params, count):
    chance = random.Random(params.level)
    for _ in range(count):
        seed, rnd = chance.randbytes(32), chance.randbytes(32)
        m, ctx = chance.randbytes(chance.randrange(400)), chance.randbytes(chance.randrange(256))
        theirs = getattr(mldsa, f"{params.name.upper()}PrivateKey").from_seed_bytes(seed)
        pk, sk = keypair(params, Rng(seed))
        assert pk == theirs.public_key().public_bytes_raw()
        assert call(params, "public_from_secret", [len(pk)], sk) == [pk]
        public, secret = expand(params, "public", pk), expand(params, "secret", sk)

        sig, mu = sign(params, "sign", *sized(m, ctx), sk, Rng(rnd), None), oracle.mu(pk, m, ctx)
        theirs.public_key().verify(sig, m, ctx)
        assert sign(params, "sign_expanded", *sized(m, ctx), secret, Rng(rnd), None) == sig
        assert sign(params, "sign_mu_derand", mu, sk, rnd) == sig
        assert verdicts(params, sig, m, ctx, pk, public) == {OK}
        bad = flipped(sig, chance.randrange(8 * len(sig)))
        assert verdicts(params, bad, m, ctx, pk, public) == {ERR_SIGNATURE}
        for name in ("verify_mu", "verify_mu_small"):
            assert status_of(params, name, *sized(sig), mu, pk) == OK
            assert status_of(params, name, *sized(bad), mu, pk) == ERR_SIGNATURE


@each_params
@quick_and_whole("stride", 13, 1)
def test_each_bit_of_the_commitment_and_the_hint_counts(params, stride):
    one = signed(params)
    public, hint = expand(params, "public", one.pk), range(8 * params.hint_at, 8 * len(one.sig))
    for bit in [*range(8 * params.z_at), *hint][::stride]:
        bad = flipped(one.sig, bit)
        assert verdicts(params, bad, one.m, one.ctx, one.pk, public) == {ERR_SIGNATURE}


def test_every_bit_that_is_drawn_is_used():
    one = signed(SMALLEST)
    secret, text = expand(SMALLEST, "secret", one.sk), sized(one.m, one.ctx)
    streams = [one.rnd, *(flipped(one.rnd, bit) for bit in range(256))]
    for run in (
        lambda rng: keypair(SMALLEST, rng)[0],
        lambda rng: sign(SMALLEST, "sign_expanded", *text, secret, rng, None),
    ):
        assert len({run(Rng(stream)) for stream in streams}) == len(streams)


@pytest.mark.parametrize("number", range(1, 13), ids=HASHES)
def test_a_digest_is_signed_as_algorithm_4_says(number):
    params, name = list(SETS.values())[number % 3], HASHES[number - 1]
    one, hashed = signed(params, 1), hashlib.new(name, b"message")
    digest = hashed.digest(int(name[-3:]) // 4) if "shake" in name else hashed.digest()
    identifier = bytes.fromhex("06096086480165030402") + bytes([number])
    formatted = bytes([1, len(one.ctx)]) + one.ctx + identifier + digest
    sig, text = oracle.sign_formatted(params, one.sk, formatted, one.rnd), sized(digest, one.ctx)
    assert sign(params, "sign_digest", number, *text, one.sk, Rng(one.rnd), None) == sig
    assert sign(params, "sign_digest_derand", number, *text, one.sk, one.rnd) == sig
    assert verdicts(params, sig, digest, one.ctx, one.pk) == {ERR_SIGNATURE}
    for verifier in ("verify_digest", "verify_digest_small"):
        statuses = [status_of(params, verifier, *sized(sig), n, *text, one.pk) for n in range(15)]
        assert [n for n, status in enumerate(statuses) if status == OK] == [number]
        assert {statuses[n] for n in (0, 13, 14)} == {ERR_INPUT}
    for wrong in (digest[:-1], digest + b"\0"):
        arguments = number, *sized(wrong, one.ctx), one.sk, ZEROS
        sign(params, "sign_digest_derand", *arguments, status=ERR_INPUT)
