"""make, CMake and the catalogue agree on which variant runs on which core, and on each default."""

import re

import pytest

from mupq.catalogue import ROOT, cores, schemes, variants
from mupq.library import BuildError, run_tool

CORTEX_M = [name for name, core in cores().items() if "thumb1" in core.features]
each_scheme = pytest.mark.parametrize("scheme", schemes())


def make_says(*arguments):
    try:
        return run_tool(["make", "-s", *arguments]).split()
    except BuildError as error:
        assert "cannot be built" in str(error)
        return None


@each_scheme
def test_make_accepts_the_pairs_that_the_catalogue_does(scheme):
    usual = (v for v in variants(scheme).values() if "SABER_NO_FPU" not in v.words("LIB_DEFINES"))
    by_needs = {one.text("LIB_NEEDS"): one for one in usual}
    by_features = {cores()[core].text("CORE_FEATURES"): core for core in CORTEX_M}
    for core in by_features.values():
        for variant in by_needs.values():
            settings = [f"SCHEME={scheme}", f"VARIANT={variant.name}", f"CORE={core}"]
            wanted = [cores()[core].keccak.name] if variant.runs_on(core) else None
            assert make_says("print-KECCAK", *settings) == wanted, settings


def test_which_of_sabers_families_runs_where():
    def running(core):
        return {name for name in ("m0", "m3fast", "m4fspeed") if variants()[name].runs_on(core)}

    assert all(running(core) == {"m0"} for core in ("m0", "m0plus", "m23"))
    assert all(running(core) == {"m0", "m3fast"} for core in ("m3", "m33nodsp"))
    assert all(len(running(core)) == 3 for core in ("m4", "m7", "m33", "m55"))


@pytest.mark.parametrize("core", CORTEX_M)
def test_all_three_choose_the_same_default_from_the_flags(core, tmp_path):
    flags = cores()[core].text("CORE_FLAGS")
    flags += " -mfloat-abi=hard" * bool(cores()[core].text("CORE_FPU"))
    cross = ["-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_C_COMPILER=arm-none-eabi-gcc"]
    cross += ["-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY", f"-DCMAKE_C_FLAGS={flags}"]
    every = f"-DSABER_SCHEMES={';'.join(schemes())}"
    log = run_tool(["cmake", "-S", ROOT, "-B", tmp_path, *cross, every])
    for scheme in schemes().values():
        wanted = scheme.default_variant(core)
        assert f"{scheme.title}: variant {wanted}, Keccak {cores()[core].keccak.name}" in log
        for setting in (f"CORE={core}", f"CFLAGS={flags}"):
            assert make_says("print-VARIANT", f"SCHEME={scheme.name}", setting) == [wanted]
        assembly = [one for one in variants(scheme.name).values() if one.words("LIB_NEEDS")]
        assert (wanted == "ref") == (not any(one.runs_on(core) for one in assembly))


def test_a_variant_that_keeps_off_the_fpu_gets_a_keccak_that_does(tmp_path):
    assert make_says("print-KECCAK", "VARIANT=m4tiny", "CORE=m55") == ["ordered"]
    cross = ["-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_C_COMPILER=arm-none-eabi-gcc"]
    cross += ["-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY", "-DSABER_VARIANT=m4tiny"]
    cross += ["-DCMAKE_C_FLAGS=-mcpu=cortex-m55 -mfloat-abi=hard"]
    assert "m4tiny, Keccak ordered" in run_tool(["cmake", "-S", ROOT, "-B", tmp_path, *cross])


@pytest.mark.parametrize(
    ("flags", "variant"),
    [
        ("-march=armv8-m.main", "m3speedstack"),
        ("-march=armv8-m.main+dsp", "m4fspeedstack"),
        ("-mcpu=cortex-m35p", "m4fspeedstack"),
        ("-mcpu=cortex-m1", "m0"),
    ],
)
def test_make_knows_other_spellings_by_their_macros(flags, variant):
    assert make_says("print-VARIANT", f"CFLAGS={flags}") == [variant]


@each_scheme
def test_make_reads_each_list_as_the_catalogue_does(scheme):
    keys = ("LIB_SOURCES", "LIB_SET_SOURCES", "LIB_INCLUDES", "LIB_APIS")
    for name, variant in variants(scheme).items():
        settings = [f"SCHEME={scheme}", f"VARIANT={name}"]
        lines = run_tool(["make", "-s", *(f"print-{key}" for key in keys), *settings]).splitlines()
        listed = variant.with_keccak(cores()[variant.default_core].keccak)
        assert [set(line.split()) for line in lines] == [set(listed.words(key)) for key in keys]


def test_help_names_every_target_and_every_documented_setting():
    text = run_tool(["make", "-s", "help"])
    parts = [ROOT / "Makefile", *(ROOT / "mk").glob("*.mk")]
    phony = re.findall(r"^\.PHONY: ([a-z -]+)$", "".join(map(type(ROOT).read_text, parts)), re.M)
    targets = set(" ".join(phony).split()) - {"compiler", "firmware-variant"}
    page = (ROOT / "docs/use/building.md").read_text()
    table = page[page.index("| Setting |") :].partition("\n\n")[0]
    settings = set(re.findall(r"^\| `([A-Z_]+)", table, re.M))
    assert len(targets) > 10 and len(settings) > 5
    listed = re.findall(r"^  (\S.*?)  ", text, re.M)
    assert (targets | settings) - set(re.findall(r"[\w-]+", " ".join(listed))) == set()
