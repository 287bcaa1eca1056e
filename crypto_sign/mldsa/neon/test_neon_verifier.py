"""Bad signatures, at odd addresses, on the model that forbids any access outside a buffer."""

import pytest

from crypto_sign.mldsa.tests.cases import each_set, refuses, signer_of
from crypto_sign.mldsa.tests.test_calls import other_encodings
from crypto_sign.mldsa.tools.calls import ERR_SIGNATURE
from crypto_sign.mldsa.tools.samples import signed, with_field
from crypto_sign.mldsa.tools.sets import SETS, N
from tests.support.machines import flipped


def verdict(name, sig):
    one = signed(SETS[name], 1)
    outcome = signer_of(name, "neon").verify(one.pk, one.m, sig, one.ctx)
    assert refuses(outcome, ERR_SIGNATURE)
    return "compared" if "saber_difference" in outcome.run.by_function else "early"


@each_set
def test_a_malformed_signature_is_refused_early(name):
    params, sig = SETS[name], signed(SETS[name], 1).sig
    hints = other_encodings(params, sig[params.hint_at :])
    bad = [b"", sig[:-1], sig + b"\0", bytes(len(sig)), b"\xff" * len(sig)]
    bad += [sig[: params.hint_at] + bytes(hint) for hint in hints]
    last, beta = params.columns * N - 1, params.tau * params.eta
    bad.append(with_field(sig, params.z_at, params.z_bits, last, beta))
    assert {verdict(name, one) for one in bad} == {"early"}


@pytest.mark.parametrize("name", ["mldsa44", "mldsa65"])
def test_the_last_byte_of_z_and_the_fullest_hint_are_used(name):
    params, sig = SETS[name], signed(SETS[name], 1).sig
    fullest = bytes([*range(N - params.omega, N), *[0] * (params.rows - 1), params.omega])
    for bad in (flipped(sig, 8 * params.hint_at - 8), sig[: params.hint_at] + fullest):
        assert verdict(name, bad) == "compared"
