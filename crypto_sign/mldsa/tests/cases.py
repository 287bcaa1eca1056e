"""What ML-DSA's tests share."""

from functools import cache

import pytest

from crypto_sign.mldsa.tools import checks
from crypto_sign.mldsa.tools.calls import OK, Signer
from crypto_sign.mldsa.tools.sets import SETS
from mupq.library import Build
from tests.support.builds import modelled_variants

OTHER_CALLS = (
    *checks.SIDE_CALLS,
    "verify_mu",
    "verify_digest",
    "verify_small",
    "verify_mu_small",
    "verify_digest_small",
    "verify_small_self_test",
    "verify_bare",
    "check_public_key",
    "self_test",
    "verify_self_test",
)
VARIANTS = [one.name for one in modelled_variants() if one.scheme == "mldsa"]

each_set = pytest.mark.parametrize("name", SETS)
each_params = pytest.mark.parametrize("params", SETS.values(), ids=SETS)
each_variant = pytest.mark.parametrize("variant", VARIANTS)


def build_of(variant, *toolchain, **settings):
    return Build(variant, *toolchain, scheme="mldsa", **settings)


@cache
def signer_of(name="mldsa44", variant="m4fspeed", api="plain"):
    signer = Signer(build_of(variant), SETS[name], api, OTHER_CALLS)
    signer.offset = 1
    return signer


def gives(outcome, *outputs):
    return (outcome.status, outcome.outputs) == (OK, outputs)


def refuses(outcome, status):
    return outcome.status == status and not any(b"".join(outcome.outputs))
