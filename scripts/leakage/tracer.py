"""Runs a function of a Cortex-M4 image under Unicorn, and records its simulated leakage."""

from __future__ import annotations

import ctypes
import mmap
import struct
from ctypes import c_uint8, c_uint32, c_uint64, c_void_p
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from unicorn import arm_const, unicorn_const
from unicorn.unicorn_py3.unicorn import Uc

from mupq.model import native
from mupq.model.cpu import Fault, register
from mupq.model.image import RAM, Image
from mupq.model.machine import FLASH
from mupq.model.thumb import PC
from scripts.leakage import datapath

CHANNELS = (
    "weight of the result",
    "register overwritten",
    "operand bus A",
    "operand bus B",
    "shifter",
    "result bus",
    "memory bus",
    "read or write bus",
    "memory cell overwritten",
)

_FLASH_SIZE, _RAM_SIZE, _STACK_SIZE = 1 << 18, 1 << 17, 1 << 15
_RETURN = FLASH + _FLASH_SIZE - 16
_GENERATOR = _RETURN + 8
_CAPACITY = 24_000_000
_FAULTS = {
    1: "the trace is too long",
    2: "an access outside memory",
    3: "a register that datapath.py does not name has changed",
    4: "an instruction that datapath.py cannot describe",
}
_DESCRIBE = ctypes.CFUNCTYPE(None, c_uint32)

MASK_SOURCE = _GENERATOR | 1
"""A saber_rng. It gives zeros unless `Tracer.masks_on`."""


class _Site(ctypes.Structure):
    _fields_ = (
        *((name, c_uint64) for name in ("written", "stored")),
        ("offset", c_uint32),
        *((name, c_uint8) for name in ("bytes", "base", "index", "index_shift", "kind", "size")),
        *((name, c_uint8 * 2) for name in ("bus_a", "bus_b")),
        *((name, c_uint8) for name in ("shift", "amount")),
    )


class _Region(ctypes.Structure):
    _fields_ = (("base", c_uint32), ("size", c_uint32), ("bytes", c_void_p))


class _State(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("uc", "sites")),
        ("describe", _DESCRIBE),
        *((name, c_void_p) for name in ("samples", "origins")),
        *((name, c_uint64) for name in ("count", "capacity", "seed")),
        *((name, _Region) for name in ("flash", "ram")),
        *((name, c_uint32) for name in ("generator", "masks_on", "verifying", "fault", "fault_pc")),
        ("private", c_uint8 * 1024),
    )


class Tracer:
    """Buffers come from `allocate`. The stack starts each call zeroed, and so do the buses."""

    def __init__(self, elf: Path) -> None:
        self.image = Image(elf)
        self.image.name(_GENERATOR, "(random bytes)")
        self._uc = Uc(
            unicorn_const.UC_ARCH_ARM, unicorn_const.UC_MODE_THUMB, arm_const.UC_CPU_ARM_CORTEX_M4
        )
        self._flash, self._ram = mmap.mmap(-1, _FLASH_SIZE), mmap.mmap(-1, _RAM_SIZE)
        generator = (_GENERATOR, b"\x00\x20\x70\x47")  # movs r0, #0; bx lr
        for address, data in (*self.image.sections, generator):
            self._flash[address - FLASH : address - FLASH + len(data)] = data
        self._sites = (_Site * (_FLASH_SIZE // 2))()
        self._samples = np.empty(_CAPACITY, np.int16)
        self._used = _STACK_SIZE + 64
        self._state = _State(
            uc=native.handle(self._uc),
            sites=ctypes.addressof(self._sites),
            describe=_DESCRIBE(self._describe),
            samples=self._samples.ctypes.data,
            capacity=_CAPACITY,
            flash=self._map(FLASH, self._flash, unicorn_const.UC_PROT_EXEC),
            ram=self._map(RAM, self._ram, unicorn_const.UC_PROT_WRITE),
            generator=_GENERATOR,
            masks_on=True,
        )
        self._hooks = native.load(Path(__file__).with_name("tracer.c"))
        names = [f"r{n}" for n in range(16)] + [f"s{n}" for n in range(32)]
        ids = (ctypes.c_int * len(names))(*map(register, names))
        if self._hooks.tracer_size() > ctypes.sizeof(_State):
            raise RuntimeError("tracer.c and tracer.py disagree on struct tracer")
        if self._hooks.tracer_attach(ctypes.byref(self._state), ids):
            raise RuntimeError("Unicorn refuses the tracer's hook")

    def seed_masks(self, seed: int, masks_on: bool) -> None:
        self._state.seed, self._state.masks_on = seed, masks_on

    def allocate(self, size: int) -> int:
        start, self._used = self._used, self._used + (size + 15) // 8 * 8
        if self._used > _RAM_SIZE:
            raise MemoryError("the tracer has no room for another buffer")
        return RAM + start

    def write(self, address: int, data: bytes) -> None:
        self._ram[address - RAM : address - RAM + len(data)] = data

    def read(self, address: int, size: int) -> bytes:
        return self._ram[address - RAM : address - RAM + size]

    def trace(self, symbol: str, *arguments: int) -> NDArray[np.int16]:
        """The samples of one call, which the next call overwrites."""
        stacked = struct.pack(f"<{len(arguments[4:])}I", *arguments[4:])
        self.write(RAM, bytes(_STACK_SIZE) + stacked)
        core = (c_uint32 * 15)(*arguments[:4])
        core[13], core[14] = RAM + _STACK_SIZE, _RETURN | 1
        self._hooks.tracer_begin(ctypes.byref(self._state), core)
        self._uc.emu_start(self.image.symbols[symbol] | 1, _RETURN)
        self._hooks.tracer_end(ctypes.byref(self._state))
        if self._state.fault:
            raise Fault(f"{_FAULTS[self._state.fault]}, at {self.locate(self._state.fault_pc)}")
        return self._samples[: self._state.count]

    def survey(self, symbol: str, *arguments: int) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
        """The address and the channel of each sample of a call.

        This also checks, after each instruction, that no register changed unobserved.
        """
        origins = np.empty(_CAPACITY, np.uint32)
        self._state.origins, self._state.verifying = origins.ctypes.data, True
        try:
            origins = origins[: len(self.trace(symbol, *arguments))]
        finally:
            self._state.origins, self._state.verifying = None, False
        return (origins // 16 + FLASH).astype(np.uint32), (origins % 16).astype(np.uint8)

    def locate(self, address: int) -> str:
        """Such as "saber_masked_select+0x4a: mov r6, r7"."""
        function = self.image.function_at(address)
        start = max(at for at, _ in self.image.functions if at <= address)
        return f"{function}+{address - start:#x}: {self._flow(address).text}"

    def _map(self, base: int, memory: mmap.mmap, permission: int) -> _Region:
        host = ctypes.addressof(c_uint8.from_buffer(memory))
        self._uc.mem_map_ptr(base, len(memory), unicorn_const.UC_PROT_READ | permission, host)
        return _Region(base, len(memory), host)

    def _flow(self, address: int) -> datapath.Flow:
        return datapath.describe(self._flash[address - FLASH : address - FLASH + 4], address)

    def _describe(self, address: int) -> None:
        """PC stands for no register. After an exception the site stays unknown: a fault."""
        flow, site = self._flow(address), self._sites[(address - FLASH) // 2]
        site.written = sum(1 << number for number in set(flow.written))
        site.stored = sum(1 << number for number in set(flow.stored))
        site.bus_a, site.bus_b = (*flow.bus_a, PC, PC)[:2], (*flow.bus_b, PC, PC)[:2]
        site.size, site.shift, site.amount = flow.size, flow.shift, flow.amount
        if memory := flow.memory:
            site.offset, site.bytes, site.index_shift = memory.offset, memory.size, memory.shift
            site.base, site.index = (PC if n is None else n for n in (memory.base, memory.index))
        site.kind = flow.kind
