"""The bounds of each stack.csv hold in QEMU, where no call leaves a secret behind either."""

import pytest

from mupq.catalogue import schemes, variants
from mupq.library import Build
from scripts.stack import bounds, page
from tests.support import stack_builds, stacks
from tests.support.builds import default_build, set_of

pytestmark = pytest.mark.evidence
each_scheme = pytest.mark.parametrize("scheme", stacks.watched_schemes())


def is_quick(build):
    """GCC's build of the default variant of each further core."""
    if not build.core or (build.compiler, build.level, build.float_abi) != ("gcc", "-O2", ""):
        return False
    return build.variant == schemes()[build.scheme].default_variant(build.core) != "ref"


def cases():
    for scheme in stacks.watched_schemes():
        for turn, variant in enumerate(stack_builds.on_cortex_m(scheme)):
            default = default_build(variant)
            for name in variant.sets:
                marks = [pytest.mark.whole] * (name != variant.sets[turn % len(variant.sets)])
                yield pytest.param(default, name, id=f"{default}-{name}", marks=marks)
            for build in stack_builds.measured_builds(variant):
                marks = [pytest.mark.whole] * (not is_quick(build))
                yield pytest.param(build, set_of(build), id=str(build), marks=marks)


@pytest.mark.parametrize(("build", "name"), list(cases()))
def test_every_call_fits_its_bound_and_leaves_nothing(build, name):
    limits = stack_builds.published(build, name)
    calls = stacks.watch(build, name, room=max(limits.values()) + 2048)
    assert stacks.depths(calls).keys() == limits.keys()
    assert [call for call in calls if call.depth > limits[call.family]] == []
    assert (stacks.leftovers(calls), stacks.shallow_wipes(calls)) == (set(), set())


def test_the_measure_follows_a_workspace_to_the_byte():
    def depth(size):
        options = {"calls": stacks.BARE_WIPE, "WORKSPACE_BYTES": size, "MARK_ERROR": 0}
        return stacks.watch(Build("m4fspeed"), "saber", **options)[0].depth

    assert 1000 < depth(1000) == depth(1008) - 8


@pytest.mark.whole
@pytest.mark.parametrize("scheme", list(schemes()))
def test_every_scheme_has_every_call_watched(scheme):
    variant = max(stack_builds.on_cortex_m(scheme), key=lambda one: len(one.apis))
    name = variant.sets[0]
    made = {call.name for call in stacks.watch(default_build(variant), name, seeds=1)}
    entries = schemes()[scheme].entries
    assert {f"{name}_{entry}" for api in variant.apis for entry in entries[api]} - made == set()


@each_scheme
def test_no_bound_is_above_a_released_one(scheme):
    today = bounds.read(scheme)
    for row, promised in bounds.read(scheme, bounds.RELEASED).items():
        assert all(today[row][column] <= promised[column] for column in promised), row


@pytest.mark.parametrize("core", ["m23", "m33", "m33nodsp", "m55"])
def test_a_default_that_was_ref_needs_no_more_stack_than_ref_did(core):
    today, released = bounds.read("saber"), bounds.read("saber", bounds.RELEASED)
    default = variants()[schemes()["saber"].default_variant(core)]
    assert core in stack_builds.further_cores(default)
    for name in default.sets:
        bound = today[default.name, "plain", name]["other"]
        assert 0 < bound <= released["ref", "plain", name]["optimised"]


def test_the_page_is_made_from_the_data():
    assert page.PAGE.read_text() == page.text(), "run: python -m scripts.limits --page-only"
