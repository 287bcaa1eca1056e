"""Archives with different settings share only code that is the same in both (common/own_copy.h)."""

import re
from functools import cache
from pathlib import Path

import pytest

from mupq import elf
from mupq.catalogue import ROOT
from mupq.make import locked, make, run_tool
from mupq.model.machine import Machine

FOLDER = Path("build") / "mixed"
# Their calls are those of the first archive, on its own sponge and wipe.
PUBLIC = ("sha3_calls.o", "sha3_self_test.o", "wipe_buffer.o")
MASKED, NEON = "VARIANT=m4fstack-masked", "VARIANT=neon CORE=a72"
PORTABLE = "VARIANT=ref KECCAK=portable"


def made(settings, goal):
    """Runs make as a user would. `goal` gives its targets from the folder and a way to ask make."""
    folder = FOLDER / "".join(filter(str.isalnum, settings))
    values = {"LIB_DIR": folder, "SETS": "lightsaber"}
    values |= dict(word.split("=", 1) for word in settings.split())
    with locked(ROOT / folder):
        targets = goal(folder, lambda name: make(values, f"print-{name}").split())
        make(values, *map(str, targets))
    return targets


@cache
def common_code(settings):
    """The disassembly behind each global symbol of common/."""

    def objects(folder, ask):
        sources = [Path(one) for one in ask("LIB_SOURCES") if one.startswith("common/")]
        return [folder / "obj" / f"{source.stem}.o" for source in sources]

    objdump = "aarch64-linux-gnu-objdump" if NEON in settings else "arm-none-eabi-objdump"
    code = {}
    for path in (one for one in made(settings, objects) if one.name not in PUBLIC):
        text = re.sub("<.*>", "", run_tool([objdump, "-dr", path]).partition("file format")[2])
        defined = (one for one in elf.symbols(ROOT / path) if one.is_global and one.is_defined)
        code |= dict.fromkeys((one.name for one in defined), text)
    return code


def wrongly_shared(base, setting):
    one, other = common_code(base), common_code(f"{base} {setting}")
    return {name for name in one.keys() & other.keys() if one[name] != other[name]}


@pytest.mark.parametrize(
    ("base", "setting"),
    [
        (MASKED, "OPT=debug"),
        (MASKED, "WATCHDOG=feed"),
        (MASKED, "CPPFLAGS=-DSABER_NO_FPU"),
        (MASKED, "RTOS=1"),
        (NEON, "CFLAGS=-Og"),
        *(
            pytest.param(*case, marks=pytest.mark.whole)
            for case in [
                (MASKED, "INTERRUPTS=0"),
                (MASKED, "RAM_CODE=1"),
                (MASKED, "CFLAGS=-fno-omit-frame-pointer"),
                (f"{MASKED} FLOAT_ABI=soft", "FLOAT_ABI=softfp"),
                (f"{MASKED} OPT=debug", "CFLAGS=-O2"),
                (PORTABLE, "OPT=debug"),
                (PORTABLE, "CORE=m55"),
            ]
        ),
    ],
)
def test_a_name_that_two_archives_define_means_the_same_code(base, setting):
    assert wrongly_shared(base, setting) == set()


def test_without_names_of_its_own_a_setting_would_be_lost():
    assert "saber_sponge_absorb" in wrongly_shared(MASKED, "WATCHDOG=feed PLAIN_NAMES=1")


def test_a_call_is_the_same_behind_an_archive_of_other_settings(tmp_path):
    def run(*archives):
        command = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mfloat-abi=hard", "-nostartfiles"]
        command += ["-Tldscripts/bare.ld", "-Wl,--gc-sections,-e,mlkem512_self_test"]
        run_tool([*command, "-ulightsaber_self_test", *archives, "-o", tmp_path / "both.elf"])
        done = Machine(tmp_path / "both.elf", "m4").call("mlkem512_self_test")
        return done.result, done.stack

    (saber,) = made(f"{MASKED} OPT=debug", lambda folder, _: [folder / "libsaber.a"])
    (mlkem,) = made("SCHEME=mlkem SETS=mlkem512", lambda folder, _: [folder / "libmlkem.a"])
    assert run(saber, mlkem) == run(mlkem) != (0, 0)
    assert run(mlkem)[0] == 0
