"""An STM32's USART, with its one-byte buffers."""

from __future__ import annotations

from typing import ClassVar

from mupq.model.chips.peripheral import NEVER, bits
from mupq.model.chips.serial import Uart
from mupq.model.chips.stm32_clocks import Rcc
from mupq.model.chips.stm32_gpio import Gpio

_ORE, _RXNE, _TC, _TXE = 1 << 3, 1 << 5, 1 << 6, 1 << 7
_RE, _TE, _PCE, _M, _UE, _OVER8 = 1 << 2, 1 << 3, 1 << 10, 1 << 12, 1 << 13, 1 << 15
_USART_FUNCTION = 7
# The address of each, and the bus and bit of its clock.
_PLACES = {1: (0x4001_1000, 2, 4), 2: (0x4000_4400, 1, 17), 3: (0x4000_4800, 1, 18)}


class Usart(Uart):
    """USART1, USART2 or USART3, whose RX pin follows its TX pin."""

    REGISTERS: ClassVar = {"SR": 0x0, "DR": 0x4, "BRR": 0x8, "CR1": 0xC, "CR2": 0x10, "CR3": 0x14}
    DATA = ("DR",)

    def __init__(self, rcc: Rcc, number: int, baud: int, port: Gpio, tx_pin: int) -> None:
        base, self._bus, clock_bit = _PLACES[number]
        super().__init__(rcc.wiring, f"USART{number}", base, baud)
        self._rcc, self._port, self._pins = rcc, port, {"TX": tx_pin, "RX": tx_pin + 1}
        self._flags = self._status_seen = self._received = self._empty_at = 0
        rcc.gate(self, f"APB{self._bus}ENR", clock_bit)

    def complaint(self, pin: str) -> str | None:
        if self._port.function(self._pins[pin]) != _USART_FUNCTION:
            name = f"P{self._port.name[-1]}{self._pins[pin]}"
            return f"its {pin} pin {name} is not on alternate function {_USART_FUNCTION}"
        if self.values["CR1"] & (_M | _PCE) or bits(self.values["CR2"], 12, 2):
            return "the frame is not 8N1"
        if pin == "TX" and ~self.values["CR1"] & (_UE | _TE):
            return "sends while its transmitter is off"
        return None

    def actual_baud(self) -> float:
        divider = self.values["BRR"]
        if self.values["CR1"] & _OVER8:
            divider = divider >> 4 << 3 | divider & 7
        return self._rcc.bus_hz(self._bus) / max(divider, 1)

    def is_listening(self) -> bool:
        return self.is_clocked and not ~self.values["CR1"] & (_UE | _RE)

    def accept(self, byte: int) -> None:
        if self._flags & _RXNE:
            self._flags |= _ORE
        else:
            self._flags, self._received = self._flags | _RXNE, byte

    def read_sr(self) -> int:
        status = self._status()
        if self.is_polled() and status == self._status_seen:
            sending = NEVER if status & _TC else self.sent_at if status & _TXE else self._empty_at
            self.wiring.skip_to(min(sending, self.arrives_at))
            status = self._status()
        self._status_seen = status
        return status

    def read_dr(self) -> int:
        self.catch_up()
        self.end_polling()
        self._flags &= ~(_RXNE | self._status_seen)  # ORE clears by reading SR, then DR.
        self._status_seen = 0
        return self._received

    def write_dr(self, value: int) -> None:
        if self._state.cycles < self._empty_at:
            raise self.fail("DR is written before TXE, which loses a byte")
        self._empty_at = self.sent_at  # when the byte moves on to the shift register
        self.transmit(value & 0xFF)

    def write_cr1(self, value: int) -> None:
        self.catch_up()
        if self.now < self.sent_at and not value & _UE:
            raise self.fail("is switched off in the middle of a byte")
        self.values["CR1"] = value

    def _status(self) -> int:
        self.catch_up()
        now: int = self._state.cycles
        return self._flags | _TXE * (now >= self._empty_at) | _TC * (now >= self.sent_at)
