"""Constant time and wiping, on the binary, across compilers and optimisation levels.

`make check` gives each variant its default build in all sets, and a few other builds in one set
each. `make verify` runs every build in every set.
"""

import re

import pytest

from crypto_kem.saber.tests.exchanges import (
    check_exchange,
    each_api,
    each_set,
    each_variant,
    exchange,
    kem_for,
)
from crypto_kem.saber.tools.kem import Kem, apis
from crypto_kem.saber.tools.sets import SETS
from mupq.library import Build
from tests.support.builds import all_builds, quick_builds
from tests.support.hygiene import SIDE_CALLS, findings, side_groups
from tests.support.machines import TESTS

pytestmark = pytest.mark.evidence


def cases(pairs):
    listed = [pytest.param(build, params, id=f"{build}-{params.name}") for build, params in pairs]
    return pytest.mark.parametrize(("build", "params"), listed)


def check_build(build, params, count):
    for api in apis(build.variant):
        check_exchange(kem_for(build, params, api), exchange(params))
        assert findings(kem_for(build, params, api, offset=1, trace=True), count) == []


def check_side_calls(build, params):
    kem = kem_for(build, params, extra=SIDE_CALLS, offset=1, trace=True)
    assert findings(kem, groups=side_groups) == []


@each_variant
def test_derand_calls_and_the_key_check(variant):
    check_side_calls(variant, SETS["lightsaber"])


@each_set
@each_api()
def test_default_build(variant, api, params):
    kem = kem_for(variant, params, api, offset=1, trace=True)
    assert findings(kem) == []
    assert kem.machine.static_bytes == 0


@cases(quick_builds())
def test_other_builds(build, params):
    check_build(build, params, 2)


@pytest.mark.whole
@cases(all_builds())
def test_every_build(build, params):
    check_build(build, params, 3)
    check_side_calls(build, params)


@pytest.mark.whole
@each_set
@each_api()
def test_many_secrets(variant, api, params):
    assert findings(kem_for(variant, params, api, trace=True), 12) == []


@pytest.mark.parametrize(
    ("variant", "plant", "finding"),
    [
        ("m4fspeed", "BRANCH", "secret-dependent branch in __wrap"),
        ("m4fspeed", "ADDRESS", "secret-dependent address in __wrap"),
        ("m3speed", "LONG_MULTIPLY", "secret-dependent variable-time operand in __wrap"),
        ("m4fspeed", "LEFTOVER", r"\d+ secret-dependent bytes stay behind"),
    ],
)
def test_a_planted_fault_is_caught(variant, plant, finding):
    class Planted:
        model_core = Build(variant).model_core

        def link(self, entries):
            flags = [f"-DPLANT_{plant}", "-Wl,--wrap=saber_copy_if"]
            return Build(variant).link(entries, [TESTS / "probes" / "planted.c"], flags)

    kem = Kem(Planted(), SETS["lightsaber"])
    kem.trace = True
    assert any(re.match(f"decaps: {finding}", one) for one in findings(kem))
