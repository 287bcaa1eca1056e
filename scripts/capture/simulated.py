"""Stands in for a ChipWhisperer: the firmware runs on the model, and its leakage is simulated.

The package's protocol code talks to the model's UART. For a trace, the leakage tracer runs the
firmware's `capture_run` again, from the memory that the board had when the scope was armed.
"""

from __future__ import annotations

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mupq.errors import Failure
from mupq.library import run_tool
from mupq.model.board import Board
from mupq.model.chips.stm32_gpio import Edge
from mupq.model.image import Image
from scripts.capture.image import CHIP
from scripts.leakage.tracer import Tracer

_RUN = "capture_run"
_FULL_SCALE = 1 << 12
_NO_TRIGGER = b"\x00\x20\x70\x47"  # movs r0, #0; bx lr
_MOST_READS = 100


class Line:
    """The scope's UART, by the names that the package calls."""

    def __init__(self, board: Board) -> None:
        self.board, self.received, self._usb = board, bytearray(), self
        self.settle()

    def settle(self) -> None:
        for _ in range(_MOST_READS):
            self.received += self.board.read()
            if self.board.is_idle:
                return
        raise Failure("the firmware on the model does not come back for input")

    def init(self, baud: int, stopbits: int, parity: str) -> None:
        if (baud, stopbits, parity) != (self.board.uart.baud, 1, "none"):
            raise Failure(f"the model's UART runs at {self.board.uart.baud} baud, 8N1")

    def check_feature(self, name: str) -> bool:
        return False

    def write(self, data: bytes) -> None:
        self.board.write(bytes(data))
        self.settle()

    def inWaiting(self) -> int:
        return len(self.received)

    def read(self, size: int = 0, timeout: float = 0) -> bytearray:
        data = self.received[: size or None]
        del self.received[: len(data)]
        return data


@dataclass(slots=True)
class Adc:
    samples: int = 0
    offset: int = 0
    timeout: float = 0
    trig_count: int = 0


@dataclass(slots=True)
class Gain:
    db: float = 0


class SimulatedScope:
    """It has no noise and no gain, and takes the tracer's samples in place of four a cycle."""

    def __init__(self, elf: Path, seed: int = 0) -> None:
        self.board = Board(elf, CHIP, seed)
        self.line, self.adc, self.gain = Line(self.board), Adc(), Gain()
        self._tracer = _without_trigger(elf)
        start, end = (self.board.symbols[name] for name in ("hal_data_start", "hal_bss_end"))
        self._variables = start, end - start
        self._armed = b""
        self._stages: dict[int, slice] = {}
        self._trace: NDArray[np.float64] = np.empty(0)

    def _get_usart(self) -> Line:
        return self.line

    _getNAEUSB = _get_usart

    def default_setup(self) -> None:
        self.adc, self.gain = Adc(), Gain()

    def dis(self) -> None:
        self._armed = b""

    def arm(self) -> None:
        self._armed = self.board.peek(*self._variables)
        self._edges().clear()

    def capture(self) -> bool:
        """True if the trigger did not come."""
        edges = self._edges()
        if len(edges) != 2:
            return True
        cycles = edges[1].cycle - edges[0].cycle
        if cycles not in self._stages:
            self._stages[cycles] = self._find_stage()
        stage = self._stages[cycles]
        self._tracer.write(self._variables[0], self._armed)
        samples = self._tracer.trace(_RUN)[stage.start + self.adc.offset :][: self.adc.samples]
        if self._tracer.read(*self._variables) != self.board.peek(*self._variables):
            raise Failure("the leakage tracer and the board's model computed different things")
        self._trace = np.pad(samples / _FULL_SCALE, (0, self.adc.samples - len(samples)))
        self.adc.trig_count = stage.stop - stage.start
        return False

    def get_last_trace(self) -> NDArray[np.float64]:
        return self._trace

    def _edges(self) -> list[Edge]:
        assert self.board.trigger is not None
        return self.board.trigger.edges

    def _find_stage(self) -> slice:
        """The samples between the first two calls of hal_trigger."""
        self._tracer.write(self._variables[0], self._armed)
        addresses, _ = self._tracer.survey(_RUN)
        visits = np.flatnonzero(addresses == self.board.symbols["hal_trigger"])
        gap = np.flatnonzero(np.diff(visits) > 1)[0]
        return slice(int(visits[gap]) + 1, int(visits[gap + 1]))


def _without_trigger(elf: Path) -> Tracer:
    """A tracer of the firmware's code. It has no pins, so hal_trigger returns at once there."""
    firmware = Image(elf)
    start, code = min(firmware.sections)
    at = firmware.symbols["hal_trigger"] - start
    with tempfile.TemporaryDirectory(prefix="saber-") as folder:
        text, twin = Path(folder, "text"), Path(folder, "twin.elf")
        text.write_bytes(code[:at] + _NO_TRIGGER + code[at + len(_NO_TRIGGER) :])
        run_tool(["arm-none-eabi-objcopy", "-j.text", f"--update-section=.text={text}", elf, twin])
        return Tracer(twin)
