"""The calls of mlkem.h on the model, against the oracle, a published digest and `cryptography`."""

import hashlib
import itertools
import random

import pytest
from cryptography.hazmat.primitives.asymmetric import mlkem

from crypto_kem.mlkem.core.tables import known_digest
from crypto_kem.mlkem.tests.cases import build_of, each_set, each_variant, kem_of
from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.kem import ERR_KEY, ERR_RNG, ERR_SELF_TEST, OK, Kem
from crypto_kem.mlkem.tools.samples import exchange, with_value
from crypto_kem.mlkem.tools.sets import SETS, Q
from mupq.model.machine import FLASH
from tests.support.machines import flipped, quick_and_whole

# ML-KEM-768 over 100 chained cases, as the tests of Go's crypto/mlkem publish it.
ACCUMULATED = "1114b1b6699ed191734fa339376afa7e285c9e6acf6ff0177d346696ce564415"
SMALLEST = SETS["mlkem512"]


def refuses(outcome, status=ERR_KEY):
    return outcome.status == status and not any(b"".join(outcome.outputs))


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


@each_variant
@each_set
@quick_and_whole("stride", 151, 7)
def test_a_flipped_bit_gives_the_exact_rejection_secret(variant, params, stride):
    kem, known = kem_of(variant, params), exchange(params)
    ends = [32 * params.du * row - 1 for row in range(1, params.rank + 1)]
    for byte in [*range(0, params.ct_bytes, stride), *ends, params.ct_bytes - 1]:
        forged = flipped(known.ct, 8 * byte + byte % 3)
        wanted = hashlib.shake_256(known.sk[-32:] + forged).digest(32)
        assert kem.decaps(known.sk, forged).outputs == (wanted,)


def kept_of_three_blocks(rho, indices=(0, 0)):
    stream = int.from_bytes(hashlib.shake_128(rho + bytes(indices)).digest(504), "little")
    return sum(stream >> 12 * n & 0xFFF < Q for n in range(336))


def seed_where(holds):
    return next(filter(holds, (hashlib.sha256(b"%d" % n).digest() for n in itertools.count())))


@each_variant
@pytest.mark.parametrize("kept", [247, 255, 256, 257])
def test_a_matrix_that_ends_around_its_third_block(variant, kept):
    pk = exchange(SMALLEST).pk[:-32] + seed_where(lambda rho: kept_of_three_blocks(rho) == kept)
    coins = bytes(range(32))
    assert kem_of(variant, SMALLEST).encaps(pk, coins).outputs == oracle.encaps(SMALLEST, pk, coins)


@each_set
def test_neon_takes_a_fourth_block_for_any_entry(params):
    """Its entries share their memory, and their batches, with their neighbours."""
    coins = bytes(range(32))
    for entry in itertools.product(range(params.rank), repeat=2):
        rho = seed_where(lambda rho, entry=entry: kept_of_three_blocks(rho, entry) < 256)
        pk = exchange(params).pk[:-32] + rho
        assert kem_of("neon", params).encaps(pk, coins).outputs == oracle.encaps(params, pk, coins)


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
def test_a_value_of_q_is_refused(variant, params):
    kem, known = kem_of(variant, params), exchange(params)
    for index in (0, 256 * params.rank - 1):
        assert refuses(kem.encaps(with_value(known.pk, index, Q), known.encaps_coins))
        assert kem.run("check_public_key", (), with_value(known.pk, index, Q)).status == ERR_KEY
        assert kem.run("check_public_key", (), with_value(known.pk, index, Q - 1)).status == OK
        assert kem.run("check_secret_key", (), with_value(known.sk, index, Q)).status == ERR_KEY


@each_variant
def test_decapsulation_reads_twelve_bits_modulo_q(variant):
    known = exchange(SMALLEST)
    values = [int.from_bytes(known.sk, "little") >> 12 * n & 0xFFF for n in range(1024)]
    sk = known.sk
    for index, value in enumerate(values):
        sk = with_value(sk, index, value + Q * (value + Q < 4096))
    assert sk != known.sk
    assert kem_of(variant, SMALLEST).decaps(sk, known.ct).outputs == (known.ss,)


@each_variant
@each_set
@pytest.mark.parametrize("fill", [b"\0", b"\xff"], ids=["wiped", "erased"])
def test_blank_and_half_written_keys_are_refused(variant, params, fill):
    kem, known = kem_of(variant, params), exchange(params)
    written = [known.sk[:size] for size in (*range(0, params.sk_bytes - 40, 61), -40)]
    keys = [start.ljust(params.sk_bytes, fill) for start in written]
    keys += [known.sk[size:].rjust(params.sk_bytes, fill) for size in (16, 256, params.pk_bytes)]
    for sk in keys:
        assert refuses(kem.decaps(sk, known.ct))
    for sk in keys[::7]:
        assert kem.run("check_secret_key", (), sk).status == ERR_KEY
    for size in (0, 500, -32, -8):
        assert refuses(kem.encaps(known.pk[:size].ljust(params.pk_bytes, fill), known.encaps_coins))


@each_set
def test_the_hash_check_finds_a_flipped_bit(params):
    kem, sk = kem_of("m4fspeed", params), exchange(params).sk
    for byte in (params.vector_bytes, params.sk_bytes - 65, params.sk_bytes - 33):
        assert kem.run("check_secret_key", (), flipped(sk, 8 * byte)).status == ERR_KEY


def test_a_generator_that_fails_or_is_missing_leaves_zeros():
    kem, pk = kem_of("m4fspeed", SMALLEST), exchange(SMALLEST).pk
    assert refuses(kem.keypair(b""), ERR_RNG)
    assert refuses(kem.encaps(pk, b""), ERR_RNG)
    kem.machine.free_buffers()
    one, other, key = kem.output(4000), kem.output(4000), kem.input(pk)
    assert kem.call("keypair", one, other, 0, key).result == ERR_RNG
    assert kem.call("keypair_derand", one, other, 0).result == ERR_RNG
    assert kem.call("encaps", one, other, key, 0, key).result == ERR_RNG
    assert kem.call("encaps_derand", one, other, key, 0).result == ERR_RNG


@each_variant
@each_set
def test_the_self_test_passes_within_its_stack(variant, params):
    kem, known = kem_of(variant, params), exchange(params)
    run = kem.call("self_test")
    assert run.result == OK
    held = params.pk_bytes + params.sk_bytes + params.ct_bytes
    assert run.stack <= kem.decaps(known.sk, known.ct).run.stack + held + 288


def test_the_self_test_fails_on_damaged_flash():
    machine = Kem(build_of("m4fspeed"), SMALLEST, ("self_test",)).machine
    image = machine.get(FLASH, machine.flash_bytes)
    for at in (FLASH + image.index(known_digest(SMALLEST)), machine.symbols["mlkem_m4_gammas"] + 3):
        machine.uc.mem_write(at, flipped(machine.get(at, 1), 0))
        assert machine.call("mlkem512_self_test").result == ERR_SELF_TEST
        machine.uc.mem_write(at, flipped(machine.get(at, 1), 0))
