"""The bounds of each stack.csv hold in QEMU, where no call leaves a secret behind either."""

import pytest

from mupq.catalogue import schemes, variants
from mupq.library import Build
from scripts.stack import bounds
from scripts.stack.builds import further_cores, on_cortex_m
from scripts.stack.watch import depths, watch
from tests.support import stack_builds, stacks
from tests.support.builds import default_build
from tests.support.tiers import build_case

pytestmark = pytest.mark.evidence
each_scheme = pytest.mark.parametrize("scheme", stacks.watched_schemes())


def cases():
    for scheme in stacks.watched_schemes():
        for variant in on_cortex_m(scheme):
            default = default_build(variant)
            yield from (pytest.param(default, one, id=f"{default}-{one}") for one in variant.sets)
            yield from (build_case(one, one.only) for one in stack_builds.measured_builds(variant))


@pytest.mark.parametrize(("build", "name"), list(cases()))
def test_every_call_fits_its_bound_and_leaves_nothing(build, name):
    limits = stack_builds.published(build, name)
    calls = watch(build, name, room=max(limits.values()) + 2048)
    assert depths(calls).keys() == limits.keys()
    assert [call for call in calls if call.depth > limits[call.family]] == []
    assert (stacks.leftovers(calls), stacks.shallow_wipes(calls)) == (set(), set())


def test_the_measure_follows_a_workspace_to_the_byte():
    def depth(size):
        options = {"calls": stacks.BARE_WIPE, "WORKSPACE_BYTES": size, "MARK_ERROR": 0}
        return watch(Build("m4fspeed"), "saber", **options)[0].depth

    assert 1000 < depth(1000) == depth(1008) - 8


@pytest.mark.whole
@pytest.mark.parametrize("scheme", list(schemes()))
def test_every_scheme_has_every_call_watched(scheme):
    variant = max(on_cortex_m(scheme), key=lambda one: len(one.apis))
    name = variant.sets[0]
    made = {call.name for call in watch(default_build(variant), name, seeds=1)}
    entries = schemes()[scheme].entries
    assert {f"{name}_{entry}" for api in variant.apis for entry in entries[api]} - made == set()


@each_scheme
def test_no_bound_is_above_a_released_one(scheme):
    today, released = bounds.read(scheme), bounds.read(scheme, bounds.RELEASED)
    assert released
    for row, promised in released.items():
        assert all(today[row][one] <= promised[one] + bounds.MARGIN for one in promised), row


@pytest.mark.parametrize("core", ["m23", "m33", "m33nodsp", "m55"])
def test_a_default_that_was_ref_needs_no_more_stack_than_ref_did(core):
    today, released = bounds.read("saber"), bounds.read("saber", bounds.RELEASED)
    default = variants()[schemes()["saber"].default_variant(core)]
    assert core in further_cores(default)
    for name in default.sets:
        bound = today[default.name, "plain", name]["other"]
        assert 0 < bound <= released["ref", "plain", name]["other"] + bounds.MARGIN
