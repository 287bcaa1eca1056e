"""The places where an image can run: boards, QEMU and the model, read from common/hal/*.list."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mupq.catalogue import ROOT, Descriptor, Variant, cores, read_list
from mupq.errors import WrongCall

Kind = Literal["board", "qemu", "model", "host"]
OPENOCD = Path(__file__).resolve().parent / "openocd"


class Chip(Descriptor):
    """One list in common/hal. docs/develop/design.md explains its keys."""

    @property
    def core(self) -> str:
        return self.text("HAL_CORE")

    @property
    def is_hosted(self) -> bool:
        """Whether its images are processes of an operating system."""
        return "HARNESS_HOSTED" in self.words("HAL_HARNESS_DEFINES")

    @property
    def qemu_serial(self) -> int:
        """How many of QEMU's serial ports come before ours."""
        return int(self.text("HAL_QEMU_SERIAL"))

    @property
    def platforms(self) -> list[str]:
        return self.words("HAL_PLATFORMS")

    @property
    def fast_hz(self) -> int:
        return int(self.text("HAL_FAST_HZ"))

    @property
    def fast_wait_states(self) -> int:
        return int(self.text("HAL_FAST_WAIT_STATES"))

    def takes_by_default(self, variant: Variant) -> bool:
        """Whether a command that names no variant runs this one here."""
        if self.text("HAL_DEFAULT_VARIANTS") == "all":
            return variant.runs_on(self.core)
        return variant.core in ("any", self.core)


@dataclass(frozen=True)
class Wiring:
    """How a host reaches a board, and how it knows the chip."""

    baud: int
    uart_by_stlink: bool
    advice: str
    openocd_config: Path
    title: str
    identities: tuple[str, ...]


@dataclass(frozen=True)
class Platform:
    name: str
    kind: Kind
    chip: Chip
    wiring: Wiring | None = None

    @property
    def runs_ram_code(self) -> bool:
        """QEMU has neither the core-coupled memory nor the mapping that the layout needs."""
        return self.kind != "qemu" and bool(self.chip.text("HAL_RAM_CODE_LDSCRIPT"))

    @property
    def is_priced(self) -> bool:
        """Whether QEMU counts cycles here, under the traced model."""
        return self.kind == "qemu" and cores()[self.chip.core].is_traced


def _platform(name: str, chip: Chip) -> Platform:
    if name.startswith("qemu-"):
        return Platform(name, "qemu", chip)
    if name.startswith("model-"):
        return Platform(name, "model", chip)
    if name.startswith("host-"):
        return Platform(name, "host", chip)
    wiring = Wiring(
        baud=int(chip.text("HAL_BAUD")),
        uart_by_stlink=chip.text("HAL_UART_BY") == "stlink",
        advice=chip.text("HAL_ADVICE"),
        openocd_config=OPENOCD / f"{name}.cfg",
        title=chip.text("HAL_TITLE"),
        identities=tuple(chip.words("HAL_IDENTITIES")),
    )
    return Platform(name, "board", chip, wiring)


CHIPS = {
    path.stem: Chip(path.stem, path.parent, read_list(path))
    for path in sorted(ROOT.glob("common/hal/*.list"))
}
F407, F207 = CHIPS["f407"], CHIPS["f207"]
_ALL = [_platform(name, chip) for chip in CHIPS.values() for name in chip.platforms]
PLATFORMS = {one.name: one for one in sorted(_ALL, key=lambda one: one.kind)}


def emulator_for(core: str, kind: Kind) -> Platform:
    """A core's own chip is the one that QEMU has. Portable code (`any`) goes to the Cortex-M4."""
    core = F407.core if core == "any" else core
    kind = "qemu" if cores()[core].is_traced else kind  # its model is a plugin
    for chip in CHIPS.values():
        name = f"{kind}-{chip.name}"
        if chip.core == core and {name, f"qemu-{chip.name}"} <= set(chip.platforms):
            return PLATFORMS[name]
    raise WrongCall(f"no {kind} platform has a {cores()[core].title}: choose another with -p")
