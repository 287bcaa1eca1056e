"""What Saber's tests share: parameters over variants and sets, and seeded exchanges."""

from functools import lru_cache
from pathlib import Path

import pytest

from crypto_kem.saber.tools.calls import OK, OPERATIONS, Kem, apis
from crypto_kem.saber.tools.samples import exchange as exchange
from crypto_kem.saber.tools.samples import with_coefficient as with_coefficient
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.library import Build

PROBES = Path(__file__).parent / "probes"
each_variant = pytest.mark.parametrize("variant", variants())
each_set = pytest.mark.parametrize("params", list(SETS.values()), ids=SETS)


def each_api(operation="decaps"):
    """Parameters `variant` and `api`, wherever that family of calls has the operation."""
    pairs = [(v, api) for v in variants() for api in apis(v) if operation in OPERATIONS[api]]
    return pytest.mark.parametrize(("variant", "api"), pairs)


@lru_cache(maxsize=12)
def _kem(build, params, api, extra):
    return Kem(build, params, api, extra)


def kem_for(build, params, api="plain", extra=(), offset=0, trace=False):
    kem = _kem(Build(build) if isinstance(build, str) else build, params, api, extra)
    kem.offset, kem.trace = offset, trace
    kem.machine.free_buffers()
    return kem


def check_exchange(kem, known):
    """Each operation that `kem` offers gives what the oracle gave."""
    if "keypair" in OPERATIONS[kem.api]:
        assert succeeded(kem.keypair(known.keypair_coins)) == (known.pk, known.sk)
    if "encaps" in OPERATIONS[kem.api]:
        assert succeeded(kem.encaps(known.pk, known.encaps_coins)) == (known.ct, known.ss)
    assert succeeded(kem.decaps(known.sk, known.ct)) == (known.ss,)


def succeeded(outcome):
    assert outcome.status == OK
    return outcome.outputs
