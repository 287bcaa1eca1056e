"""Each clause of each key check alone, on both sides of its bound, with keys that pass the others.
What all schemes' checks share is in tests/contract/."""

import itertools
from functools import cache

import numpy as np
import pytest

from crypto_kem.mlkem.tests.cases import each_api, each_set, each_variant, kem_of
from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.calls import ERR_KEY, OK
from crypto_kem.mlkem.tools.definitions import twelves
from crypto_kem.mlkem.tools.samples import exchange, key_pair, noise, secret_key, with_value
from crypto_kem.mlkem.tools.sets import SETS, Q
from mupq.model.machine import RNG
from tests.support.machines import flipped

RHO, Z = bytes(range(32)), bytes(range(32, 64))
SMALLEST = SETS["mlkem512"]


def lifted(key, size):
    """With q added to the last value of its vector that has room for that."""
    values = twelves(key[:size])
    index = int(np.flatnonzero(values < 4096 - Q)[-1])
    return with_value(key, index, int(values[index]) + Q)


@cache
def secret_keys(params):
    """By name: a key, whether decapsulation takes it, and whether the full check does."""
    eta, size, last = params.eta1, params.vector_bytes, params.rank - 1

    def made(s_at=(), s=0, e_at=(), e=0, rho=RHO):
        secret, error = noise(params, 0), noise(params, 1)
        secret[:, 255] = 0
        for at in s_at:
            secret[at] = s
        for at in e_at:
            error[at] = e
        return key_pair(secret, error, rho, Z)[1]

    whole = made()
    s, pk, column = whole[:size], whole[size:-64], [(j, 255) for j in range(params.rank)]
    keys = {
        "another z": (flipped(whole, 8 * len(whole) - 1), True, True),
        "a blank z": (whole[:-32] + bytes(32), True, True),
        "the hash's first bit": (flipped(whole, 8 * len(whole) - 512), False, False),
        "the hash's last bit": (flipped(whole, 8 * len(whole) - 257), False, False),
        "a value of s plus q": (lifted(whole, size), True, False),
        "a value of t plus q": (secret_key(s, lifted(pk, size), Z), True, False),
        "a blank seed": (made(rho=RHO[:16] + bytes(16)), True, False),
        "another key's s": (exchange(params).sk[:size] + whole[size:], True, False),
    }
    for j in (0, last):
        keys[f"s[{j}] zero"] = (made([j]), False, False)
    for sign, j in ((1, 0), (-1, last)):
        beyond = sign * (eta + 1)
        keys |= {
            f"s at {sign} eta": (made(column, sign * eta), True, True),
            f"s[{j}] beyond": (made([(j, 255)], beyond), True, False),
            f"a sum beyond {sign} k eta": (
                made([(j, 255)], sign * (params.rank * eta + 1)),
                False,
                False,
            ),
            f"e at {sign} eta": (made(e_at=column, e=sign * eta), True, True),
            f"e[{j}] beyond": (made(e_at=[(j, 255 - 255 * j // last)], e=beyond), True, False),
        }
    return keys


def is_verdict(outcome, accepted):
    refused = outcome.status == ERR_KEY and not any(b"".join(outcome.outputs))
    return outcome.status == OK if accepted else refused


@each_variant
@each_set
def test_each_clause_for_a_secret_key(variant, params):
    kem, expanded = kem_of(variant, params), kem_of(variant, params, "expanded")
    ct, wrong = exchange(params).ct, []
    for name, (sk, usable, whole) in secret_keys(params).items():
        verdicts = (
            is_verdict(kem.decaps(sk, ct), usable),
            is_verdict(kem.run("check_secret_key", (), sk), whole),
            expanded.expand("secret", sk).result == (OK if whole else ERR_KEY),
        )
        wrong += [(name, verdicts)] * (not all(verdicts))
    assert wrong == []


@each_variant
def test_decapsulation_reads_twelve_bits_modulo_q(variant):
    known = exchange(SMALLEST)
    sk = known.sk
    for index, value in enumerate(twelves(sk[: SMALLEST.vector_bytes]).tolist()):
        sk = with_value(sk, index, value + Q * (value + Q < 4096))
    assert sk != known.sk
    assert kem_of(variant, SMALLEST).decaps(sk, known.ct).outputs == (known.ss,)


@each_variant
@each_set
def test_each_clause_for_a_public_key(variant, params):
    kem, known = kem_of(variant, params), exchange(params)
    keys = [(known.pk[:16] + bytes(16) + known.pk[32:], True, False)]
    for index, value in itertools.product((0, 256 * params.rank - 1), (Q - 1, Q)):
        keys.append((with_value(known.pk, index, value), value < Q, value < Q))
    for pk, in_range, whole in keys:
        bare = kem.run("encaps_derand", (params.ct_bytes, 32), pk, known.encaps_coins)
        assert is_verdict(bare, in_range)
        assert not in_range or bare.outputs == oracle.encaps(params, pk, known.encaps_coins)
        assert is_verdict(kem.run("check_public_key", (), pk), whole)
        for api in ("plain", "expanded"):
            assert is_verdict(kem_of(variant, params, api).encaps(pk, known.encaps_coins), whole)


@each_variant
def test_the_pairwise_test_needs_keys_that_belong_together(variant):
    kem, one, other = kem_of(variant, SMALLEST), exchange(SMALLEST), exchange(SMALLEST, 1)
    grafted = other.sk[: SMALLEST.vector_bytes] + one.sk[SMALLEST.vector_bytes :]
    for sk in (one.sk, other.sk, grafted, flipped(one.sk, 0)):
        outcome = kem.run("check_key_pair", (), one.pk, sk, coins=one.encaps_coins)
        assert is_verdict(outcome, sk == one.sk)


def during_the_noise(kem, at, content):
    """Writes once the key has been checked, and a ciphertext decrypted."""
    return kem.meddling("mlkem_transform_coins3", lambda: kem.machine.memory.mem_write(at, content))


@each_api
@pytest.mark.parametrize("kind", ["public", "secret"])
@pytest.mark.parametrize("change", ["wiped", "replaced"])
def test_a_key_that_changes_in_mid_call_is_refused(api, kind, change):
    kem = kem_of("m4fspeed", SMALLEST, api)
    keys = [x.pk if kind == "public" else x.sk for x in (exchange(SMALLEST), exchange(SMALLEST, 1))]
    if api == "expanded":
        objects = [(kem.expand(kind, key), kem.machine.get(kem.key_object, 3200)) for key in keys]
        keys = [content for _, content in objects]
    kem.machine.free_buffers()
    kem.machine.rng = lambda _: RHO
    key, ct, ss = map(kem.machine.put, (keys[0], exchange(SMALLEST).ct, Z))
    name = ("encaps" if kind == "public" else "decaps") + "_expanded" * (api == "expanded")
    arguments = (ct, ss, key, RNG | 1, 0) if kind == "public" else (ss, ct, key)
    assert kem.call(name, *arguments).result == OK
    with during_the_noise(kem, key, keys[1] if change == "replaced" else bytes(len(keys[0]))):
        assert kem.call(name, *arguments).result == ERR_KEY
    assert not any(kem.machine.get(ss, 32))


def test_a_stretch_of_a_public_key_wiped_in_mid_call_is_refused():
    kem, known = kem_of("m4fspeed", SMALLEST), exchange(SMALLEST)
    kem.machine.free_buffers()
    kem.machine.rng = lambda _: RHO
    pk, ct, ss = map(kem.machine.put, (known.pk, known.ct, Z))
    with during_the_noise(kem, pk + 384, bytes(16)):
        assert kem.call("encaps", ct, ss, pk, RNG | 1, 0).result == ERR_KEY
    assert not any(kem.machine.get(ct, len(known.ct)))
