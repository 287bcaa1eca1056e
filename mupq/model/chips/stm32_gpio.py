"""An STM32's ports, and the pin that triggers an oscilloscope."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from mupq.model.chips.peripheral import Peripheral, bits
from mupq.model.chips.stm32_clocks import Rcc

_OUTPUT, _ALTERNATE = 1, 2
_DEBUG_PINS = {
    "GPIOA": {"MODER": 0xA800_0000, "PUPDR": 0x6400_0000},
    "GPIOB": {"MODER": 0x280, "OSPEEDR": 0xC0, "PUPDR": 0x100},
}


class Edge(NamedTuple):
    """`cycle` counts from reset to the end of the basic block that made the edge."""

    cycle: int
    rises: bool


class Trigger:
    """What a scope sees on one pin. `on_edge` is called as each edge is made."""

    def __init__(self, pin: int) -> None:
        self.pin, self.is_high = pin, False
        self.edges: list[Edge] = []
        self.on_edge: Callable[[Edge], None] = lambda edge: None

    def see(self, is_high: bool, cycle: int) -> None:
        if is_high != self.is_high:
            self.is_high = is_high
            self.edges.append(Edge(cycle, is_high))
            self.on_edge(self.edges[-1])


class Gpio(Peripheral):
    REGISTERS: ClassVar = {
        "MODER": 0x00,
        "OTYPER": 0x04,
        "OSPEEDR": 0x08,
        "PUPDR": 0x0C,
        "ODR": 0x14,
        "BSRR": 0x18,
        "AFRL": 0x20,
        "AFRH": 0x24,
    }
    DATA = ("ODR", "BSRR")

    def __init__(self, rcc: Rcc, port: int) -> None:
        super().__init__(rcc.wiring, f"GPIO{chr(ord('A') + port)}", 0x4002_0000 + 0x400 * port)
        self.values |= _DEBUG_PINS.get(self.name, {})
        self.trigger: Trigger | None = None
        rcc.gate(self, "AHB1ENR", port)

    def write_moder(self, value: int) -> None:
        self._drive("MODER", value)

    def write_otyper(self, value: int) -> None:
        self._drive("OTYPER", value)

    def write_odr(self, value: int) -> None:
        self._drive("ODR", value)

    def write_bsrr(self, value: int) -> None:
        self._drive("ODR", self.values["ODR"] & ~(value >> 16) | bits(value, 0, 16))

    def function(self, pin: int) -> int | None:
        if bits(self.values["MODER"], 2 * pin, 2) != _ALTERNATE:
            return None
        return bits(self.values["AFRH"] << 32 | self.values["AFRL"], 4 * pin, 4)

    def _drive(self, register: str, value: int) -> None:
        """Only a push-pull output goes high."""
        self.values[register] = value
        if self.trigger:
            pin, values = self.trigger.pin, self.values
            pushes = bits(values["MODER"], 2 * pin, 2) == _OUTPUT and not bits(
                values["OTYPER"], pin
            )
            self.trigger.see(pushes and bool(bits(values["ODR"], pin)), self.now)
