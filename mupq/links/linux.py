"""An image that is a process of AArch64 Linux: under QEMU, or on this very host."""

import contextlib
import platform
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from mupq.links.process import PipeLink, child

QEMU = "qemu-aarch64"


def runs_natively() -> bool:
    return (platform.system(), platform.machine()) == ("Linux", "aarch64")


def command(elf: Path, emulated: bool) -> list[str]:
    return [QEMU, str(elf), "qemu"] if emulated else [str(elf)]


@contextlib.contextmanager
def connect(elf: Path, emulated: bool) -> Iterator[PipeLink]:
    pipe, package = subprocess.PIPE, "qemu-user" if emulated else ""
    with (
        tempfile.TemporaryFile() as log,
        child(command(elf, emulated), package, pipe, log, stdin=pipe) as process,
    ):
        yield PipeLink("QEMU" if emulated else "the image", process, log)
