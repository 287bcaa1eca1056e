"""Makes single calls of the library on a device, through the call image (firmware/call.c)."""

import contextlib
import itertools
import struct
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mupq.protocol import CHECKSUM, Session
from mupq.rig import Rig
from mupq.sets import owners

MOST_ARGUMENTS = 10
NUMBER, ARENA_OFFSET, HOST_GENERATOR = range(3)
_HASHES = ("sha3_224", "sha3_256", "sha3_384", "sha3_512", "shake128", "shake256")
HASH_CALLS = [name + ending for name in _HASHES for ending in ("", "_start")]
HASH_CALLS += ["hash_absorb", "hash_squeeze", "hash_finish", "hash_chain"]


@dataclass(frozen=True)
class Output:
    """An argument that the call fills."""

    size: int


@dataclass(frozen=True)
class Workspace:
    """An opaque object that stays on the device from call to call. A session has at most one."""

    size: int


# Bytes are an input buffer. A function stands for the caller's generator, and serves its draws.
Argument = int | bytes | Output | Workspace | Callable[[int], bytes]


class Refused(Exception):
    """A call returned a status other than 0."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Skipped(Exception):
    """A case cannot be put to the library, or to this device. The message says why."""


def _room(size: int) -> int:
    """Every buffer is aligned to 8 bytes, as opaque objects must be."""
    return size + -size % 8


class Remote:
    """The line is slow, so what lies in the device's arena already is not sent again."""

    def __init__(self, session: Session, served: list[str]) -> None:
        self.remarks = Counter[str]()  # how many cases went an unusual way, by which
        self._session, self._served = session, served
        session.expect("arena address:")
        self._arena = session.number()
        session.expect("arena bytes:")
        self._arena_bytes = self._arena_end = session.number()
        self._resident: dict[bytes, int] = {}
        self._used = 0

    def call(self, name: str, *arguments: Argument) -> list[bytes]:
        """The outputs of one of SCHEME_CALLS or HASH_CALLS. Raises Refused, or Skipped."""
        for workspace in (one for one in arguments if isinstance(one, Workspace)):
            self._arena_bytes = self._arena_end - _room(workspace.size)
            if self._used > self._arena_bytes:
                self._resident, self._used = {}, 0
        sizes = [one.size for one in arguments if isinstance(one, Output)]
        *starts, total = itertools.accumulate(map(_room, sizes), initial=0)
        base = self._place([one for one in arguments if isinstance(one, bytes)], total)
        places = iter(base + start for start in starts)
        pairs = [self._encode(one, places) for one in arguments]
        values, meanings = zip(*pairs, *[(0, NUMBER)] * (MOST_ARGUMENTS - len(pairs)), strict=True)
        order = struct.pack("<2I10I10BH", base, total, *values, *meanings, self._served.index(name))
        status, block = self._run(order, total)
        if status:
            raise Refused(f"{name} returns {status}", status)
        outputs = [block[start : start + size] for start, size in zip(starts, sizes, strict=True)]
        self._resident |= {data: base + start for data, start in zip(outputs, starts, strict=True)}
        return outputs

    def accepts(self, name: str, *arguments: Argument) -> bool:
        try:
            self.call(name, *arguments)
        except Refused:
            return False
        return True

    def _place(self, inputs: list[bytes], output_bytes: int) -> int:
        """Send the inputs that are missing, and return the offset of the outputs."""
        rooms = {data: _room(len(data)) for data in inputs}
        if sum(rooms.values()) + output_bytes > self._arena_bytes:
            raise Skipped(f"its buffers exceed the {self._arena_bytes:,} bytes of this device")
        missing = sum(room for data, room in rooms.items() if data not in self._resident)
        if self._used + missing + output_bytes > self._arena_bytes:
            self._resident, self._used = {}, 0
        for data, room in rooms.items():
            if data not in self._resident:
                self._send(self._used, data)
                self._resident[data] = self._used
                self._used += room
        self._used += output_bytes
        return self._used - output_bytes

    def _send(self, offset: int, data: bytes) -> None:
        if not data:
            return
        if self._session.loader:
            self._session.loader.load(self._arena + offset, data)
        else:
            self._answer("?next", b"W")
            self._answer("?stretch 8", struct.pack("<2I", offset, len(data)))
            self._answer(f"?data {len(data)}", data)

    def _encode(self, argument: Argument, places: Iterator[int]) -> tuple[int, int]:
        match argument:
            case int():
                return argument, NUMBER
            case bytes():
                return self._resident[argument], ARENA_OFFSET
            case Output():
                return next(places), ARENA_OFFSET
            case Workspace():
                return self._arena_bytes, ARENA_OFFSET
        self._session.random = argument
        return 0, HOST_GENERATOR

    def _run(self, order: bytes, output_bytes: int) -> tuple[int, bytes]:
        session = self._session
        self._answer("?next", b"C")
        self._answer(f"?call {len(order)}", order)
        self._verify()
        self._answer("?go", b"C")
        session.expect("call status:")
        status = session.number()
        session.expect(f"outputs {output_bytes}")
        block = session.block(output_bytes)
        self._verify()
        return status - (status >> 31 << 32), block

    def _answer(self, request: str, data: bytes) -> None:
        self._session.expect(request)
        self._session.answer(data)

    def _verify(self) -> None:
        self._session.expect(CHECKSUM)
        self._session.verify()


@contextlib.contextmanager
def connect(rig: Rig, elf: Path, set_name: str) -> Iterator[Remote]:
    with rig.run(elf) as session:
        session.start(elf.stem)
        scheme = owners()[set_name]
        own = scheme.words(f"SCHEME_CALLS_{scheme.sets[set_name]}")
        yield Remote(session, HASH_CALLS + scheme.words("SCHEME_CALLS") + own)
        session.expect("?next")
        session.answer(b"Q")
        session.report(most_lines=0)
