"""The clock tree of the STM32F405, F407 and F207, with the data sheets' limits at 2.7 to 3.6 V."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import ClassVar

from mupq.model import flash
from mupq.model.chips.peripheral import NEVER, Peripheral, Wiring, bits

MHZ = 1_000_000
HSI_HZ = 16 * MHZ
_HZ_PER_WAIT_STATE = 30 * MHZ
_LOW_VOLTAGE_HZ = 144 * MHZ
# A new divider applies within this many cycles. The model gives a new source as long.
_SETTLING_CYCLES = 16

# In the order of RCC_CFGR's SW field: the name, the enable bit in RCC_CR, and cycles to start.
_SOURCES = (("HSI", 0, 50), ("HSE", 16, 32_000), ("PLL", 24, 3_000))
_HSI, _HSE, _PLL = range(3)
_HSEBYP = 18
_READY_BITS = sum(2 << enable for _, enable, _ in _SOURCES)
_AHB_DIVIDERS = (1,) * 8 + (2, 4, 8, 16, 64, 128, 256, 512)
_APB_DIVIDERS = (1,) * 4 + (2, 4, 8, 16)


@dataclass(frozen=True)
class Limits:
    core_mhz: int
    apb1_mhz: int
    apb2_mhz: int
    lowest_vco_mhz: int
    needs_bypass: bool
    hse_hz: int = 8 * MHZ


def _apb_divider(cfgr: int, bus: int) -> int:
    return _APB_DIVIDERS[bits(cfgr, 7 + 3 * bus, 3)]


class Flash(Peripheral):
    REGISTERS: ClassVar = {"ACR": 0x00}

    def __init__(self, rcc: Rcc) -> None:
        super().__init__(rcc.wiring, "FLASH", 0x4002_3C00)
        self._rcc = rcc

    def write_acr(self, value: int) -> None:
        settings = flash.Flash.from_acr(value)
        if settings.prefetch and self.wiring.defects.revision_a:
            raise self.fail("prefetch is switched on, which revision A does not support")
        self.values["ACR"] = value
        self.wiring.cpu.set_flash(settings)
        self._rcc.check_speeds()


class Power(Peripheral):
    """Of the F407, whose regulator has a second, lower voltage."""

    REGISTERS: ClassVar = {"CR": 0x00}
    RESET: ClassVar = {"CR": 0x4000}


class Rcc(Peripheral):
    REGISTERS: ClassVar = {
        "CR": 0x00,
        "PLLCFGR": 0x04,
        "CFGR": 0x08,
        "AHB1ENR": 0x30,
        "AHB2ENR": 0x34,
        "APB1ENR": 0x40,
        "APB2ENR": 0x44,
    }
    RESET: ClassVar = {"CR": 0x83, "PLLCFGR": 0x2400_3010}

    def __init__(self, wiring: Wiring, limits: Limits) -> None:
        super().__init__(wiring, "RCC", 0x4002_3800)
        self.flash, self.power = Flash(self), Power(wiring, "PWR", 0x4000_7000)
        self._limits = limits
        self._ready_at = [0, NEVER, NEVER]
        self._replaced: list[tuple[int, int]] = []  # values of CFGR, and until when they may hold
        self._gates: list[tuple[Peripheral, str, int]] = []
        self.gate(self.power, "APB1ENR", 28)

    def gate(self, block: Peripheral, register: str, bit: int) -> None:
        """`block` works only while that bit is set."""
        block.is_clocked = False
        self._gates.append((block, register, bit))

    def bus_hz(self, bus: int) -> int:
        """The clock of APB1 or APB2."""
        return self.wiring.core_hz // _apb_divider(self.values["CFGR"], bus)

    @property
    def rng_hz(self) -> int:
        if not self._is_ready(_PLL):
            return 0
        return self._vco_hz() // bits(self.values["PLLCFGR"], 24, 4)

    def read_cr(self) -> int:
        due = [time for time in self._ready_at if self.now < time < NEVER]
        if self.is_polled() and due:
            self.wiring.skip_to(min(due))
        value = self.values["CR"] & ~_READY_BITS
        for source, (_, enable, _) in enumerate(_SOURCES):
            value |= self._is_ready(source) << enable + 1
        return value

    def write_cr(self, value: int) -> None:
        before, self.values["CR"] = self.values["CR"], value & ~_READY_BITS
        if bits(before ^ value, _HSEBYP) and bits(before, _SOURCES[_HSE][1]):
            raise self.fail("HSEBYP changes while HSE is on")
        for source, (name, enable, delay) in enumerate(_SOURCES):
            if bits(value & ~before, enable):
                self._ready_at[source] = self.now + delay if self._starts(source) else NEVER
            elif bits(before & ~value, enable):
                feeds_pll = bits(value, _SOURCES[_PLL][1]) and source == self._pll_source()
                if feeds_pll or any(source == bits(one, 0, 2) for one in self._in_force()):
                    raise self.fail(f"{name} is switched off while in use")
                self._ready_at[source] = NEVER

    def write_pllcfgr(self, value: int) -> None:
        if bits(self.values["CR"], _SOURCES[_PLL][1]):
            raise self.fail("PLLCFGR is written while the PLL is on")
        self.values["PLLCFGR"] = value

    def read_cfgr(self) -> int:
        return self.values["CFGR"] & ~0xC | self._in_force()[0] & 0xC

    def write_cfgr(self, value: int) -> None:
        source = bits(value, 0, 2)
        if source > _PLL or not self._is_ready(source):
            raise self.fail("the system clock is switched to a source that is not ready")
        self._replaced.append((self.values["CFGR"], self.now + _SETTLING_CYCLES))
        self.values["CFGR"] = value & ~0xC | source << 2
        self.wiring.core_hz = self._core_hz(value, value)
        self.check_speeds()

    def write_ahb1enr(self, value: int) -> None:
        self._enable("AHB1ENR", value)

    def write_ahb2enr(self, value: int) -> None:
        self._enable("AHB2ENR", value)

    def write_apb1enr(self, value: int) -> None:
        self._enable("APB1ENR", value)

    def write_apb2enr(self, value: int) -> None:
        self._enable("APB2ENR", value)

    def check_speeds(self) -> None:
        """Every source that may still drive the core, behind every divider that may still hold."""
        for source, dividers in itertools.product(self._in_force()[::-1], repeat=2):
            self._check_speed(self._core_hz(source, dividers), dividers)

    def _in_force(self) -> list[int]:
        """The values of CFGR that may hold now, the oldest first. Time is known to a basic block,
        so a write counts from the end of its block to the start of this one."""
        self._replaced = [one for one in self._replaced if one[1] > self._state.entered]
        return [value for value, _ in self._replaced] + [self.values["CFGR"]]

    def _source_hz(self, source: int) -> int:
        return self._pll_hz() if source == _PLL else (HSI_HZ, self._limits.hse_hz)[source]

    def _core_hz(self, source: int, dividers: int) -> int:
        """With the source of one value of CFGR, and the dividers of another."""
        return self._source_hz(bits(source, 0, 2)) // _AHB_DIVIDERS[bits(dividers, 4, 4)]

    def _check_speed(self, core_hz: int, dividers: int) -> None:
        self._require("APB1", core_hz // _apb_divider(dividers, 1), 0, self._limits.apb1_mhz)
        self._require("APB2", core_hz // _apb_divider(dividers, 2), 0, self._limits.apb2_mhz)
        if core_hz > _LOW_VOLTAGE_HZ and not bits(self.power.values["CR"], 14):
            raise self.fail(f"the lower regulator voltage cannot drive {core_hz / MHZ:g} MHz")
        needed, given = (core_hz - 1) // _HZ_PER_WAIT_STATE, bits(self.flash.values["ACR"], 0, 3)
        if given < needed:
            raise self.flash.fail(f"{core_hz / MHZ:g} MHz needs {needed} wait states, not {given}")

    def _enable(self, register: str, value: int) -> None:
        self.values[register] = value
        for block, gate, bit in self._gates:
            block.is_clocked = bool(bits(self.values[gate], bit))

    def _is_ready(self, source: int) -> bool:
        return self._ready_at[source] <= self.now

    def _starts(self, source: int) -> bool:
        if source == _PLL:
            self._check_pll()
        elif source == _HSE:
            if bits(self.values["CR"], _HSEBYP) != self._limits.needs_bypass:
                needed = "set" if self._limits.needs_bypass else "clear"
                raise self.fail(f"this board's clock source needs HSEBYP {needed}")
            return not self.wiring.defects.dead_crystal
        return True

    def _pll_source(self) -> int:
        return bits(self.values["PLLCFGR"], 22)

    def _pll_input_hz(self) -> float:
        return self._source_hz(self._pll_source()) / max(bits(self.values["PLLCFGR"], 0, 6), 1)

    def _vco_hz(self) -> int:
        return round(self._pll_input_hz() * bits(self.values["PLLCFGR"], 6, 9))

    def _pll_hz(self) -> int:
        return self._vco_hz() // (2 + 2 * bits(self.values["PLLCFGR"], 16, 2))

    def _check_pll(self) -> None:
        if not self._is_ready(self._pll_source()):
            raise self.fail("the PLL starts before its source is ready")
        self._require("the PLL's input", self._pll_input_hz(), 1, 2)
        self._require("the PLL's VCO", self._vco_hz(), self._limits.lowest_vco_mhz, 432)
        self._require("the PLL's output", self._pll_hz(), 24, self._limits.core_mhz)
        divider = max(bits(self.values["PLLCFGR"], 24, 4), 1)
        self._require("the PLL's 48 MHz output", self._vco_hz() / divider, 0, 48)

    def _require(self, what: str, hz: float, lowest_mhz: int, highest_mhz: int) -> None:
        if not lowest_mhz * MHZ <= hz <= highest_mhz * MHZ:
            raise self.fail(f"{what} is {hz / MHZ:g} MHz, outside {lowest_mhz} to {highest_mhz}")
