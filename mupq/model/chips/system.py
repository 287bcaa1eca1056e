"""The registers inside a Cortex-M3 or M4: fault status, FPU access, MPU and cycle counter."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from typing import ClassVar

from mupq.model.chips.peripheral import CycleCounter, Peripheral, Wiring, bits

_REGIONS = 8
_NO_ACCESS, _READ_ONLY = 0, 6


class Dwt(Peripheral):
    REGISTERS: ClassVar = {"CTRL": 0x0, "CYCCNT": 0x4}
    RESET: ClassVar = {"CTRL": 0x4000_0000}

    def __init__(self, wiring: Wiring) -> None:
        super().__init__(wiring, "DWT", 0xE000_1000)
        self.counter = CycleCounter(wiring)
        self._is_powered = False

    def power(self, is_on: bool) -> None:
        """Without DEMCR's TRCENA the counter stands still, and writes are lost."""
        self._is_powered = is_on
        self.counter.run(is_on and bool(self.values["CTRL"] & 1))

    def write_ctrl(self, value: int) -> None:
        self._require_power()
        self.values["CTRL"] = value
        self.counter.run(bool(value & 1))

    def read_cyccnt(self) -> int:
        return self.counter.get()

    def write_cyccnt(self, value: int) -> None:
        self._require_power()
        self.counter.set(value)

    def _require_power(self) -> None:
        if not self._is_powered:
            raise self.fail("written while TRCENA is clear")


class SystemControl(Peripheral):
    """The MPU knows only what a stack guard needs: regions without access, or read-only."""

    SIZE = 0x1000
    REGISTERS: ClassVar = {
        "VTOR": 0xD08,
        "CCR": 0xD14,
        "CFSR": 0xD28,
        "CPACR": 0xD88,
        "MPU_TYPE": 0xD90,
        "MPU_CTRL": 0xD94,
        "MPU_RNR": 0xD98,
        "MPU_RBAR": 0xD9C,
        "MPU_RASR": 0xDA0,
        "DEMCR": 0xDFC,
    }
    RESET: ClassVar = {"CCR": 0x200, "MPU_TYPE": _REGIONS << 8}

    def __init__(self, wiring: Wiring, rom: range) -> None:
        super().__init__(wiring, "SCS", 0xE000_E000)
        self.dwt = Dwt(wiring)
        self._bases, self._attributes = [0] * _REGIONS, [0] * _REGIONS
        self._banks = [
            (one, ctypes.create_string_buffer(len(one))) for one in (wiring.stack_ram, rom)
        ]

    @property
    def allows_fpu(self) -> bool:
        return bits(self.values["CPACR"], 20, 4) == 0xF

    def forbids(self, address: int, writes: bool = True) -> bool:
        return any(address in span for span in self._forbidden(writes))

    def write_ccr(self, value: int) -> None:
        self.values["CCR"] = value
        self._state.allows_unaligned = not bits(value, 3)

    def write_demcr(self, value: int) -> None:
        self.values["DEMCR"] = value
        self.dwt.power(bool(bits(value, 24)))

    def write_mpu_ctrl(self, value: int) -> None:
        if value & 1 and not bits(value, 2):
            raise self.fail("the model's MPU needs PRIVDEFENA")
        self.values["MPU_CTRL"] = value
        self._apply()

    def write_mpu_rbar(self, value: int) -> None:
        if bits(value, 4):
            self.values["MPU_RNR"] = bits(value, 0, 4)
        self._bases[self.values["MPU_RNR"] % _REGIONS] = value & ~31
        self._apply()

    def write_mpu_rasr(self, value: int) -> None:
        if value & 1 and bits(value, 24, 3) not in (_NO_ACCESS, _READ_ONLY):
            raise self.fail("the model's MPU has only regions without access, or read-only")
        self._attributes[self.values["MPU_RNR"] % _REGIONS] = value
        self._apply()

    def _forbidden(self, writes: bool) -> Iterator[range]:
        for base, attributes in zip(self._bases, self._attributes, strict=True):
            binds = writes or bits(attributes, 24, 3) == _NO_ACCESS
            if binds and attributes & self.values["MPU_CTRL"] & 1:
                size = 2 << bits(attributes, 1, 5)
                if base % size:
                    raise self.fail(f"an MPU region of {size} bytes starts at {base:#x}")
                for part in range(8):
                    if not bits(attributes, 8 + part):
                        yield range(base + part * size // 8, base + (part + 1) * size // 8)

    def _apply(self) -> None:
        """Fence the part of each bank that holds a forbidden byte. A fence stops reads and writes
        alike: in RAM it stands for every region, and in ROM for those that forbid reading."""
        for fence, (bank, owned) in enumerate(self._banks):
            allowed, fenced = ctypes.addressof(owned), 0
            ctypes.memset(allowed, 1, len(bank))
            for span in self._forbidden(writes=bank == self.wiring.stack_ram):
                start, stop = (
                    max(span.start - bank.start, 0),
                    min(span.stop - bank.start, len(bank)),
                )
                if start < stop:
                    ctypes.memset(allowed + start, 0, stop - start)
                    fenced = max(fenced, stop)
            self._state.fences[fence] = (bank.start, fenced, allowed)
