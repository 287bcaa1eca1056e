"""A real board: a flasher, and pyserial on its UART."""

import contextlib
import select
import time
from collections.abc import Iterator
from pathlib import Path

import serial

from mupq.errors import Failure
from mupq.links import flashers, ports, probes
from mupq.platforms import Wiring
from mupq.protocol import START

FLASH_SECONDS = 40
SETTLE_SECONDS = 0.2  # the start line takes 30 ms at 9600 baud


class SerialLink:
    def __init__(self, port: serial.Serial) -> None:
        self._port = port
        self._early = b""

    def read(self, timeout: float, awaited: int) -> bytes:
        early, self._early = self._early, b""
        return early or self._receive(timeout)

    def write(self, data: bytes) -> None:
        with self._watch():
            self._port.write(data)

    def listen(self) -> None:
        """Gather what comes during flashing. The old image may still talk, or even restart, so
        all before the latest start line is dropped."""
        self._early += self._receive(0.02)
        self._early = self._early[max(self._early.rfind(START), 0) :]

    def _receive(self, timeout: float) -> bytes:
        with self._watch():
            ready = select.select([self._port], [], [], timeout)[0]
            return self._port.read(65536) if ready else b""

    @contextlib.contextmanager
    def _watch(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:  # pyserial's errors are among them
            raise Failure(f"{self._port.name} is gone: was it unplugged? ({error})") from error


@contextlib.contextmanager
def connect(
    wiring: Wiring,
    elf: Path,
    uart: str | None,
    flasher: str,
    timeout: float,
    probe: str | None = None,
) -> Iterator[SerialLink]:
    """The port opens first, because the image talks as soon as the flasher lets go."""
    probes.require_a_choice(probe)
    with ports.open_port(uart or ports.find(wiring, probe), wiring.baud, timeout) as port:
        link = SerialLink(port)
        flashers.program(flasher, wiring, elf, probe, max(timeout, FLASH_SECONDS), link.listen)
        settled = time.monotonic() + SETTLE_SECONDS
        while time.monotonic() < settled:
            link.listen()
        yield link
