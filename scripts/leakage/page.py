"""The figures in docs/leakage.md: what each family of experiments sees, and what it has found."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.files import write_whole
from scripts.leakage.verdict import Assessment, smallest_bias

_START, _END = "<!-- figures of {} -->\n", "<!-- end of figures -->\n"
_WORD_DEVIATION = math.sqrt(32 / 4)
"""That of the Hamming weight of a uniform word."""


@dataclass(frozen=True)
class Figures:
    """What the page needs of a job's assessment, which is too large to keep."""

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


def table(figures: Sequence[Figures]) -> str:
    """A row for the jobs of each family and number of traces, with the worst of their figures."""
    lines = [
        "| Experiments | Jobs | Traces each | Samples, at most | Limit | Largest t"
        " | Leaking samples | Smallest bias, σ | In bits |",  # noqa: RUF001
        "|---|" + "--:|" * 8,
    ]
    for family, traces in dict.fromkeys((one.family, one.traces) for one in figures):
        jobs = [one for one in figures if (one.family, one.traces) == (family, traces)]
        longest = max(jobs, key=lambda one: one.samples)
        bias = smallest_bias(longest.samples, traces)
        lines.append(
            f"| `{family}` | {len(jobs)} | {traces:,} | {longest.samples:,}"
            f" | {longest.threshold:.1f} | {max(one.largest for one in jobs):.1f}"
            f" | {sum(one.leaks for one in jobs):,} | {bias:.3f} | {bias * _WORD_DEVIATION:.2f} |"
        )
    return "\n".join(lines) + "\n"


def split(path: Path, scheme: str) -> tuple[str, str]:
    """The page before and after the table of a scheme."""
    before, start, rest = path.read_text(encoding="utf-8").partition(_START.format(scheme))
    _, end, after = rest.partition(_END)
    if not end:
        raise ValueError(f"{path} has no place for the figures of {scheme}")
    return before + start, end + after


def write(path: Path, scheme: str, figures: Sequence[Figures]) -> None:
    before, after = split(path, scheme)
    write_whole(path, before + table(figures) + after)
