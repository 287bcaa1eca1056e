"""The cycle model, inside this process."""

import secrets
import time
from pathlib import Path

from mupq.errors import Failure
from mupq.model.board import Board, Fault
from mupq.platforms import Chip


class ModelLink:
    def __init__(self, chip: Chip, elf: Path) -> None:
        try:
            self.board = Board(elf, chip.name, seed=secrets.randbits(128))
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
