"""What all modelled peripherals have in common."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import ClassVar

from unicorn.unicorn_py3.unicorn import Uc

from mupq.model.cpu import Cpu, Fault

NEVER = 1 << 63
WORD = 0xFFFF_FFFF
_POLLING_LOOP_CYCLES = 200


def bits(value: int, position: int, width: int = 1) -> int:
    return value >> position & ((1 << width) - 1)


class RngFault(Enum):
    DEAD = "never ready"
    STUCK = "the same word every time"
    SEED_ERROR = "a seed error that persists"
    PASSING_SEED_ERROR = "a seed error that a restart cures"
    CLOCK_ERROR = "a clock error"


@dataclass
class Defects:
    """Hardware faults to inject, at any time. The nRF51's generator has no error flags, so any
    fault leaves it dead."""

    rng: RngFault | None = None
    dead_crystal: bool = False
    revision_a: bool = False  # of an STM32F4


@dataclass
class Wiring:
    """What the peripherals of one chip share. Time is counted in cycles of the core."""

    cpu: Cpu
    core_hz: int
    noise: random.Random
    stack_ram: range  # the bank that holds the stack
    defects: Defects = field(default_factory=Defects)
    is_waiting: bool = False
    configuration: int = 0  # Counts writes to set-up registers, so that checks can be kept.

    def pause(self) -> None:
        """Hand control to the host at the next branch."""
        self.cpu.state.deadline = 0

    def skip_to(self, time: int) -> None:
        """Let a polling loop's time pass. If nothing is due, only the host can end the wait."""
        if time == NEVER:
            self.is_waiting = True
            self.pause()
        elif time > self.cpu.state.cycles:
            self.cpu.spend(time - self.cpu.state.cycles)


class Peripheral:
    """A block of registers. One named X is plain storage unless `read_x` or `write_x` exists."""

    SIZE: ClassVar[int] = 0x400
    REGISTERS: ClassVar[dict[str, int]] = {}
    RESET: ClassVar[dict[str, int]] = {}
    DATA: ClassVar[tuple[str, ...]] = ()  # registers whose writes configure nothing

    def __init__(self, wiring: Wiring, name: str, base: int) -> None:
        self.wiring, self.name, self.base = wiring, name, base
        self.values = dict.fromkeys(self.REGISTERS, 0) | self.RESET
        self.is_clocked = True
        self._state = wiring.cpu.state
        self._last_look = (0, 0)
        self._handlers: dict[
            int, tuple[str, Callable[[], int] | None, Callable[[int], None] | None]
        ] = {
            offset: (
                register,
                getattr(self, f"read_{register.lower()}", None),
                getattr(self, f"write_{register.lower()}", None),
            )
            for register, offset in self.REGISTERS.items()
        }
        wiring.cpu.uc.mmio_map(base, self.SIZE, self._read, None, self._write, None)

    @property
    def now(self) -> int:
        return int(self._state.cycles)

    def fail(self, complaint: str) -> Fault:
        return Fault(f"{self.name}: {complaint}, in {self.wiring.cpu.where()}")

    def is_polled(self) -> bool:
        """Whether the code that reads a status now has just read it, and done nothing since."""
        place, time = self._last_look
        self._last_look = here, now = self._state.last, self._state.cycles
        return bool(place == here and now - time < _POLLING_LOOP_CYCLES)

    def end_polling(self) -> None:
        self._last_look = (0, 0)

    def _refuse(self, offset: int) -> Fault:
        if not self.is_clocked:
            return self.fail("used while its clock is off")
        return self.fail(f"the model has no register at {self.base + offset:#010x}")

    def _read(self, uc: Uc, offset: int, size: int, context: object) -> int:
        try:
            if offset not in self._handlers or not self.is_clocked:
                raise self._refuse(offset)
            register, reader, _ = self._handlers[offset]
            return reader() if reader else self.values[register]
        except Exception as error:  # Unicorn passes on a writer's, but for a reader's it prints.
            self.wiring.cpu.abort(error)
            return 0

    def _write(self, uc: Uc, offset: int, size: int, value: int, context: object) -> None:
        if offset not in self._handlers or not self.is_clocked:
            raise self._refuse(offset)
        register, _, writer = self._handlers[offset]
        self._last_look = (0, 0)
        if writer:
            writer(value)
        else:
            self.values[register] = value
        if register not in self.DATA:
            self.wiring.configuration += 1


class CycleCounter:
    """A 32-bit counter of core cycles that can be stopped and set."""

    def __init__(self, wiring: Wiring) -> None:
        self._state = wiring.cpu.state
        self._running, self._offset = False, 0

    def get(self) -> int:
        return int(self._offset + self._running * self._state.cycles) & WORD

    def set(self, value: int) -> None:
        self._offset += value - self.get()

    def run(self, running: bool) -> None:
        value, self._running = self.get(), running
        self.set(value)
