"""Judges what scripts/stack/watch.py saw of each call, and watches calls on a host."""

from mupq.catalogue import schemes
from scripts.stack.rig import FOLDER
from scripts.stack.watch import AMPLE_STACK, every_call, parse
from tests.support.programs import on_host

BARE_WIPE = FOLDER / "bare_wipe.c"
PLACES = ("task_stack", "handler_stack", "registers")


def watched_schemes():
    return [scheme for scheme in schemes() if every_call(scheme).exists()]


def watch_on_host(build, name, calls=None, **defines):
    more = [FOLDER / "rig.c", calls or every_call(build.scheme), "-O0", "-fno-lto"]
    if build.lto:
        more[-1:] = ["-fuse-ld=lld"] * (build.compiler != "gcc")
    source = FOLDER / "host_stack.c"
    return parse(on_host(source, build, name, more=more, ROOM_BYTES=2 * AMPLE_STACK, **defines))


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
