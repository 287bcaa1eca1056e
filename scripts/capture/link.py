"""Commands to a capture firmware, through the SimpleSerial 2.1 of the package `chipwhisperer`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from mupq.errors import Failure

PIECE_BYTES = 128
PATIENCE_SECONDS = 10


class Link:
    """`target` is a SimpleSerial2, and `statuses` explains the firmware's own."""

    def __init__(self, target: Any, statuses: Mapping[int, str]) -> None:
        self.target, self._statuses = target, statuses

    def send(self, letter: str, data: bytes = b"", subcommand: int = 0) -> None:
        self.target.send_cmd(letter, subcommand, bytearray(data))

    def answer(self, letter: str) -> bytes:
        """The result of the command that was sent last, if it has one."""
        result = b""
        kind, data = self._packet(letter)
        if kind == "r":
            result, (kind, data) = data, self._packet(letter)
        if kind != "e" or len(data) != 1:
            raise Failure(f"the board's answer to {letter!r} is not that of the capture firmware")
        if data[0]:
            cause = self._statuses.get(data[0]) or self.target.strerror(data[0])
            raise Failure(f"the board refuses {letter!r}: {cause}")
        return result

    def ask(self, letter: str, data: bytes = b"", subcommand: int = 0) -> bytes:
        self.send(letter, data, subcommand)
        return self.answer(letter)

    def put(self, letter: str, data: bytes) -> None:
        """Send in numbered pieces."""
        for number, start in enumerate(range(0, len(data), PIECE_BYTES)):
            self.ask(letter, data[start : start + PIECE_BYTES], number)

    def _packet(self, letter: str) -> tuple[str, bytes]:
        frame = self.target.read_cmd(timeout=1000 * PATIENCE_SECONDS, flush_on_err=False)
        if not frame or len(frame) != frame[2] + 5:
            raise Failure(
                f"no whole answer to {letter!r}: check the board's power, clock and serial lines"
            )
        return chr(frame[1]), bytes(frame[3:-2])
