"""Modelled cycles, stack and flash of the library alone, without firmware around it."""

from __future__ import annotations

from dataclasses import dataclass

from mupq.calls import checks_of
from mupq.library import Build
from mupq.model.a72 import machine as a72
from mupq.model.flash import NO_WAIT, Flash
from mupq.model.machine import Fault, Run


@dataclass(frozen=True)
class Measurement:
    runs: dict[str, Run]
    flash: int

    @property
    def figures(self) -> dict[str, int]:
        """Cycles of each operation, the largest of their stacks, and flash."""
        cycles = {f"{name}_cycles": run.cycles for name, run in self.runs.items()}
        return cycles | {"stack": max(run.stack for run in self.runs.values()), "flash": self.flash}


def measure(
    build: Build, name: str, api: str = "plain", flash: Flash = NO_WAIT, *, average: bool = True
) -> Measurement:
    """Each operation of one API of the set `name`, on the scheme's fixed inputs.

    Where the time depends on the input, one short run will do without `average`.
    """
    checks = checks_of(build.scheme)
    calls = checks.calls_of(build, name, api)
    calls.machine.set_flash(flash)
    if isinstance(calls.machine, a72.Machine) and checks.rehearse:
        with calls.machine.rehearsal():
            checks.rehearse(calls)
    exercise = checks.exercise_on_average if average else None
    runs = (exercise or checks.exercise)(calls)
    if unpriced := [run.unpriced for run in runs.values() if run.unpriced]:
        raise Fault(f"the model has no price for `{unpriced[0]}`")
    return Measurement(runs, calls.machine.flash_bytes)
