"""What a scheme's `tools/leakage` hands to the command, from its function `jobs(compiler)`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from scripts.leakage.assess import Experiment


@dataclass(frozen=True)
class Job:
    """One experiment with the masks on, and with `control_traces` (unless 0) with them off.

    With a planted fault, `names_fault` says whether the instructions that leak include it.
    """

    name: str
    experiment: Experiment
    traces: int
    control_traces: int = 0
    names_fault: Callable[[list[str]], bool] | None = None
