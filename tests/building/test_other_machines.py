"""The build with other tools: old and new compilers, the ar of BSD, and GNU ld after clang."""

import os
import re
import time

import pytest

from mupq.catalogue import ROOT
from mupq.library import BuildError, run_tool
from tests.support.builds import quick_build


def make(folder, *words):
    return run_tool(["make", "-s", "VARIANT=m4tiny", "SETS=lightsaber", f"BUILD={folder}", *words])


def test_a_changed_setting_rebuilds_whatever_the_timestamps_say(tmp_path):
    target = tmp_path / "m4tiny" / "obj" / "wipe.o"
    for abi in ("hard", "soft", "hard"):
        make(tmp_path, f"FLOAT_ABI={abi}", target)
        attributes = run_tool(["arm-none-eabi-readelf", "-A", target])
        assert ("VFP registers" in attributes) == (abi == "hard")
        os.utime(target, (time.time() + 60,) * 2)


@pytest.mark.parametrize(("version", "unrolls"), [(7, False), (8, True)])
def test_gcc_gets_the_unrolling_pragma_from_version_8(version, unrolls):
    imitated = ["-mcpu=cortex-m4", "-O2", "-w", "-U__GNUC__", f"-D__GNUC__={version}"]
    macros = run_tool(["arm-none-eabi-gcc", *imitated, "-dM", "-E", "common/target.h"])
    assert ("GCC unroll" in macros) == unrolls


def test_a_warning_stops_our_checks_but_no_user(tmp_path):
    settings = ["CPPFLAGS=-DTWICE=1 -DTWICE=2", tmp_path / "m4tiny" / "obj" / "wipe.o"]
    run_tool(["env", "-u", "WERROR", "make", "VARIANT=m4tiny", f"BUILD={tmp_path}", *settings])
    with pytest.raises(BuildError, match="redefined"):
        make(tmp_path, *settings)


def test_a_host_archive_needs_no_gnu_option_of_ar(tmp_path):
    commands = make(tmp_path, "-n", "lib", "VARIANT=ref", "CORE=host")
    assert re.findall(r"\bar (\w+) ", commands) == ["rcs"]


# Options of GNU make 3.82 and later, and of GNU's tools, that macOS does not have.
GNU_ONLY = re.compile(
    r"\$\((file|let|intcmp) |^\.(ONESHELL|RECIPEPREFIX)|^\S+ *(!=|::=) |^(undefine|private) |&:"
    r"|^define \S+ *[:+?]?=|\bsed (-i|-r)|\binstall -\w*[Dt]|\breadlink -f|\bcp -\w*[ut]|\becho -e"
    r"|\bstat -c|\bnproc\b|\bgrep -\w*P|\bxargs -r|\bsort -V|--transform|\bdate -d|\bsed .*\\[+?|]"
)


def test_no_makefile_or_script_needs_gnus_own_options():
    patterns = ("Makefile", "mk/*", "examples/*/Makefile", "examples/*/*.sh", "libopencm3/Makefile")
    files = [path for pattern in (*patterns, "scripts/*.sh") for path in ROOT.glob(pattern)]
    lines = [f"{line}  ({path.name})" for path in files for line in path.read_text().splitlines()]
    assert [line for line in lines if GNU_ONLY.search(line)] == []
    assert GNU_ONLY.search("\tsed -i s/a/b/ $@") and GNU_ONLY.search("NOW != date")


def test_gnu_ld_takes_clangs_archive_without_a_warning(tmp_path):
    (tmp_path / "main.c").write_text(
        "int main(void) { return 0; }\nvoid _exit(int s) { for (;;); }\n"
    )
    archive = quick_build("m4fspeed", "clang").library()
    command = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mfloat-abi=hard", tmp_path / "main.c"]
    command += ["-Wl,--fatal-warnings,--whole-archive", archive, "-Wl,--no-whole-archive"]
    run_tool([*command, "-o", tmp_path / "a.elf"])
    assert (tmp_path / "a.elf").stat().st_size > 10_000


def configure(folder, flags, *settings):
    command = ["cmake", "-S", ROOT, "-B", folder / "cmake", "-DCMAKE_SYSTEM_NAME=Generic"]
    command += ["-DCMAKE_C_COMPILER=arm-none-eabi-gcc", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    command += ["-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"]
    run_tool([*command, f"-DCMAKE_C_FLAGS=-mcpu=cortex-m4 {flags}", *settings])
    return (folder / "cmake" / "compile_commands.json").read_text()


def test_make_and_cmake_pass_the_rtos_setting_on(tmp_path):
    assert "SABER_RTOS" not in configure(tmp_path, "")
    commands = configure(tmp_path, "", "-DSABER_RTOS=ON")
    assert commands.count("-DSABER_RTOS=1") == commands.count('"command"') > 0
    assert "SABER_RTOS" not in make(tmp_path, "print-LIB_CPPFLAGS", "RTOS=0")
    assert "-DSABER_RTOS=1" in make(tmp_path, "print-LIB_CPPFLAGS", "RTOS=1")
    with pytest.raises(BuildError, match="RTOS=yes is not one of: 0 1"):
        make(tmp_path, "lib", "RTOS=yes")


def test_the_test_image_runs_with_a_stack_protector():
    command = ["env", "CFLAGS=-fstack-protector-strong", "SETS=lightsaber"]
    command += ["./test.py", "lightsaber"]
    assert "lightsaber" in run_tool([*command, "--variant", "m4tiny"]).lower()
