"""Calls functions of a Cortex-M image, counting modelled cycles and stack, and checking the ABI."""

from __future__ import annotations

import ctypes
import random
import struct
from pathlib import Path

from unicorn import unicorn_const
from unicorn.unicorn_py3.unicorn import UcError

from mupq.model import timing
from mupq.model.caller import (
    BUFFERS,
    BUFFERS_SIZE,
    COMPLAINTS,
    FLASH,
    FLASH_SIZE,
    PAINT,
    READONLY,
    RETURN,
    RNG,
    Caller,
    Run,
)
from mupq.model.cpu import Cpu, Fault, Registers, Stop, register
from mupq.model.flash import NO_WAIT, Flash
from mupq.model.image import RAM, Image

__all__ = ["FLASH", "PAINT", "RAM", "RETURN", "RNG", "Fault", "Flash", "Machine", "Run"]

STACK_BOTTOM, STACK_SIZE = BUFFERS + BUFFERS_SIZE, 1 << 17
STACK_TOP = STACK_BOTTOM + STACK_SIZE - 64
REMAPPED_SIZE = 1 << 17  # code at address 0 stands for an STM32's SRAM1, mapped there
RNG_CYCLES_PER_BYTE = 10
CYCLE_LIMIT = 200_000_000

_CALLEE_SAVED = [f"r{n}" for n in range(4, 12)] + [f"s{n}" for n in range(16, 32)]
_SCRATCH = ["r1", "r2", "r3", "r12"] + [f"s{n}" for n in range(16)]
_SAVED_MARKS = [0x5A5A_0000 + n for n in range(len(_CALLEE_SAVED))]
_SCRATCH_MARKS = [0x5A5A_0018 + n for n in range(len(_SCRATCH))]
_TRASH = [0xDEAD_0001 + 2 * n for n in range(len(_SCRATCH))]
_TRASHED_FLAGS = 0xF000_0000  # negative and zero at once, which no comparison gives


class Machine(Caller):
    """Its buffers are aligned to 8 bytes. The scratch registers are r1-r3, r12 and s0-s15.

    To add a hook, use `uc` (`native.handle(uc)` for one in C), then call `cpu.retranslate()`.
    Hook instructions or blocks, not memory: cpu.py says why.
    """

    def __init__(self, elf: Path, core: str, flash: Flash = NO_WAIT) -> None:
        image = Image(elf)
        image.name(RNG, "(random bytes)")
        self.cycle_limit = CYCLE_LIMIT
        self.cpu = cpu = Cpu(image, core, FLASH, FLASH_SIZE + 4096)
        super().__init__(image, cpu.uc, alignment=8)
        self.core = cpu.core
        writable = unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_WRITE
        runs = unicorn_const.UC_PROT_EXEC
        self.uc.mem_map(RAM, BUFFERS - RAM, writable | runs * (cpu.ram_code.start >= RAM))
        self.uc.mem_map(BUFFERS, STACK_BOTTOM + STACK_SIZE - BUFFERS, writable)
        if 0 < cpu.ram_code.stop <= REMAPPED_SIZE:
            self.uc.mem_map(0, REMAPPED_SIZE, unicorn_const.UC_PROT_READ | runs)
        cpu.state.runs_ram_code = True
        self.set_flash(flash)
        self.uc.mem_map(READONLY, BUFFERS_SIZE, unicorn_const.UC_PROT_READ)
        self.uc.mem_write(RETURN, b"\x70\x47" * 16)  # bx lr
        for address, data in image.sections:
            self.uc.mem_write(address, data)
        cpu.state.fences = self._fences
        self._saved, self._scratch = Registers(cpu, _CALLEE_SAVED), Registers(cpu, _SCRATCH)
        self._arguments = Registers(cpu, ["r0", "r1", "r2", "r3"])
        self._frame = Registers(cpu, ["sp", "lr"])
        self._flags = Registers(cpu, ["apsr_nzcv"])
        self._random_bytes = 0
        cpu.state.stack, cpu.state.stack_size = STACK_BOTTOM, STACK_SIZE
        cpu.state.lowest = STACK_BOTTOM
        cpu.state.trap, cpu.on_trap = RNG, self._serve_random_bytes

    def set_flash(self, flash: Flash) -> None:
        """Price later calls behind this flash. Each starts with cold caches."""
        if flash.wait_states and isinstance(self.core, timing.Armv6m):
            raise ValueError("the model has wait states for the Cortex-M3 and M4 alone")
        self.cpu.set_flash(flash)

    def call(self, symbol: str, *arguments: int, trace: bool = False) -> Run:
        """Run one function. `RNG | 1` is a `saber_rng` that hands out what `rng` returns."""
        self._prepare([argument & 0xFFFF_FFFF for argument in arguments])
        self.cpu.state.tracing = trace
        self._execute(self.symbols[symbol])
        for name, value, mark in zip(_CALLEE_SAVED, self._saved.read(), _SAVED_MARKS, strict=True):
            if value != mark:
                raise Fault(f"{symbol} does not preserve {name}")
        if self._frame.read()[0] != STACK_TOP:
            raise Fault(f"{symbol} does not preserve sp")
        lowest = self.cpu.state.lowest
        scratch = struct.pack(f"<{len(_SCRATCH)}I", *self._scratch.read())
        return Run(
            result=ctypes.c_int32(self._arguments.read()[0]).value,
            cycles=self.cpu.state.cycles,
            stack=STACK_TOP - lowest,
            margin=self.cpu.state.lowest_used - lowest,
            random_bytes=self._random_bytes,
            by_function=self.cpu.profile(),
            trace=self.cpu.trace(),
            leftovers=self.get(lowest, STACK_TOP - lowest) + scratch,
        )

    def _prepare(self, arguments: list[int]) -> None:
        state = self.cpu.state
        dirty = max(state.lowest, STACK_BOTTOM)
        self.uc.mem_write(dirty, PAINT * (STACK_TOP - dirty))
        self.uc.mem_write(STACK_TOP, b"".join(struct.pack("<I", a) for a in arguments[4:]))
        state.lowest, state.lowest_used, self._random_bytes = STACK_TOP, STACK_TOP, 0
        self.cpu.restart_counting()
        self._saved.write(_SAVED_MARKS)
        self._scratch.write(_SCRATCH_MARKS)
        self._arguments.write((arguments + [0, *_SCRATCH_MARKS][len(arguments) :])[:4])
        self._frame.write([STACK_TOP, RETURN | 1])
        self.uc.reg_write(register("xpsr"), 1 << 24)  # A fault may have left an IT block open.

    def _execute(self, entry: int) -> None:
        try:
            stop = self.cpu.run(entry, RETURN, self.cycle_limit)
        except UcError as error:
            if not self.cpu.state.stop:
                raise Fault(f"{error} in {self.cpu.where()}") from error
            stop = Stop(self.cpu.state.stop)
        if stop:
            function = self.function_at(self.cpu.state.stop_pc)
            address = self.cpu.state.stop_address
            raise Fault(COMPLAINTS[stop].format(function=function, address=address))

    def _serve_random_bytes(self) -> None:
        _, target, size, _ = self._arguments.read()
        data = self.rng(size)
        # A generator that fails still writes bytes that look good: only its status tells.
        self.uc.mem_write(target, random.Random(0).randbytes(size) if data is None else data)
        self._arguments.write([data is None, 0, 0, 0])
        self._scratch.write(_TRASH)
        self._flags.write([_TRASHED_FLAGS])
        self._random_bytes += size
        self.cpu.spend(RNG_CYCLES_PER_BYTE * size)
