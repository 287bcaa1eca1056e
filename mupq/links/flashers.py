"""Writes an image to a board and resets it, with OpenOCD or st-flash."""

import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from mupq.errors import Unreachable
from mupq.links.process import child
from mupq.platforms import Wiring

PACKAGES = {"openocd": "openocd", "st-flash": "stlink-tools"}
ATTEMPTS = 3
NO_SERVERS = [word for port in ("gdb", "telnet", "tcl") for word in ("-c", f"{port}_port disabled")]


def command(flasher: str, wiring: Wiring, elf: Path) -> list[str]:
    if flasher == "st-flash":
        return ["st-flash", "--reset", "write", str(elf.with_suffix(".bin")), "0x8000000"]
    tcl_word = re.sub(r"([^\w/.-])", r"\\\1", str(elf))
    program = f"program {tcl_word} verify reset exit"
    return ["openocd", *NO_SERVERS, "-f", str(wiring.openocd_config), "-c", program]


def flash(arguments: list[str], timeout: float, meanwhile: Callable[[], None]) -> None:
    """Run the flasher, and call `meanwhile`, which takes a moment, for as long as it works."""
    for _ in range(ATTEMPTS):
        said = _attempt(arguments, timeout, meanwhile)
        if said is None:
            return
    raise Unreachable(
        f"{arguments[0]} fails {ATTEMPTS} times. Is the board's ST-LINK plugged in, free, and "
        f"open to your user (docs/boards.md)? It says:\n{said}"
    )


def _attempt(arguments: list[str], timeout: float, meanwhile: Callable[[], None]) -> str | None:
    """The flasher's output if it fails."""
    deadline = time.monotonic() + timeout
    with tempfile.TemporaryFile() as log:
        with child(arguments, PACKAGES[arguments[0]], log, subprocess.STDOUT) as flasher:
            while (status := flasher.poll()) is None and time.monotonic() < deadline:
                meanwhile()
        if status == 0:
            return None
        log.seek(0)
        said = log.read().decode(errors="replace").strip()[-2000:]
    return said if status is not None else f"{said}\n(stopped after {timeout:g} s)".strip()
