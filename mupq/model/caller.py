"""What the machines of all cores share: the memory map, buffers, and the record of a call."""

from __future__ import annotations

import ctypes
import random
import struct
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from unicorn.unicorn_const import UC_HOOK_BLOCK
from unicorn.unicorn_py3.unicorn import Uc

from mupq.model.cpu import Stop
from mupq.model.image import RAM, Image

FLASH, FLASH_SIZE = 0x0800_0000, 1 << 20
RETURN, RNG = 0x0810_0000, 0x0810_0010
READONLY = 0x0820_0000
BUFFERS, BUFFERS_SIZE = RAM + (1 << 16), 1 << 18
PAINT = b"\xa5"

_EVENTS = ("branch", "address", "variable-time operand")
NO_HOOKS = "this machine runs in QEMU, and so takes none of Unicorn's hooks"
COMPLAINTS = {
    Stop.DEADLINE: "no return from {function}",
    Stop.OUTSIDE: "{function} touches memory outside its buffers, at {address:#x}",
    Stop.UNALIGNED: "unaligned access that the core faults on, in {function}",
    Stop.BELOW_STACK: "{function} touches memory below the stack pointer",
    Stop.NO_MEMORY: "no memory is left for the trace of {function}",
    Stop.NOT_IN_FLASH: "{function} jumps out of flash, to {address:#x}",
}


@dataclass
class Run:
    """What one call did.

    `leftovers` is the stack from the lowest byte touched, then the scratch registers.
    `trace`, where the call asks for it, has two words for each branch, address and operand of a
    variable-time instruction: `4 * pc + kind` and the value.
    `unpriced` names an instruction that the core's timing has no figure for; `cycles` is then 0.
    `margin`, where the machine knows it, is how far the wipe went below all other use of the stack.
    """

    result: int = 0
    cycles: int = 0
    stack: int = 0
    random_bytes: int = 0
    by_function: Counter[str] = field(default_factory=Counter)
    trace: bytes = field(default=b"", repr=False)
    leftovers: bytes = field(default=b"", repr=False)
    unpriced: str = ""
    margin: int | None = None


class Memory(Protocol):
    """An emulator's, by the names that Unicorn gives its calls."""

    def mem_read(self, address: int, size: int) -> bytes | bytearray: ...

    def mem_write(self, address: int, data: bytes) -> None: ...


class _Arena:
    """Memory for buffers, with a forbidden gap around each. `fence` tells the hooks of both."""

    def __init__(self, memory: Memory, base: int, alignment: int) -> None:
        self._memory, self._base, self._alignment, self._used = memory, base, alignment, 0
        self._owned = ctypes.create_string_buffer(BUFFERS_SIZE)
        self.fence = (base, BUFFERS_SIZE, ctypes.addressof(self._owned))

    def put(self, data: bytes, offset: int) -> int:
        start = (self._used + 63 + self._alignment) // self._alignment * self._alignment + offset
        if start + len(data) > BUFFERS_SIZE:
            raise MemoryError("the machine has no room for another buffer: call free_buffers")
        self._used = start + len(data)
        ctypes.memset(ctypes.addressof(self._owned) + start, 1, len(data))
        self._memory.mem_write(self._base + start, bytes(data))
        return self._base + start

    def free(self) -> None:
        ctypes.memset(self._owned, 0, self._used)
        self._used = 0


class Caller:
    """One loaded image. Buffers come from `put`, and are read back with `get`."""

    def __init__(
        self, image: Image, memory: Memory, alignment: int, readonly: int = READONLY
    ) -> None:
        self.memory, self.symbols, self.function_at = memory, image.symbols, image.function_at
        self.flash_bytes, self.static_bytes = image.flash_bytes, image.static_bytes
        self.rng: Callable[[int], bytes | None] = random.Random(0).randbytes
        self._buffers = _Arena(memory, BUFFERS, alignment)
        self._constants = _Arena(memory, readonly, alignment)
        self._fences = (self._buffers.fence, self._constants.fence)

    @property
    def uc(self) -> Uc:
        if not isinstance(self.memory, Uc):
            raise TypeError(NO_HOOKS)
        return self.memory

    @contextmanager
    def watching(self, watchers: Mapping[int, Callable[[], None]]) -> Iterator[None]:
        """Runs each watcher as the function at its address starts."""
        hooks = [
            self.uc.hook_add(UC_HOOK_BLOCK, lambda _uc, at, *_: watchers[at](), None, at, at)
            for at in watchers
        ]
        for at in watchers:
            self.uc.ctl_remove_cache(at, at + 4)
        try:
            yield
        finally:
            for hook in hooks:
                self.uc.hook_del(hook)

    def put(self, data: bytes, offset: int = 0) -> int:
        """Place a buffer in RAM, `offset` bytes past the machine's alignment."""
        return self._buffers.put(data, offset)

    def put_readonly(self, data: bytes, offset: int = 0) -> int:
        """The same where a write faults. Reading it costs what RAM costs."""
        return self._constants.put(data, offset)

    def get(self, address: int, size: int) -> bytes:
        return bytes(self.memory.mem_read(address, size))

    def free_buffers(self) -> None:
        self._buffers.free()
        self._constants.free()

    def first_difference(self, one: bytes, other: bytes) -> str | None:
        """Where two traces part, such as "address in saber_decaps"; None if they are equal."""
        if one == other:
            return None
        first, second = memoryview(one).cast("Q"), memoryview(other).cast("Q")
        pairs = enumerate(zip(first, second, strict=False))
        index = next((n for n, (a, b) in pairs if a != b), min(len(first), len(second)))
        pc, kind = divmod(struct.unpack_from("<I", max(one, other, key=len), 8 * index)[0], 4)
        if _EVENTS[kind] == "branch" and index:  # Blame the block that branched, not its target.
            pc = struct.unpack_from("<I", one, 8 * (index - 1))[0] // 4
        return f"{_EVENTS[kind]} in {self.function_at(pc)}"
