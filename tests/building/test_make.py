"""`make lib`: its settings and its refusals."""

import re
import shutil
from pathlib import Path

import pytest

from mupq.catalogue import ROOT, VERSION_HEADER, schemes, version
from mupq.library import BuildError, run_tool


@pytest.fixture
def checkout(tmp_path):
    """A copy of what make reads."""
    for name in ("mk", "common", *{one.folder.parent.name for one in schemes().values()}):
        shutil.copytree(ROOT / name, tmp_path / "checkout" / name)
    return Path(shutil.copy(ROOT / "Makefile", tmp_path / "checkout")).parent


def make_lib(folder, *settings):
    run_tool(["make", "-s", "lib", "VARIANT=ref", "SETS=lightsaber", f"BUILD={folder}", *settings])
    return folder / "ref" / "libsaber.a"


def test_a_changed_setting_rebuilds_and_an_unchanged_one_does_not(tmp_path):
    def attributes(library):
        return run_tool(["arm-none-eabi-readelf", "-A", library])

    library = make_lib(tmp_path, "CFLAGS=-O0")
    assert "VFP registers" in attributes(library)
    built = library.stat().st_mtime_ns
    assert make_lib(tmp_path, "CFLAGS=-O0").stat().st_mtime_ns == built
    assert "Tag_FP_arch" not in attributes(make_lib(tmp_path, "CFLAGS=-O0", "FLOAT_ABI=soft"))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (["VARIANT=m4fsped"], "VARIANT=m4fsped is not one of: .*ref"),
        (["FLOAT_ABI=firm"], "FLOAT_ABI=firm is not one of: hard softfp soft"),
        (["CORE=m3", "FLOAT_ABI=hard"], "FLOAT_ABI=hard needs an FPU.*add CORE=m4"),
        (
            ["VARIANT=m3fast", "CFLAGS=-mcpu=cortex-m0plus"],
            "m3fast cannot be built: a Cortex-M0. lacks thumb2",
        ),
        (
            ["VARIANT=m4tiny", "CFLAGS=-mcpu=cortex-m3"],
            "m4tiny cannot be built: a Cortex-M3 lacks dsp",
        ),
        (["SETS=saber mlkem768"], "SETS=saber mlkem768 is not among: lightsaber"),
        (["BUILD=two words"], "must name one folder, without spaces"),
        (["CROSS_PREFIX=no-such"], "cannot run no-such-gcc"),
        (["CC=gcc", "CORE=m4"], "CC=gcc cannot compile for Cortex-m4"),
    ],
)
def test_a_wrong_setting_is_named(settings, message, tmp_path):
    with pytest.raises(BuildError, match=message):
        make_lib(tmp_path, *settings)


@pytest.mark.parametrize(
    ("settings", "name", "value"),
    [
        (["VARIANT=ref", "CFLAGS=-Os -mcpu=cortex-m0"], "FLOAT_ABI", "soft"),
        (["VARIANT=m3speed", "CFLAGS=-mcpu=cortex-m4"], "CORE", "m4"),
        (["CC=ccache /opt/arm/arm-none-eabi-gcc"], "LIB_AR", "/opt/arm/arm-none-eabi-ar"),
        (["CC=clang", "CROSS_PREFIX=no-such"], "LIB_AR", "llvm-ar"),
        (["CC=clang", "CFLAGS=-flto"], "LIB_AR", "llvm-ar"),
        (["LTO=0"], "LIB_AR", "arm-none-eabi-ar"),
    ],
)
def test_defaults_follow_the_other_settings(settings, name, value):
    assert run_tool(["make", "-s", f"print-{name}", *settings]).strip() == value


def test_clean_removes_the_output_and_never_the_sources(checkout, tmp_path):
    before = set(checkout.iterdir())
    (checkout / "build").mkdir()
    for folder in (checkout, tmp_path):
        with pytest.raises(BuildError, match="holds the sources"):
            run_tool(["make", "-C", checkout, "clean", f"BUILD={folder}"])
    for _ in range(2):
        run_tool(["make", "-C", checkout, "clean"])
        assert set(checkout.iterdir()) == before


def test_a_build_goes_on_after_a_source_and_a_header_have_moved(checkout):
    make = ["make", "-s", "-C", checkout, "VARIANT=ref", "build/ref/obj/bytes.o"]
    run_tool(make)
    common = checkout / "common"
    for name in ("bytes.c", "bytes.h"):
        (common / name).rename(common / "keccak" / name)
    listing = common / "common.list"
    listing.write_text(listing.read_text().replace("common/bytes.c", "common/keccak/bytes.c"))
    run_tool(make)
    assert "common/keccak/bytes.c" in (checkout / "build/ref/obj/bytes.d").read_text()


@pytest.mark.parametrize("scheme", schemes())
def test_a_header_alone_gives_the_one_version(scheme):
    header = schemes()[scheme].words("SCHEME_HEADERS")[0]
    macros = run_tool(["cc", "-Werror", "-dM", "-E", "-include", VERSION_HEADER, header])
    alone = run_tool(["cc", "-dM", "-E", header])
    assert f'{scheme.upper()}_VERSION "{version()}"' in alone
    assert set(re.findall(r'(?<!_)_VERSION "(.*)"', macros)) == {version()}
    assert run_tool(["make", "-s", "print-VERSION"]).strip() == version()


def test_a_stored_object_is_shared_until_a_flag_or_a_header_changes(checkout):
    def compiles(*settings):
        make = ["make", "-s", "-C", checkout, "OBJECT_STORE=store", "VARIANT=ref", *settings]
        objects = run_tool([*make, "print-LIB_OBJECTS"]).split()
        (wipe,) = (one for one in objects if one.endswith("/wipe.o"))
        planned = run_tool([*make, "-n", wipe])
        run_tool([*make, wipe])
        return "common/wipe.c" in planned

    assert compiles()
    assert not any(compiles(f"SCHEME={scheme}") for scheme in schemes())
    assert compiles("RTOS=1") and compiles("CFLAGS=-O0") and compiles("CC=clang")
    with (checkout / "common" / "wipe.h").open("a") as header:
        header.write("\n")
    assert compiles()
