"""The calls of saber.h in every variant, against the oracle."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crypto_kem.saber.tests.exchanges import (
    check_exchange,
    each_api,
    each_set,
    each_variant,
    exchange,
    kem_for,
    succeeded,
    with_coefficient,
)
from crypto_kem.saber.tests.extremes import matched
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.calls import ERR_KEY, ERR_RNG, OK
from crypto_kem.saber.tools.sets import EP, EQ, N
from mupq.model.machine import RNG
from tests.support.machines import flipped, machine_for

pytestmark = pytest.mark.evidence

EXTRA = ("keypair_derand", "encaps_derand", "check_secret_key")


def refused(outcome, status):
    return outcome.status == status and not any(b"".join(outcome.outputs))


@each_set
@each_api()
def test_exchange_at_every_alignment(variant, api, params):
    for offset in range(4):
        check_exchange(kem_for(variant, params, api, offset=offset), exchange(params, offset))


@pytest.mark.main_variants
@each_set
@each_variant
@settings(max_examples=3)
@given(seed=st.integers(), bit=st.integers(0, 8 * 736 - 1))
def test_any_coins_and_any_damage(variant, params, seed, bit):
    coins = random.Random(seed).randbytes(128)
    kem = kem_for(variant, params, offset=4 + bit % 4)
    pk, sk = succeeded(kem.keypair(coins[:96]))
    ct, ss = succeeded(kem.encaps(pk, coins[96:]))
    assert (pk, sk) == oracle.keypair(params, coins[:96])
    assert (ct, ss) == oracle.encaps(params, pk, coins[96:])
    damaged = flipped(ct, bit)
    assert succeeded(kem.decaps(sk, damaged)) == (oracle.rejection_secret(sk, damaged),)


@each_set
@each_api()
def test_damage_at_the_ends_of_a_ciphertext_is_rejected(variant, api, params):
    kem, known = kem_for(variant, params, api), exchange(params)
    # Lowest bits of coefficients: the message still decrypts, so the comparison alone can tell.
    rows_end = 8 * params.vector_bytes
    for bit in (0, rows_end - EP, rows_end, 8 * params.ct_bytes - params.et):
        ct = flipped(known.ct, bit)
        assert succeeded(kem.decaps(known.sk, ct)) == (oracle.rejection_secret(known.sk, ct),)


@each_set
@each_api("encaps")
def test_extreme_keys(variant, api, params):
    kem, most = kem_for(variant, params, api), params.mu // 2
    coins = bytes(range(32))
    for coefficients in ([511] * N, [512] * N, [*[1023] * 7, 1022] * (N // 8)):
        pk = oracle.pack([coefficients] * params.rank, EP) + coins
        assert succeeded(kem.encaps(pk, coins)) == oracle.encaps(params, pk, coins)
    for value in (most, -most):
        pk, sk = oracle.keys_of(params, coins, [[value] * N] * params.rank, coins)
        ct, _ = oracle.encaps(params, pk, coins)
        assert succeeded(kem.decaps(sk, ct)) == (oracle.decaps(params, sk, ct),)


@each_set
@each_variant
def test_inner_decryption_of_extreme_ciphertexts(variant, params):
    """Implicit rejection would hide a wrong message, so this looks at the message itself."""
    symbol = f"{params.name}_indcpa_decrypt"
    machine, generator = machine_for(variant, symbol), random.Random(params.rank)
    mixed = [generator.choice((511, -512)) for _ in range(N)]
    for b in ([511] * N, [-512] * N, [-1] * N, mixed):
        for magnitude in (params.mu // 2, -params.mu // 2):
            sk = oracle.pack([matched(b, N - 1, magnitude)] * params.rank, EQ)
            ct = oracle.pack([b] * params.rank, EP) + generator.randbytes(N * params.et // 8)
            machine.free_buffers()
            message, corrupt = machine.put(bytes(32)), machine.put(b"\xff" * 4)
            machine.call(symbol, message, corrupt, *map(machine.put_readonly, (ct, sk)), 0)
            assert machine.get(message, 32) == oracle.decrypt(params, sk, ct)
            assert machine.get(corrupt, 4) == bytes(4)


@pytest.mark.main_variants
@each_set
@each_variant
def test_a_failing_generator_gives_an_error_and_zeroes(variant, params):
    kem, known = kem_for(variant, params, offset=1), exchange(params)
    for draws in range(3):
        assert refused(kem.keypair(known.keypair_coins[: 32 * draws]), ERR_RNG)
    assert refused(kem.encaps(known.pk, b""), ERR_RNG)
    assert refused(kem_for(variant, params, "expanded").encaps(known.pk, b""), ERR_RNG)


@each_set
def test_a_null_generator_gives_an_error_and_zeroes(params):
    kem = kem_for("ref", params)
    pk, sk, ct, ss = map(kem.output, (params.pk_bytes, params.sk_bytes, params.ct_bytes, 32))
    assert kem.call("keypair", pk, sk, 0, 0).result == ERR_RNG
    assert kem.call("encaps", ct, ss, kem.input(exchange(params).pk), 0, 0).result == ERR_RNG
    sizes = {pk: params.pk_bytes, sk: params.sk_bytes, ct: params.ct_bytes, ss: 32}
    assert not any(b"".join(kem.machine.get(*buffer) for buffer in sizes.items()))


@pytest.mark.main_variants
@each_set
@each_api()
def test_a_corrupt_key_is_refused(variant, api, params):
    kem, known, beyond = kem_for(variant, params, api), exchange(params), params.mu // 2 + 1
    for index, value in ((0, beyond), (params.rank * N - 1, -beyond), (300, 4096), (129, 16)):
        outcome = kem.decaps(with_coefficient(params, known.sk, index, value), known.ct)
        assert refused(outcome, ERR_KEY)
        assert outcome.preparation is None or outcome.preparation.result == ERR_KEY


@pytest.mark.main_variants
@each_set
@each_variant
def test_derand_calls_and_the_key_check(variant, params):
    kem, known = kem_for(variant, params, extra=EXTRA, offset=3), exchange(params)
    pk, sk, ct, ss = map(kem.output, (params.pk_bytes, params.sk_bytes, params.ct_bytes, 32))
    assert kem.call("keypair_derand", pk, sk, kem.input(known.keypair_coins)).result == OK
    assert kem.call("encaps_derand", ct, ss, pk, kem.input(known.encaps_coins)).result == OK
    for address, wanted in ((pk, known.pk), (sk, known.sk), (ct, known.ct), (ss, known.ss)):
        assert kem.machine.get(address, len(wanted)) == wanted

    assert kem.call("check_secret_key", sk).result == OK
    for damaged in (
        with_coefficient(params, known.sk, 511, params.mu // 2 + 1),
        flipped(known.sk, 8 * params.secret_bytes),
        flipped(known.sk, 8 * (params.sk_bytes - 32) - 1),
    ):
        assert kem.call("check_secret_key", kem.input(damaged)).result == ERR_KEY


@each_set
@pytest.mark.parametrize("api", ["plain", "expanded"])
def test_decapsulation_uses_the_stored_hash_unchecked(api, params):
    known = exchange(params)
    sk = flipped(known.sk, 8 * (params.sk_bytes - 64))
    outcome = kem_for("ref", params, api).decaps(sk, known.ct)
    assert succeeded(outcome) == (oracle.rejection_secret(sk, known.ct),)


@pytest.mark.main_variants
@each_set
@each_variant
def test_expanded_keys_move_serve_many_calls_and_can_be_wiped(variant, params):
    kem = kem_for(variant, params, "expanded", extra=("wipe_expanded_secret",))
    machine, known = kem.machine, exchange(params)
    size = 80 + 1024 * params.rank * (params.rank + 2)
    _, first = kem.key_object("expand_secret", known.sk)
    content = machine.get(first, size)
    moved, ss, ct = machine.put_readonly(content), kem.output(32), kem.input(known.ct)

    kem.call("wipe_expanded_secret", first)
    assert machine.get(first, size) == bytes(size)
    assert kem.call("decaps_expanded", ss, ct, moved).result == OK
    assert machine.get(ss, 32) == known.ss
    assert kem.call("decaps_expanded", ss, ct, first).result == ERR_KEY
    assert machine.get(ss, 32) == bytes(32)
    out = kem.output(params.ct_bytes)
    assert kem.call("encaps_expanded", out, ss, first, RNG | 1, 0).result == ERR_KEY
    assert machine.get(out, params.ct_bytes) == bytes(params.ct_bytes)
