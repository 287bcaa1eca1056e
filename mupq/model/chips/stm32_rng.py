"""An STM32's random generator. Its words come from a seeded generator, so runs repeat."""

from __future__ import annotations

from typing import ClassVar

from mupq.model.chips.peripheral import Peripheral, RngFault
from mupq.model.chips.stm32_clocks import Rcc

_RNGEN = 1 << 2
_DRDY, _CECS, _SECS, _CEIS, _SEIS = 1, 1 << 1, 1 << 2, 1 << 5, 1 << 6
_PERIODS_PER_WORD = 40
_STUCK_WORD = 0x5A5A_5A5A


class Rng(Peripheral):
    REGISTERS: ClassVar = {"CR": 0x0, "SR": 0x4, "DR": 0x8}
    DATA = ("CR", "SR")

    def __init__(self, rcc: Rcc) -> None:
        super().__init__(rcc.wiring, "RNG", 0x5006_0800)
        self._rcc = rcc
        self._ready_at = self._latched = 0
        self._clock = (-1, 0)
        rcc.gate(self, "AHB2ENR", 6)

    def write_cr(self, value: int) -> None:
        if value & ~self.values["CR"] & _RNGEN:
            self._ready_at = self.now + self._word_cycles()
            defects = self.wiring.defects
            if defects.rng is RngFault.PASSING_SEED_ERROR and self._latched == 0:
                defects.rng = None
        self.values["CR"] = value

    def read_sr(self) -> int:
        if not self.values["CR"] & _RNGEN:
            return self._latched
        fault = self.wiring.defects.rng
        if fault is RngFault.CLOCK_ERROR or not self._word_cycles():
            self._latched |= _CEIS
            return self._latched | _CECS
        if fault is RngFault.SEED_ERROR or fault is RngFault.PASSING_SEED_ERROR:
            self._latched |= _SEIS
            return self._latched | _SECS | _DRDY  # A word may be waiting, and must not be used.
        return self._latched | (fault is not RngFault.DEAD and self.now >= self._ready_at)

    def write_sr(self, value: int) -> None:
        self._latched &= value

    def read_dr(self) -> int:
        if self.read_sr() & (_DRDY | _SECS) != _DRDY:
            raise self.fail("DR is read while it holds no valid word")
        self._ready_at = self.now + self._word_cycles()
        stuck = self.wiring.defects.rng is RngFault.STUCK
        return _STUCK_WORD if stuck else self.wiring.noise.getrandbits(32)

    def _word_cycles(self) -> int:
        """0 if the generator's clock is off, or under a sixteenth of the core's."""
        if self._clock[0] != self.wiring.configuration:
            core_hz, rng_hz = self.wiring.core_hz, self._rcc.rng_hz
            cycles = -(-_PERIODS_PER_WORD * core_hz // rng_hz) if 16 * rng_hz >= core_hz else 0
            self._clock = (self.wiring.configuration, cycles)
        return self._clock[1]
