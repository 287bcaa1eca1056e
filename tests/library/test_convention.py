"""The calling convention of every assembly routine.

That nothing lies below the stack pointer is a rule of the model, and so part of every test on it.
"""

from dataclasses import replace
from functools import partial

import pytest

from mupq.calls import checks_of
from mupq.catalogue import variants
from tests.support.builds import AARCH64_FLAGS, REF_ON_A72, default_build, label, modelled_variants
from tests.support.convention import Watcher, assembly_routines
from tests.support.machines import TESTS, machine_for

pytestmark = pytest.mark.evidence


def builds():
    """The watcher needs Unicorn. A variant for the M55 calls each routine in its own tests."""
    for variant in (one for one in modelled_variants() if one.core != "m55"):
        yield pytest.param(default_build(variant), id=label(variant))
        if variant.core == "m4":
            soft = replace(default_build(variant), float_abi="soft")
            yield pytest.param(soft, id=f"{label(variant)}-soft", marks=pytest.mark.whole)


@pytest.mark.main_variants
@pytest.mark.parametrize("build", list(builds()))
def test_each_routine_keeps_the_convention(build):
    checks, variant = checks_of(build.scheme), variants(build.scheme)[build.variant]
    routines, linked, entered, checked = assembly_routines(build), set(), set(), set()
    for name in variant.sets:
        for api in variant.apis:
            calls = checks.calls_of(build, name, api)
            if routines & set(calls.machine.symbols) <= entered:
                continue
            watcher = Watcher(calls.machine, routines)
            watcher.watch(partial(checks.exercise, calls))
            assert watcher.findings == set()
            linked |= watcher.routines
            entered |= watcher.entered
            checked |= watcher.checked
    assert entered & {"saber_wipe_stack", "saber_wipe_registers"}
    assert checked or variant.core == "any"  # whose one routine, the wipe, may be a tail call
    assert linked - entered == set()


def test_a_broken_convention_is_caught():
    machine = machine_for("ref", "probe_caller", sources=[TESTS / "probes" / "planted_routines.S"])
    watcher = Watcher(machine, {"probe_clobbers", "probe_misaligned"})
    watcher.watch(lambda: machine.call("probe_caller"))
    assert watcher.findings == {
        "probe_clobbers does not preserve r5",
        "probe_misaligned is entered with a misaligned stack",
    }


def test_a_broken_convention_is_caught_on_aarch64():
    source = TESTS / "probes" / "planted_aarch64.S"
    machine = machine_for(REF_ON_A72, "probe_caller", sources=[source], flags=AARCH64_FLAGS)
    watcher = Watcher(machine, {"probe_clobbers", "probe_misaligned"})
    watcher.watch(lambda: machine.call("probe_caller"))
    assert watcher.findings == {
        *(f"probe_clobbers does not preserve {name}" for name in ("x18", "x28", "d15")),
        "probe_misaligned is entered with a misaligned stack",
    }
