"""The peripherals of the micro:bit's nRF51822."""

from __future__ import annotations

from collections import deque
from typing import ClassVar

from mupq.model.chips.peripheral import NEVER, CycleCounter, Peripheral, Wiring, bits
from mupq.model.chips.serial import Uart

CLOCK_HZ = 16_000_000
_CRYSTAL_CYCLES = 12_800
_PINS = {"TX": 24, "RX": 25}
_UART_ENABLED, _FIFO_BYTES, _OVERRUN = 4, 6, 1
_RANDOM_BYTE_CYCLES = (2_672, 10_832)  # 167 microseconds, and 677 with bias correction
_TIMER_32_BITS = 3


class Nrf51Peripheral(Peripheral):
    SIZE = 0x1000


class Ficr(Nrf51Peripheral):
    REGISTERS: ClassVar = {"DEVICEID0": 0x60, "DEVICEID1": 0x64}
    RESET: ClassVar = {"DEVICEID0": 0x5ABE_4001, "DEVICEID1": 0x5ABE_4002}


class Clock(Nrf51Peripheral):
    REGISTERS: ClassVar = {"TASKS_HFCLKSTART": 0x000, "EVENTS_HFCLKSTARTED": 0x100}
    _started_at = NEVER

    def write_tasks_hfclkstart(self, value: int) -> None:
        if value and not self.wiring.defects.dead_crystal:
            self._started_at = self.now + _CRYSTAL_CYCLES

    def read_events_hfclkstarted(self) -> int:
        if self.is_polled() and self._started_at != NEVER:
            self.wiring.skip_to(self._started_at)
        return self.now >= self._started_at

    def write_events_hfclkstarted(self, value: int) -> None:
        if not value and self.now >= self._started_at:
            self._started_at = NEVER


class Gpio(Nrf51Peripheral):
    REGISTERS: ClassVar = {"OUT": 0x504, "OUTSET": 0x508} | {
        f"PIN_CNF{pin}": 0x700 + 4 * pin for pin in range(32)
    }
    RESET: ClassVar = {f"PIN_CNF{pin}": 2 for pin in range(32)}

    def write_outset(self, value: int) -> None:
        self.values["OUT"] |= value


class Nrf51Uart(Uart):
    SIZE = 0x1000
    REGISTERS: ClassVar = {
        "TASKS_STARTRX": 0x000,
        "TASKS_STARTTX": 0x008,
        "EVENTS_RXDRDY": 0x108,
        "EVENTS_TXDRDY": 0x11C,
        "ERRORSRC": 0x480,
        "ENABLE": 0x500,
        "PSELTXD": 0x50C,
        "PSELRXD": 0x514,
        "RXD": 0x518,
        "TXD": 0x51C,
        "BAUDRATE": 0x524,
    }
    RESET: ClassVar = {"PSELTXD": 0xFFFF_FFFF, "PSELRXD": 0xFFFF_FFFF}
    DATA = ("TXD", "EVENTS_RXDRDY", "EVENTS_TXDRDY")

    def __init__(self, gpio: Gpio) -> None:
        super().__init__(gpio.wiring, "UART0", 0x4000_2000, 115_200)
        self._gpio = gpio
        self._fifo: deque[int] = deque()
        self._sent_event_at = NEVER

    def complaint(self, pin: str) -> str | None:
        if self.values[f"PSEL{pin}D"] != _PINS[pin]:
            return f"its {pin} pin is not P0.{_PINS[pin]}"
        setting = self._gpio.values[f"PIN_CNF{_PINS[pin]}"]
        if pin == "RX":
            return "its RX pin is not an input" if bits(setting, 0, 2) else None
        if not setting & bits(self._gpio.values["OUT"], _PINS[pin]):
            return "its TX pin is not an output that idles high"
        return None if self._is_started("TX") else "sends while its transmitter is off"

    def actual_baud(self) -> float:
        return self.values["BAUDRATE"] * CLOCK_HZ / (1 << 32)

    def is_listening(self) -> bool:
        return self._is_started("RX")

    def accept(self, byte: int) -> None:
        if len(self._fifo) == _FIFO_BYTES:
            self.values["ERRORSRC"] |= _OVERRUN
            self._fifo.pop()
        self._fifo.append(byte)
        if len(self._fifo) == 1:
            self.values["EVENTS_RXDRDY"] = 1

    def write_tasks_startrx(self, value: int) -> None:
        self.catch_up()
        self.values["TASKS_STARTRX"] |= value

    def read_events_rxdrdy(self) -> int:
        if self.is_polled() and not self.values["EVENTS_RXDRDY"]:
            self.wiring.skip_to(self.arrives_at)
        self.catch_up()
        return self.values["EVENTS_RXDRDY"]

    def read_rxd(self) -> int:
        self.catch_up()
        if not self._fifo:
            raise self.fail("RXD is read while it holds no byte")
        byte = self._fifo.popleft()
        if self._fifo:
            self.values["EVENTS_RXDRDY"] = 1
        return byte

    def write_errorsrc(self, value: int) -> None:
        self.values["ERRORSRC"] &= ~value

    def write_txd(self, value: int) -> None:
        if self.now < self.sent_at:
            raise self.fail("TXD is written before TXDRDY, which loses a byte")
        self.transmit(value & 0xFF)
        self._sent_event_at = min(self._sent_event_at, self.sent_at)

    def read_events_txdrdy(self) -> int:
        if self.is_polled():
            self.wiring.skip_to(self._sent_event_at)
        return self.now >= self._sent_event_at

    def write_events_txdrdy(self, value: int) -> None:
        if not value:
            self._sent_event_at = self.sent_at if self.now < self.sent_at else NEVER

    def _is_started(self, pin: str) -> bool:
        return self.values["ENABLE"] == _UART_ENABLED and bool(self.values[f"TASKS_START{pin}"])


class Timer(Nrf51Peripheral):
    REGISTERS: ClassVar = {
        "TASKS_START": 0x000,
        "TASKS_CAPTURE0": 0x040,
        "BITMODE": 0x508,
        "PRESCALER": 0x510,
        "CC0": 0x540,
    }
    RESET: ClassVar = {"PRESCALER": 4}
    DATA = ("TASKS_CAPTURE0",)

    def __init__(self, wiring: Wiring) -> None:
        super().__init__(wiring, "TIMER0", 0x4000_8000)
        self.counter = CycleCounter(wiring)

    def write_tasks_start(self, value: int) -> None:
        if self.values["BITMODE"] != _TIMER_32_BITS or self.values["PRESCALER"]:
            raise self.fail("counts cycles only with 32 bits and no prescaler")
        self.counter.run(True)

    def write_tasks_capture0(self, value: int) -> None:
        self.values["CC0"] = self.counter.get()


class Rng(Nrf51Peripheral):
    REGISTERS: ClassVar = {
        "TASKS_START": 0x000,
        "TASKS_STOP": 0x004,
        "EVENTS_VALRDY": 0x100,
        "CONFIG": 0x504,
        "VALUE": 0x508,
    }
    DATA = tuple(REGISTERS)
    _next_at = NEVER
    _is_fresh = False

    def write_tasks_start(self, value: int) -> None:
        self._next_at = min(self._next_at, self.now + self._byte_cycles())

    def write_tasks_stop(self, value: int) -> None:
        self._next_at = NEVER

    def read_events_valrdy(self) -> int:
        if self.is_polled():
            self.wiring.skip_to(self._next_at)
        self._catch_up()
        return self.values["EVENTS_VALRDY"]

    def write_events_valrdy(self, value: int) -> None:
        self._catch_up()
        self.values["EVENTS_VALRDY"] = value

    def read_value(self) -> int:
        if not self._is_fresh:
            raise self.fail("VALUE is read while it holds no new byte")
        self._is_fresh = False
        return self.wiring.noise.getrandbits(8)

    def _byte_cycles(self) -> int:
        return _RANDOM_BYTE_CYCLES[self.values["CONFIG"] & 1]

    def _catch_up(self) -> None:
        if self.now >= self._next_at:
            self._next_at = self.now + self._byte_cycles()
            if self.wiring.defects.rng is None:
                self.values["EVENTS_VALRDY"], self._is_fresh = 1, True
