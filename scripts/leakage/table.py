"""The stored figures: what each family of experiments sees, and what it has found."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.saving import write_whole
from scripts.leakage.verdict import Assessment, smallest_bias

_WORD_DEVIATION = math.sqrt(32 / 4)
"""That of the Hamming weight of a uniform word."""


@dataclass(frozen=True)
class Figures:
    """What the table needs of a job's assessment, which is too large to keep."""

    family: str
    traces: int
    samples: int
    threshold: float
    largest: float
    leaks: int

    @classmethod
    def of(cls, family: str, result: Assessment) -> Figures:
        sizes = result.traces, len(result.t)
        return cls(family, *sizes, result.threshold, result.largest, result.leaks)


def write(path: Path, figures: Sequence[Figures]) -> None:
    """A row for the jobs of each family and number of traces, with the worst of their figures."""
    lines = ["experiments,jobs,traces,samples,limit,largest_t,leaking,bias_sigmas,bias_bits"]
    for family, traces in dict.fromkeys((one.family, one.traces) for one in figures):
        jobs = [one for one in figures if (one.family, one.traces) == (family, traces)]
        longest = max(jobs, key=lambda one: one.samples)
        bias = smallest_bias(longest.samples, traces)
        lines.append(
            f"{family},{len(jobs)},{traces},{longest.samples},{longest.threshold:.1f},"
            f"{max(one.largest for one in jobs):.1f},{sum(one.leaks for one in jobs)},"
            f"{bias:.3f},{bias * _WORD_DEVIATION:.2f}"
        )
    write_whole(path, "\n".join(lines) + "\n")
