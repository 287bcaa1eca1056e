"""Runs an experiment on two classes of inputs, with traces that are never stored."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatch

import numpy as np
from numpy.typing import NDArray

from mupq.model.cpu import Fault
from scripts.leakage.tracer import CHANNELS, Tracer
from scripts.leakage.verdict import Assessment, Classes, Moments, judge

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


def assess(experiment: Experiment, traces: int, masks_on: bool = True, seed: int = 0) -> Assessment:
    """Test `traces` traces, half of each class, and as many again if any sample is suspect."""
    inputs = Inputs(random.Random(f"{experiment.name} {seed}"), masks_on)
    experiment.tracer.seed_masks(inputs.secrets.getrandbits(64), masks_on)
    experiment.prepare(0, inputs)
    addresses, channels = experiment.tracer.survey(experiment.symbol, *experiment.arguments)
    layout = _Layout(experiment, addresses)
    apart = _set_apart(experiment, layout, inputs)

    def collect() -> Classes:
        return _collect(experiment, inputs, traces, layout.size)

    result = judge(experiment.name, collect(), collect, masks_on, apart)
    result.stages = layout.stages
    result.functions_apart = layout.names((np.abs(result.t) > result.threshold) & apart)
    places = dict.fromkeys((int(addresses[at]), int(channels[at])) for at in result.leaking[:2000])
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


def _collect(experiment: Experiment, inputs: Inputs, traces: int, length: int) -> Classes:
    """The classes take random turns, so that what one trace leaves in memory favours neither."""
    classes = Moments.empty(length), Moments.empty(length)
    for group in inputs.secrets.sample([0, 1] * (traces // 2), traces // 2 * 2):
        experiment.prepare(group, inputs)
        trace = experiment.trace()
        if len(trace) != length:
            raise Fault(f"{experiment.name}: the length of a trace depends on the inputs")
        classes[group].add(trace)
    return classes
