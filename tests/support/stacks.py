"""Watches every public call of a build, by tests/firmware/stack.c: how deep it goes, and what it
leaves behind. A scheme takes part through its tests/firmware/every_call.c."""

from typing import NamedTuple

from mupq.catalogue import schemes
from tests.support.programs import (
    COUNTED_TIME,
    FOLDER,
    link_for_qemu,
    on_host,
    own_programs,
    run_in_qemu,
)

AMPLE_STACK = 192 * 1024
BARE_WIPE = FOLDER / "bare_wipe.c"
PLACES = ("task_stack", "handler_stack", "registers")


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


def every_call(scheme):
    return own_programs(scheme) / "every_call.c"


def watched_schemes():
    return [scheme for scheme in schemes() if every_call(scheme).exists()]


def parse(output):
    lines = [line.split() for line in output.splitlines()]
    assert lines, "the program makes no call"
    return [Call(*words[:3], *(int(one, 16) for one in words[3:])) for words in lines]


def watching_image(
    build, name, rounds=UNDISTURBED, seeds=2, room=AMPLE_STACK, calls=None, **defines
):
    sources = [FOLDER / "stack.c", FOLDER / "scheduler.S", calls or every_call(build.scheme)]
    wrap = [f"-Wl,--wrap=saber_wipe_{'contexts' if build.rtos else 'stack'}"]
    kinds = ",".join("{" + ",".join(str(int(field)) for field in one) + "}" for one in rounds)
    defines |= {"ROUNDS": kinds, "SEEDS": seeds, "ROOM_BYTES": room}
    return link_for_qemu(sources, build, name, wrap, **defines)


def watch(build, name, rounds=UNDISTURBED, **options):
    """The calls of all rounds with one seed, and then with the other. `room` is the stack that is
    painted, and `calls` a file in place of the scheme's."""
    elf = watching_image(build, name, rounds, **options)
    return parse(run_in_qemu(elf, build, COUNTED_TIME * (rounds != UNDISTURBED)))


def watch_on_host(build, name, calls=None, **defines):
    more = [FOLDER / "rig.c", calls or every_call(build.scheme), "-O0", "-fno-lto"]
    if build.lto:
        more[-1:] = ["-fuse-ld=lld"] * (build.compiler != "gcc")
    source = FOLDER / "host_stack.c"
    return parse(on_host(source, build, name, more=more, ROOM_BYTES=2 * AMPLE_STACK, **defines))


def depths(calls):
    """The deepest call of each family."""
    return {call.family: call.depth for call in sorted(calls, key=lambda call: call.depth)}


def leftovers(calls):
    """(call, place) wherever what stays behind differs between the two seeds."""
    half = len(calls) // 2
    return {
        (one.name, place)
        for one, other in zip(calls[:half], calls[half:], strict=True)
        for place in PLACES
        if one.kind != "public" and getattr(one, place) != getattr(other, place)
    }


def shallow_wipes(calls):
    """The calls that wrote below what they wiped, which public data may hide from `leftovers`."""
    return {call.name for call in calls if call.kind != "public" and call.unwiped_words}
