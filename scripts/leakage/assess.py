"""Runs an experiment on two classes of inputs, with traces that are never stored."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatch

import numpy as np
from numpy.typing import NDArray

from mupq.model.cpu import Fault
from scripts.leakage.tracer import CHANNELS, LANES, Bytes, Tracer, new_totals
from scripts.leakage.verdict import Assessment, Classes, Moments, judge

ROUND = 2 * LANES
"""Traces come in multiples of this: a batch of each class."""

_NAMED_SAMPLES = 2000


class Inputs:
    """The randomness of a set of traces, a row for each lane. With the masks off, each is zero."""

    def __init__(self, seed: int, masks_on: bool = True) -> None:
        self._generator, self.masks_on = np.random.default_rng(seed), masks_on

    def secrets(self, size: int) -> Bytes:
        return self._generator.integers(256, size=(LANES, size), dtype=np.uint8)

    def masks(self, size: int) -> Bytes:
        return self.secrets(size) if self.masks_on else np.zeros((LANES, size), np.uint8)


@dataclass
class Experiment:
    """`prepare(group, inputs)` writes the inputs of `symbol` into all lanes, for class 0 or 1.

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

    def run(self, totals: NDArray[np.uint32] | None = None) -> None:
        self.tracer.call(self.symbol, *self.arguments, totals=totals)


def assess(experiment: Experiment, traces: int, masks_on: bool = True, seed: int = 0) -> Assessment:
    """Test at least `traces` traces, half of each class, and as many again if any is suspect."""
    seeds = random.Random(f"{experiment.name} {seed}")
    inputs = Inputs(seeds.getrandbits(64), masks_on)
    experiment.tracer.seed_masks(seeds.getrandbits(64), masks_on)
    experiment.prepare(0, inputs)
    layout = _Layout(experiment)
    apart = _set_apart(experiment, layout, inputs)

    def collect() -> Classes:
        rounds = -(-traces // ROUND)
        return (
            _collect(experiment, layout, rounds, lambda: experiment.prepare(0, inputs)),
            _collect(experiment, layout, rounds, lambda: experiment.prepare(1, inputs)),
        )

    result = judge(experiment.name, collect(), collect, masks_on, apart)
    result.stages = layout.stages
    result.functions_apart = layout.names((np.abs(result.t) > result.threshold) & apart)
    result.culprits = layout.instructions(result.leaking[:_NAMED_SAMPLES])
    return result


class _Layout:
    """Which instruction, function and stage each sample belongs to."""

    def __init__(self, experiment: Experiment) -> None:
        self._tracer = tracer = experiment.tracer
        self._addresses, self._channels = tracer.survey(experiment.symbol, *experiment.arguments)
        starts, self._names = zip(*tracer.image.functions, strict=True)
        self._function = np.searchsorted(np.array(starts, np.uint32), self._addresses, "right") - 1
        self.size, self.path = len(self._addresses), tracer.path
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

    def instructions(self, samples: NDArray[np.intp]) -> list[str]:
        """Each instruction and channel once, in the order of the samples."""
        places = self._addresses[samples].astype(np.uint64) << 8 | self._channels[samples]
        firsts = np.sort(np.unique(places, return_index=True)[1])
        return [
            f"{self._tracer.locate(place >> 8)} ({CHANNELS[place & 255]})"
            for place in places[firsts].tolist()
        ]


def _set_apart(experiment: Experiment, layout: _Layout, inputs: Inputs) -> NDArray[np.bool_]:
    apart = np.zeros(layout.size, np.bool_)
    if control := experiment.control:
        others = _collect(experiment, layout, 1, lambda: control(inputs))
        apart = others.mean_and_error(slice(None))[1] == 0
    for pattern, stage in experiment.mixed.items():
        span = layout.span(stage) if stage else slice(None)
        apart[span] |= layout.within(pattern)[span]
    return apart


def _collect(
    experiment: Experiment, layout: _Layout, batches: int, prepare: Callable[[], None]
) -> Moments:
    totals = new_totals()
    for _ in range(batches):
        prepare()
        experiment.run(totals)
        if experiment.tracer.path != layout.path:
            raise Fault(f"{experiment.name}: a branch or an address depends on the inputs")
    return Moments(batches * LANES, totals[: layout.size, 0], totals[: layout.size, 1])
