"""What a scheme's `tools/leakage` hands to the command, from its function `jobs(compiler)`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from scripts.leakage.assess import Experiment


@dataclass(frozen=True)
class Job:
    """An experiment that must not leak with masks, and if `also_unmasked`, must without.

    With a planted fault it must leak instead, at instructions that `names_fault` accepts.
    The jobs of a `family` share a row of figures.
    """

    name: str
    family: str
    experiment: Callable[[], Experiment]
    traces: int
    also_unmasked: bool = False
    names_fault: Callable[[list[str]], bool] | None = None
