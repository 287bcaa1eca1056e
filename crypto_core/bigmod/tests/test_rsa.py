"""The RSA calls on the model. The many cases are in test_key_checks.py and test_verify.py."""

import random
from functools import cache

import numpy as np
import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from unicorn.arm_const import UC_ARM_REG_R0
from unicorn.unicorn_const import UC_HOOK_BLOCK

from crypto_core.bigmod.tools.calls import ERR_KEY, ERR_SELF_TEST, OK, RSA_CALLS, Numbers
from crypto_core.bigmod.tools.checks import blinded_case
from crypto_core.bigmod.tools.keys import DIGEST, E, Key, quick_key, seeded_key
from crypto_core.bigmod.tools.sets import SETS
from mupq.library import Build
from mupq.model.machine import RNG
from scripts.stack import bounds
from tests.support.builds import modelled_variants
from tests.support.hygiene import findings, traced
from tests.support.machines import flipped

pytestmark = pytest.mark.evidence
PARAMS = SETS["bigmod2048"]
CALLS = (*RSA_CALLS, "rsa_check_key_pair", "rsa_self_test", "rsa_verify_self_test")


def calls_for(variant="m4fast", params=PARAMS):
    return Numbers(Build(variant, scheme="bigmod"), params, CALLS)


@cache
def their_key(bits):
    """The key, and its signature of the image."""
    theirs = rsa.generate_private_key(E, bits)
    parts = theirs.private_numbers()
    return Key(parts.p, parts.q), theirs.sign(b"image", padding.PKCS1v15(), hashes.SHA256())


def cases():
    for variant in (one.name for one in modelled_variants() if one.scheme == "bigmod"):
        for params in (one for one in SETS.values() if one.has_rsa):
            if variant == "m4fast" or params is PARAMS:
                marks = [pytest.mark.whole] * ((variant, params) != ("m4fast", PARAMS))
                yield pytest.param(variant, params, id=f"{variant}-{params.name}", marks=marks)


def allowed_stack(variant, params):
    """What bigmod.h gives the calls that are built on the private operation."""
    private = bounds.read("bigmod")[bounds.Row(variant, "RSA-private", params.name)]
    return private["optimised"] + params.size + 128


@pytest.mark.parametrize(("variant", "params"), list(cases()))
def test_both_ways_with_their_key(variant, params):
    calls, (key, signature) = calls_for(variant, params), their_key(params.bits)
    calls.offset, signed = 1, int.from_bytes(signature)
    assert calls.rsa_verify(signature, DIGEST, key.n, E).result == OK
    _, encoded = calls.result("rsa_public", calls.number(signed), calls.number(key.n), E)
    assert encoded == pow(signed, E, key.n)
    run, ours = calls.rsa_private(encoded, key.packed(params.size))
    assert (run.result, ours) == (OK, signed)


@pytest.mark.parametrize(("variant", "params"), list(cases()))
def test_the_self_test_passes_within_its_stack(variant, params):
    run = calls_for(variant, params).call("rsa_self_test")
    assert run.result == OK
    assert run.stack <= allowed_stack(variant, params)


@pytest.mark.parametrize(
    ("test", "routine"),
    [
        ("rsa_verify_self_test", "bigmod_estimate_quotient"),
        ("rsa_verify_self_test", "saber_difference"),
        ("rsa_self_test", "bigmod2048_public_power"),
        ("rsa_self_test", "bigmod2048_ring_init"),
        ("rsa_self_test", "bigmod1024_ring_leave_times"),
    ],
)
def test_a_self_test_finds_a_routine_that_only_returns_zero(test, routine):
    calls = calls_for()
    calls.machine.uc.mem_write(calls.machine.symbols[routine], b"\0\x20\x70\x47")  # movs, bx lr
    assert calls.call(test).result == ERR_SELF_TEST


def watch(calls, routine, action):
    """Calls `action` with the routine's first argument, whenever it starts."""
    uc, at = calls.machine.uc, calls.machine.symbols[routine]
    uc.hook_add(UC_HOOK_BLOCK, lambda *_: action(uc.reg_read(UC_ARM_REG_R0)), None, at, at)


def test_the_primes_see_the_input_times_a_power_of_the_draw():
    calls, key, seen = calls_for(), quick_key(2048, 0), []
    watch(calls, "bigmod1024_crt", lambda x: seen.append(calls.machine.get(x, 256)))
    for seed in range(2):
        number, factor = blinded_case(key, seed)
        assert calls.rsa_private_quickly(number, key, factor)[0].result == OK
        assert int.from_bytes(seen[seed], "little") == number * factor**key.e % key.n


def test_a_fault_in_any_word_of_the_check_is_found():
    calls, key, words = calls_for(), quick_key(2048, 0), iter(range(0, 64, 9))

    def spoil(root_power):
        at = root_power + 4 * next(words)
        calls.machine.uc.mem_write(at, flipped(calls.machine.get(at, 4), 31))

    watch(calls, "saber_difference", spoil)
    number, factor = blinded_case(key, 0)
    for _ in range(8):
        run, root = calls.rsa_private_quickly(number, key, factor)
        assert (run.result, root) == (ERR_KEY, 0)


def test_each_word_that_a_verdict_rests_on_is_read_once():
    calls, key = traced(calls_for(), offset=0), quick_key(2048, 0)
    calls.machine.rng = lambda size: blinded_case(key, 0)[1].to_bytes(size, "little")
    signature, n = calls.number(key.signature(DIGEST, 256)), calls.number(key.n)
    digest, packed, out = calls.input(DIGEST), calls.input(key.packed(256)), calls.output(256)
    context = calls.output(PARAMS.context_bytes)
    for call, inputs in (
        (
            ("rsa_verify_sha256", signature, 256, digest, n, key.e),
            {signature: 256, digest: 32, n: 256},
        ),
        (("rsa_public", out, signature, n, key.e), {signature: 256, n: 256}),
        (
            ("rsa_private_sized", out, signature, packed, key.EXPONENT_BYTES, RNG | 1, 0),
            {signature: 256, packed: 256, packed + 896: 4},
        ),
        (("init", context, n), {n: 256}),
        (("expmod_public", out, signature, 3, context), {signature: 256}),
    ):
        run = calls.call(*call)
        assert run.result == OK
        kinds, values = np.frombuffer(run.trace, np.uint32).reshape(-1, 2).T
        addresses = values[kinds % 4 == 1]
        for start, size in inputs.items():
            reads = addresses[(addresses >= start) & (addresses < start + size)]
            assert sorted(reads) == list(range(start, start + size, 4)), call[0]


def test_the_pairwise_test_leaves_no_root_of_another_key():
    calls, key, runs = calls_for(), seeded_key(2048), []
    for n in (key.n - 2, key.n - 4):
        given = calls.number(n), E, calls.input(key.packed(256)), RNG | 1, 0
        runs.append(calls.call("rsa_check_key_pair", *given))
        calls.machine.free_buffers()
    assert [run.result for run in runs] == [ERR_KEY, ERR_KEY]
    assert runs[0].stack <= allowed_stack("m4fast", PARAMS)
    assert findings(calls, [("rsa_check_key_pair", runs)]) == []


@pytest.mark.whole
def test_the_private_operation_is_constant_time_with_exponents_of_full_length():
    calls, runs = traced(calls_for()), []
    for swapped in (False, True):
        key = seeded_key(2048, swapped)
        runs.append(calls.rsa_private(random.Random(swapped).randrange(key.n), key.packed(256))[0])
    assert [run.result for run in runs] == [OK, OK]
    assert findings(calls, [("rsa_private", runs)]) == []
