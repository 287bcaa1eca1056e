"""QEMU, with the image's UART on its standard input and output."""

import contextlib
import os
import select
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from mupq.errors import Failure
from mupq.links.process import child
from mupq.platforms import Chip

SECONDS_A_BYTE = 1.5e-6


def command(chip: Chip, elf: Path) -> list[str]:
    unused_ports = ["-serial", "null"] * chip.qemu_serial
    return [
        *("qemu-system-arm", "-machine", chip.qemu_machine, "-kernel", str(elf)),
        *("-display", "none", "-monitor", "none", "-chardev", "stdio,id=uart,signal=off"),
        *(*unused_ports, "-serial", "chardev:uart"),
    ]


class QemuLink:
    def __init__(self, process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
        assert process.stdin and process.stdout
        self._process, self._log = process, log
        self._input, self._output = process.stdin.fileno(), process.stdout.fileno()

    def read(self, timeout: float, awaited: int) -> bytes:
        if awaited > 1:  # QEMU writes byte by byte, and waking for each would slow it down
            time.sleep(awaited * SECONDS_A_BYTE)
        if not select.select([self._output], [], [], timeout)[0]:
            return b""
        if not (data := os.read(self._output, 65536)):
            raise self._ended()
        return data

    def write(self, data: bytes) -> None:
        try:
            while data:
                data = data[os.write(self._input, data) :]
        except BrokenPipeError:
            raise self._ended() from None

    def _ended(self) -> Failure:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        self._log.seek(0)
        said = self._log.read(2000).decode(errors="replace").strip()
        return Failure(f"QEMU ends in mid-run with status {self._process.returncode}. {said}")


@contextlib.contextmanager
def connect(chip: Chip, elf: Path) -> Iterator[QemuLink]:
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryFile() as log,
        child(command(chip, elf), "qemu-system-arm", stdin=pipe, stdout=pipe, stderr=log) as qemu,
    ):
        yield QemuLink(qemu, log)
