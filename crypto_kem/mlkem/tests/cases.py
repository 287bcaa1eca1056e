"""The builds and machines that ML-KEM's tests share."""

from functools import lru_cache

import pytest

from crypto_kem.mlkem.tools.calls import Kem
from crypto_kem.mlkem.tools.sets import SETS
from mupq.library import Build
from tests.support.builds import modelled_variants

VARIANTS = [one.name for one in modelled_variants() if one.scheme == "mlkem" and not one.masked]
each_variant = pytest.mark.parametrize("variant", VARIANTS)
each_set = pytest.mark.parametrize("params", SETS.values(), ids=SETS)
OTHER_CALLS = ("keypair_derand", "encaps_derand", "check_public_key", "check_secret_key")
each_api = pytest.mark.parametrize("api", ["plain", "expanded"])


def build_of(variant, *settings, **more):
    return Build(variant, *settings, scheme="mlkem", **more)


@lru_cache(maxsize=16)
def kem_of(variant, params, api="plain"):
    return Kem(build_of(variant), params, api, (*OTHER_CALLS, "check_key_pair", "self_test"))
