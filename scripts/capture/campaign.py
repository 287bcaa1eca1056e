"""Fills a store with traces of the three sets, from wherever it stopped."""

from __future__ import annotations

import sys
from collections.abc import Callable

from rich.console import Console
from rich.progress import track

from mupq.errors import Failure, WrongCall
from scripts.capture import plan
from scripts.capture.rig import Trace, clipped
from scripts.capture.store import Appender, Record, Settings

Measure = Callable[[plan.Inputs, int], Trace]
"""Gives the trace of this number, with inputs from this set."""


def fill(store: Appender, settings: Settings, total: int, measure: Measure) -> None:
    console, remaining = Console(file=sys.stderr), range(store.count, total)
    try:
        for index in track(
            remaining, "capturing", console=console, disable=not console.is_terminal
        ):
            inputs, round_ = plan.turn(settings["seed"], index)
            trace = measure(inputs, index)
            if index == 0:
                _require_usable(trace, settings["offset"])
            store.add(Record(inputs, round_, trace))
    except BaseException as error:
        if store.count:
            error.add_note(
                f"{store.count:,} of {total:,} traces are kept: the same command resumes"
            )
        raise


def _require_usable(trace: Trace, offset: int) -> None:
    """Hours of such traces would pass any test."""
    if offset >= trace.stage_samples:
        raise WrongCall(f"the stage has {trace.stage_samples:,} samples: lower --offset")
    within = trace.samples[: trace.stage_samples - offset]
    if count := clipped(within):
        raise Failure(f"{count:,} samples of the first trace are clipped: lower --gain")
    if within.min() == within.max():
        raise Failure("the first trace is flat: check the measuring cable, or raise --gain")
