"""The wipe on AArch64: the timing bit, a reserved x18, and signals."""

import re

import pytest

from mupq.library import Build, run_tool
from scripts.stack.rig import FOLDER
from scripts.stack.watch import every_call
from tests.support import stacks
from tests.support.builds import REF_ON_A72, in_one_set
from tests.support.programs import on_host

ON_A_CORE_WITH_DIT = ["env", "QEMU_CPU=max"]
BARE = {"WORKSPACE_BYTES": 64, "MARK_ERROR": 0}


def calls_without_dit(build, calls, **defines):
    more = [FOLDER / "rig.c", calls, "-Wl,--wrap=saber_wipe_registers,--wrap=getauxval"]
    options = {"under": ON_A_CORE_WITH_DIT, "more": more, "RIG_BRIEF": 1, **defines}
    return on_host(FOLDER / "host_dit.c", build, build.only, **options).split()


@pytest.mark.parametrize("scheme", stacks.watched_schemes())
def test_every_call_sets_the_timing_bit_and_puts_it_back(scheme):
    build = in_one_set(Build("ref", core="a72", scheme=scheme))
    assert calls_without_dit(build, every_call(scheme)) == []


def test_a_call_that_does_not_set_it_is_caught():
    assert calls_without_dit(REF_ON_A72, stacks.BARE_WIPE, **BARE) == ["bare_wipe"]


@pytest.mark.parametrize("compiler", ["aarch64-linux-gnu-gcc", "clang --target=aarch64-linux-gnu"])
@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("reserved", [False, True])
def test_x18_is_cleared_unless_it_is_reserved(compiler, level, reserved):
    command = [*compiler.split(), level, *["-ffixed-x18"] * reserved, "-ffreestanding", "-S", "-o-"]
    code = run_tool([*command, "common/wipe.c"])
    assert bool(re.search(r"\b[wx]18\b" if reserved else r"mov\s+x18, #0", code)) != reserved


@pytest.mark.parametrize(("interrupts", "left"), [(1, set()), (0, {("bare_wipe", "task_stack")})])
def test_a_signal_in_mid_call_leaves_no_secret(interrupts, left):
    options = {"calls": stacks.BARE_WIPE, "SIGNALS": 1, "SABER_INTERRUPTS": interrupts, **BARE}
    options["SABER_WIPE_EXTRA_BYTES"] = 0  # as deep as an optimised call, though built at -O0
    assert stacks.leftovers(stacks.watch_on_host(REF_ON_A72, "lightsaber", **options)) == left
