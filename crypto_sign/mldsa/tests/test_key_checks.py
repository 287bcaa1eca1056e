"""Each clause of each key check alone, with a key that passes the others, in every call."""

import pytest

from crypto_sign.mldsa.tests import model
from crypto_sign.mldsa.tests.cases import each_params
from crypto_sign.mldsa.tests.host import ZEROS, call, expand, sign, sized, status_of, verdicts
from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.calls import ERR_KEY, ERR_SIGNATURE, OK, STATE_BYTES
from crypto_sign.mldsa.tools.samples import out_of_range, signed
from crypto_sign.mldsa.tools.sets import SECRETS_AT, SETS, N
from tests.support.host import Rng, host_library
from tests.support.machines import flipped, quick_and_whole

ERASED, PAINTED = (bytes(16), b"\xff" * 16), bytes.fromhex("efbeadde") * 4


def assert_secret_key(params, sk, status):
    call(params, "check_secret_key", [], sk, status=status)
    call(params, "public_from_secret", [params.pk_bytes], sk, status=status)
    call(params, "mu_start_from_secret_key", [STATE_BYTES], None, 0, sk, status=status)
    sign(params, "sign_derand", *sized(b"", b""), sk, ZEROS, status=status)
    expand(params, "secret", sk, status)


def assert_public_key(params, pk, status):
    one, refusal = signed(params), status or ERR_SIGNATURE
    call(params, "check_public_key", [], pk, status=status)
    call(params, "mu_start", [STATE_BYTES], None, 0, pk, status=status)
    expand(params, "public", pk, status)
    assert verdicts(params, one.sig, one.m, one.ctx, pk) == {refusal}


def with_stretch(key, at, stretch):
    return key[:at] + stretch + key[at + len(stretch) :]


@each_params
def test_a_secret_out_of_range_in_a_key_that_is_otherwise_whole(params):
    sk, count = signed(params).sk, (params.rows + params.columns) * N
    largest = 2**params.s_bits - 1 - 2 * params.eta
    for index in (*range(8), params.columns * N, *range(count - 8, count)):
        for excess in {1, 1 + index % largest, largest, 0}:
            whole = model.Key(params, out_of_range(params, sk, index, excess)).made_whole()
            assert_secret_key(params, whole, ERR_KEY if excess else OK)


@each_params
def test_a_blank_stretch_in_a_key_that_is_otherwise_whole(params):
    sk = signed(params).sk
    for at in (0, 16, 32, 48):
        for stretch, status in ((ERASED[0], ERR_KEY), (ERASED[1], ERR_KEY), (PAINTED, OK)):
            whole = model.Key(params, with_stretch(sk, at, stretch)).made_whole()
            assert_secret_key(params, whole, status)
    for at in (SECRETS_AT, params.t0_at - 16):
        whole = model.Key(params, with_stretch(sk, at, ERASED[0])).made_whole()
        assert_secret_key(params, whole, ERR_KEY)


@each_params
def test_t0_alone_and_tr_alone(params):
    """Neither enters t, so the other still fits."""
    sk, t0 = signed(params).sk, range(params.t0_at, params.sk_bytes, 416)
    for at in (64, 95, 127, *t0, *(start + 415 for start in t0)):
        assert_secret_key(params, flipped(sk, 8 * at + at % 8), ERR_KEY)


@each_params
@quick_and_whole("stride", 151, 3)
def test_a_flipped_bit_anywhere_but_in_k_is_refused(params, stride):
    one = signed(params)
    for bit in range(0, 8 * params.sk_bytes, stride):
        status = OK if 256 <= bit < 512 else ERR_KEY
        sig = sign(
            params, "sign_derand", *sized(b"", b""), flipped(one.sk, bit), ZEROS, status=status
        )
        assert status != OK or verdicts(params, sig, b"", b"", one.pk) == {OK}


@each_params
def test_each_stretch_of_a_public_key_alone(params):
    pk = signed(params).pk
    for at in range(0, len(pk), 16):
        stretch = (*ERASED, PAINTED)[at // 16 % 3]
        assert_public_key(params, with_stretch(pk, at, stretch), ERR_KEY)
    for at in (0, 16):
        assert_public_key(params, with_stretch(pk, at, ERASED[at == 0]), ERR_KEY)
        assert_public_key(params, with_stretch(pk, at, PAINTED), OK)
    for bit in (0, 63, 127):
        assert_public_key(params, with_stretch(pk, 32, flipped(ERASED[0], bit)), OK)


@each_params
def test_a_pair_is_two_whole_keys_that_belong_together(params):
    one, twin = signed(params), oracle.twin(params, signed(params).pk[:32], ZEROS)
    call(params, "check_key_pair", [], one.pk, one.sk, Rng(0), None)
    call(params, "check_key_pair", [], *twin, Rng(0), None)
    damaged = [(flipped(one.pk, bit), one.sk) for bit in (0, 256, 8 * params.pk_bytes - 1)]
    for pk, sk in (*damaged, (twin[0], one.sk), (one.pk, flipped(one.sk, 8 * params.t0_at))):
        call(params, "check_key_pair", [], pk, sk, Rng(0), None, status=ERR_KEY)


@pytest.mark.parametrize("made", SETS.values(), ids=SETS)
def test_an_expanded_key_of_another_kind_or_set_or_once_wiped_is_refused(made):
    public, secret = (
        expand(made, "public", signed(made).pk),
        expand(made, "secret", signed(made).sk),
    )
    wiped = bytearray(secret)
    getattr(host_library("mldsa"), f"{made.name}_wipe_expanded_secret")(wiped)
    assert not any(wiped)
    for params in SETS.values():
        one = signed(params)
        for key in (public, secret, wiped):
            roomy, text = key.ljust(80_000, b"\0"), sized(one.m, one.ctx)
            status = OK if params == made and key is secret else ERR_KEY
            sign(params, "sign_expanded_derand", *text, roomy, ZEROS, status=status)
            status = OK if params == made and key is public else ERR_KEY
            assert status_of(params, "verify_expanded", *sized(one.sig), *text, roomy) == status
