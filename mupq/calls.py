"""Calls one parameter set of any scheme on the cycle model, and says what a scheme's
tools/checks.py offers to the checks that all schemes share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, TypeVar, cast

from mupq.catalogue import schemes
from mupq.model.cores import load
from mupq.model.machine import PAINT, RNG, Run

# Named groups of runs that differ in their secrets alone.
LookAlikes = Iterator[tuple[str, list[Run]]]


class Linker(Protocol):
    """A library.Build, or whatever else gives an image of some functions."""

    @property
    def model_core(self) -> str: ...

    def link(self, entries: Sequence[str]) -> Path: ...


@dataclass(frozen=True)
class Outcome:
    """A call and its outputs. `preparation` is the call that made its key object, if any."""

    run: Run
    outputs: tuple[bytes, ...]
    preparation: Run | None = None

    @property
    def status(self) -> int:
        return self.run.result


@dataclass(frozen=True)
class Exchange:
    """An honest one of a KEM, with its coins."""

    keypair_coins: bytes
    encaps_coins: bytes
    pk: bytes
    sk: bytes
    ct: bytes
    ss: bytes


class Calls:
    """Inputs lie in read-only memory, and all byte buffers `offset` bytes past alignment.

    The image holds the functions `prefix`_`entries` alone, so `machine.flash_bytes` is their size.
    """

    def __init__(self, build: Linker, prefix: str, entries: Sequence[str]) -> None:
        self.prefix = prefix
        self.offset, self.trace = 0, False
        self.outputs: list[int] = []  # the addresses of those of the last `run`
        image = build.link([f"{prefix}_{name}" for name in entries])
        self.machine = load(image, build.model_core)

    def call(self, name: str, *arguments: int) -> Run:
        return self.machine.call(f"{self.prefix}_{name}", *arguments, trace=self.trace)

    def input(self, data: bytes) -> int:
        return self.machine.put_readonly(data, self.offset)

    def output(self, size: int) -> int:
        return self.machine.put(PAINT * size, self.offset)

    def run(
        self, name: str, sizes: tuple[int, ...], *inputs: bytes | int, coins: bytes | None = None
    ) -> Outcome:
        """A call with outputs of `sizes`, then inputs, and a generator if there are coins. That
        gives them to a draw of just their size, and fails on any other."""
        self.machine.free_buffers()
        self.machine.rng = lambda size: coins if coins and size == len(coins) else None
        self.outputs = [self.output(size) for size in sizes]
        words = [one if isinstance(one, int) else self.input(one) for one in inputs]
        generator = () if coins is None else (RNG | 1, 0)
        run = self.call(name, *self.outputs, *words, *generator)
        return Outcome(run, tuple(map(self.machine.get, self.outputs, sizes)))


C = TypeVar("C", bound=Calls)
C_co = TypeVar("C_co", bound=Calls, covariant=True)


class Opener(Protocol[C_co]):
    def __call__(self, build: Linker, name: str, api: str, extra: tuple[str, ...] = ()) -> C_co:
        """The calls of one API and those of `extra`, for the set `name`."""


@dataclass(frozen=True)
class Checks(Generic[C]):
    """The CHECKS of a scheme's tools/checks.py."""

    calls_of: Opener[C]
    # Runs each operation of the API on fixed inputs, and raises Fault on a wrong result. These
    # runs give the regression ceilings.
    exercise: Callable[[C], dict[str, Run]]
    # Groups of so many runs, error paths included, that nothing visible may tell apart.
    look_alikes: Callable[[C, int], LookAlikes]
    # Public calls that handle secrets and belong to none of SCHEME_APIS, and the same for them.
    side_calls: tuple[str, ...]
    side_look_alikes: Callable[[C, int], LookAlikes]
    # Where code branches on public data: runs on other inputs, for a branch predictor.
    rehearse: Callable[[C], None] | None = None
    # Where the time depends much on the input: the runs that give the published cycles.
    exercise_on_average: Callable[[C], dict[str, Run]] | None = None


def checks_of(scheme: str) -> Checks[Calls]:
    return cast(Checks[Calls], schemes()[scheme].tool("checks").CHECKS)
