"""Which ST-LINK, which chip and which serial port the runner takes, and which it refuses."""

import errno
import fcntl
import os
import subprocess
import termios
from pathlib import Path
from types import SimpleNamespace

import pytest

from mupq.errors import Unreachable, WrongCall
from mupq.links import flashers, ports, probes
from mupq.links.flashers import CPUID, IDCODE
from mupq.platforms import PLATFORMS
from mupq.rig import Rig
from tests.support.hal_probe import build
from tests.support.stand_in_board import IDENTITIES, StandInBoard

DISCOVERY, NUCLEO, CW308 = "stm32f4discovery", "nucleo-f207zg", "cw308-stm32f4"
FIRST, SECOND = "066DFF535254887767164432", "0670FF484957847167071621"
F4, F2 = IDENTITIES["m4"], IDENTITIES["m3"]
F4_REVISION_A = F4 | {IDCODE: 0x2000_6411}
L4 = F4 | {IDCODE: 0x1003_6470}


@pytest.fixture
def plug(tmp_path, monkeypatch):
    """Adds a device to an empty USB tree."""
    monkeypatch.setattr(probes, "USB_DEVICES", tmp_path / "usb")
    (tmp_path / "usb" / "1-0:1.0").mkdir(parents=True)

    def device(vendor, product, serial):
        folder = tmp_path / "usb" / f"2-{len(os.listdir(tmp_path / 'usb'))}"
        folder.mkdir()
        for name, text in {"idVendor": vendor, "idProduct": product, "serial": serial}.items():
            (folder / name).write_bytes(f"{text}\n".encode())

    return device


@pytest.fixture
def flash(plug, tmp_path, monkeypatch):
    """Starts the HAL's probe on a stand-in board whose chip reads as `words`."""
    boards = []

    def start(platform, flasher, words, probe=None):
        boards.append(board := StandInBoard(tmp_path, platform))
        board.words = words
        monkeypatch.setenv("PATH", board.path)
        elf = build(board.platform.chip.name)
        subprocess.run(
            ["arm-none-eabi-objcopy", "-Obinary", elf, elf.with_suffix(".bin")], check=True
        )
        with Rig(board.platform, board.arguments[-1], flasher, probe=probe).run(elf) as session:
            assert session.line() == "ready"

    start.commands = lambda: boards[0].commands
    yield start
    for board in boards:
        board.close()


@pytest.mark.parametrize("flasher", flashers.PACKAGES)
@pytest.mark.parametrize(
    ("platform", "words", "message"),
    [
        (DISCOVERY, F2, "an STM32F207, not an STM32F407"),
        (NUCLEO, F4_REVISION_A, "an STM32F405 or STM32F407, not an STM32F207"),
        (CW308, L4, r"an unknown chip \(470:C24\), not an STM32F405"),
    ],
)
def test_another_chip_is_not_written_to(flash, flasher, platform, words, message):
    with pytest.raises(Unreachable, match=f"{message}, so nothing was written"):
        flash(platform, flasher, words)
    assert flash.commands() == []


@pytest.mark.parametrize(
    ("platform", "flasher", "words", "choice"),
    [
        (DISCOVERY, "openocd", F4_REVISION_A, f"-c adapter serial {SECOND}"),
        (CW308, "st-flash", F4, f"--connect-under-reset --serial {SECOND}"),
    ],
)
def test_the_probe_that_is_named_is_used(flash, plug, platform, flasher, words, choice):
    plug("0483", "374b", FIRST)
    plug("0483", "374b", SECOND)
    flash(platform, flasher, words, SECOND)
    (command,) = flash.commands()
    assert choice in " ".join(command)


def test_of_several_probes_none_is_taken_by_chance(flash, plug):
    plug("0483", "374b", FIRST)
    plug("0483", "5740", "a serial port of some STM32")
    plug("0403", "374b", "another maker's")
    assert probes.attached() == [FIRST]
    plug("0483", "3748", bytes.fromhex(SECOND).decode("latin-1"))
    with pytest.raises(Unreachable, match=f"several ST-LINKs .*{FIRST}.*{SECOND}.*--probe"):
        flash(DISCOVERY, "openocd", F4)
    assert flash.commands() == []


@pytest.mark.parametrize("typed", ["", "/dev/ttyACM0", f"{FIRST}; shutdown", "--help", "0" * 65])
def test_a_serial_number_is_hexadecimal(typed):
    assert probes.serial_number(f" {FIRST.lower()}\n") == FIRST
    with pytest.raises(WrongCall, match="in hexadecimal"):
        probes.serial_number(typed)


def test_the_port_is_found_when_exactly_one_fits(monkeypatch):
    def plug(**devices):
        found = [
            SimpleNamespace(device=name, vid=vid, serial_number=serial)
            for name, (vid, serial) in devices.items()
        ]
        monkeypatch.setattr(ports.list_ports, "comports", lambda: found)

    discovery, nucleo = (PLATFORMS[name].wiring for name in (DISCOVERY, NUCLEO))
    plug(ttyS0=(None, None), ttyACM0=(0x0483, FIRST), ttyUSB0=(0x0403, None))
    assert (ports.find(discovery), ports.find(nucleo)) == ("ttyUSB0", "ttyACM0")
    with pytest.raises(Unreachable, match=f"no serial port fits the ST-LINK {SECOND}"):
        ports.find(nucleo, SECOND)
    plug(ttyACM0=(0x0483, FIRST), ttyACM1=(0x0483, SECOND), ttyUSB0=(0x0403, None))
    assert (ports.find(discovery, FIRST), ports.find(nucleo, SECOND)) == ("ttyUSB0", "ttyACM1")
    plug(ttyUSB0=(0x0403, None), ttyUSB1=(0x10C4, None))
    with pytest.raises(Unreachable, match=r"several .*ttyUSB0, ttyUSB1"):
        ports.find(discovery)
    with pytest.raises(Unreachable, match="no serial port fits"):
        ports.find(nucleo)


@pytest.mark.parametrize(
    ("module", "call", "kind"),
    [
        (fcntl, "ioctl", OSError),
        (termios, "tcsetattr", termios.error),
        (termios, "tcflush", termios.error),
    ],
)
def test_whatever_an_adapter_refuses_the_message_names_its_port(monkeypatch, module, call, kind):
    def refuse(*arguments):
        raise kind(errno.EIO, "Input/output error")

    ends = os.openpty()
    name = os.ttyname(ends[1])
    with monkeypatch.context() as patch:
        patch.setattr(module, call, refuse)
        with pytest.raises(Unreachable, match=f"cannot open {name}: .*Input/output error"):
            ports.open_port(name, 38400, 1)
    for end in ends:
        os.close(end)


@pytest.mark.parametrize(
    ("name", "words", "said"),
    [
        (DISCOVERY, F4, "<stm32f4x.cpu|{elf}|verify reset exit>"),
        (CW308, F4_REVISION_A, "<stm32f4x.cpu|{elf}|verify reset exit>"),
        (NUCLEO, F2, "<stm32f2x.cpu|{elf}|verify reset exit>"),
        (NUCLEO, F4_REVISION_A, "wrong chip 411:C24"),
        (DISCOVERY, F2, "wrong chip 411:C23"),
    ],
)
def test_the_real_openocd_takes_our_command(name, words, said):
    """With stand-ins for the three commands that would open a probe."""
    elf = Path("/a folder/[with] $igns/{x.elf")
    command = flashers.command("openocd", PLATFORMS[name].wiring, elf, FIRST)
    stand_ins = [
        "proc init {} {}",
        f"proc mrw {{at}} {{expr {{$at == {IDCODE} ? {words[IDCODE]} : {words[CPUID]}}}}}",
        'proc program {file args} {echo "<[target names]|$file|$args>"; shutdown}',
    ]
    command[-4:-4] = [word for one in stand_ins for word in ("-c", one)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    output, is_wrong = done.stdout + done.stderr, said.startswith("wrong")
    assert said.format(elf=elf) in output
    assert (bool(done.returncode), "verify reset exit" not in output) == (is_wrong, is_wrong)
