"""The cycle model, inside this process."""

import secrets
import time
from pathlib import Path

from mupq.errors import Failure
from mupq.model.a72.process import Process
from mupq.model.board import Board, Fault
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
