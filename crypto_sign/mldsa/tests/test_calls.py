"""Every public call against the oracle, and every refusal. The model forbids any access outside a
buffer, and any write to an input."""

import hashlib
import random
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
from crypto_sign.mldsa.tools.samples import out_of_range, signed, with_field
from crypto_sign.mldsa.tools.sets import SECRETS_AT, SETS, N
from crypto_sign.mldsa.tools.signer import (
    ERR_INPUT,
    ERR_KEY,
    ERR_RNG,
    ERR_SIGNATURE,
    STATE_BYTES,
    Signer,
)
from mupq.model.image import Image
from scripts.stack import bounds
from tests.support.machines import flipped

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
    assert gives(signer.sign(one.sk, b"m", ctx), oracle.sign(signer.params, one.sk, b"m", ctx))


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


def test_a_seed_beside_zeros_passes_the_verifier_but_not_the_check():
    """Wycheproof wants this key to verify, though anyone can sign for it."""
    signer, one = signer_of(), signed(SETS["mldsa44"], 1)
    pk = one.pk[:32].ljust(len(one.pk), b"\0")
    assert refuses(signer.verify(pk, one.m, one.sig, one.ctx), ERR_SIGNATURE)
    assert refuses(signer.run("check_public_key", (), pk), ERR_KEY)


@pytest.mark.whole
def test_signing_with_a_key_that_never_succeeds_ends():
    """Such a t0 makes nearly every hint too heavy."""
    signer, params = Signer(build_of("m4fspeed"), SETS["mldsa44"]), SETS["mldsa44"]
    sk, chance = signed(params).sk, random.Random(0)
    for index in range(params.rows * N):
        sk = with_field(sk, params.t0_at, 13, index, chance.choice((1, 8190)))
    signer.machine.cycle_limit = 2_000_000_000
    assert refuses(signer.sign(sk, b""), ERR_KEY)


@each_set
def test_each_secret_out_of_range_is_refused(name):
    signer, params = signer_of(name), SETS[name]
    sk, count = signed(params, 1).sk, (params.rows + params.columns) * N
    for index in (*range(8), params.columns * N, *range(count - 8, count)):
        for excess in range(1, 2**params.s_bits - 2 * params.eta):
            assert refuses(signer.sign(out_of_range(params, sk, index, excess), b""), ERR_KEY)


@pytest.mark.parametrize("variant", ["m4fspeed", "m4fstack"])
def test_the_full_check_sees_one_bit_in_any_part_but_k(variant):
    signer, params = signer_of("mldsa44", variant), SETS["mldsa44"]
    sk = with_field(signed(params).sk, 32, 8, 0, 1)
    assert gives(signer.run("check_secret_key", (), sk))
    for at in (0, 127, SECRETS_AT, params.t0_at - 3, params.t0_at, len(sk) - 1):
        spoilt = with_field(sk, at, 8, 0, sk[at] ^ 1)
        assert refuses(signer.run("check_secret_key", (), spoilt), ERR_KEY)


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


def test_the_whole_commitment_hash_is_compared():
    """With a t1 of zero, the challenge has no effect, so only the comparison can refuse."""
    signer, one, params = signer_of(), signed(SETS["mldsa44"], 1), SETS["mldsa44"]
    pk, sig = one.pk[:32].ljust(len(one.pk), b"\0"), bytes(len(one.sig))
    for index in range(params.columns * N):
        sig = with_field(sig, params.z_at, params.z_bits, index, 1 << params.z_bits - 1)
    w1 = bytes(params.rows * N * 6 // 8)
    sig = hashlib.shake_256(oracle.mu(pk, b"") + w1).digest(params.z_at) + sig[params.z_at :]
    assert gives(signer.verify(pk, b"", sig))
    for bit in (0, 8 * params.z_at - 1):
        assert refuses(signer.verify(pk, b"", flipped(sig, bit)), ERR_SIGNATURE)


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


@each_set
def test_a_hint_has_one_encoding(name):
    signer, one, params = signer_of(name), signed(SETS[name], 1), SETS[name]
    for hint in other_encodings(params, one.sig[params.hint_at :]):
        outcome = signer.verify(one.pk, one.m, one.sig[: params.hint_at] + bytes(hint), one.ctx)
        assert refuses(outcome, ERR_SIGNATURE)
        assert "saber_keccak_permute" not in outcome.run.by_function


@each_variant
def test_a_firmware_that_verifies_links_nothing_of_signing(variant):
    build = build_of(variant)
    calls = ("verify", "verify_mu", "mu_start", "mu_update", "mu_finish", "check_public_key")
    names = " ".join(Image(build.link([f"mldsa65_{call}" for call in calls])).symbols)
    assert "mldsa65_use_hint" in names
    unwanted = "sign|keypair|generate|secret|nibbles|mask|respond|make_hint|t0|mldsa44|mldsa87"
    assert re.findall(unwanted, names) == []
