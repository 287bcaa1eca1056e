"""Writes an image to a board and resets it, with OpenOCD or st-flash."""

import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from mupq.errors import Unreachable
from mupq.links.process import child
from mupq.platforms import OPENOCD, PLATFORMS, Wiring

PACKAGES = {"openocd": "openocd", "st-flash": "stlink-tools"}
ATTEMPTS = 3
NO_SERVERS = [word for port in ("gdb", "telnet", "tcl") for word in ("-c", f"{port}_port disabled")]
IDCODE, CPUID = 0xE004_2000, 0xE000_ED00


class _WrongChip(Exception):
    """The message is the chip's identity, as require_chip.tcl forms it."""


def command(flasher: str, wiring: Wiring, elf: Path, probe: str | None = None) -> list[str]:
    """OpenOCD's checks the chip itself; `program` does that for st-flash."""
    if flasher == "st-flash":
        return [*_st_flash(probe), "--reset", "write", str(elf.with_suffix(".bin")), "0x8000000"]
    tcl_word = re.sub(r"([^\w/.-])", r"\\\1", str(elf))
    steps = [f"adapter serial {probe}"] if probe else []
    steps += [f"require_chip {{{' '.join(wiring.identities)}}}"]
    steps += [f"program {tcl_word} verify reset exit"]
    files = ["-f", str(wiring.openocd_config), "-f", str(OPENOCD / "require_chip.tcl")]
    return ["openocd", *NO_SERVERS, *files, *(word for step in steps for word in ("-c", step))]


def _st_flash(probe: str | None) -> list[str]:
    """The reset clears the stack guard of an image that still runs, which would stop the loader."""
    return ["st-flash", "--connect-under-reset", *(["--serial", probe] if probe else [])]


def program(
    flasher: str,
    wiring: Wiring,
    elf: Path,
    probe: str | None,
    timeout: float,
    meanwhile: Callable[[], None],
) -> None:
    """Write the image, but only to the chip that it was built for."""
    try:
        if flasher == "st-flash":
            idcode, cpuid = (_read_word(at, probe, timeout, meanwhile) for at in (IDCODE, CPUID))
            if (found := f"{idcode & 0xFFF:03X}:{cpuid >> 4 & 0xFFF:03X}") not in wiring.identities:
                raise _WrongChip(found)
        flash(command(flasher, wiring, elf, probe), timeout, meanwhile)
    except _WrongChip as wrong:
        known = {
            one.wiring.title
            for one in PLATFORMS.values()
            if one.wiring and str(wrong) in one.wiring.identities
        }
        name = " or ".join(sorted(known)) or f"unknown chip ({wrong})"
        raise Unreachable(
            f"the probe is attached to an {name}, not an {wiring.title}, so nothing was written: "
            "check -p, or choose another ST-LINK with --probe"
        ) from None


def _read_word(
    address: int, probe: str | None, timeout: float, meanwhile: Callable[[], None]
) -> int:
    with tempfile.TemporaryDirectory() as folder:
        word = Path(folder, "word.bin")
        word.touch()
        flash([*_st_flash(probe), "read", str(word), f"{address:#x}", "0x4"], timeout, meanwhile)
        return int.from_bytes(word.read_bytes(), "little")


def flash(arguments: list[str], timeout: float, meanwhile: Callable[[], None]) -> None:
    """Run the flasher, and call `meanwhile`, which takes a moment, for as long as it works."""
    for _ in range(ATTEMPTS):
        said = _attempt(arguments, timeout, meanwhile)
        if said is None:
            return
        if wrong := re.search(r"wrong chip (\w{3}:\w{3})", said):
            raise _WrongChip(wrong[1])
    raise Unreachable(
        f"{arguments[0]} fails {ATTEMPTS} times. Is the board's ST-LINK plugged in, free, and "
        f"open to your user (docs/measure/boards.md)? It says:\n{said}"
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
