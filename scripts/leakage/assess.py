"""Welch's t-test between two classes of inputs, on traces that are never stored."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatch

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from mupq.model.cpu import Fault
from scripts.leakage.tracer import CHANNELS, Tracer

FALSE_ALARMS = 0.05
"""The chance that a set of traces without a leak has any sample over the threshold."""

_BATCH_SAMPLES, _BATCH_TRACES = 200_000_000, 500
_CONTROL_TRACES = 24


@dataclass
class Inputs:
    """The randomness of one set of traces. With the masks off, every mask is zero."""

    secrets: random.Random
    masks_on: bool

    def masks(self, size: int) -> bytes:
        return self.secrets.randbytes(size) if self.masks_on else bytes(size)


@dataclass
class Experiment:
    """`prepare(group, inputs)` writes the inputs of one call of `symbol`, for class 0 or 1.

    Where public inputs differ between the classes, two kinds of samples are set apart. One is
    those of `mixed`: the functions that combine the public input with a share, each in one stage or
    in all. The other is those that stay constant under `control`, which prepares the public input
    of class 0 with other secrets. A stage starts where its function first runs.
    """

    name: str
    tracer: Tracer
    symbol: str
    arguments: list[int]
    prepare: Callable[[int, Inputs], None]
    stages: dict[str, str] = field(default_factory=dict)
    control: Callable[[Inputs], None] | None = None
    mixed: dict[str, str | None] = field(default_factory=dict)

    def trace(self) -> NDArray[np.int16]:
        return self.tracer.trace(self.symbol, *self.arguments)


@dataclass
class Assessment:
    """`t` is that of the first set. `leaks` are the samples that a second set confirms."""

    name: str
    masks_on: bool
    traces: int
    threshold: float
    t: NDArray[np.float32]
    apart: NDArray[np.bool_]
    stages: dict[str, int]
    suspects: int = 0
    leaks: int = 0
    culprits: list[str] = field(default_factory=list)
    functions_apart: list[str] = field(default_factory=list)

    @property
    def largest(self) -> float:
        return float(np.abs(self.t[~self.apart]).max())


def threshold(samples: int, traces: int) -> float:
    """The usual 4.5, or more where Bonferroni's correction for the trace length asks for it.

    Welch's test has at least the degrees of freedom of one class alone.
    """
    return max(4.5, float(stats.t.isf(FALSE_ALARMS / samples / 2, traces // 2 - 1)))


def assess(experiment: Experiment, traces: int, masks_on: bool = True, seed: int = 0) -> Assessment:
    """Test `traces` traces, half of each class, and as many again if any sample is suspect."""
    inputs = Inputs(random.Random(f"{experiment.name} {seed}"), masks_on)
    experiment.tracer.seed_masks(inputs.secrets.getrandbits(64), masks_on)
    experiment.prepare(0, inputs)
    addresses, channels = experiment.tracer.survey(experiment.symbol, *experiment.arguments)
    layout = _Layout(experiment, addresses)
    apart = _set_apart(experiment, layout, inputs)
    t = _t_values(experiment, inputs, traces, len(addresses), slice(None))
    limit = threshold(len(t), traces)
    result = Assessment(experiment.name, masks_on, traces, limit, t, apart, layout.stages)
    suspects = np.flatnonzero((np.abs(t) > limit) & ~apart)
    result.suspects = len(suspects)
    result.functions_apart = layout.names((np.abs(t) > limit) & apart)
    if len(suspects):
        again = _t_values(experiment, inputs, traces, len(t), suspects)
        leaks = suspects[again * np.sign(t[suspects]) > threshold(len(suspects), traces)]
        result.leaks = len(leaks)
        worst_first = leaks[np.argsort(-np.abs(t[leaks]), kind="stable")][:2000]
        places = dict.fromkeys((int(addresses[at]), int(channels[at])) for at in worst_first)
        locate = experiment.tracer.locate
        result.culprits = [f"{locate(pc)} ({CHANNELS[channel]})" for pc, channel in places]
    return result


class _Layout:
    """Which function and which stage each sample belongs to."""

    def __init__(self, experiment: Experiment, addresses: NDArray[np.uint32]) -> None:
        starts, self._names = zip(*experiment.tracer.image.functions, strict=True)
        self._function = np.searchsorted(np.array(starts, np.uint32), addresses, "right") - 1
        self.size = len(addresses)
        self.stages = {
            stage: int(np.flatnonzero(self.within(pattern))[0])
            for stage, pattern in experiment.stages.items()
        }

    def within(self, pattern: str) -> NDArray[np.bool_]:
        return np.array([fnmatch(name, pattern) for name in self._names])[self._function]

    def span(self, stage: str) -> slice:
        start = self.stages[stage]
        return slice(start, min((at for at in self.stages.values() if at > start), default=None))

    def names(self, samples: NDArray[np.bool_]) -> list[str]:
        return sorted({self._names[index] for index in np.unique(self._function[samples])})


def _set_apart(experiment: Experiment, layout: _Layout, inputs: Inputs) -> NDArray[np.bool_]:
    apart = np.zeros(layout.size, np.bool_)
    if experiment.control:
        experiment.prepare(0, inputs)
        reference = experiment.trace().copy()
        apart[:] = True
        for _ in range(_CONTROL_TRACES):
            experiment.control(inputs)
            apart &= experiment.trace() == reference
    for pattern, stage in experiment.mixed.items():
        span = layout.span(stage) if stage else slice(None)
        apart[span] |= layout.within(pattern)[span]
    return apart


def _t_values(
    experiment: Experiment,
    inputs: Inputs,
    traces: int,
    length: int,
    kept: slice | NDArray[np.intp],
) -> NDArray[np.float32]:
    """The classes take random turns, so that what one trace leaves in memory favours neither."""
    groups = np.array(inputs.secrets.sample([0, 1] * (traces // 2), traces // 2 * 2), np.uint16)
    width = length if isinstance(kept, slice) else len(kept)
    batch = np.empty((min(_BATCH_TRACES, len(groups), _BATCH_SAMPLES // width), width), np.int16)
    from scalib.metrics import Ttest

    test = Ttest(d=1)
    for start in range(0, len(groups), len(batch)):
        some = groups[start : start + len(batch)]
        for row, group in enumerate(some):
            experiment.prepare(int(group), inputs)
            trace = experiment.trace()
            if len(trace) != length:
                raise Fault(f"{experiment.name}: the length of a trace depends on the inputs")
            batch[row] = trace[kept]
        test.fit_u(batch[: len(some)], some)
    # Without noise, a sample may be constant in both classes: t is then 0/0, or infinite.
    t: NDArray[np.float32] = test.get_ttest()[0].astype(np.float32)
    t[np.isnan(t)] = 0
    return t
