"""The calls of mlkem.h on the model, against the oracle, a published digest and `cryptography`."""

import hashlib
import itertools
import random
from functools import cache

import pytest
from cryptography.hazmat.primitives.asymmetric import mlkem

from crypto_kem.mlkem.core.known_answers import known_digest
from crypto_kem.mlkem.tests.cases import build_of, each_set, each_variant, kem_of
from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.calls import ERR_SELF_TEST, OK, Kem
from crypto_kem.mlkem.tools.definitions import twelves
from crypto_kem.mlkem.tools.samples import exchange
from crypto_kem.mlkem.tools.sets import SETS, Q
from mupq.model.machine import FLASH
from tests.support.machines import flipped, quick_and_whole

# ML-KEM-768 over 100 chained cases, as the tests of Go's crypto/mlkem publish it.
ACCUMULATED = "1114b1b6699ed191734fa339376afa7e285c9e6acf6ff0177d346696ce564415"
SMALLEST = SETS["mlkem512"]


@each_variant
@each_set
@quick_and_whole("count", 4, 40)
def test_exchanges_at_every_alignment(variant, params, count):
    kem = kem_of(variant, params)
    for number in range(count):
        known, kem.offset = exchange(params, number), number % 4
        assert kem.keypair(known.keypair_coins).outputs == (known.pk, known.sk)
        assert kem.encaps(known.pk, known.encaps_coins).outputs == (known.ct, known.ss)
        assert kem.decaps(known.sk, known.ct).outputs == (known.ss,)
        assert kem.run("check_public_key", (), known.pk).status == OK
        assert kem.run("check_secret_key", (), known.sk).status == OK


@each_variant
@each_set
@quick_and_whole("count", 2, 8)
def test_exchanges_with_expanded_keys(variant, params, count):
    kem = kem_of(variant, params, "expanded")
    for number in range(count):
        known, kem.offset = exchange(params, number), (number + 1) % 4
        assert kem.encaps(known.pk, known.encaps_coins).outputs == (known.ct, known.ss)
        for ct in (known.ct, flipped(known.ct, number)):
            assert kem.decaps(known.sk, ct).outputs == (oracle.decaps(params, known.sk, ct),)


@pytest.mark.parametrize(
    "variant", ["m4fspeed", *(pytest.param(v, marks=pytest.mark.whole) for v in ("m3speed", "ref"))]
)
def test_the_published_digest(variant):
    params = SETS["mlkem768"]
    kem, size = kem_of(variant, params), 96 + params.ct_bytes
    stream, results = hashlib.shake_128().digest(100 * size), hashlib.shake_128()
    for coins in (stream[at : at + size] for at in range(0, len(stream), size)):
        pk, sk = kem.run("keypair_derand", (params.pk_bytes, params.sk_bytes), coins[:64]).outputs
        ct, ss = kem.run("encaps_derand", (params.ct_bytes, 32), pk, coins[64:96]).outputs
        results.update(pk + ct + ss + kem.decaps(sk, coins[96:]).outputs[0])
    assert results.hexdigest(32) == ACCUMULATED


@each_variant
@pytest.mark.parametrize("level", [768, 1024])
def test_keys_go_both_ways_with_cryptography(variant, level):
    kem, generator = kem_of(variant, SETS[f"mlkem{level}"]), random.Random(level)
    pk, sk = kem.keypair(generator.randbytes(64)).outputs
    ss, ct = getattr(mlkem, f"MLKEM{level}PublicKey").from_public_bytes(pk).encapsulate()
    assert kem.decaps(sk, ct).outputs == (ss,)

    theirs = getattr(mlkem, f"MLKEM{level}PrivateKey").generate()
    pk = theirs.public_key().public_bytes_raw()
    ct, ss = kem.encaps(pk, generator.randbytes(32)).outputs
    assert theirs.decapsulate(ct) == ss
    assert kem.keypair(theirs.private_bytes_raw()).outputs[0] == pk


def kept_of_three_blocks(rho, indices=(0, 0)):
    return sum(twelves(hashlib.shake_128(rho + bytes(indices)).digest(504)) < Q)


@cache
def seed_for(kept):
    return seed_where(lambda rho: kept_of_three_blocks(rho) == kept)


def seed_where(holds):
    return next(filter(holds, (hashlib.sha256(b"%d" % n).digest() for n in itertools.count())))


@each_variant
@pytest.mark.parametrize("kept", [247, 255, 256, 257])
def test_a_matrix_that_ends_around_its_third_block(variant, kept):
    pk = exchange(SMALLEST).pk[:-32] + seed_for(kept)
    coins = bytes(range(32))
    for kem in (kem_of(variant, SMALLEST), kem_of(variant, SMALLEST, "expanded")):
        assert kem.encaps(pk, coins).outputs == oracle.encaps(SMALLEST, pk, coins)


@pytest.mark.parametrize("variant", ["neon", "helium"])
@each_set
def test_paired_streams_take_a_fourth_block_for_any_entry(variant, params):
    """Entries share their memory, or their permutations, with their neighbours."""
    coins = bytes(range(32))
    for entry in itertools.product(range(params.rank), repeat=2):
        rho = seed_where(lambda rho, entry=entry: kept_of_three_blocks(rho, entry) < 256)
        pk = exchange(params).pk[:-32] + rho
        assert kem_of(variant, params).encaps(pk, coins).outputs == oracle.encaps(params, pk, coins)


@each_variant
@each_set
def test_the_secret_may_replace_the_ciphertext(variant, params):
    kem, known = kem_of(variant, params), exchange(params)
    for ct in (known.ct, flipped(known.ct, 0)):
        kem.machine.free_buffers()
        buffer = kem.machine.put(ct, 1)
        assert kem.call("decaps", buffer, buffer, kem.input(known.sk)).result == OK
        assert kem.machine.get(buffer, 32) == oracle.decaps(params, known.sk, ct)


@each_variant
@each_set
def test_the_self_test_passes_within_its_stack(variant, params):
    kem, known = kem_of(variant, params), exchange(params)
    run = kem.call("self_test")
    assert run.result == OK
    held = params.pk_bytes + params.sk_bytes + params.ct_bytes
    assert run.stack <= kem.decaps(known.sk, known.ct).run.stack + held + 288


def test_the_self_test_fails_on_damaged_flash():
    machine = Kem(build_of("m4fspeed"), SMALLEST, extra=("self_test",)).machine
    image = machine.get(FLASH, machine.flash_bytes)
    for at in (FLASH + image.index(known_digest(SMALLEST)), machine.symbols["mlkem_m4_gammas"] + 3):
        machine.uc.mem_write(at, flipped(machine.get(at, 1), 0))
        assert machine.call("mlkem512_self_test").result == ERR_SELF_TEST
        machine.uc.mem_write(at, flipped(machine.get(at, 1), 0))
