"""Interrupts and task switches in mid-call: they change no result, and leave no secret on the
call's stack, nor with RTOS=1 on the handlers'.

tests/firmware/scheduler.S is the scheduler.
"""

from dataclasses import replace

import pytest

from mupq.catalogue import schemes
from mupq.library import Build
from scripts.stack.builds import further_cores, on_cortex_m
from scripts.stack.rig import FOLDER
from scripts.stack.watch import Rounds, every_call, watch
from tests.support import stack_builds, stacks
from tests.support.builds import default_build, in_one_set
from tests.support.programs import in_qemu
from tests.support.tiers import each_build

pytestmark = pytest.mark.evidence

# Switches up to the wipe, whose leftovers nothing overwrites; then also all through the wipe; and
# interrupts that switch no task, so that the FPU's part of their frames stays unwritten.
ROUNDS = (Rounds(1, True, 4001), Rounds(1, True, 9001, 67, 89), Rounds(1, False, 9001, 59, 83))


def each_variant():
    for scheme in stacks.watched_schemes():
        yield from on_cortex_m(scheme)


def is_default(variant, core):
    return variant.name == schemes()[variant.scheme].default_variant(core)


def rtos_builds():
    for variant in each_variant():
        build = replace(default_build(variant), rtos=True)
        yield in_one_set(build)
        for core in further_cores(variant):
            if is_default(variant, core) and variant.core != "any":
                yield in_one_set(replace(build, core=core))
        if is_default(variant, "m4"):
            for compiler, level in (("clang", "-Os"), ("gcc", "-O0")):
                yield in_one_set(replace(build, compiler=compiler, level=level))


@each_build(rtos_builds())
def test_a_task_fits_the_published_stack_and_keeps_no_secret(build):
    limits = stack_builds.published(build, build.only)
    calls = watch(build, build.only, ROUNDS, room=max(limits.values()) + 1024)
    assert sum(call.interrupts for call in calls) > 1000
    assert [call for call in calls if call.depth > limits[call.family]] == []
    assert stacks.leftovers(calls) == set()
    assert stacks.shallow_wipes(calls[: len(calls) // 2 // len(ROUNDS)]) == set()


@pytest.mark.parametrize(
    ("cflags", "places"),
    [("", {"handler_stack"}), ("-DSABER_INTERRUPTS=0", {"task_stack", "handler_stack"})],
)
def test_what_the_same_switches_leave_without_rtos(cflags, places):
    build = Build("m4fspeed", cflags=cflags, only="lightsaber" * bool(cflags))
    calls = watch(build, "lightsaber", ROUNDS[:1], room=8192)
    assert {place for _, place in stacks.leftovers(calls)} == places
    assert bool(stacks.shallow_wipes(calls)) == ("task_stack" in places)


def switch_at_every_instruction(build):
    """One call for each tick of the wipe, with a task switch at that tick."""
    options = {"calls": stacks.BARE_WIPE, "room": 1024, "WORKSPACE_BYTES": 32, "MARK_ERROR": 0}
    calls = watch(build, "saber", (Rounds(1600, True, 0, 1),), **options)
    assert (calls[0].interrupts, calls[-1].interrupts) == (1, 0)
    return calls


def wiping_builds():
    yield Build("m4fspeed")
    for variant, core in (("m4fspeed", ""), ("m0", ""), ("m4fspeedstack", "m55")):
        yield in_one_set(Build(variant, core=core, rtos=True))


@each_build(wiping_builds())
def test_a_switch_at_any_instruction_of_the_wipe_leaves_no_secret_and_takes_no_stack(build):
    calls = switch_at_every_instruction(build)
    assert stacks.leftovers(calls) == set()
    assert max(call.depth for call in calls) == calls[-1].depth


@pytest.mark.main_variants
@each_build(map(default_build, each_variant()))
def test_interrupts_that_call_the_library_change_no_result(build):
    name = next(iter(schemes()[build.scheme].sets))
    sources = [FOLDER / "interrupts.c", every_call(build.scheme)]
    assert int(in_qemu(sources, build, name, timer=True, COUNT=4, RIG_BRIEF=1), 16) == 4


PAIRED, WITH_HELIUM = FOLDER / "paired_hashes.c", in_one_set(Build("m4fspeedstack", core="m55"))


def test_switches_all_through_heliums_hashing_change_no_result_and_leave_no_secret():
    """Short periods fall all over the rounds, and into the loops that predicate their tails."""
    build = replace(WITH_HELIUM, rtos=True)
    rounds = (Rounds(), Rounds(1, True, 59, 67, 89), Rounds(1, True, 61), Rounds(1, False, 53))
    calls = watch(build, build.only, rounds, calls=PAIRED, room=8192)
    assert min(call.interrupts for call in calls[1:4]) > 1000
    assert (stacks.leftovers(calls), stacks.shallow_wipes(calls[:1])) == (set(), set())


def test_a_handler_may_hash_on_helium_while_its_thread_does():
    sources = [FOLDER / "interrupts.c", PAIRED]
    assert int(in_qemu(sources, WITH_HELIUM, WITH_HELIUM.only, timer=True, COUNT=4), 16) == 4


def helium_builds():
    for variant in each_variant():
        if variant.name == "helium":
            yield in_one_set(replace(default_build(variant), rtos=True))


@each_build(helium_builds())
def test_switches_inside_heliums_loops_change_no_result_and_leave_no_secret(build):
    """The period is a prime, and shorter than any pass of a transform."""
    room = max(stack_builds.published(build, build.only).values()) + 1024
    calls = watch(build, build.only, (Rounds(), Rounds(1, True, 211)), room=room)
    assert sum(call.interrupts for call in calls) > 10_000
    assert stacks.leftovers(calls) == set()
