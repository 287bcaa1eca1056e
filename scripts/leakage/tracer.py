"""Runs a function of a Cortex-M4 image, and records its simulated leakage."""

from __future__ import annotations

import ctypes
import mmap
import platform
import struct
from ctypes import c_uint32, c_uint64, c_void_p
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mupq.model import native, thumb
from mupq.model.cpu import Fault
from mupq.model.image import RAM, Image
from mupq.model.machine import FLASH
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
    "write port",
    "operand latch A",
    "operand latch B",
    "stored data over bus A",
    "operand A against B",
    "neighbouring bits",
    "flags",
)

LANES = 256
"""So many traces at once make good use of a processor's vectors and caches."""

MOST_TRACES = 2**32 // 96**2
"""So many fit one array of totals: no sample exceeds 96."""

Bytes = NDArray[np.uint8]
"""A row for each lane."""

_FLASH_SIZE, _RAM_SIZE, _STACK_SIZE = 1 << 18, 1 << 17, 1 << 15
_RETURN = FLASH + _FLASH_SIZE - 16
_GENERATOR = _RETURN + 8
_CAPACITY = 32_000_000
_FAULTS = {
    1: "the trace is too long",
    2: "an access outside memory",
    3: "an instruction that datapath.py cannot describe",
    4: "an address depends on the inputs",
    5: "a branch depends on the inputs",
}
_DESCRIBE = ctypes.CFUNCTYPE(None, c_uint32)
_VECTORS = ("-march=native", "-mprefer-vector-width=512") * (platform.machine() == "x86_64")

MASK_SOURCE = _GENERATOR | 1
"""A generator, as the libraries take it. Turned off by `seed_masks`, it repeats one stream."""


class _State(ctypes.Structure):
    """The public part of struct tracer."""

    _fields_ = (
        ("sites", c_void_p),
        ("describe", _DESCRIBE),
        *((name, c_void_p) for name in ("totals", "origins", "flash", "ram")),
        *((name, c_uint64) for name in ("count", "capacity", "seed", "path")),
        *((name, c_uint32) for name in ("flash_base", "flash_size", "ram_base", "ram_size")),
        *((name, c_uint32) for name in ("generator", "masks_on", "fault", "pc")),
    )


def new_totals(samples: int = _CAPACITY) -> NDArray[np.uint32]:
    """For each sample, a sum and a sum of squares."""
    return np.zeros((samples, 2), np.uint32)


class Tracer:
    """`lanes` cores that run one call in lock step, each with a memory and masks of its own.

    Buffers come from `allocate`. The stack starts each call zeroed, and so do the buses.
    """

    def __init__(self, elf: Path, lanes: int = 1) -> None:
        self.image, self.lanes = Image(elf), lanes
        self.image.name(_GENERATOR, "(random bytes)")
        self._flash = np.zeros(_FLASH_SIZE, np.uint8)
        generator = (_GENERATOR, b"\x00\x20\x70\x47")  # movs r0, #0; bx lr
        for address, data in (*self.image.sections, generator):
            self._flash[address - FLASH :][: len(data)] = np.frombuffer(data, np.uint8)
        self._ram = np.frombuffer(mmap.mmap(-1, _RAM_SIZE * lanes), np.uint32).reshape(-1, lanes)
        self._sites = (datapath.Site * (_FLASH_SIZE // 2))()
        self._used = _STACK_SIZE + 64
        source = Path(__file__).with_name("tracer.c")
        self._engine = native.load(source, "-O3", f"-DLANES={lanes}", *_VECTORS)
        state = self._state = _State.from_buffer(mmap.mmap(-1, self._engine.tracer_size()))
        state.sites, state.describe = ctypes.addressof(self._sites), _DESCRIBE(self._describe)
        state.flash, state.flash_base, state.flash_size = (
            self._flash.ctypes.data,
            FLASH,
            _FLASH_SIZE,
        )
        state.ram, state.ram_base, state.ram_size = self._ram.ctypes.data, RAM, _RAM_SIZE
        state.generator, state.masks_on = _GENERATOR, True

    @property
    def path(self) -> int:
        """A hash of every address that the last call ran, read or wrote."""
        return int(self._state.path)

    def seed_masks(self, seed: int, masks_on: bool) -> None:
        """Seeds that lie close together give streams that lie far apart."""
        start = np.random.default_rng(seed).integers(2**63)
        self._state.seed, self._state.masks_on = int(start), masks_on

    def allocate(self, size: int) -> int:
        start, self._used = self._used, self._used + (size + 15) // 8 * 8
        if self._used > _RAM_SIZE:
            raise MemoryError("the tracer has no room for another buffer")
        return RAM + start

    def write(self, address: int, data: bytes | Bytes) -> None:
        """The same bytes into all lanes, or a row into each."""
        rows = np.frombuffer(data, np.uint8) if isinstance(data, bytes) else data
        words = self._words(address, rows.shape[-1])
        whole = words.T.copy()
        whole.view(np.uint8)[:, address % 4 :][:, : rows.shape[-1]] = rows
        words[:] = whole.T

    def read_lanes(self, address: int, size: int) -> Bytes:
        return self._words(address, size).T.copy().view(np.uint8)[:, address % 4 :][:, :size]

    def read(self, address: int, size: int) -> bytes:
        """Of the first lane."""
        return self.read_lanes(address, size)[:1].tobytes()

    def call(self, symbol: str, *arguments: int, totals: NDArray[np.uint32] | None = None) -> int:
        """Add the samples of each lane to `totals`, if given, and say how many a lane has."""
        state = self._state
        self._ram[: _STACK_SIZE // 4] = 0
        self.write(RAM + _STACK_SIZE, struct.pack(f"<{len(arguments[4:])}I", *arguments[4:]))
        core = (c_uint32 * 15)(*arguments[:4])
        core[13], core[14] = RAM + _STACK_SIZE, _RETURN | 1
        state.pc = self.image.symbols[symbol]
        state.totals, state.capacity = (
            (0, 0) if totals is None else (totals.ctypes.data, len(totals))
        )
        self._engine.tracer_run(ctypes.byref(state), core, _RETURN)
        if state.fault:
            raise Fault(f"{_FAULTS[state.fault]}, at {self.locate(state.pc)}")
        return int(state.count)

    def trace(self, symbol: str, *arguments: int) -> NDArray[np.int16]:
        """The samples of one call, summed over the lanes."""
        totals = new_totals()
        return totals[: self.call(symbol, *arguments, totals=totals), 0].astype(np.int16)

    def survey(self, symbol: str, *arguments: int) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
        """The address and the channel of each sample of a call."""
        origins = np.empty(_CAPACITY, np.uint32)
        self._state.origins = origins.ctypes.data
        try:
            origins = origins[: self.call(symbol, *arguments, totals=new_totals())]
        finally:
            self._state.origins = None
        offsets, channels = origins // len(CHANNELS), origins % len(CHANNELS)
        return offsets + np.uint32(FLASH), channels.astype(np.uint8)

    def locate(self, address: int) -> str:
        """Such as "saber_masked_select+0x4a: mov r6, r7"."""
        function = self.image.function_at(address)
        start = max((at for at, _ in self.image.functions if at <= address), default=0)
        return f"{function}+{address - start:#x}: {thumb.first(self._code(address)).text}"

    def _words(self, address: int, size: int) -> NDArray[np.uint32]:
        return self._ram[(address - RAM) // 4 : (address - RAM + size + 3) // 4]

    def _code(self, address: int) -> bytes:
        return self._flash[address - FLASH :][:4].tobytes()

    def _describe(self, address: int) -> None:
        self._sites[(address - FLASH) // 2] = datapath.describe(self._code(address), address)
