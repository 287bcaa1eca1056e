"""The registers inside a Cortex-M3 or M4: fault status, FPU access, MPU and cycle counter."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from typing import ClassVar

from mupq.model.chips.peripheral import CycleCounter, Peripheral, Wiring, bits
from mupq.model.image import RAM

_REGIONS = 8


class Dwt(Peripheral):
    REGISTERS: ClassVar = {"CTRL": 0x0, "CYCCNT": 0x4}
    RESET: ClassVar = {"CTRL": 0x4000_0000}

    def __init__(self, wiring: Wiring) -> None:
        super().__init__(wiring, "DWT", 0xE000_1000)
        self.counter = CycleCounter(wiring)
        self.is_clocked = False

    def write_ctrl(self, value: int) -> None:
        self.values["CTRL"] = value
        self.counter.run(bool(value & 1))

    def read_cyccnt(self) -> int:
        return self.counter.get()

    def write_cyccnt(self, value: int) -> None:
        self.counter.set(value)


class SystemControl(Peripheral):
    """The MPU knows only regions that forbid all access, which is what a stack guard needs."""

    SIZE = 0x1000
    REGISTERS: ClassVar = {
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

    def __init__(self, wiring: Wiring, ram_size: int) -> None:
        super().__init__(wiring, "SCS", 0xE000_E000)
        self.dwt = Dwt(wiring)
        self._bases, self._attributes = [0] * _REGIONS, [0] * _REGIONS
        self._allowed = ctypes.create_string_buffer(ram_size)

    @property
    def allows_fpu(self) -> bool:
        return bits(self.values["CPACR"], 20, 4) == 0xF

    def forbids(self, address: int) -> bool:
        return any(address in span for span in self._forbidden())

    def write_ccr(self, value: int) -> None:
        self.values["CCR"] = value
        self._state.allows_unaligned = not bits(value, 3)

    def write_demcr(self, value: int) -> None:
        self.values["DEMCR"] = value
        self.dwt.is_clocked = bool(bits(value, 24))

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
        if value & 1 and bits(value, 24, 3) not in (0, 6):
            raise self.fail("the model's MPU has only regions without access, or read-only")
        self._attributes[self.values["MPU_RNR"] % _REGIONS] = value
        self._apply()

    def _forbidden(self) -> Iterator[range]:
        for base, attributes in zip(self._bases, self._attributes, strict=True):
            if attributes & self.values["MPU_CTRL"] & 1:
                size = 2 << bits(attributes, 1, 5)
                if base % size:
                    raise self.fail(f"an MPU region of {size} bytes starts at {base:#x}")
                for part in range(8):
                    if not bits(attributes, 8 + part):
                        yield range(base + part * size // 8, base + (part + 1) * size // 8)

    def _apply(self) -> None:
        """Put the hooks' fence round the part of RAM that holds a forbidden byte."""
        allowed, fenced = ctypes.addressof(self._allowed), 0
        ctypes.memset(allowed, 1, len(self._allowed))
        for span in self._forbidden():
            start, stop = max(span.start - RAM, 0), min(span.stop - RAM, len(self._allowed))
            if start < stop:
                ctypes.memset(allowed + start, 0, stop - start)
                fenced = max(fenced, stop)
        self._state.fences[0] = (RAM, fenced, allowed)
