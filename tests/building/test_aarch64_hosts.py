"""On an AArch64 host every build picks `neon`. The cross compiler, as `cc`, stands for one."""

import os
import re
import shutil
import sys
import zipfile

import pytest

from mupq import elf
from mupq.catalogue import ROOT, schemes, variants
from mupq.library import BuildError, run_tool
from tests.support.builds import aarch64_variants, label

GCC = "aarch64-linux-gnu-gcc"
FIRST = aarch64_variants()[0]
each_variant = pytest.mark.parametrize("variant", aarch64_variants(), ids=label)


@pytest.fixture(autouse=True)
def native_compiler(tmp_path, monkeypatch):
    (folder := tmp_path / "bin").mkdir()
    (folder / "cc").write_text(f'#!/bin/sh\nexec {shutil.which(GCC)} "$@"\n')
    (folder / "cc").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def make(variant, *words):
    return run_tool(["make", "-s", f"SCHEME={variant.scheme}", *words])


def first_set(variant):
    return f"SETS={variant.sets[0]}"


def configure(folder, *settings):
    every = f"-DSABER_SCHEMES={';'.join(one.scheme for one in aarch64_variants())}"
    log = run_tool(["cmake", "-S", ROOT, "-B", folder / "cmake", every, *settings])
    return set(re.findall(r": variant (\w+),", log))


def passes_its_self_tests(scheme, folder, *inputs, sets=None):
    header = ROOT / schemes()[scheme].words("SCHEME_HEADERS")[0]
    calls = " || ".join(f"{name}_self_test()" for name in list(schemes()[scheme].sets)[:sets])
    (folder / "main.c").write_text(f'#include "{header}"\nint main(void) {{ return {calls}; }}\n')
    run_tool(["cc", folder / "main.c", *inputs, "-Wl,--fatal-warnings", "-o", folder / "main"])
    libc = run_tool([GCC, "-print-file-name=ld-linux-aarch64.so.1"]).strip()
    system = os.path.dirname(os.path.dirname(os.path.normpath(libc)))
    return run_tool(["qemu-aarch64", "-L", system, folder / "main"]) == ""


def uses_neon(binary):
    return any("_neon_" in one.name and one.is_function for one in elf.symbols(binary))


@each_variant
def test_make_picks_it_and_needs_no_cross_compiler(variant):
    asked = ("print-VARIANT", "print-CORE", "print-CC")
    for choice in ("CORE=host", f"VARIANT={variant.name}"):
        assert make(variant, choice, *asked).split() == [variant.name, "host", "cc"]
    assert make(variant, "CORE=a72", *asked).split() == [variant.name, "a72", GCC]
    assert make(variant, "print-CORE").split() == ["m4"]


@each_variant
def test_it_offers_all_that_the_portable_variant_does(variant):
    portable = variants(variant.scheme)["ref"]
    assert variant.apis == portable.apis
    assert variant.words("LIB_HEADERS") == portable.words("LIB_HEADERS")


@pytest.mark.parametrize(
    "setting", ["KECCAK=portable", "CFLAGS=-mgeneral-regs-only", "CFLAGS=-mbig-endian"]
)
def test_a_setting_that_rules_it_out_gets_the_portable_variant(setting):
    assert make(FIRST, "CORE=host", setting, "print-VARIANT").split() == ["ref"]
    with pytest.raises(BuildError, match=f"{setting} lacks|lacks neon"):
        make(FIRST, "CORE=host", setting, f"VARIANT={FIRST.name}", "print-VARIANT")


def test_memory_sanitizer_gets_the_portable_variant():
    settings = ["CORE=host", "CC=clang --target=aarch64-linux-gnu", "print-VARIANT"]
    assert make(FIRST, *settings, "CFLAGS=-fsanitize=undefined,memory").split() == ["ref"]
    assert make(FIRST, *settings, "CFLAGS=-fsanitize=address -mexecute-only").split() == ["neon"]


def test_cmake_picks_as_make_does(tmp_path):
    assert configure(tmp_path) == {"neon"}
    assert configure(tmp_path, "-DCMAKE_C_FLAGS=-mgeneral-regs-only") == {"ref"}
    assert configure(tmp_path, "-DCMAKE_C_FLAGS=", "-DSABER_KECCAK=portable") == {"ref"}
    with pytest.raises(BuildError, match=r"SABER_KECCAK=portable\s+lacks"):
        configure(tmp_path, f"-D{FIRST.scheme.upper()}_VARIANT=neon")


def test_pqm4_is_not_offered_it(tmp_path):
    with pytest.raises(BuildError, match="neon is not for a Cortex-M"):
        make(FIRST, "pqm4-export", "VARIANT=neon", f"DEST={tmp_path}")


@pytest.mark.whole
@each_variant
def test_cmakes_archives_run(variant, tmp_path):
    configure(tmp_path)
    run_tool(["cmake", "--build", tmp_path / "cmake", "--target", variant.scheme])
    archive = tmp_path / "cmake" / f"lib{variant.scheme}.a"
    assert uses_neon(archive) and passes_its_self_tests(variant.scheme, tmp_path, archive)


@pytest.mark.whole
@each_variant
def test_the_shared_library_exports_what_the_portable_one_does_and_keeps_bti(variant, tmp_path):
    exported = []
    hardened = ["CFLAGS=-mbranch-protection=standard", "LDFLAGS=-nostartfiles", first_set(variant)]
    for choice in (["VARIANT=ref", "CORE=host"], []):
        library = tmp_path / str(len(exported)) / f"lib{variant.scheme}.so"
        make(variant, "shared", *choice, *hardened, f"SHARED_DIR={library.parent}")
        names = run_tool(["aarch64-linux-gnu-nm", "-D", "--defined-only", "-j", library])
        exported.append(names.split())
        assert "BTI, PAC" in run_tool(["aarch64-linux-gnu-readelf", "-n", library])
    assert exported[0] == exported[1] and uses_neon(library)
    linked = [library, f"-Wl,-rpath,{library.parent}"]
    assert passes_its_self_tests(variant.scheme, tmp_path, *linked, sets=1)


@pytest.mark.whole
@each_variant
@pytest.mark.parametrize(
    "setting",
    [
        "RTOS=1",
        "WATCHDOG=getpid",
        "RAM_CODE=1",
        "CFLAGS=-fstack-protector-all -fsanitize=undefined",
    ],
)
def test_the_settings_of_a_host_build_still_work(variant, setting, tmp_path):
    make(variant, "lib", "CORE=host", setting, first_set(variant), f"LIB_DIR={tmp_path}")
    archive = tmp_path / f"lib{variant.scheme}.a"
    assert uses_neon(archive)
    assert passes_its_self_tests(variant.scheme, tmp_path, archive, "-fsanitize=undefined", sets=1)


@pytest.mark.whole
@pytest.mark.parametrize("scheme", schemes())
def test_the_bundle_picks_the_cores_code_and_runs(scheme, tmp_path):
    run_tool(["make", "-s", "bundle", f"SCHEME={scheme}", f"DEST={tmp_path / 'bundle'}"])
    sources = sorted((tmp_path / "bundle").glob("*.[cS]"))
    assert passes_its_self_tests(scheme, tmp_path, *sources, "-O2", "-Wall", "-Werror")
    macros = run_tool(["cc", "-dM", "-E", tmp_path / "bundle" / f"{scheme}_choice.h"])
    chosen = re.findall(rf"{scheme.upper()}_USE_(\w+)", macros)
    assert chosen == [schemes()[scheme].default_variant("a72").upper()]


@pytest.mark.whole
def test_the_python_package_holds_it(tmp_path, monkeypatch):
    monkeypatch.setenv("CFLAGS", "-O0")  # as nothing is run
    command = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "--no-build-isolation"]
    run_tool([*command, "--no-index", "-w", tmp_path, ROOT])
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extract("saber_kem/libsaber.so", tmp_path)
    assert uses_neon(tmp_path / "saber_kem" / "libsaber.so")
