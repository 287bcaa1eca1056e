"""What release 1.0.0 offered still works. The lists here are frozen: add to them, never take away.

Stored keys and results, and the stack bounds, are held to the release beside their own tests.
"""

import subprocess
import sys
from pathlib import Path

import pytest

from mupq.catalogue import ROOT
from mupq.library import Build, run_tool
from mupq.model.machine import Machine

PROGRAM = Path(__file__).parent / "release_1" / "program.c"
PLAIN = "ref m0 m3_32bit m3fast m3speed m3speedstack m3stack m4fspeed m4fspeedstack m4fstack m4tiny"
MASKED = "m4fspeed-masked m4fspeedstack-masked m4fstack-masked"
TARGETS = "lib install dist pqm4-export demo figures leakage check verify lint format limits"
TARGETS += " setup-run setup-check clean"
PLATFORMS = "stm32f4discovery nucleo-f207zg qemu-f407 qemu-f207 qemu-microbit model-f407 model-f207"
PLATFORMS += " model-microbit"
SHARED_FLAGS = "-p --platform -o --opt -l --lto --no-aio -u --uart -i --iterations --exclude"
SHARED_FLAGS += " --variant --stack-limit --flasher --timeout"


@pytest.mark.main_variants
@pytest.mark.parametrize("variant", f"{PLAIN} {MASKED}".split())
def test_a_program_written_against_the_release_runs(variant):
    build = Build(variant)
    flags = [f"-DWITH_MASKED_CALLS={int(variant in MASKED.split())}"]
    machine = Machine(build.link(["released_program"], [PROGRAM], flags), build.model_core)
    assert machine.call("released_program").result == 0, "the line of program.c that fails"


def test_the_header_paths():
    for folder, header in (
        ("crypto_kem", "saber.h"),
        ("crypto_kem", "api.h"),
        ("common/hal", "hal.h"),
    ):
        run_tool(["arm-none-eabi-gcc", f"-I{folder}", "-include", header, "-E", "-xc", "/dev/null"])


def test_the_make_targets():
    rules = subprocess.run(["make", "-pq", "help"], cwd=ROOT, capture_output=True, text=True).stdout
    assert [name for name in TARGETS.split() if f"\n{name}:" not in rules] == []


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("", "build/m4fspeed/libsaber.a -mcpu=cortex-m4 -mfloat-abi=hard -O2"),
        ("VARIANT=m0 BUILD=out", "out/m0/libsaber.a"),
        ("VARIANT=m3fast", "-mcpu=cortex-m3 -mfloat-abi=soft"),
        ("VARIANT=m0 CORE=m4", "-mcpu=cortex-m4 -mfloat-abi=hard"),
        ("VARIANT=ref", "-mcpu=cortex-m4"),
        ("VARIANT=ref CORE=m23", "-mcpu=cortex-m23"),
        ("VARIANT=ref CORE=host", "cc ar"),
        ("VARIANT=ref CC=gcc", "gcc ar"),
        ("FLOAT_ABI=softfp OPT=size LTO=1", "-mfloat-abi=softfp -Os -flto"),
        ("CFLAGS=-Wno-error CPPFLAGS=-DSABER_NO_FPU", "-Wno-error -DSABER_NO_FPU"),
        ("CROSS_PREFIX=/opt/arm-none-eabi", "/opt/arm-none-eabi-gcc"),
        ("KECCAK=portable", "common/keccak/keccak_portable.c"),
    ],
)
def test_the_make_settings_reach_the_commands(settings, words):
    commands = run_tool(["make", "-nB", "lib", *settings.split()]).splitlines()
    builds = (line for line in commands if " -c " in line or " rcs" in line)
    assert set(words.split()) <= set(" ".join(builds).split())


def test_the_platforms():
    assert set(PLATFORMS.split()) <= set(run_tool(["make", "-s", "help"]).split())


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("test.py", f"{SHARED_FLAGS} --kat --kat-file"),
        ("benchmarks.py", f"{SHARED_FLAGS} --nostack --nospeed --nohashing --nosize --clock"),
        ("benchmarks.py", "--kernels --profile --json --results"),
        ("convert_benchmarks.py", "--platform"),
        ("-m scripts.leakage", "--traces --seed --compiler --plots"),
    ],
)
def test_the_flags_of_the_commands(command, flags):
    said = run_tool([sys.executable, *command.split(), "--help"]).replace(",", " ").split()
    assert [flag for flag in flags.split() if flag not in said] == []
