"""Interrupts and task switches in mid-call: they change no result, and with RTOS=1 leave no secret.

tests/firmware/scheduler.S is the scheduler.
"""

from dataclasses import replace

import pytest

from mupq.catalogue import schemes
from mupq.library import Build
from tests.support import stack_builds, stacks
from tests.support.builds import default_build, in_one_set, set_of
from tests.support.programs import FOLDER, in_qemu
from tests.support.stacks import Rounds

pytestmark = pytest.mark.evidence

# Switches up to the wipe, whose leftovers nothing overwrites; then also all through the wipe; and
# interrupts that switch no task, so that the FPU's part of their frames stays unwritten.
ROUNDS = (Rounds(1, True, 4001), Rounds(1, True, 9001, 67, 89), Rounds(1, False, 9001, 59, 83))


def each_variant():
    for scheme in stacks.watched_schemes():
        yield from stack_builds.on_cortex_m(scheme)


def is_default(variant, core):
    return variant.name == schemes()[variant.scheme].default_variant(core)


def case(build, quick):
    return pytest.param(build, id=str(build), marks=[pytest.mark.whole] * (not quick))


def rtos_builds():
    for variant in each_variant():
        build = replace(default_build(variant), rtos=True)
        yield case(in_one_set(build), is_default(variant, "m4"))
        for core in stack_builds.further_cores(variant):
            if is_default(variant, core) and variant.core != "any":
                yield case(in_one_set(replace(build, core=core)), False)
        if is_default(variant, "m4"):
            for compiler, level in (("clang", "-Os"), ("gcc", "-O0")):
                yield case(in_one_set(replace(build, compiler=compiler, level=level)), False)


@pytest.mark.parametrize("build", list(rtos_builds()))
def test_a_task_fits_the_published_stack_and_keeps_no_secret(build):
    limits = stack_builds.published(build, set_of(build))
    calls = stacks.watch(build, set_of(build), ROUNDS, room=max(limits.values()) + 1024)
    assert sum(call.interrupts for call in calls) > 1000
    assert [call for call in calls if call.depth > limits[call.family]] == []
    assert stacks.leftovers(calls) == set()
    assert stacks.shallow_wipes(calls[: len(calls) // 2 // len(ROUNDS)]) == set()


def test_without_the_setting_the_same_switches_leave_secrets():
    calls = stacks.watch(Build("m4fspeed"), "lightsaber", ROUNDS[:1], room=8192)
    places = {place for name, place in stacks.leftovers(calls) if name == "lightsaber_decaps"}
    assert places == {"task_stack", "handler_stack"}
    assert "lightsaber_decaps" in stacks.shallow_wipes(calls)


def switch_at_every_instruction(build):
    """One call for each tick of the wipe, with a task switch at that tick."""
    options = {"calls": stacks.BARE_WIPE, "room": 1024, "WORKSPACE_BYTES": 32, "MARK_ERROR": 0}
    calls = stacks.watch(build, "saber", (Rounds(1600, True, 0, 1),), **options)
    assert (calls[0].interrupts, calls[-1].interrupts) == (1, 0)
    return calls


def wiping_builds():
    for variant, core in (("m4fspeed", ""), ("m0", ""), ("m4fspeedstack", "m55")):
        yield case(in_one_set(Build(variant, core=core, rtos=True)), variant == "m4fspeed")


@pytest.mark.parametrize("build", list(wiping_builds()))
def test_a_switch_at_any_instruction_of_the_wipe_leaves_no_secret_and_takes_no_stack(build):
    calls = switch_at_every_instruction(build)
    assert stacks.leftovers(calls) == set()
    assert max(call.depth for call in calls) == calls[-1].depth


def test_without_the_setting_a_switch_in_the_wipe_takes_stack_but_saves_no_secret():
    calls = switch_at_every_instruction(Build("m4fspeed"))
    assert stacks.leftovers(calls) == set()
    assert max(call.depth for call in calls) > calls[-1].depth


@pytest.mark.parametrize(
    "build",
    [
        case(default_build(one), one.scheme == "saber" or is_default(one, "m4"))
        for one in each_variant()
    ],
)
def test_interrupts_that_call_the_library_change_no_result(build):
    name = next(iter(schemes()[build.scheme].sets))
    sources = [FOLDER / "interrupts.c", stacks.every_call(build.scheme)]
    assert int(in_qemu(sources, build, name, timer=True, COUNT=4, RIG_BRIEF=1), 16) == 4
