"""The wire between the host and a chip's UART, at 8N1."""

from __future__ import annotations

from collections import deque

from mupq.model.chips.peripheral import NEVER, Peripheral, Wiring

_BITS_PER_BYTE = 10
_BAUD_TOLERANCE = 0.02


class Uart(Peripheral):
    """A UART and its line. A subclass has the registers, and the receiver's buffer."""

    def __init__(self, wiring: Wiring, name: str, base: int, baud: int) -> None:
        super().__init__(wiring, name, base)
        self.baud = baud
        self.output = bytearray()
        self.sent_at = 0  # when the last byte will have left
        self.arrives_at = NEVER  # when the next byte will have come in
        self._input: deque[int] = deque()
        self._checked = {"TX": -1, "RX": -1}

    def complaint(self, pin: str) -> str | None:
        """What is wrong with the set-up for "TX" or "RX", the baud rate aside."""
        raise NotImplementedError

    def actual_baud(self) -> float:
        raise NotImplementedError

    def is_listening(self) -> bool:
        raise NotImplementedError

    def accept(self, byte: int) -> None:
        raise NotImplementedError

    @property
    def byte_cycles(self) -> int:
        return _BITS_PER_BYTE * self.wiring.core_hz // self.baud

    def feed(self, data: bytes) -> None:
        """The host sends without gaps, once it has had all that the chip sent."""
        if data and not self._input:
            self.arrives_at = max(self.now, self.sent_at) + self.byte_cycles
        self._input.extend(data)

    def catch_up(self) -> None:
        """Take in what has arrived by now. A receiver that is off loses it."""
        while self.arrives_at <= self._state.cycles:
            byte = self._input.popleft()
            self.arrives_at = self.arrives_at + self.byte_cycles if self._input else NEVER
            if self.is_listening():
                self._check("RX")
                self.accept(byte)

    def transmit(self, byte: int) -> None:
        self._check("TX")
        self.sent_at = max(self._state.cycles, self.sent_at) + self.byte_cycles
        self.output.append(byte)
        if byte == ord("\n"):
            self.wiring.pause()

    def _check(self, pin: str) -> None:
        if self._checked[pin] == self.wiring.configuration:
            return
        if complaint := self.complaint(pin):
            raise self.fail(complaint)
        if abs(self.actual_baud() / self.baud - 1) > _BAUD_TOLERANCE:
            raise self.fail(f"runs at {self.actual_baud():.0f} baud, and the host at {self.baud}")
        self._checked[pin] = self.wiring.configuration
