"""`make lib`: its settings and its refusals."""

import shutil

import pytest

from mupq.catalogue import ROOT
from mupq.library import BuildError, run_tool


def make_lib(folder, *settings):
    run_tool(["make", "-s", "lib", "VARIANT=ref", "RANKS=2", f"BUILD={folder}", *settings])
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
        (["VARIANT=m3fast", "CFLAGS=-mcpu=cortex-m0plus"], "m3fast needs a Cortex-M3"),
        (["VARIANT=m4tiny", "CFLAGS=-mcpu=cortex-m3"], "m4tiny needs a Cortex-M4"),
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


def test_clean_removes_the_output_and_never_the_sources(tmp_path):
    checkout = tmp_path / "checkout"
    for name in ("mk", "common", "crypto_kem"):
        shutil.copytree(ROOT / name, checkout / name)
    shutil.copy(ROOT / "Makefile", checkout)
    (checkout / "build").mkdir()
    for folder in (checkout, tmp_path):
        with pytest.raises(BuildError, match="holds the sources"):
            run_tool(["make", "-C", checkout, "clean", f"BUILD={folder}"])
    for _ in range(2):
        run_tool(["make", "-C", checkout, "clean"])
        assert {one.name for one in checkout.iterdir()} == {
            "mk",
            "common",
            "crypto_kem",
            "Makefile",
        }
