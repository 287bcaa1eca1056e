"""Builds tests/hal/probe.c on a HAL, and talks to it on the model or in QEMU."""

import contextlib
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from mupq import platforms
from mupq.catalogue import ROOT, cores
from mupq.links import qemu
from mupq.model.board import Board

CHIPS = ["f407", "f207", "microbit"]  # on the model and in QEMU
QEMU_ONLY = ["m7", "m33", "m55"]
STM32 = ["f407", "f207"]
PROBE = ["tests/hal/probe.c", "tests/hal/probe_routines.S"]

_OUTPUT = tempfile.TemporaryDirectory(prefix="hal-probe-")


def _target(core):
    fpu = core.text("CORE_FPU")
    return [*core.words("CORE_FLAGS"), *["-mfloat-abi=hard", f"-mfpu={fpu}"] * bool(fpu)]


@cache
def build(chip, compiler="gcc", flags="-O2", ram_code=False):
    hal = dict(platforms.CHIPS[chip].settings)
    if ram_code:
        flags += " -DHAL_RAM_CODE"
        hal["HAL_SOURCES"] = hal["HAL_SOURCES"] + hal["HAL_RAM_CODE_SOURCES"]
        hal["HAL_LDSCRIPT"] = hal["HAL_RAM_CODE_LDSCRIPT"]
    target = _target(cores()[platforms.CHIPS[chip].core])
    options = [*target, *flags.split(), "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/common/hal"]
    options += [*hal["HAL_DEFINES"], *(ROOT / path for path in hal["HAL_SOURCES"] + PROBE)]
    folder = Path(tempfile.mkdtemp(dir=_OUTPUT.name))
    link = [f"-L{ROOT}/ldscripts", "-T", ROOT / hal["HAL_LDSCRIPT"][0], "-o", folder / "probe.elf"]
    if compiler == "gcc":
        command = ["arm-none-eabi-gcc", *options, "-nostartfiles", "-Wl,--gc-sections", *link]
    else:
        clang = ["clang", "--target=arm-none-eabi", "-ffreestanding", "-c", *options]
        subprocess.run(clang, cwd=folder, check=True)
        command = ["ld.lld", *sorted(folder.glob("*.o")), "--gc-sections", *link]
        for library in ("libc.a", "libgcc.a"):
            find = ["arm-none-eabi-gcc", *target, f"-print-file-name={library}"]
            command.append(subprocess.check_output(find, text=True).strip())
    subprocess.run(command, check=True)
    return folder / "probe.elf"


class Probe:
    """`device` has `write(data)`, and `read()`, which gives None if nothing more will come."""

    def __init__(self, device):
        self.device, self._received = device, b""

    def line(self):
        while b"\n" not in self._received:
            data = self.device.read()
            assert data is not None, f"the device is silent after {self._received!r}"
            self._received += data
        line, self._received = self._received.split(b"\n", 1)
        return line.decode()

    def say(self, command, a=0, b=0, then=b""):
        self.device.write(f"{command}{a:x} {b:x}\n".encode() + then)
        return self.line()

    def ask(self, command, a=0, b=0, then=b""):
        return int(self.say(command, a, b, then), 16)

    def random(self, size):
        """Whether hal_rng failed, and what it wrote."""
        data, failed = self.say("r", size).split()
        data = bytes.fromhex(data)
        assert data[0] == data[-1] == 0xEE, "hal_rng writes outside its buffer"
        return bool(int(failed)), data[1:-1]


class _Model:
    def __init__(self, board):
        self.board, self.write = board, board.write

    def read(self):
        assert self.board.cycles < 10**9, "the firmware runs on and on"
        return self.board.read() or (None if self.board.is_idle else b"")


class _Qemu:
    def __init__(self, link):
        self._link, self.write = link, link.write

    def read(self):
        return self._link.read(60, 1) or None


def attach(board):
    return Probe(_Model(board))


def boot(chip, elf=None):
    """A modelled board whose probe is ready."""
    board = Board(elf or build(chip), chip)
    probe = attach(board)
    assert probe.line() == "ready"
    return board, probe


@contextlib.contextmanager
def in_qemu(chip, elf=None):
    with qemu.connect(platforms.CHIPS[chip], elf or build(chip)) as link:
        probe = Probe(_Qemu(link))
        assert probe.line() == "ready"
        yield probe
