"""The one launcher of QEMU. The machine comes from the core's descriptor.

`python3 -m mupq.links.qemu CHIP IMAGE.elf` starts an image with its UART on a pseudo-terminal,
whose name QEMU prints. That needs nothing but Python's standard library.
"""

import argparse
import base64
import contextlib
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from mupq.catalogue import cores
from mupq.errors import Failure, WrongCall
from mupq.links.process import PipeLink, child
from mupq.platforms import PLATFORMS, Chip

PROGRAM = "qemu-system-arm"
SECONDS_A_BYTE = 1.5e-6


def command(core: str, elf: Path, options: Sequence[str] = ()) -> list[str]:
    """Start `elf` on the machine of `core`, with neither a window nor a monitor."""
    if not (machine := cores()[core].text("CORE_QEMU")):
        raise WrongCall(f"QEMU has no machine with a {cores()[core].title}")
    quiet = ["-display", "none", "-monitor", "none"]
    return [PROGRAM, "-machine", machine, "-kernel", str(elf), *quiet, *options]


def uart_command(chip: Chip, elf: Path, backend: str = "stdio") -> list[str]:
    """The same for an image on the HAL, with its UART on one of QEMU's character devices."""
    device = ["-chardev", f"{backend},id=uart{',signal=off' * (backend == 'stdio')}"]
    unused_ports = ["-serial", "null"] * chip.qemu_serial
    return command(chip.core, elf, [*device, *unused_ports, "-serial", "chardev:uart"])


def run(
    core: str,
    elf: Path,
    *,
    timeout: float = 120,
    count_instructions: bool = False,
    options: Sequence[str] = (),
) -> subprocess.CompletedProcess[str]:
    """Run a program that prints and exits by semihosting; `stdout` has all that it printed.

    With `count_instructions`, time is the count of instructions, so interrupts repeat exactly.
    """
    clock = ["-icount", "shift=0,sleep=off"] * count_instructions
    arguments = command(core, elf, ["-serial", "null", "-semihosting", *clock, *options])
    with child(arguments, PROGRAM, subprocess.PIPE, subprocess.STDOUT) as qemu:
        try:
            output = qemu.communicate(timeout=timeout)[0]
        except subprocess.TimeoutExpired:
            raise Failure(f"{elf.name} does not end within {timeout:g} s in QEMU") from None
    return subprocess.CompletedProcess(arguments, qemu.returncode, output.decode(errors="replace"))


class QemuLink(PipeLink):
    def __init__(
        self, process: subprocess.Popen[bytes], log: IO[bytes], memory: socket.socket
    ) -> None:
        super().__init__("QEMU", process, log)
        self._memory = memory

    def read(self, timeout: float, awaited: int) -> bytes:
        if awaited > 1:  # QEMU writes byte by byte, and waking for each would slow it down
            time.sleep(awaited * SECONDS_A_BYTE)
        return super().read(timeout, awaited)

    def load(self, address: int, data: bytes) -> None:
        """Write to RAM through QEMU's test interface: its UARTs take 5,000 bytes a second."""
        if data:
            self._ask(f"b64write {address:#x} {len(data):#x} {base64.b64encode(data).decode()}")

    def mem_write(self, address: int, data: bytes) -> None:
        self.load(address, data)

    def mem_read(self, address: int, size: int) -> bytes:
        return base64.b64decode(self._ask(f"b64read {address:#x} {size:#x}")) if size else b""

    def _ask(self, request: str) -> bytes:
        try:
            self._memory.sendall(f"{request}\n".encode())
            with self._memory.makefile("rb") as answers:
                answer = answers.readline()
        except OSError:
            raise self.ended() from None
        if not answer.startswith(b"OK"):
            raise self.ended()
        return answer[2:].strip()


@contextlib.contextmanager
def start(qemu_command: Sequence[str], shared: Sequence[int] = ()) -> Iterator[QemuLink]:
    """QEMU inherits the descriptors `shared`."""
    pipe, (ours, theirs) = subprocess.PIPE, socket.socketpair()
    memory = ["-chardev", f"socket,id=memory,fd={theirs.fileno()}"]
    memory += ["-object", "qtest,id=loader,chardev=memory,log=none"]
    arguments, shared = [*qemu_command, *memory], [*shared, theirs.fileno()]
    with (
        ours,
        theirs,
        tempfile.TemporaryFile() as log,
        child(arguments, PROGRAM, pipe, log, stdin=pipe, shared=shared) as qemu,
    ):
        theirs.close()
        ours.settimeout(60)
        yield QemuLink(qemu, log, ours)


def connect(chip: Chip, elf: Path) -> contextlib.AbstractContextManager[QemuLink]:
    return start(uart_command(chip, elf))


def main() -> None:
    chips = {
        one.chip.name: one.chip
        for one in PLATFORMS.values()
        if one.kind == "qemu" and not one.chip.is_hosted
    }
    parser = argparse.ArgumentParser(description="Starts an image, with its UART on a terminal.")
    parser.add_argument("chip", choices=chips)
    parser.add_argument("elf", type=Path)
    chosen = parser.parse_args()
    try:
        os.execvp(PROGRAM, uart_command(chips[chosen.chip], chosen.elf, "pty"))
    except OSError as error:
        parser.exit(1, f"cannot run {PROGRAM} ({error.strerror}): install the package {PROGRAM}\n")


if __name__ == "__main__":
    main()
