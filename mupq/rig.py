"""A platform, with the user's way of reaching it: the one place where images are started."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mupq.links import board, linux, qemu
from mupq.platforms import Platform
from mupq.protocol import Link, Session

TIMEOUT = 20.0


@dataclass(frozen=True)
class Rig:
    platform: Platform
    uart: str | None = None
    flasher: str = "openocd"
    timeout: float = TIMEOUT
    probe: str | None = None
    priced: bool = False  # whether QEMU runs under the cycle model

    @contextlib.contextmanager
    def run(self, elf: Path) -> Iterator[Session]:
        """Only QEMU, which has no generator, may borrow the host's. The platform that the user
        named decides that, never what the device says of itself."""
        with self._connect(elf) as link:
            yield Session(link, self.timeout, lend_random=self.platform.kind == "qemu")

    def _connect(self, elf: Path) -> contextlib.AbstractContextManager[Link]:
        if self.platform.wiring:
            return board.connect(
                self.platform.wiring, elf, self.uart, self.flasher, self.timeout, self.probe
            )
        if self.platform.chip.is_hosted and self.platform.kind != "model":
            return linux.connect(elf, emulated=self.platform.kind == "qemu")
        if self.platform.kind == "qemu" and not self.priced:
            return qemu.connect(self.platform.chip, elf)
        from mupq.links import model  # which takes longer to import than all the rest

        if self.priced:
            return model.in_qemu(self.platform.chip, elf)
        return contextlib.nullcontext(model.ModelLink(self.platform.chip, elf))
