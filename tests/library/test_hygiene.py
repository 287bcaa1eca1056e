"""Constant time and wiping, on the binary, across schemes, compilers and optimisation levels."""

import re
from dataclasses import replace

import pytest

from mupq.calls import checks_of
from mupq.catalogue import schemes, variants
from mupq.library import Build
from tests.support.builds import (
    AARCH64_FLAGS,
    REF_ON_A72,
    default_build,
    each_default_call,
    label,
    modelled_variants,
    other_builds,
)
from tests.support.hygiene import findings, traced
from tests.support.machines import TESTS, machine_for
from tests.support.tiers import each_build

pytestmark = pytest.mark.evidence


def check_side_calls(build, name):
    checks = checks_of(build.scheme)
    first_api = variants(build.scheme)[build.variant].apis[0]
    calls = traced(checks.calls_of(build, name, first_api, checks.side_calls))
    assert findings(calls, checks.side_look_alikes(calls, 2), build.level != "-O0") == []


@pytest.mark.parametrize("variant", modelled_variants(), ids=label)
def test_the_calls_beside_the_main_ones(variant):
    sets = schemes()[variant.scheme].words("SCHEME_CHECKED_SETS") or variant.sets
    check_side_calls(default_build(variant), sets[0])


@each_default_call()
def test_default_build(build, api, name):
    checks = checks_of(build.scheme)
    calls = traced(checks.calls_of(build, name, api))
    assert findings(calls, checks.look_alikes(calls, 2)) == []
    assert calls.machine.static_bytes == 0


@each_build(build for variant in modelled_variants() for build in other_builds(variant))
def test_other_builds(build):
    checks, variant = checks_of(build.scheme), variants(build.scheme)[build.variant]
    for api in variant.own_apis:
        calls = checks.calls_of(build, build.only, api)
        checks.exercise(calls)
        assert findings(traced(calls), checks.look_alikes(calls, 2), build.level != "-O0") == []
    check_side_calls(build, build.only)


def test_no_padding_of_the_wipes_own_frames_keeps_a_secret_on_aarch64():
    checks = checks_of("saber")
    calls = traced(checks.calls_of(replace(REF_ON_A72, level="-O1"), "lightsaber", "plain"))
    assert findings(calls, checks.look_alikes(calls, 2)) == []


@pytest.mark.whole
@each_default_call()
def test_many_secrets(build, api, name):
    checks = checks_of(build.scheme)
    calls = traced(checks.calls_of(build, name, api), offset=0)
    assert findings(calls, checks.look_alikes(calls, 6)) == []


@pytest.mark.parametrize(
    ("build", "plant", "finding"),
    [
        (Build("m4fspeed"), "BRANCH", "secret-dependent branch in __wrap"),
        (Build("m4fspeed"), "ADDRESS", "secret-dependent address in __wrap"),
        (Build("m3speed"), "LONG_MULTIPLY", "secret-dependent variable-time operand in __wrap"),
        (Build("m4fspeed"), "LEFTOVER", r"\d+ secret-dependent bytes stay behind"),
        (REF_ON_A72, "BRANCH", "secret-dependent branch in __wrap"),
        (REF_ON_A72, "ADDRESS", "secret-dependent address in __wrap"),
        (REF_ON_A72, "DIVISION", "secret-dependent variable-time operand in __wrap"),
        (REF_ON_A72, "LEFTOVER", r"\d+ secret-dependent bytes stay behind"),
    ],
    ids=str,
)
def test_a_planted_fault_is_caught(build, plant, finding):
    class Planted:
        model_core = build.model_core

        def link(self, entries):
            flags = [f"-DPLANT_{plant}", "-Wl,--wrap=saber_copy_if"]
            return build.link(entries, [TESTS / "probes" / "planted.c"], flags)

    checks = checks_of("saber")
    calls = traced(checks.calls_of(Planted(), "lightsaber", "plain"))
    found = findings(calls, checks.look_alikes(calls, 2))
    assert any(re.match(f"decaps: {finding}", one) for one in found)


@pytest.mark.parametrize("place", ["x9", "x18", "v31", "v8_high", "flags"])
def test_the_wipe_clears_a_secret_that_is_caught_in_an_aarch64_register(place):
    entries, source = (
        (f"probe_leaves_{place}", "probe_then_wipes"),
        TESTS / "probes" / "planted_aarch64.S",
    )
    machine = machine_for(REF_ON_A72, *entries, sources=[source], flags=AARCH64_FLAGS)
    leaves = machine.symbols[entries[0]]
    bare, wiped = ([machine.call(name, secret, leaves) for secret in (0, 1)] for name in entries)
    assert bare[0].leftovers != bare[1].leftovers
    assert wiped[0].leftovers == wiped[1].leftovers
