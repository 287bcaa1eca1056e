"""A ChipWhisperer with a capture firmware on its CW308, or the model of both."""

from __future__ import annotations

import contextlib
import tempfile
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mupq.cli.command import explain
from mupq.errors import Failure, Unreachable, WrongCall
from scripts.capture import image
from scripts.capture.link import PATIENCE_SECONDS, Link
from scripts.capture.simulated import SimulatedScope

BOARD, MODEL = "cw308-stm32f4", "model-cw308"
SOURCES = {BOARD: "measured power", MODEL: "simulated leakage"}
FULL_SCALE = 1 << 16
"""The package gives samples from -0.5 to 0.5, in at most 12 bits. We keep them times this."""

_RAIL = FULL_SCALE // 2 - FULL_SCALE // 256
_INSTALL = "install requirements-capture.txt as docs/measure/boards.md says"


@dataclass(frozen=True)
class View:
    """What the scope records: so many samples, from so many after the trigger, at a gain in dB."""

    samples: int
    offset: int
    gain: float


@dataclass(frozen=True)
class Trace:
    """`stage_samples` is the time for which the trigger was high."""

    samples: NDArray[np.int16]
    stage_samples: int


def clipped(samples: NDArray[np.int16]) -> int:
    """How many lie at an end of the scope's range."""
    return int(np.count_nonzero((samples >= _RAIL) | (samples <= -_RAIL)))


class Rig:
    def __init__(self, scope: Any, link: Link) -> None:
        self.scope, self.link = scope, link

    def capture(self, letter: str) -> tuple[Trace, bytes]:
        """The trace of a command, and its result."""
        self.scope.arm()
        self.link.send(letter)
        timed_out = self.scope.capture()
        result = self.link.answer(letter)
        if timed_out:
            raise Failure("the board ran, but the scope saw no trigger: connect PA12 to its TIO4")
        samples = np.rint(self.scope.get_last_trace() * FULL_SCALE).astype(np.int16)
        if len(samples) != self.scope.adc.samples:
            raise Failure(f"the scope gave {len(samples):,} of {self.scope.adc.samples:,} samples")
        return Trace(samples, int(self.scope.adc.trig_count)), result


@contextlib.contextmanager
def connected(
    platform: str, elf: Path, view: View, statuses: Mapping[int, str], flash: bool, seed: int
) -> Iterator[Rig]:
    """A rig whose board has been reset, and has shown that it runs `elf`.

    `seed` is for the generator of the model.
    """
    try:
        cw = import_module("chipwhisperer")
        import usb1
    except ImportError as error:
        raise Unreachable(f"{error}: {_INSTALL}") from error
    scope = SimulatedScope(elf, seed) if platform == MODEL else _attached_scope(cw)
    try:
        _set_up(scope, view)
        if platform == BOARD:
            if flash:
                _flash(cw, scope, elf)
            _reset(scope)
        link = Link(cw.target(scope, cw.targets.SimpleSerial2), statuses)
        if link.ask("I") != image.digest(elf):
            raise Failure("the board runs another firmware: let this command flash it")
        yield Rig(scope, link)
    except usb1.USBError as error:
        raise Failure(f"the scope's USB link failed: {explain(error)}") from error
    finally:
        with contextlib.suppress(usb1.USBError):
            scope.dis()


def _attached_scope(cw: Any) -> Any:
    if int(metadata.version("numpy").partition(".")[0]) > 1:
        raise Unreachable(f"chipwhisperer drives a scope with numpy 1 only: {_INSTALL}")
    try:
        return cw.scope()
    except Exception as error:  # The package raises OSError, Warning and libusb's own.
        raise Unreachable(f"cannot open a ChipWhisperer: {error}") from error


def _set_up(scope: Any, view: View) -> None:
    """The package's defaults give the board its 7.37 MHz, and take four samples a cycle."""
    scope.default_setup()
    scope.adc.timeout = PATIENCE_SECONDS
    try:
        scope.adc.samples, scope.adc.offset, scope.gain.db = view.samples, view.offset, view.gain
    except ValueError as error:
        raise WrongCall(f"the scope refuses a setting: {error}") from error


def _flash(cw: Any, scope: Any, elf: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="saber-") as folder:
        image.write_hex(path := Path(folder, "capture.hex"), elf)
        try:
            cw.program_target(scope, cw.programmers.STM32FProgrammer, str(path))
        except Exception as error:  # Its bootloader client has exceptions of its own.
            raise Failure(f"cannot flash the board: {error}") from error


def _reset(scope: Any) -> None:
    """The firmware sets up its clock once, so it must start after the scope's."""
    for level in ("low", "high_z"):
        scope.io.nrst = level
        time.sleep(0.1)
