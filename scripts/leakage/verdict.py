"""Welch's t-test between two classes of traces, simulated or captured, and what follows from it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

FALSE_ALARMS = 0.05
"""The chance that a set of traces without a leak has any sample over the threshold."""

POWER = 0.95
"""The chance that one set of traces shows a bias of `smallest_bias`."""


@dataclass
class Moments:
    """The traces of one class: their number, and each sample's sum and sum of squares."""

    count: int
    sums: NDArray[Any]
    squares: NDArray[Any]

    @classmethod
    def empty(cls, samples: int) -> Moments:
        return cls(0, np.zeros(samples), np.zeros(samples))

    def add(self, traces: NDArray[Any]) -> None:
        """One trace, or one in each row."""
        rows = np.atleast_2d(traces).astype(np.float64)
        self.count += len(rows)
        self.sums += rows.sum(axis=0)
        self.squares += np.square(rows).sum(axis=0)

    def mean_and_error(self, chosen: slice) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The means of some samples, and the variances of those means."""
        mean = self.sums[chosen] / self.count
        spread = self.squares[chosen] / self.count - mean * mean
        return mean, np.maximum(spread, 0) / (self.count - 1)


Classes = tuple[Moments, Moments]


@dataclass
class Assessment:
    """`t` is that of the first set. `leaking` are the samples that a second set confirms, the
    worst first. Those in `apart` do not count, and `stages` says at which sample each starts."""

    name: str
    masks_on: bool
    traces: int
    threshold: float
    t: NDArray[np.float32]
    apart: NDArray[np.bool_]
    stages: dict[str, int] = field(default_factory=dict)
    suspects: int = 0
    leaking: NDArray[np.intp] = field(default_factory=lambda: np.empty(0, np.intp))
    culprits: list[str] = field(default_factory=list)
    functions_apart: list[str] = field(default_factory=list)

    @property
    def leaks(self) -> int:
        return len(self.leaking)

    @property
    def largest(self) -> float:
        return float(np.abs(self.t).max(where=~self.apart, initial=0))


def threshold(samples: int, traces: int) -> float:
    """The usual 4.5, or more where Bonferroni's correction for the trace length asks for it.

    Welch's test has at least the degrees of freedom of one class alone.
    """
    return max(4.5, float(stats.t.isf(FALSE_ALARMS / samples / 2, traces // 2 - 1)))


def smallest_bias(samples: int, traces: int) -> float:
    """The least difference of two means that the test sees, in standard deviations."""
    return float((threshold(samples, traces) + stats.norm.ppf(POWER)) * 2 / np.sqrt(traces))


def welch(classes: Classes) -> NDArray[np.float32]:
    """Without noise, a sample may be constant in both classes: t is then zero, or infinite."""
    t, step = np.zeros(len(classes[0].sums), np.float32), 1 << 14  # Pieces stay in the cache.
    for start in range(0, len(t), step):
        piece = slice(start, start + step)
        (mean0, error0), (mean1, error1) = (one.mean_and_error(piece) for one in classes)
        with np.errstate(divide="ignore"):
            np.divide(mean0 - mean1, np.sqrt(error0 + error1), t[piece], where=mean0 != mean1)
    return t


def judge(
    name: str,
    first: Classes,
    second: Callable[[], Classes],
    masks_on: bool = True,
    apart: NDArray[np.bool_] | None = None,
) -> Assessment:
    """Test one set of traces. Only if a sample is suspect is `second` asked for another set."""
    t, traces = welch(first), first[0].count + first[1].count
    apart = np.zeros(len(t), np.bool_) if apart is None else apart
    result = Assessment(name, masks_on, traces, threshold(len(t), traces), t, apart)
    suspects = np.flatnonzero((np.abs(t) > result.threshold) & ~apart)
    result.suspects = len(suspects)
    if len(suspects):
        again = second()
        limit = threshold(len(suspects), again[0].count + again[1].count)
        leaks = suspects[welch(again)[suspects] * np.sign(t[suspects]) > limit]
        result.leaking = leaks[np.argsort(-np.abs(t[leaks]), kind="stable")]
    return result


def summary(name: str, caption: str, result: Assessment, passed: bool) -> str:
    """A line of figures, and with the masks on, the instructions that leak."""
    lines = [
        f"{'ok' if passed else 'FAIL':5}{name:50}{caption:14}{result.traces:>8,} traces of"
        f" {len(result.t):>10,}: max |t| {result.largest:5.1f}, limit"
        f" {result.threshold:3.1f}, {result.suspects:,} over, {result.leaks:,} confirmed"
    ]
    if result.masks_on:
        lines += [f"       leaks: {culprit}" for culprit in result.culprits[:10]]
        if result.apart.any():
            names = ", ".join(result.functions_apart) or "none"
            lines += [
                f"       set apart: {result.apart.sum():,} samples; over the limit in {names}"
            ]
    return "\n".join(lines)
