"""Every public call against the oracle, and every refusal. The model forbids any access outside a
buffer, and any write to an input."""

import hashlib
import re

import pytest
from cryptography.hazmat.primitives.asymmetric import mldsa

from crypto_sign.mldsa.tests.cases import (
    build_of,
    each_set,
    each_variant,
    gives,
    refuses,
    signer_of,
)
from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.calls import (
    ERR_INPUT,
    ERR_KEY,
    ERR_RNG,
    ERR_SELF_TEST,
    ERR_SIGNATURE,
    STATE_BYTES,
)
from crypto_sign.mldsa.tools.samples import signed, with_field
from crypto_sign.mldsa.tools.sets import SETS, N
from mupq.catalogue import variants
from mupq.model.image import Image
from scripts.stack import bounds
from tests.support.machines import flipped, machine_for

BLANK = bytes(STATE_BYTES)


def check_against_the_oracle(signer, number):
    one, params = signed(signer.params, number), signer.params
    signer.offset = (number + 1) % 4
    keys = signer.run("keypair_derand", (params.pk_bytes, params.sk_bytes), one.seed)
    assert gives(keys, one.pk, one.sk)
    assert gives(signer.sign(one.sk, one.m, one.ctx, one.rnd), one.sig)
    assert gives(signer.verify(one.pk, one.m, one.sig, one.ctx))


@each_variant
@each_set
def test_keys_and_signatures_are_the_oracles(variant, name):
    check_against_the_oracle(signer_of(name, variant), 1)


@each_variant
@each_set
def test_expanded_keys_give_the_same(variant, name):
    signer, one = signer_of(name, variant, "expanded"), signed(SETS[name], 1)
    assert gives(signer.sign(one.sk, one.m, one.ctx, one.rnd), one.sig)
    assert gives(signer.verify(one.pk, one.m, one.sig, one.ctx))
    assert refuses(signer.verify(one.pk, one.m, one.sig), ERR_SIGNATURE)


@each_variant
@each_set
def test_each_verifiers_self_test_passes_in_no_more_than_its_stack(variant, name):
    signer, one = signer_of(name, variant), signed(SETS[name], 1)
    text = one.sig, len(one.sig), one.m, len(one.m), one.ctx, len(one.ctx)
    for call in ("verify", "verify_small"):
        verified, tested = signer.run(call, (), *text, one.pk), signer.run(f"{call}_self_test", ())
        assert gives(verified) and gives(tested)
        assert tested.run.stack <= verified.run.stack
    if variants("mldsa")[variant].on_cortex_m:
        assert verified.run.stack <= (
            3400 if build_of(variant).model_core in ("m0", "m55") else 3200
        )


@pytest.mark.parametrize("call", ["verify_self_test", "verify_small_self_test", "self_test"])
@pytest.mark.parametrize("result", [0, 1])
def test_a_self_test_sees_a_comparison_that_is_stuck(call, result):
    machine = machine_for(build_of("m4fspeed"), f"mldsa44_{call}")
    stuck = bytes([result, 0x20, 0x70, 0x47])  # movs r0, #result; bx lr
    machine.uc.mem_write(machine.symbols["saber_difference"] & ~1, stuck)
    machine.cpu.retranslate()
    assert machine.call(f"mldsa44_{call}").result == ERR_SELF_TEST


@pytest.mark.whole
@each_variant
@each_set
def test_many_keys_and_signatures_are_the_oracles(variant, name):
    signer = signer_of(name, variant)
    for number in range(2, 20):
        check_against_the_oracle(signer, number)
    assert gives(signer.run("check_secret_key", (), signed(signer.params, 2).sk))
    assert gives(signer.run("self_test", ()))


@each_set
def test_keys_and_signatures_pass_both_ways_with_cryptography(name):
    signer, one = signer_of(name), signed(SETS[name], 1)
    theirs = getattr(mldsa, f"{name.upper()}PrivateKey").from_seed_bytes(one.seed)
    assert theirs.public_key().public_bytes_raw() == signer.keypair(one.seed).outputs[0]
    theirs.public_key().verify(*signer.sign(one.sk, one.m, one.ctx).outputs, one.m, one.ctx)
    assert gives(signer.verify(one.pk, one.m, theirs.sign(one.m, one.ctx), one.ctx))


@each_set
@pytest.mark.parametrize("variant", ["m4fspeed", "m4fstack"])
def test_the_self_test_passes_within_its_stack(variant, name):
    outcome, params = signer_of(name, variant).run("self_test", ()), SETS[name]
    assert gives(outcome)
    rows = [bounds.Row(variant, calls, name) for calls in ("key", "signing")]
    largest = max(bounds.read("mldsa")[row]["optimised"] for row in rows)
    held = params.pk_bytes + params.sk_bytes + params.sig_bytes
    assert outcome.run.stack <= largest + held + 64


def test_the_deterministic_signature_of_nothing_and_the_longest_context():
    signer, one = signer_of(), signed(SETS["mldsa44"])
    size = (signer.params.sig_bytes,)
    sig = oracle.sign(signer.params, one.sk, b"")
    assert gives(signer.run("sign_derand", size, 0, 0, 0, 0, one.sk, bytes(32)), sig)
    assert gives(signer.run("verify", (), sig, len(sig), 0, 0, 0, 0, one.pk))
    ctx = bytes(range(255))
    sig = oracle.sign(signer.params, one.sk, b"m", ctx, one.rnd)
    assert gives(signer.sign(one.sk, b"m", ctx, one.rnd), sig)


@pytest.mark.parametrize("size", [1, 8, 70, 136, 1000])
def test_a_message_in_pieces_gives_mu(size):
    signer, one = signer_of(), signed(SETS["mldsa44"], 3)
    for start, key in (("mu_start", one.pk), ("mu_start_from_secret_key", one.sk)):
        outcome = signer.advance(start, b"\xee" * STATE_BYTES, one.ctx, len(one.ctx), key)
        for at in range(0, len(one.m), size):
            piece = one.m[at : at + size]
            outcome = signer.advance("mu_update", outcome.outputs[0], piece, len(piece))
        mu = oracle.mu(one.pk, one.m, one.ctx)
        assert gives(signer.advance("mu_finish", outcome.outputs[0]), mu, BLANK)


def test_mu_may_be_given():
    signer, one = signer_of(), signed(SETS["mldsa44"], 1)
    mu, size = oracle.mu(one.pk, one.m, one.ctx), (len(one.sig),)
    assert gives(signer.run("sign_mu", size, mu, one.sk, coins=one.rnd), one.sig)
    assert gives(signer.run("sign_mu_derand", size, mu, one.sk, one.rnd), one.sig)
    assert gives(signer.run("verify_mu", (), one.sig, len(one.sig), mu, one.pk))
    assert refuses(signer.run("verify_mu", (), one.sig, *size, mu[::-1], one.pk), ERR_SIGNATURE)


def test_a_failed_step_fails_all_later_ones():
    signer, one = signer_of(), signed(SETS["mldsa44"])
    (started,) = signer.advance("mu_start", BLANK, 0, 0, one.pk).outputs
    assert refuses(signer.advance("mu_start", started, bytes(256), 256, one.pk), ERR_INPUT)
    assert refuses(signer.advance("mu_start", started, 0, 0, bytes(len(one.pk))), ERR_KEY)
    erased = b"\xff" * len(one.sk)
    assert refuses(signer.advance("mu_start_from_secret_key", started, 0, 0, erased), ERR_KEY)
    assert refuses(signer.advance("mu_update", BLANK, b"m", 1), ERR_INPUT)
    assert refuses(signer.advance("mu_finish", BLANK), ERR_INPUT)
    assert refuses(signer_of("mldsa65").advance("mu_finish", started), ERR_INPUT)
    size, mu = (len(one.sig),), bytes(64)
    assert refuses(signer.run("sign_mu_derand", size, mu, one.sk, one.rnd), ERR_INPUT)
    assert refuses(signer.run("verify_mu", (), one.sig, *size, mu, one.pk), ERR_INPUT)


def test_a_generator_that_fails_or_is_null_is_refused():
    signer, one = signer_of(), signed(SETS["mldsa44"])
    assert refuses(signer.keypair(b""), ERR_RNG)
    assert refuses(signer.run("keypair", (len(one.pk), len(one.sk)), 0, 0), ERR_RNG)
    assert refuses(signer.sign(one.sk, one.m, coins=b""), ERR_RNG)
    assert refuses(signer.run("sign", (len(one.sig),), 0, 0, 0, 0, one.sk, 0, 0), ERR_RNG)


def test_too_long_a_context_is_refused():
    signer, one = signer_of(), signed(SETS["mldsa44"])
    assert refuses(signer.sign(one.sk, one.m, bytes(256)), ERR_INPUT)
    assert refuses(signer.verify(one.pk, one.m, one.sig, bytes(256)), ERR_INPUT)


def blanked(key):
    """Wiped, erased, written up to some point or from some point on, and with a hole."""
    for fill in (b"\0", b"\xff"):
        for kept in (0, 16, 48, len(key) // 2, len(key) - 16):
            yield key[:kept].ljust(len(key), fill)
            yield key[len(key) - kept :].rjust(len(key), fill)
        yield key[:500] + fill * 31 + key[531:]


@each_set
def test_a_wiped_erased_or_half_written_key_is_refused(name):
    signer, one = signer_of(name), signed(SETS[name], 1)
    assert gives(signer.run("check_public_key", (), one.pk))
    for pk in blanked(one.pk):
        assert refuses(signer.verify(pk, one.m, one.sig, one.ctx), ERR_KEY)
        assert refuses(signer.run("check_public_key", (), pk), ERR_KEY)
    for sk in blanked(one.sk):
        assert refuses(signer.sign(sk, one.m), ERR_KEY)
        assert refuses(signer.run("check_secret_key", (), sk), ERR_KEY)


@each_variant
@each_set
def test_the_full_check_sees_one_bit_in_any_part_but_k(variant, name):
    signer, params = signer_of(name, variant), SETS[name]
    sk = with_field(signed(params).sk, 32, 8, 0, 1)
    assert gives(signer.run("check_secret_key", (), sk))
    for at in (127, params.t0_at - 3, len(sk) - 1):
        spoilt = with_field(sk, at, 8, 0, sk[at] ^ 1)
        assert refuses(signer.sign(spoilt, b""), ERR_KEY)


@each_set
def test_another_message_context_key_or_signature_is_refused(name):
    signer, one, params = signer_of(name), signed(SETS[name], 1), SETS[name]
    cases = [(one.pk, one.m[:-1], one.sig, one.ctx), (one.pk, one.m, one.sig, b"")]
    cases.append((one.pk[:-1] + bytes([one.pk[-1] ^ 1]), one.m, one.sig, one.ctx))
    sigs = [b"", one.sig[:-1], one.sig + b"\0"]
    for at in (params.z_at - 1, params.z_at, params.hint_at - 1):
        sigs.append(with_field(one.sig, at, 8, 0, one.sig[at] ^ 1))
    for case in cases + [(one.pk, one.m, sig, one.ctx) for sig in sigs]:
        assert refuses(signer.verify(*case), ERR_SIGNATURE)


def test_a_response_at_the_bound_is_refused_early():
    signer, one, params = signer_of(), signed(SETS["mldsa44"], 1), SETS["mldsa44"]
    beta, last = params.tau * params.eta, params.columns * N - 1
    for field, early in ((beta, True), (beta + 1, False), (2**params.z_bits - beta, True)):
        sig = with_field(one.sig, params.z_at, params.z_bits, last, field)
        outcome = signer.verify(one.pk, one.m, sig, one.ctx)
        assert refuses(outcome, ERR_SIGNATURE)
        assert ("mldsa44_use_hint" not in outcome.run.by_function) == early


def test_only_the_bare_verifier_takes_a_key_that_anyone_can_sign_for():
    signer, one, params = signer_of(), signed(SETS["mldsa44"], 1), SETS["mldsa44"]
    pk, sig = one.pk[:32].ljust(len(one.pk), b"\0"), bytes(len(one.sig))
    for index in range(params.columns * N):
        sig = with_field(sig, params.z_at, params.z_bits, index, 1 << params.z_bits - 1)
    w1 = bytes(params.rows * N * 6 // 8)
    sig = hashlib.shake_256(oracle.mu(pk, b"") + w1).digest(params.z_at) + sig[params.z_at :]
    assert refuses(signer.verify(pk, b"", sig), ERR_KEY)
    assert gives(signer.run("verify_bare", (), sig, len(sig), 0, 0, 0, 0, pk))
    assert refuses(
        signer.run("verify_bare", (), flipped(sig, 0), len(sig), 0, 0, 0, 0, pk), ERR_SIGNATURE
    )


def other_encodings(params, hint):
    """Of the same hint where there is one, and then counts that point beyond the positions."""
    positions, ends = list(hint[: params.omega]), list(hint[params.omega :])
    assert ends[0] >= 2
    assert ends[-1] < params.omega
    yield [positions[1], positions[0], *positions[2:], *ends]
    yield [positions[0], *positions[:-1]] + [end + 1 for end in ends]
    yield [*positions[:-1], 1, *ends]
    yield [*positions, ends[1], ends[0], *ends[2:]]
    for end in (params.omega + 1, 255):
        yield [*range(params.omega), *[end] * params.rows]
    yield [*range(params.omega + 1), *[params.omega + 2] * (params.rows - 1)]


@each_set
def test_a_hint_has_one_encoding(name):
    signer, one, params = signer_of(name), signed(SETS[name], 1), SETS[name]
    for hint in other_encodings(params, one.sig[params.hint_at :]):
        outcome = signer.verify(one.pk, one.m, one.sig[: params.hint_at] + bytes(hint), one.ctx)
        assert refuses(outcome, ERR_SIGNATURE)
        assert "saber_difference" not in outcome.run.by_function


@each_variant
def test_a_firmware_that_verifies_links_nothing_of_signing(variant):
    build = build_of(variant)
    calls = ("verify", "verify_mu", "mu_start", "mu_update", "mu_finish", "check_public_key")
    calls += ("verify_digest", "verify_small", "verify_self_test", "verify_small_self_test")
    names = " ".join(Image(build.link([f"mldsa65_{call}" for call in calls])).symbols)
    assert "mldsa65_use_hint" in names
    unwanted = "sign|keypair|generate|secret|nibbles|mask|respond|make_hint|t0|mldsa44|mldsa87"
    assert re.findall(unwanted, names) == []
