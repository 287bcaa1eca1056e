"""One Cortex-M core under Unicorn, with the cycle rules attached by hooks.c.

The memory that an instruction touches is read from its encoding. Unicorn's own memory hooks are of
no use here. They are slow, and in version 2.1 one that fires inside an IT block leaves the block
open, so that the core skips or alters later instructions.
"""

from __future__ import annotations

import ctypes
import mmap
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from ctypes import c_uint8, c_uint32, c_uint64, c_void_p
from dataclasses import astuple
from enum import IntEnum
from pathlib import Path

from unicorn import arm_const, unicorn_const
from unicorn.unicorn_py3.unicorn import Uc

from mupq.model import native, signals, thumb, timing
from mupq.model.flash import NO_WAIT, Flash
from mupq.model.image import RAM, Image

_ALIASES = {"sb": "r9", "sl": "r10", "fp": "r11", "ip": "r12"}
_MODELS = {
    "m0": arm_const.UC_CPU_ARM_CORTEX_M0,
    "m3": arm_const.UC_CPU_ARM_CORTEX_M3,
    "m4": arm_const.UC_CPU_ARM_CORTEX_M4,
}
_TRANSLATION_BYTES = 64 << 20
_PRICE = ctypes.CFUNCTYPE(None, c_uint32, c_uint32, c_uint32)
_TRAP = ctypes.CFUNCTYPE(None)


class Fault(Exception):
    """The code under test did something that a firmware must not."""


class Stop(IntEnum):
    """Why the hooks stopped the core."""

    RUNNING = 0
    DEADLINE = 1
    OUTSIDE = 2
    UNALIGNED = 3
    BELOW_STACK = 4
    NO_MEMORY = 5
    NOT_IN_FLASH = 6


def _words(names: str) -> list[tuple[str, type[c_uint32]]]:
    return [(name, c_uint32) for name in names.split()]


class _Site(ctypes.Structure):
    _fields_ = (
        *_words("size last function jumped fallen after rest offset"),
        *((name, c_uint8) for name in ("bytes", "base", "index", "shift", "flags")),
        *((name, c_uint8) for name in ("length", "cost")),
        ("operands", c_uint8 * 4),
    )


class _Fence(ctypes.Structure):
    _fields_ = (*_words("base size"), ("owned", c_void_p))


class _State(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("uc", "sites", "profile", "fetch")),
        ("price", _PRICE),
        ("on_trap", _TRAP),
        ("trace", c_void_p),
        *((name, c_uint64) for name in ("trace_words", "trace_capacity", "cycles", "deadline")),
        ("entered", c_uint64),
        ("fences", _Fence * 2),
        *_words("flash flash_size trap ram_code ram_code_size runs_ram_code remapped_size"),
        *_words("stalls taken_branch replayed replayed_cost"),
        *_words("stack stack_size lowest lowest_used last next function"),
        *_words("tracing allows_unaligned accessed stop stop_pc stop_address"),
    )


def register(name: str) -> int:
    """Unicorn's number for a register, such as "r4", "sp" or "s16"."""
    return int(getattr(arm_const, f"UC_ARM_REG_{_ALIASES.get(name, name).upper()}"))


_NUMBERED = {None: 0} | {n: register(f"r{n}") for n in range(16)}


class Registers:
    """A set of registers that is read or written in one call."""

    def __init__(self, cpu: Cpu, names: Iterable[str]) -> None:
        self.names = list(names)
        # Not byref(): the garbage collector cannot see through one, and would never free the core.
        self._hooks, self._state = cpu.hooks, ctypes.pointer(cpu.state)
        self._ids = (ctypes.c_int * len(self.names))(*map(register, self.names))
        self._values = (c_uint32 * len(self.names))()

    def read(self) -> list[int]:
        self._hooks.model_read_registers(self._state, self._ids, self._values, len(self.names))
        return list(self._values)

    def write(self, values: Sequence[int]) -> None:
        self._values[:] = list(values)
        self._hooks.model_write_registers(self._state, self._ids, self._values, len(self.names))


class Cpu:
    """A core with its flash mapped; its owner maps RAM. `state` is the `struct cpu` of hooks.c."""

    def __init__(self, image: Image, core: str, flash: int, flash_size: int) -> None:
        self.image, self.core = image, timing.CORES[core]
        self.uc = Uc(unicorn_const.UC_ARCH_ARM, unicorn_const.UC_MODE_THUMB, _MODELS[core])
        self.uc.ctl_set_tcg_buffer_size(_TRANSLATION_BYTES)
        self.uc.mem_map(flash, flash_size, unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_EXEC)
        self.instructions: dict[int, timing.Instruction] = {}
        self.on_trap: Callable[[], None] = lambda: None
        self.on_new_block: Callable[[list[bytes]], None] = lambda encodings: None
        self._blocks: dict[tuple[int, int], list[timing.Instruction]] = {}
        self._functions: dict[str, int] = {}
        self._error: BaseException | None = None
        # An anonymous mapping costs only the pages that are used.
        self.ram_code = image.code_outside(range(flash, flash + flash_size))
        table = _Site * ((flash_size + len(self.ram_code)) // 2)
        self._sites = table.from_buffer(mmap.mmap(-1, ctypes.sizeof(table)))
        self._profile = (c_uint64 * (len(image.functions) + 1))()
        self.state = _State(
            uc=native.handle(self.uc),
            sites=ctypes.addressof(self._sites),
            profile=ctypes.addressof(self._profile),
            price=_PRICE(self._guarded(self._price)),
            on_trap=_TRAP(self._guarded(lambda: self.on_trap())),
            flash=flash,
            flash_size=flash_size,
            trap=1,
            ram_code=self.ram_code.start,
            ram_code_size=len(self.ram_code),
            taken_branch=self.core.taken_branch,
            allows_unaligned=self.core.allows_unaligned,
        )
        self.hooks = native.load(Path(__file__).with_name("hooks.c"))
        if self.hooks.model_size() != ctypes.sizeof(_State):
            raise RuntimeError("hooks.c and cpu.py disagree on struct cpu")
        if self.hooks.model_attach(ctypes.byref(self.state)):
            raise RuntimeError("Unicorn refuses the model's hooks")
        self.set_flash(NO_WAIT)

    def __del__(self) -> None:
        if hasattr(self, "hooks"):
            self.hooks.model_release(ctypes.byref(self.state))

    def set_flash(self, flash: Flash) -> None:
        """Price fetches, and reads from flash, by these settings from now on."""
        self.hooks.model_set_flash(ctypes.byref(self.state), *astuple(flash))

    def remap(self, size: int) -> None:
        """That much of the RAM is mapped at address 0 too. Code there runs only while it is."""
        self.state.remapped_size = size
        self.state.runs_ram_code = self.ram_code.start >= RAM or self.ram_code.stop <= size

    def run(self, start: int, until: int, deadline: int) -> Stop:
        """Run to `until`, to a total of `deadline` cycles, or to the first broken rule."""
        self.state.stop, self.state.deadline = Stop.RUNNING, deadline
        try:
            with signals.held():
                self.uc.emu_start(start | 1, until)
        finally:
            self.hooks.model_settle(ctypes.byref(self.state))
            error, self._error = self._error, None
            if error is not None:
                raise error
        return Stop(self.state.stop)

    def abort(self, error: BaseException) -> None:
        """For a callback, whose exception cannot cross C: stop, and let `run` raise it."""
        self._error = self._error or error
        self.state.deadline = 0
        self.uc.emu_stop()

    def spend(self, cycles: int) -> None:
        """Let time pass in the function that is running."""
        self.state.cycles += cycles
        self._profile[self.state.function] += cycles

    def profile(self) -> Counter[str]:
        cycles = self._profile[: len(self._functions)]
        return +Counter(dict(zip(self._functions, cycles, strict=True)))

    def restart_counting(self) -> None:
        self.state.cycles = self.state.trace_words = self.state.last = 0
        self.state.next = 1
        self.hooks.model_cool(ctypes.byref(self.state))
        ctypes.memset(self._profile, 0, 8 * len(self._functions))

    def trace(self) -> bytes:
        return ctypes.string_at(self.state.trace or 0, 4 * self.state.trace_words)

    def retranslate(self) -> None:
        """Drop translated code, which a hook that was added or removed since does not reach."""
        self.uc.ctl_remove_cache(self.state.flash, self.state.flash + self.state.flash_size)
        if self.ram_code:
            self.uc.ctl_remove_cache(self.ram_code.start, self.ram_code.stop)

    def where(self) -> str:
        return self.image.function_at(self.state.last)

    def _guarded(self, callback: Callable[..., None]) -> Callable[..., None]:
        def guarded(*arguments: int) -> None:
            try:
                callback(*arguments)
            except BaseException as error:
                self.abort(error)

        return guarded

    def _site(self, address: int) -> _Site:
        offset = address - self.state.flash
        if not 0 <= offset < self.state.flash_size:
            offset = self.state.flash_size + address - self.ram_code.start
        site: _Site = self._sites[offset // 2]
        return site

    def _decode(self, address: int, size: int) -> list[timing.Instruction]:
        encodings = list(thumb.encodings(bytes(self.uc.mem_read(address, size))))
        block = timing.classify(encodings, address)
        for one in block:
            if one.address not in self.instructions:
                self._learn(one)
        for one, before in zip(block[1:], block, strict=False):
            self._site(one.address).cost = self.core.cost(one, before)
        self.state.last = address
        self.on_new_block(encodings)
        return block

    def _learn(self, one: timing.Instruction) -> None:
        self.instructions[one.address] = one
        site = self._site(one.address)
        site.length = one.size
        if one.access:
            touched = one.access.at(one.address)
            site.offset, site.bytes, site.shift = touched.offset, touched.size, touched.shift
            site.base, site.index = _NUMBERED[touched.base], _NUMBERED[touched.index]
            wipes = self.image.function_at(one.address) == "saber_wipe_stack"
            site.flags = touched.needs_alignment | touched.pushes << 1 | wipes << 2
        elif one.kind in self.core.variable_time:
            site.operands = tuple(_NUMBERED[n] for n in one.sources)

    def _price(self, address: int, size: int, after: int) -> None:
        if (address, size) not in self._blocks:
            self._blocks[address, size] = self._decode(address, size)
        block, cost = self._blocks[address, size], self.core.cost
        rest = sum(map(cost, block[1:], block))
        site = self._site(address)
        site.size, site.last, site.after, site.rest = size, block[-1].address, after, rest
        site.jumped = self.core.taken_branch + cost(block[0], timing.NOTHING) + rest
        site.fallen = cost(block[0], self.instructions.get(after, timing.NOTHING)) + rest
        name = self.image.function_at(site.last)
        site.function = self._functions.setdefault(name, len(self._functions))
