"""The plugin for one run of QEMU, and the memory that it shares with Python."""

from __future__ import annotations

import contextlib
import ctypes
import mmap
import socket
import tempfile
from collections import Counter
from collections.abc import Iterator
from ctypes import c_uint8, c_uint32, c_uint64
from dataclasses import dataclass
from pathlib import Path

from mupq.model import native
from mupq.model.caller import BUFFERS_SIZE
from mupq.model.image import Image
from mupq.model.traced import CORES
from mupq.model.traced.costs import Op, cost, op, roles
from mupq.model.traced.decode import instructions

_MOST_OPS, _MOST_FUNCTIONS, _MOST_EVENTS = 1 << 17, 1 << 12, 1 << 27
_EVENT_BYTES = 8


class State(ctypes.Structure):
    """As in state.h, up to its events."""

    _fields_ = (
        *((name, c_uint64) for name in ("cycles", "cycle_limit")),
        *((name, c_uint32) for name in ("core", "op_count")),
        *((name, c_uint32) for name in ("pause_at", "counter_at", "reader_at")),
        *((name, c_uint32) for name in ("tracing", "event_count", "lowest")),
        *((name, c_uint32) for name in ("stop", "stop_pc", "stop_address")),
        *((name, c_uint32 * 2) for name in ("code", "variables", "stack", "buffers", "constants")),
        ("profile", c_uint64 * _MOST_FUNCTIONS),
        ("owned", c_uint8 * BUFFERS_SIZE * 2),
        ("ops", Op * _MOST_OPS),
    )


@dataclass(frozen=True)
class Session:
    """QEMU takes `options` and inherits `descriptors`. The plugin signals and waits on `line`."""

    state: State
    options: list[str]
    descriptors: list[int]
    line: socket.socket
    far_end: socket.socket
    _memory: mmap.mmap
    _functions: list[str]

    def profile(self) -> Counter[str]:
        return +Counter(dict(zip(self._functions, self.state.profile, strict=False)))

    def trace(self) -> bytes:
        start = ctypes.sizeof(State)
        return self._memory[start : start + _EVENT_BYTES * self.state.event_count]


def _describe(state: State, elf: Path, image: Image, core: str) -> list[str]:
    """Fills in the instructions, and returns the functions that they number."""
    functions: dict[str, int] = {}
    for address, size, one in sorted(instructions(elf)):
        function = functions.setdefault(image.function_at(address), len(functions))
        described = op(size, one.width, cost(core, one), roles(one))
        described.address, described.function = address, function
        state.ops[state.op_count] = described
        state.op_count += 1
    if len(functions) > _MOST_FUNCTIONS:
        raise MemoryError(f"the model takes at most {_MOST_FUNCTIONS} functions")
    return list(functions)


@contextlib.contextmanager
def session(elf: Path, image: Image, core: str) -> Iterator[Session]:
    """The shared file is sparse: only a trace takes room."""
    plugin = native.qemu_plugin(Path(__file__).with_name("plugin.c"))
    ours, theirs = socket.socketpair()
    with ours, theirs, tempfile.TemporaryFile() as file:
        file.truncate(ctypes.sizeof(State) + _EVENT_BYTES * _MOST_EVENTS)
        memory = mmap.mmap(file.fileno(), 0)
        state = State.from_buffer(memory)
        state.core, state.cycle_limit = CORES.index(core), 2**64 - 1
        descriptors = [file.fileno(), theirs.fileno()]
        name = str(plugin).replace(",", ",,")
        options = ["-plugin", f"file={name},state={descriptors[0]},line={descriptors[1]}"]
        yield Session(
            state, options, descriptors, ours, theirs, memory, _describe(state, elf, image, core)
        )


@contextlib.contextmanager
def counting(elf: Path, core: str) -> Iterator[Session]:
    """For a firmware on the HAL, whose cycle counter then shows the modelled cycles."""
    image = Image(elf)
    with session(elf, image, core) as opened:
        opened.state.counter_at = image.symbols["hal_modelled_cycles"]
        opened.state.reader_at = image.symbols["hal_port_cycles"]
        yield opened
