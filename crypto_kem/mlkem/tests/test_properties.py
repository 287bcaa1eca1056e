"""Seeded properties of `ref` and the core, on the host, where thousands of cases take seconds."""

import ctypes
import random
from pathlib import Path

import numpy as np
import pytest
from cryptography.hazmat.primitives.asymmetric import mlkem

from crypto_kem.mlkem.tests.cases import each_set
from crypto_kem.mlkem.tools.calls import ERR_KEY, KEY_OBJECT_BYTES, OK
from crypto_kem.mlkem.tools.definitions import packed, product
from crypto_kem.mlkem.tools.samples import exchange
from crypto_kem.mlkem.tools.sets import SETS, Q
from tests.support.host import Rng, host_library
from tests.support.machines import flipped, quick_and_whole

SMALLEST = SETS["mlkem512"]


def call(params, name, sizes, *arguments, status=OK):
    outputs = [bytearray(size) for size in sizes]
    assert getattr(host_library("mlkem"), f"{params.name}_{name}")(*outputs, *arguments) == status
    return [bytes(one) for one in outputs]


def keypair(params, rng):
    return call(params, "keypair", (params.pk_bytes, params.sk_bytes), rng, None)


def encaps(params, name, key, rng):
    return call(params, name, (params.ct_bytes, 32), key, rng, None)


@each_set
@quick_and_whole("count", 200, 3000)
def test_every_way_of_an_exchange_agrees(params, count):
    rng, theirs = Rng(0), getattr(mlkem, f"{params.name.upper()}PrivateKey", None)
    for number in range(count):
        rng.drawn = b""
        pk, sk = keypair(params, rng)
        [public] = call(params, "expand_public", [KEY_OBJECT_BYTES], pk)
        [secret] = call(params, "expand_secret", [KEY_OBJECT_BYTES], sk)
        ct, ss = encaps(params, "encaps", pk, Rng(number))
        assert encaps(params, "encaps_expanded", public, Rng(number)) == [ct, ss]
        assert call(params, "decaps", [32], ct, sk) == [ss]
        assert call(params, "decaps_expanded", [32], ct, secret) == [ss]
        if theirs:
            key, junk = theirs.from_seed_bytes(rng.drawn), random.Random(number).randbytes(len(ct))
            assert (key.public_key().public_bytes_raw(), key.decapsulate(ct)) == (pk, ss)
            assert call(params, "decaps", [32], junk, sk) == [key.decapsulate(junk)]


def test_every_bit_that_is_drawn_is_used():
    known = exchange(SMALLEST)
    [public] = call(SMALLEST, "expand_public", [KEY_OBJECT_BYTES], known.pk)
    draws = [
        (known.keypair_coins, lambda rng: keypair(SMALLEST, rng)),
        (known.encaps_coins, lambda rng: encaps(SMALLEST, "encaps", known.pk, rng)),
        (known.encaps_coins, lambda rng: encaps(SMALLEST, "encaps_expanded", public, rng)),
    ]
    for coins, run in draws:
        streams = [coins, *(flipped(coins, bit) for bit in range(8 * len(coins)))]
        assert len({run(Rng(one))[1] for one in streams}) == len(streams)


@each_set
@quick_and_whole("stride", 7, 1)
def test_a_flipped_bit_anywhere_but_in_z_is_refused(params, stride):
    known = exchange(params)
    for bit in range(0, 8 * (params.sk_bytes - 32), stride):
        sk = flipped(known.sk, bit)
        assert call(params, "decaps", [32], known.ct, sk, status=ERR_KEY) == [bytes(32)]
        if bit % 13 == 0:
            call(params, "check_secret_key", [], sk, status=ERR_KEY)


@each_set
@pytest.mark.parametrize("fill", [b"\0", b"\xff", b"\xa5"], ids=["wiped", "erased", "painted"])
def test_a_secret_key_that_is_partly_fill_is_refused(params, fill):
    known, end = exchange(params), params.sk_bytes - 32
    spans = [(at, size) for size in (4, 384, 512) for at in range(0, end, 32)]
    spans += [span for at in range(4, end, 20) for span in ((0, at), (at, end + 32))]
    for at, size in spans:
        sk = (known.sk[:at] + fill * size + known.sk[at + size :])[: params.sk_bytes]
        call(params, "decaps", [32], known.ct, sk, status=ERR_KEY)


def test_an_expanded_key_of_another_kind_or_set_or_once_wiped_is_refused():
    objects = {
        (params, kind): bytearray(*call(params, f"expand_{kind}", [KEY_OBJECT_BYTES], key))
        for params in SETS.values()
        for kind, key in (("public", exchange(params).pk), ("secret", exchange(params).sk))
    }
    wiped = bytearray(objects[SMALLEST, "secret"])
    host_library("mlkem").mlkem512_wipe_expanded_secret(wiped)
    assert not any(wiped)
    for made, key in (*objects.items(), (None, wiped)):
        for params in SETS.values():
            ct, verdicts = exchange(params).ct, {made: OK}
            status = verdicts.get((params, "public"), ERR_KEY)
            call(params, "encaps_expanded", [len(ct), 32], key, Rng(0), None, status=status)
            status = verdicts.get((params, "secret"), ERR_KEY)
            call(params, "decaps_expanded", [32], ct, key, status=status)


@pytest.mark.parametrize("bound", [2, 3, 6, 8])
def test_the_test_of_smallness_on_every_halfword(bound):
    exceeds, poly = host_library("mlkem").raw.mlkem_exceeds, (ctypes.c_int16 * 256)()
    for value in range(-1 << 15, 1 << 15):
        poly[value % 256] = value
        assert exceeds(poly, bound) == ((value + bound) % Q > 2 * bound), value
        poly[value % 256] = 0


def test_long_runs_of_rejections_in_the_matrix():
    probe = host_library("mlkem", Path(__file__).parent / "probes/blocks.c").probe_multiply
    generator, total = np.random.default_rng(0), np.zeros(256, np.int16)
    for kept in np.geomspace(0.02, 1, 200):
        candidates = generator.integers(0, Q, 112 * 200)
        candidates[generator.random(len(candidates)) > kept] = generator.integers(Q, 4096)
        places, s = np.flatnonzero(candidates < Q)[:256], generator.integers(0, Q, 256)
        blocks = places[-1] // 112 + 1
        pieces = (packed(candidates[112 * n :][:112], 12) for n in range(blocks))
        assert probe(total, s.astype(np.int16), b"".join(pieces)) == blocks
        assert not any((total.astype(int) * 2**16 - product(candidates[places], s)) % Q)
