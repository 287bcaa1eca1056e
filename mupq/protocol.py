"""The host's end of the UART protocol: pqm4's, with requests and a checksum
(docs/measure/runner.md)."""

import os
import re
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn, Protocol, runtime_checkable

from mupq.errors import Failure, Unreachable

START = b"=" * 26
END = "#"
END_OF_ITERATION = "+"
CHECKSUM = "checksum:"
LONGEST_LINE = 16384  # the testvectors images send whole keys and signed messages in hex
PRINTABLE = re.compile(rb"[ -~]*")
RANDOM_REQUEST = re.compile(r"\?random ([0-9]{1,6})")
NOISE = "check the wiring, and that no other program reads the port"


class Link(Protocol):
    """The bytes to and from a device that runs one image."""

    def read(self, timeout: float, awaited: int) -> bytes:
        """What has arrived; nothing if the device stays silent for `timeout` seconds.

        The device owes at least `awaited` bytes, so a link may let that many gather first."""

    def write(self, data: bytes) -> None: ...


@runtime_checkable
class Loader(Protocol):
    """A link that can also write to the device's RAM, as a debugger would."""

    def load(self, address: int, data: bytes) -> None: ...


@dataclass(frozen=True)
class Device:
    """What an image says about the chip under it."""

    clock_hz: int
    emulated: bool


class Session:
    """One run of one image. Every read has a deadline, and every surprise is a Failure."""

    def __init__(self, link: Link, timeout: float, lend_random: bool) -> None:
        """With `lend_random`, a device without a working generator gets the host's."""
        self.random: Callable[[int], bytes] | None = None
        self.loader = link if isinstance(link, Loader) else None
        self._link, self._timeout, self._lend_random = link, timeout, lend_random
        self._pending = bytearray()
        self._checksum = zlib.adler32(b"")
        self._last = "the start line"

    def wait_for_start(self) -> None:
        """Skip whatever a boot loader, or the line coming up, sends before the image does."""
        deadline = time.monotonic() + self._timeout
        skipped = b""
        while (line := self._raw_line(deadline)) is not None:
            if line.endswith(START):
                return
            self._check_fault(line)
            skipped = line or skipped
        if skipped := bytes(self._pending) or skipped:
            raise Unreachable(
                f"the device sends {skipped[:40]!r} but no start line: "
                "check the port and its wiring, and that the board has an 8 MHz clock"
            )
        raise Unreachable(
            f"the device is silent for {self._timeout:g} s after reset: "
            "check the port, and the wiring in docs/measure/boards.md"
        )

    def start(self, image: str) -> Device:
        self.wait_for_start()
        self.expect("image:")
        if (running := self.line()) != image:
            raise Failure(f"the device runs {running}, not {image}: is this another board's port?")
        self.expect("clock hz:")
        clock_hz = self.number()
        self.expect("emulated:")
        return Device(clock_hz, bool(self.number()))

    def line(self) -> str:
        """The next line of the image's report. Requests for randomness are served on the way."""
        while True:
            line = self._text_line()
            if line == "?generator":
                self._lend()
            elif self.random and (request := RANDOM_REQUEST.fullmatch(line)):
                self.answer(self.random(int(request[1])))
            elif line.startswith("ERROR"):
                raise Failure(f"the device reports {line}")
            else:
                return line

    def expect(self, wanted: str) -> None:
        if (line := self.line()) != wanted:
            self.unexpected(line, repr(wanted))

    def number(self) -> int:
        line = self.line()
        if not (line.isdigit() and len(line) <= 20):
            self.unexpected(line, "a number")
        return int(line)

    def block(self, size: int) -> bytes:
        """`size` raw bytes."""
        while len(self._pending) < size:
            self._check_reset(bytes(self._pending))
            if not self._fill(time.monotonic() + self._timeout, size - len(self._pending)):
                self._silence()
        data = bytes(self._pending[:size])
        del self._pending[:size]
        self._check_reset(data)
        self._checksum = zlib.adler32(data, self._checksum)
        return data

    def answer(self, data: bytes) -> None:
        """Answer a request. Only then does the device poll its one-byte receive buffer."""
        self._checksum = zlib.adler32(data, self._checksum)
        self._link.write(b"!" + data)

    def verify(self) -> None:
        """Read the value after a `checksum:` line; it covers both directions up to there."""
        ours = self._checksum
        if self.number() != ours:
            raise Failure(f"bytes were changed or lost on the serial line: {NOISE}")

    def section(self, most_lines: int) -> list[str]:
        """The lines up to the next checksum, which must hold."""
        lines: list[str] = []
        while (line := self.line()) != CHECKSUM:
            if line == END:
                self.unexpected(line, "the checksum")
            if len(lines) == most_lines:
                raise Failure(f"the device sends more than the {most_lines} lines of a run")
            lines.append(line)
        self.verify()
        return lines

    def report(self, most_lines: int) -> list[str]:
        """The last section of the run, and its end mark."""
        lines = self.section(most_lines)
        self.expect(END)
        return lines

    def unexpected(self, line: str, wanted: str) -> NoReturn:
        raise Failure(f"the device sends {line[:60]!r} in place of {wanted}: {NOISE}")

    def _lend(self) -> None:
        if not self._lend_random:
            raise Failure("the chip's random generator fails, and nothing may replace it")
        self.random = os.urandom
        self.answer(b"H")

    def _text_line(self) -> str:
        deadline = time.monotonic() + self._timeout
        line: bytes | None = b""
        while not line:
            if (line := self._raw_line(deadline, patient=True)) is None:
                self._silence()
        self._check_fault(line)
        self._check_reset(line)
        if not PRINTABLE.fullmatch(line):
            raise Failure(f"noise on the serial line, {line[:40]!r}: {NOISE}")
        self._checksum = zlib.adler32(line + b"\n", self._checksum)
        self._last = repr(line[:40].decode())
        return line.decode()

    def _raw_line(self, deadline: float, patient: bool = False) -> bytes | None:
        """None at the deadline, which a `patient` read moves on while one line keeps growing."""
        while (end := self._pending.find(b"\n")) < 0:
            if len(self._pending) > LONGEST_LINE:
                end = LONGEST_LINE
                break
            if not self._fill(deadline):
                return None
            if patient and PRINTABLE.fullmatch(self._pending):
                deadline = time.monotonic() + self._timeout
        line = bytes(self._pending[:end])
        del self._pending[: end + 1]
        return line.strip(b"\r")

    def _fill(self, deadline: float, awaited: int = 1) -> bool:
        left = deadline - time.monotonic()
        data = self._link.read(left, awaited) if left > 0 else b""
        self._pending += data
        return bool(data)

    def _silence(self) -> NoReturn:
        self._check_fault(bytes(self._pending))
        self._check_reset(bytes(self._pending))
        raise Failure(
            f"the device stops in mid-run: silent for {self._timeout:g} s after {self._last}"
        )

    def _check_reset(self, data: bytes) -> None:
        if START in data:
            raise Failure(f"the device resets in mid-run, after {self._last}: check its power")

    @staticmethod
    def _check_fault(data: bytes) -> None:
        if fault := re.search(rb"FAULT [ -~]*", data):
            raise Failure(f"the device reports {fault[0].decode()}")
