"""Calls functions of an image in QEMU, with modelled cycles, and checks the ABI."""

from __future__ import annotations

import contextlib
import ctypes
import struct
import weakref
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NoReturn

from mupq.links import qemu
from mupq.model import caller, native
from mupq.model.caller import BUFFERS, BUFFERS_SIZE, FLASH_SIZE, PAINT, RNG, Run
from mupq.model.cpu import Fault, Stop
from mupq.model.flash import Flash
from mupq.model.image import RAM, Image
from mupq.model.machine import CYCLE_LIMIT, STACK_BOTTOM, STACK_SIZE, STACK_TOP
from mupq.model.traced import CODE, MAILBOX, READONLY
from mupq.model.traced.decode import cross_tool
from mupq.model.traced.session import session

_DETOUR = struct.Struct("<3H")
_VECTORS = [f"s{n}" for n in range(32)]
_NAMES = [*(f"r{n}" for n in range(13)), "sp", "lr", "pc", "apsr", "fpscr", "p0", *_VECTORS]
_MAILBOX = struct.Struct(f"<{len(_NAMES)}I")
_CALLEE_SAVED = [*(f"r{n}" for n in range(4, 12)), *_VECTORS[16:]]
_SCRATCH = ["r1", "r2", "r3", "r12", "apsr", "fpscr", "p0", *_VECTORS[:16]]
# FPSCR's is that after a reset: outside a predicated loop, its element size must be 4.
_MARKS = {name: 0x5A5A_0000 + n for n, name in enumerate(_NAMES)} | {"fpscr": 4 << 16}

Registers = dict[str, int]


@cache
def _driver() -> Path:
    command = [cross_tool("gcc"), "-mcpu=cortex-m55", "-mfloat-abi=hard", "-nostdlib", "-Ttext=0"]
    return native.built(Path(__file__).with_name("driver.S"), command, ".elf")


@cache
def _detour() -> bytes:
    driver = Image(_driver())
    return dict(driver.sections)[0][driver.symbols["detour"] & ~1 :][: _DETOUR.size]


class Machine(caller.Caller):
    """As the other Cortex-M machine, but the generator costs nothing, and a fault is final.

    QEMU's Cortex-M55 runs the code of all three cores, and `core` says whose rules price it.
    The scratch registers are r1-r3, r12, the flags, the predicate and q0-q3. The plugin sees no
    register. So it misses an access below the stack pointer, and takes any division for a leak.
    """

    def __init__(self, elf: Path, core: str = "m55") -> None:
        image, self._driver = Image(elf), Image(_driver()).symbols
        self.cycle_limit = CYCLE_LIMIT
        self._random_bytes = 0
        self.arguments: list[int] = []  # r0 to r3 of the function whose watcher runs
        self._watched: dict[int, tuple[Callable[[], None], bytes]] = {}
        self._open = contextlib.ExitStack()
        weakref.finalize(self, self._open.close)
        self._session = plugin = self._open.enter_context(session(elf, image, core))
        self._state = state = plugin.state
        state.pause_at, state.lowest = self._driver["pause"], STACK_BOTTOM
        state.code, state.variables = (CODE, FLASH_SIZE), (RAM, BUFFERS - RAM)
        state.buffers, state.constants = (BUFFERS, BUFFERS_SIZE), (READONLY, BUFFERS_SIZE)
        state.stack = (STACK_BOTTOM, STACK_SIZE)
        command = qemu.command("m55", _driver(), ["-serial", "null", *plugin.options])
        self._qemu = self._open.enter_context(qemu.start(command, plugin.descriptors))
        plugin.far_end.close()
        self._open.callback(plugin.line.close)  # QEMU heeds no signal while the plugin waits
        super().__init__(image, self._qemu, alignment=8, readonly=READONLY)
        self._await_pause()
        for address, data in image.sections:
            self._qemu.mem_write(address, data)

    @property
    def cpu(self) -> NoReturn:
        raise TypeError(caller.NO_HOOKS)

    def set_flash(self, flash: Flash) -> None:
        if flash.wait_states:
            raise ValueError("the model has wait states for the Cortex-M3 and M4 alone")

    def call(self, symbol: str, *arguments: int, trace: bool = False) -> Run:
        """Run one function. `RNG | 1` is a `saber_rng` that hands out what `rng` returns."""
        generator, state = self._driver["wants_random_bytes"] | 1, self._state
        words = [generator if one == RNG | 1 else one & 0xFFFF_FFFF for one in arguments]
        self._prepare(words[4:], trace)
        frame = {
            "sp": STACK_TOP,
            "lr": self._driver["returned"] | 1,
            "pc": self.symbols[symbol] | 1,
        }
        self._random_bytes = 0
        left = self._run(_MARKS | frame | dict(zip(_NAMES, words[:4], strict=False)))
        for name in [*_CALLEE_SAVED, "sp"]:
            if left[name] != (_MARKS | frame)[name]:
                raise Fault(f"{symbol} does not preserve {name}")
        scratch = b"".join(left[name].to_bytes(4, "little") for name in _SCRATCH)
        return Run(
            result=ctypes.c_int32(left["r0"]).value,
            cycles=state.cycles,
            stack=STACK_TOP - state.lowest,
            random_bytes=self._random_bytes,
            by_function=self._session.profile(),
            trace=self._session.trace(),
            leftovers=self.get(state.lowest, STACK_TOP - state.lowest) + scratch,
        )

    @contextlib.contextmanager
    def watching(self, watchers: Mapping[int, Callable[[], None]]) -> Iterator[None]:
        """Runs each watcher as the function at its address starts. Cycles then mean nothing."""
        self._watched = {at: (one, self.get(at, _DETOUR.size)) for at, one in watchers.items()}
        for at in self._watched:
            self._poke(at)
        yield
        for at, (_, code) in self._watched.items():
            self._poke(at, code)

    def _poke(self, at: int, code: bytes = b"") -> None:
        """Without code, the detour."""
        code = code or _detour()
        given = dict(zip(_NAMES, (at, *_DETOUR.unpack(code)), strict=False))
        self._resume(_MARKS | given | {"sp": STACK_TOP, "pc": self._driver["poke"] | 1})

    def _run(self, registers: Registers) -> Registers:
        """Until the code returns to the driver."""
        while (left := self._resume(registers))["pc"] != self._driver["returned"] | 1:
            is_watched = left["pc"] == self._driver["watched"] | 1
            registers = self._watch(left) if is_watched else self._served(left)
        return left

    def _watch(self, registers: Registers) -> Registers:
        """The function runs as it was linked, and then gets its detour back."""
        at = max(one for one in self._watched if one <= self._state.stop_pc)
        watcher, code = self._watched[at]
        self.arguments = [registers[name] for name in _NAMES[:4]]
        watcher()
        self._poke(at, code)
        left = self._run(registers | {"pc": at | 1, "lr": self._driver["returned"] | 1})
        self._poke(at)
        return left | {"pc": registers["lr"]}

    def _prepare(self, stacked: list[int], trace: bool) -> None:
        state = self._state
        if state.stop:
            raise Fault("this machine has faulted before: make a new one")
        paint = PAINT * (STACK_TOP - state.lowest)
        self._qemu.mem_write(state.lowest, paint + struct.pack(f"<{len(stacked)}I", *stacked))
        for owned, (_, size, source) in zip(state.owned, self._fences, strict=True):
            ctypes.memmove(owned, source, size)
        ctypes.memset(state.profile, 0, ctypes.sizeof(state.profile))
        state.cycles, state.cycle_limit, state.lowest = 0, self.cycle_limit, STACK_TOP
        state.tracing, state.event_count = trace, 0

    def _await_pause(self) -> None:
        if not self._session.line.recv(1):
            raise self._qemu.ended()

    def _resume(self, registers: Registers) -> Registers:
        state = self._state
        self._qemu.mem_write(MAILBOX, _MAILBOX.pack(*(registers[name] for name in _NAMES)))
        self._session.line.sendall(b"\0")
        self._await_pause()
        left = dict(zip(_NAMES, _MAILBOX.unpack(self.get(MAILBOX, _MAILBOX.size)), strict=True))
        where = {"function": self.function_at(state.stop_pc), "address": state.stop_address}
        if state.stop:
            raise Fault(caller.COMPLAINTS[Stop(state.stop)].format_map(where))
        if left["pc"] == self._driver["faulted"] | 1:
            state.stop = Stop.NOT_IN_FLASH
            raise Fault(f"the core faults in {where['function']}")
        return left

    def _served(self, registers: Registers) -> Registers:
        self._random_bytes += registers["r2"]
        data = self.rng(registers["r2"])
        if data is not None:
            self._qemu.mem_write(registers["r1"], data)
        trashed = {name: _MARKS[name] for name in _SCRATCH}
        return registers | trashed | {"r0": data is None, "pc": registers["lr"]}
