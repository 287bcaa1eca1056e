"""Links a capture firmware for the CW308 round a library archive, which it leaves as it is."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from pathlib import Path

from mupq import platforms
from mupq.catalogue import ROOT
from mupq.library import Build, run_tool
from mupq.model.image import Image

CHIP = "cw308"
WHOLE_CALL = 0xFF
"""WINDOW_CALL of window.h."""

_PARTS = Path(__file__).with_name("firmware")


def link(build: Build, landmarks: Sequence[str], flags: Sequence[str]) -> Path:
    """capture.c gets `flags`, and knows each of the `landmarks` (window.h) by its place there."""
    hal = platforms.CHIPS[CHIP]
    sources = [*sorted(_PARTS.glob("*.[cS]")), *map(Path, hal.words("HAL_SOURCES"))]
    options = [*flags, *hal.words("HAL_DEFINES"), "-std=gnu11", f"-I{_PARTS}", "-Icommon/hal"]
    options += ["-Imupq/firmware", "-Lldscripts", f"-DWINDOW_LANDMARKS={','.join(landmarks)}"]
    options += [f"-Wl,--wrap={name}" for name in landmarks]
    return build.link(["hal_reset"], sources, options, ROOT / hal.text("HAL_LDSCRIPT"))


def digest(elf: Path) -> bytes:
    """SHA3-256 of the code and constants, as the firmware computes it of its flash."""
    _, code = min(Image(elf).sections)
    return hashlib.sha3_256(code).digest()


def write_hex(destination: Path, elf: Path) -> None:
    """The form that ChipWhisperer's programmer takes."""
    run_tool(["arm-none-eabi-objcopy", "-O", "ihex", elf, destination.absolute()])
