"""The wipe never writes where the firmware gave it no room. tests/firmware/wipe_room.c tries it."""

import pytest

from mupq.catalogue import ROOT
from mupq.library import run_tool
from mupq.links import qemu

pytestmark = pytest.mark.evidence

WIPE = ROOT / "common" / "arch" / "thumb" / "wipe_stack.S"
PRIVILEGED, UNPRIVILEGED = 2, 3


def outcome(folder, cpu, wipe=WIPE, **changes):
    defines = {"TASK_BYTES": 1024, "HANDLER_BYTES": 1024, "CONTROL": PRIVILEGED, "MOVES": 0}
    command = ["arm-none-eabi-gcc", f"-mcpu=cortex-{cpu}", "-O2", "-ffreestanding", "-nostdlib"]
    command += [f"-D{name}={value}" for name, value in (defines | changes).items()]
    command += ["-Icommon", "-Icommon/arch/thumb", "-Iexamples/firmware", "common/wipe.c", wipe]
    command += [f"tests/firmware/{name}" for name in ("wipe_room.c", "rig.c", "start.S")]
    command += ["examples/firmware/semihosting.c", "-Ttests/firmware/rig.ld"]
    command += [
        "-Wl,--gc-sections,-e,reset,--defsym=rig_code=0x10000000,--defsym=rig_ram=0x38000000"
    ]
    run_tool([*command, "-o", folder / "room.elf"])
    options = ["-icount", "shift=6,sleep=off"]
    return qemu.run("m33", folder / "room.elf", timeout=600, options=options).stdout


@pytest.mark.parametrize(
    ("cpu", "changes", "expected"),
    [
        ("m33", {}, "done"),
        ("m33", {"TASK_BYTES": 400}, "fault"),  # room for the call, and not for its margin
        ("m33", {"TASK_BYTES": 400, "CONTROL": UNPRIVILEGED}, "fault"),
        ("m4", {"TASK_BYTES": 400}, "fault"),
        ("m33", {"SABER_RTOS": 1, "HANDLER_BYTES": 192}, "wiped"),
        ("m4", {"SABER_RTOS": 1, "HANDLER_BYTES": 192}, "wiped"),
    ],
    ids=str,
)
def test_the_wipe_keeps_to_the_stack_limits(cpu, changes, expected, tmp_path):
    assert outcome(tmp_path, cpu, **changes) == expected


@pytest.mark.parametrize(("masking", "expected"), [("cpsid i", "done"), ("nop", "lost")])
def test_a_task_that_moves_spares_the_stack_of_the_core_that_it_left(masking, expected, tmp_path):
    (wipe := tmp_path / "wipe.S").write_text(WIPE.read_text().replace("cpsid i", masking))
    assert outcome(tmp_path, "m33", wipe, SABER_RTOS=1, MOVES=1) == expected
