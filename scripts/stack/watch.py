"""Watches every public call of a build, by tests/firmware/stack.c: how deep it goes, and what it
leaves behind. A scheme takes part through its tests/firmware/every_call.c."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from mupq.library import Build
from scripts.stack.rig import (
    COUNTED_TIME,
    FOLDER,
    ProgramFailed,
    link_for_qemu,
    own_programs,
    run_in_qemu,
)

AMPLE_STACK = 192 * 1024


class Rounds(NamedTuple):
    """When interrupts fall: `round_kind` of stack.c."""

    times: int = 1
    switches: bool = False
    period: int = 0
    into_wipe: int = 0
    wipe_period: int = 0


UNDISTURBED = (Rounds(),)


class Call(NamedTuple):
    family: str
    name: str
    kind: str
    depth: int
    unwiped_words: int
    interrupts: int
    task_stack: int  # this and the next two are digests
    handler_stack: int
    registers: int


def every_call(scheme: str) -> Path:
    return own_programs(scheme) / "every_call.c"


def parse(output: str) -> list[Call]:
    lines = [line.split() for line in output.splitlines()]
    if not lines:
        raise ProgramFailed("the program makes no call")
    return [Call._make([*words[:3], *(int(one, 16) for one in words[3:])]) for words in lines]


def watching_image(
    build: Build,
    name: str,
    rounds: Sequence[Rounds] = UNDISTURBED,
    seeds: int = 2,
    room: int = AMPLE_STACK,
    calls: Path | None = None,
    **defines: object,
) -> Path:
    sources = [FOLDER / "stack.c", FOLDER / "scheduler.S", calls or every_call(build.scheme)]
    wrap = [f"-Wl,--wrap=saber_wipe_{'contexts' if build.rtos else 'stack'}"]
    kinds = ",".join("{" + ",".join(str(int(field)) for field in one) + "}" for one in rounds)
    defines |= {"ROUNDS": kinds, "SEEDS": seeds, "ROOM_BYTES": room}
    return link_for_qemu(sources, build, name, wrap, **defines)


def watch(
    build: Build, name: str, rounds: Sequence[Rounds] = UNDISTURBED, **options: Any
) -> list[Call]:
    """The calls of all rounds with one seed, and then with the other. `room` is the stack that is
    painted, and `calls` a file in place of the scheme's."""
    elf = watching_image(build, name, rounds, **options)
    return parse(run_in_qemu(elf, build, COUNTED_TIME * (rounds != UNDISTURBED)))


def depths(calls: Sequence[Call]) -> dict[str, int]:
    """The deepest call of each family."""
    return {call.family: call.depth for call in sorted(calls, key=lambda call: call.depth)}
