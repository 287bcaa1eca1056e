"""The cycle model: inside this process, or for the Cortex-M55, M7 and M33 inside QEMU."""

import contextlib
import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from mupq.errors import Failure
from mupq.links import qemu
from mupq.model.a72.process import Process
from mupq.model.board import Board, Fault
from mupq.model.traced.session import counting
from mupq.platforms import Chip


class ModelLink:
    def __init__(self, chip: Chip, elf: Path) -> None:
        try:
            seed = secrets.randbits(128)
            self.board = Process(elf) if chip.is_hosted else Board(elf, chip.name, seed=seed)
        except Fault as fault:
            raise Failure(f"the model cannot start: {fault}") from fault

    def read(self, timeout: float, awaited: int) -> bytes:
        """An image that has halted, or waits for input, would stay silent: no need to wait."""
        deadline = time.monotonic() + timeout
        try:
            while not (data := self.board.read()):
                if self.board.is_idle or time.monotonic() > deadline:
                    break
        except Fault as fault:
            raise Failure(f"the model stops: {fault}") from fault
        return data

    def write(self, data: bytes) -> None:
        self.board.write(data)


@contextlib.contextmanager
def in_qemu(chip: Chip, elf: Path) -> Iterator[qemu.QemuLink]:
    with (
        counting(elf, chip.core) as plugin,
        qemu.start([*qemu.uart_command(chip, elf), *plugin.options], plugin.descriptors) as link,
    ):
        yield link
