"""Seeded properties of `ref` on the host, where thousands of cases take seconds."""

import random

from crypto_kem.saber.tests.exchanges import each_set, exchange
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.calls import ERR_KEY, OK
from crypto_kem.saber.tools.sets import SETS, N
from tests.support.host import Rng, host_library
from tests.support.machines import flipped

LIGHT = SETS["lightsaber"]


def call(params, name, sizes, *inputs):
    outputs = [bytearray(size) for size in sizes]
    status = getattr(host_library("saber"), f"{params.name}_{name}")(*outputs, *inputs)
    return status, *map(bytes, outputs)


@each_set
def test_both_sides_agree_and_no_two_exchanges_do(params):
    rng, secrets = Rng(params.rank), set()
    for _ in range(300):
        rng.drawn = b""
        _, pk, sk = call(params, "keypair", (params.pk_bytes, params.sk_bytes), rng, None)
        status, ct, sent = call(params, "encaps", (params.ct_bytes, 32), pk, rng, None)
        assert (status, call(params, "decaps", (32,), ct, sk)) == (OK, (OK, sent))
        assert call(params, "check_secret_key", (), sk) == (OK,)
        secrets.add(sent)
    assert len(secrets) == 300


@each_set
def test_every_bit_of_a_ciphertext_counts(params):
    known = exchange(params)
    for bit in range(8 * params.ct_bytes):
        ct = flipped(known.ct, bit)
        assert call(params, "decaps", (32,), ct, known.sk)[1] == oracle.rejection_secret(
            known.sk, ct
        )


def test_every_bit_that_is_drawn_is_used():
    known = exchange(LIGHT)
    for name, coins, sizes, inputs in (
        ("keypair", known.keypair_coins, (LIGHT.pk_bytes, LIGHT.sk_bytes), ()),
        ("encaps", known.encaps_coins, (LIGHT.ct_bytes, 32), (known.pk,)),
    ):
        draws = [coins, *(flipped(coins, bit) for bit in range(8 * len(coins)))]
        assert len({call(LIGHT, name, sizes, *inputs, Rng(d), None) for d in draws}) == len(draws)


def secret_of(params, most):
    draw = random.Random(most).randint
    return [[draw(-1, 1) for _ in range(N - 1)] + [most] for _ in range(params.rank)]


@each_set
def test_each_clause_of_the_key_check_alone(params):
    seed, bound = bytes(range(32)), params.mu // 2
    whole = oracle.keys_of(params, seed, secret_of(params, bound), seed)[1]
    other = oracle.keys_of(params, seed, secret_of(params, -bound), seed)[1]
    spoilt = {
        "s is too large": oracle.keys_of(params, seed, secret_of(params, bound + 1), seed)[1],
        "s is too small": oracle.keys_of(params, seed, secret_of(params, -bound - 1), seed)[1],
        "s is another key's": other[: params.secret_bytes] + whole[params.secret_bytes :],
        "the hash is wrong": flipped(whole, 8 * (params.sk_bytes - 32) - 1),
        "b is blank": oracle.keys_of(params, seed, [[0] * N] * params.rank, seed)[1],
        "the seed is blank": oracle.keys_of(params, bytes(32), secret_of(params, 1), seed)[1],
    }
    for sk in (whole, other):
        assert call(params, "check_secret_key", (), sk) == (OK,)
    statuses = {name: call(params, "check_secret_key", (), sk)[0] for name, sk in spoilt.items()}
    assert statuses == dict.fromkeys(spoilt, ERR_KEY)


def test_the_key_check_finds_every_flipped_bit_before_z():
    sk = exchange(LIGHT).sk
    for bit in range(8 * (LIGHT.sk_bytes - 32)):
        assert call(LIGHT, "check_secret_key", (), flipped(sk, bit)) == (ERR_KEY,), bit


@each_set
def test_every_stretch_of_a_public_key_is_looked_at(params):
    pk = exchange(params).pk
    for at in range(0, params.pk_bytes, 16):
        for fill, in_seed in ((b"\0", ERR_KEY), (b"\xff", ERR_KEY), (b"\xa5", OK), (b"word", OK)):
            blank = pk[:at] + (fill * 16)[:16] + pk[at + 16 :]
            wanted = ERR_KEY if at < params.vector_bytes else in_seed
            assert call(params, "check_public_key", (), blank) == (wanted,)
    for bit in range(128):
        assert call(params, "check_public_key", (), flipped(bytes(16), bit) + pk[16:]) == (OK,)


def test_the_pairwise_test_tells_a_pair_from_two_halves():
    one, other = exchange(LIGHT), exchange(LIGHT, 1)
    for sk, status in ((one.sk, OK), (other.sk, ERR_KEY), (bytes(len(one.sk)), ERR_KEY)):
        assert call(LIGHT, "check_key_pair", (), one.pk, sk, Rng(0), None) == (status,)
