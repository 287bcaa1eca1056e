"""The nine places where an image can run: three chips, as boards, in QEMU and on the model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Kind = Literal["board", "qemu", "model"]
OPENOCD = Path(__file__).resolve().parent / "openocd"


@dataclass(frozen=True)
class Chip:
    name: str  # that of its list in common/hal
    core: str
    qemu_machine: str
    qemu_serial: int  # how many of QEMU's serial ports come before ours


@dataclass(frozen=True)
class Wiring:
    """How a host reaches a board."""

    baud: int
    uart_by_stlink: bool
    advice: str
    openocd_config: Path


@dataclass(frozen=True)
class Platform:
    name: str
    kind: Kind
    chip: Chip
    wiring: Wiring | None = None


F407 = Chip("f407", "m4", "netduinoplus2", 1)
F207 = Chip("f207", "m3", "netduino2", 2)
MICROBIT = Chip("microbit", "m0", "microbit", 0)
CHIPS = (F407, F207, MICROBIT)


def _board(name: str, chip: Chip, baud: int, uart_by_stlink: bool, advice: str) -> Platform:
    wiring = Wiring(baud, uart_by_stlink, advice, OPENOCD / f"{name}.cfg")
    return Platform(name, "board", chip, wiring)


PLATFORMS = {
    platform.name: platform
    for platform in (
        _board("stm32f4discovery", F407, 38400, False, "wire a USB serial adapter to PA2 and PA3"),
        _board("nucleo-f207zg", F207, 9600, True, "plug in the board's ST-LINK USB connector"),
        *(Platform(f"qemu-{chip.name}", "qemu", chip) for chip in CHIPS),
        *(Platform(f"model-{chip.name}", "model", chip) for chip in CHIPS),
    )
}


def emulator_for(core: str, kind: Kind) -> Platform:
    """Portable code, whose core is `any`, goes to the Cortex-M4."""
    chip = next(chip for chip in CHIPS if core in (chip.core, "any"))
    return PLATFORMS[f"{kind}-{chip.name}"]
