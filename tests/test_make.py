"""`make lib`: its settings and its refusals."""

import pytest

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
        (["CORE=m3", "FLOAT_ABI=hard"], "FLOAT_ABI=hard is not one of: soft"),
        (["CROSS_PREFIX=no-such"], "cannot run no-such-gcc"),
        (["CC=gcc", "CORE=m4"], "CC=gcc cannot compile for Cortex-m4"),
    ],
)
def test_a_wrong_setting_is_named(settings, message, tmp_path):
    with pytest.raises(BuildError, match=message):
        make_lib(tmp_path, *settings)
