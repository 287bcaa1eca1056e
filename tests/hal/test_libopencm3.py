"""The port on libopencm3, against the register-level HAL.

It is built on the libopencm3 in OPENCM3_DIR, and without that on the stand-in of tests/opencm3/.
"""

import os
import re
import shutil
import subprocess

import pytest

from mupq.library import Build, run_tool
from mupq.model.board import Board, RngFault
from mupq.platforms import CHIPS
from tests.support.hal_probe import PROBE, ROOT, STM32, attach, boot, in_qemu
from tests.support.machines import TESTS

STAND_IN = TESTS / "opencm3"

# The bits in which libopencm3 may differ; libopencm3/README.md lists them.
EXCUSED = {
    "RCC.CR": 0x3,  # HSION and HSIRDY
    "RCC.PLLCFGR": 0xF0BC_8000,  # reserved
    "RCC.APB1ENR": 1 << 28,  # PWREN
    "PWR.CR": 1 << 15,  # reserved
}


def make(*settings, **options):
    return subprocess.run(["make", "-sC", ROOT / "libopencm3", *settings], text=True, **options)


def stand_in(chip, folder):
    """The stand-in, laid out as a built libopencm3."""
    port = (ROOT / "libopencm3" / "hal_opencm3.c").read_text()
    for header in re.findall(r"#include <(libopencm3/.*)>", port):
        (folder / "include" / header).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(STAND_IN / "stand_in.h", folder / "include" / header)
    (folder / "lib").mkdir()
    shutil.copy(STAND_IN / "cortex-m-generic.ld", folder / "lib")
    command = [*Build("ref", core=CHIPS[chip].core).compile_command(), "-Icommon/hal"]
    command += [f"-DSTM32{chip[:2].upper()}", "-c", STAND_IN / "stand_in.c"]
    run_tool([*command, "-o", folder / "lib" / f"libopencm3_stm32{chip[:2]}.a"])  # links as well
    return folder


@pytest.fixture(scope="module", params=STM32)
def port(request, tmp_path_factory):
    """A chip, and the probe and the example built for it."""
    chip, folder = request.param, tmp_path_factory.mktemp("opencm3")
    library = os.environ.get("OPENCM3_DIR") or stand_in(chip, folder)
    images = {}
    for name, sources in (("probe", PROBE), ("example", ["libopencm3/example.c"])):
        main = " ".join(str(ROOT / source) for source in sources)
        make(f"BOARD={chip}", f"OPENCM3_DIR={library}", f"OUT={folder}", f"MAIN={main}", check=True)
        images[name] = (folder / "image.elf").rename(folder / f"{name}.elf")
    return chip, images["probe"], images["example"]


def registers_left(chip, elf, fast):
    board, probe = boot(chip, elf)
    if fast:
        probe.ask("c", 1)
    left = {
        f"{name}.{register}": value & ~EXCUSED.get(f"{name}.{register}", 0)
        for name, block in board.peripherals.items()
        for register, value in block.values.items()
        if name.startswith(("RCC", "FLASH", "PWR", "GPIO", "USART"))
    }
    return left | {"hz": board.clock_hz}


@pytest.mark.parametrize("fast", [False, True])
def test_both_hals_leave_the_same_registers(port, fast):
    chip, elf, _ = port
    assert registers_left(chip, elf, fast) == registers_left(chip, None, fast)


def test_the_port_serves_the_whole_interface(port):
    chip, elf, _ = port
    board, probe = boot(chip, elf)
    times = [probe.ask("t"), probe.ask("c", 1), probe.ask("c", 0), probe.ask("t")]
    assert 0 < times[3] - times[0] < board.cycles
    assert not probe.random(32)[0]
    board.defects.rng = RngFault.SEED_ERROR
    assert probe.random(32) == (True, bytes(32))
    assert probe.ask("l", board.uart.byte_cycles, then=b"a" * 20 + b".") >> 32 == 1
    assert probe.ask("s", 1000) == 1000
    assert probe.ask("g", 2080, 2080) == 0
    assert probe.say("g", 2080, 2084).startswith("FAULT stack overflow")


def test_the_port_minds_revision_a_and_a_stopped_counter(port):
    chip, elf, _ = port
    board = Board(elf, chip)
    board.defects.revision_a = chip == "f407"
    probe = attach(board)
    assert probe.line() == "ready"
    assert bool(board.peripherals["FLASH"].values["ACR"] & 0x100) == (chip == "f207")
    board.detach_debugger()
    assert probe.say("t").startswith("FAULT the cycle counter has stopped")


def test_the_port_reports_a_dead_crystal(port):
    chip, elf, _ = port
    board = Board(elf, chip)
    board.defects.dead_crystal = True
    assert attach(board).line() == "FAULT the clock does not start"


def test_the_port_runs_in_qemu(port):
    chip, elf, _ = port
    with in_qemu(chip, elf) as probe:
        assert probe.ask("e") == 1
        assert probe.say("o").startswith("FAULT stack overflow")


@pytest.mark.parametrize(
    ("fault", "line"),
    [
        (None, "OK both sides have the same secret"),
        (RngFault.DEAD, "ERROR the random generator fails"),
    ],
)
def test_the_example(port, fault, line):
    chip, _, elf = port
    board = Board(elf, chip)
    board.defects.rng = fault
    assert attach(board).line() == line


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (["OPENCM3_DIR="], "set OPENCM3_DIR"),
        (["OPENCM3_DIR=/nowhere"], "libopencm3_stm32f4.a is missing"),
        (["BOARD=f103"], "not one of: f407 f207"),
    ],
)
def test_a_wrong_setting_gets_a_message(settings, message):
    done = make(*settings, capture_output=True)
    assert done.returncode != 0
    assert message in done.stderr
