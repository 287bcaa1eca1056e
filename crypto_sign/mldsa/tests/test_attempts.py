"""Signatures that random inputs seldom give. The messages come from a search, and the model shows
that each is what it is listed as."""

from functools import cache

import numpy as np
import pytest

from crypto_sign.mldsa.tests import model
from crypto_sign.mldsa.tests.cases import VARIANTS, each_set, gives, signer_of
from crypto_sign.mldsa.tests.host import ZEROS, expand, sign, sized, verdicts
from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.calls import ERR_KEY, ERR_SIGNATURE, OK
from crypto_sign.mldsa.tools.sets import SETS, N, Q

# In the first attempt, this test meets the most that it accepts; then one more. The others pass.
AT_THE_BOUNDS = {
    "mldsa44": {"z": (b"157", b"74"), "r0": (b"441", b"124"), "hint": (b"253", b"655")},
    "mldsa65": {"z": (b"433", b"1653"), "r0": (b"3632", b"3683"), "hint": (b"3999", b"2574")},
    "mldsa87": {"z": (b"1845", b"1019"), "r0": (b"734", b"16"), "hint": (b"1374", b"327")},
}
MANY_ATTEMPTS = b"35517"
# The host goes by rows, so a variant that goes by columns adds the most.
EMULATED = [pytest.param(one, marks=[pytest.mark.whole] * (one != "m4fstack")) for one in VARIANTS]


@cache
def attempts_of(params, m):
    pk, sk = oracle.keypair(params, ZEROS)
    return list(model.Key(params, sk).attempts(oracle.mu(pk, m)))


def assert_signs(params, m, sig, variant):
    sk = oracle.keypair(params, ZEROS)[1]
    if variant != "host":
        signer = signer_of(params.name, variant)
        signer.machine.cycle_limit = 10**9  # for dozens of attempts on an M0
        assert gives(signer.sign(sk, m, coins=ZEROS, hedged=False), sig)
        return
    for name, key in (("sign_derand", sk), ("sign_expanded_derand", expand(params, "secret", sk))):
        assert sign(params, name, *sized(m, b""), key, ZEROS) == sig


def check_both_sides(params, test, variant):
    pk, sk = oracle.keypair(params, ZEROS)
    for excess, m in enumerate(AT_THE_BOUNDS[params.name][test]):
        first, *_ = attempts = attempts_of(params, m)
        assert (first.excess[test], first.fails) == (excess, [test] * excess)
        assert attempts[-1].encoded() == oracle.sign(params, sk, m)
        assert_signs(params, m, attempts[-1].encoded(), variant)
        if test == "z" or not excess:
            wanted = {ERR_SIGNATURE if excess else OK}
            assert (
                verdicts(params, first.encoded(), m, b"", pk, expand(params, "public", pk))
                == wanted
            )


@each_set
@pytest.mark.parametrize("test", ["z", "r0", "hint"])
def test_both_sides_of_each_bound(name, test):
    check_both_sides(SETS[name], test, "host")


@each_set
@pytest.mark.parametrize("variant", EMULATED)
def test_both_sides_of_each_bound_on_the_cores(variant, name):
    for test in AT_THE_BOUNDS[name]:
        check_both_sides(SETS[name], test, variant)


@pytest.mark.parametrize(
    "code", ["host", *(pytest.param(one, marks=pytest.mark.whole) for one in VARIANTS)]
)
def test_a_signature_whose_masks_are_numbered_past_255(code):
    params = SETS["mldsa87"]
    *rejected, accepted = attempts_of(params, MANY_ATTEMPTS)
    assert len(rejected) * params.columns > 255
    assert_signs(params, MANY_ATTEMPTS, accepted.encoded(), code)


@each_set
def test_the_whole_commitment_hash_is_compared(name):
    """The challenge is drawn from the wrong hash as well, so only the comparison can refuse."""
    params = SETS[name]
    pk, sk = oracle.keypair(params, ZEROS)
    key, public = model.Key(params, sk), expand(params, "public", pk)
    for bit in (0, 8 * params.z_at - 1):
        masks = (model.masks(params, b"", 8 * n) for n in range(100))
        tried = (key.attempt(oracle.mu(pk, b""), y, bit) for y in masks)
        sig = next(one for one in tried if not one.fails).encoded()
        assert verdicts(params, sig, b"", b"", pk, public) == {ERR_SIGNATURE}


def test_signing_ends_though_no_attempt_succeeds():
    """No key that passes the checks does that, so the test spoils t0, the end of the object."""
    params = SETS["mldsa44"]
    key = expand(params, "secret", oracle.keypair(params, ZEROS)[1])
    key[-4 - 4 * N : -4] = np.random.default_rng(0).integers(Q, size=N, dtype="<i4").tobytes()
    sign(params, "sign_expanded_derand", *sized(b"", b""), key, ZEROS, status=ERR_KEY)
