"""Calls one parameter set of any scheme on the cycle model, and says what a scheme's
tools/checks.py offers to the checks that all schemes share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol, cast

from mupq.catalogue import schemes
from mupq.model.cores import load
from mupq.model.machine import PAINT, Run

# Named groups of runs that differ in their secrets alone.
LookAlikes = Iterator[tuple[str, list[Run]]]


class Linker(Protocol):
    """A library.Build, or whatever else gives an image of some functions."""

    @property
    def model_core(self) -> str: ...

    def link(self, entries: Sequence[str]) -> Path: ...


class Calls:
    """Inputs lie in read-only memory, and all byte buffers `offset` bytes past alignment.

    The image holds the functions `prefix`_`entries` alone, so `machine.flash_bytes` is their size.
    """

    def __init__(self, build: Linker, prefix: str, entries: Sequence[str]) -> None:
        self.prefix = prefix
        self.offset, self.trace = 0, False
        image = build.link([f"{prefix}_{name}" for name in entries])
        self.machine = load(image, build.model_core)

    def call(self, name: str, *arguments: int) -> Run:
        return self.machine.call(f"{self.prefix}_{name}", *arguments, trace=self.trace)

    def input(self, data: bytes) -> int:
        return self.machine.put_readonly(data, self.offset)

    def output(self, size: int) -> int:
        return self.machine.put(PAINT * size, self.offset)


class Checks(Protocol):
    """A scheme's tools/checks.py."""

    # Public calls that handle secrets, and belong to none of the descriptor's SCHEME_APIS.
    SIDE_CALLS: tuple[str, ...]

    def calls_of(self, build: Linker, name: str, api: str, extra: tuple[str, ...] = ()) -> Calls:
        """The calls of one API and those of `extra`, for the set `name`."""

    def exercise(self, calls: Calls) -> dict[str, Run]:
        """Runs each operation of the API on fixed inputs; raises Fault on a wrong result.

        These runs give the published cycles and the regression ceilings. A scheme that branches on
        public data also has `rehearse(calls)`: the same on other inputs, for a branch predictor.
        Where the time depends much on the input, `exercise_on_average(calls)` gives the published
        cycles instead.
        """

    def look_alikes(self, calls: Calls, count: int) -> LookAlikes:
        """Groups of `count` runs, error paths included, that nothing visible may tell apart."""

    def side_look_alikes(self, calls: Calls, count: int) -> LookAlikes:
        """The same for SIDE_CALLS, which `calls` holds beside the first API."""


def checks_of(scheme: str) -> Checks:
    return cast(Checks, schemes()[scheme].tool("checks"))
