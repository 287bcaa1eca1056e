"""The source bundle, built as an IDE builds it: a plain `*.c *.S`, and the core's flags alone."""

import json
import re

import pytest

from mupq.catalogue import ROOT, cores, schemes, variants, version
from mupq.elf import symbols
from mupq.library import Build, BuildError, run_tool
from mupq.links import qemu
from mupq.platforms import CHIPS
from tests.support.bills import checked_bill
from tests.support.builds import COMPILERS
from tests.support.tiers import case

EXAMPLE = ROOT / "examples" / "firmware"
CORTEX_M = [name for name, core in cores().items() if "thumb1" in core.features]
QUICK = [("m4", "gcc"), ("m0", "clang")]
HARD = ["-mcpu=cortex-m4", "-mfloat-abi=hard"]
MANIFESTS = ("library.json", "library.properties")
STRICT = ["-Wall", "-Wextra", "-Werror"]


def bundle(folder, *settings):
    run_tool(["make", "-s", "bundle", f"DEST={folder}", *settings])
    return folder


def sources(*folders):
    return [path for folder in folders for path in sorted(folder.glob("*.[cS]"))]


def keep_first_sets(folder):
    """Through the settings header, as a user would. It saves two thirds of the compiling."""
    others = [name for scheme in schemes().values() for name in list(scheme.sets)[1:]]
    config = folder / "saber_config.h"
    lines = "".join(f"#define SABER_WITHOUT_{name.upper()}\n" for name in others)
    config.write_text(config.read_text().replace("\n#endif", f"\n{lines}#endif"))


def self_tests(path, folders, sets):
    """A program that returns 0 if each set of each scheme gives its known answer."""
    headers = [f'#include "{folder}/{scheme}.h"' for scheme, folder in folders.items()]
    calls = " || ".join(f"{name}_self_test()" for name in sets)
    path.write_text("\n".join([*headers, f"int main(void) {{ return {calls}; }}\n"]))
    return path


def run_on(core, compiler, files, folder, level="-O2"):
    machine = cores()[core].text("CORE_QEMU")
    chip = next(one for one in CHIPS.values() if cores()[one.core].text("CORE_QEMU") == machine)
    memory = (ROOT / chip.text("HAL_LDSCRIPT")).read_text()
    script = (EXAMPLE / "firmware.ld").read_text()
    for region, start, size in re.findall(r"hal_(flash|ram)_start = (\w+);\s+\w+ = (\w+);", memory):
        script = re.sub(
            rf"({region} \(\w+\)).*", rf"\1 : ORIGIN = {start}, LENGTH = {size}", script
        )
    (folder / "firmware.ld").write_text(script)
    build = Build("ref", compiler, core=core)
    command = [*build.make("print-CC", "print-ARCH_FLAGS").split(), level, *STRICT, "-nostdlib"]
    command += ["-fuse-ld=lld", "-Wl,-m,armelf"] * (compiler == "clang")
    command += [f"-T{folder / 'firmware.ld'}", EXAMPLE / "startup.c", EXAMPLE / "semihosting.c"]
    run_tool([*command, *files, *build.runtime(), "-o", folder / "firmware.elf"])
    done = qemu.run(core, folder / "firmware.elf")
    assert (done.returncode, done.stdout) == (0, "")
    return {one.name for one in symbols(folder / "firmware.elf")}


def targets():
    for scheme in schemes():
        for core in CORTEX_M:
            for compiler in COMPILERS:
                quick = (core, compiler) in (QUICK if scheme == "saber" else [])
                yield pytest.param(scheme, core, compiler, marks=[pytest.mark.whole] * (not quick))


@pytest.mark.parametrize(("scheme", "core", "compiler"), list(targets()))
def test_the_bundle_picks_the_cores_code_and_runs(scheme, core, compiler, tmp_path):
    folder = bundle(tmp_path / "my library", f"SCHEME={scheme}")
    assert all(path.is_file() for path in folder.iterdir())
    sets = list(schemes()[scheme].sets)
    if (core, compiler) != ("m4", "gcc"):
        keep_first_sets(folder)
        sets = sets[:1]
    main = self_tests(tmp_path / "main.c", {scheme: folder}, sets)
    macros = [*Build("ref", compiler, core=core).make("print-CC", "print-ARCH_FLAGS").split()]
    macros = run_tool([*macros, "-dM", "-E", folder / f"{scheme}_choice.h"])
    wanted = schemes()[scheme].default_variant(core)
    assert re.findall(rf"{scheme.upper()}_USE_(\w+)", macros) == [wanted.upper()]
    if cores()[core].text("CORE_QEMU") == "microbit" and scheme != "saber":
        core = "m23"  # The micro:bit has too little RAM.
    run_on(core, compiler, [main, *sources(folder)], tmp_path)


@pytest.mark.parametrize(
    ("core", "setting", "backend"),
    [
        ("m4", "KECCAK=compact", "compact"),
        case("m7", "CPPFLAGS=-DSABER_CORE_USE_M7", "ordered", checked=False),
    ],
)
def test_a_bundle_takes_the_keccak_that_macros_cannot_show(core, setting, backend, tmp_path):
    folder = bundle(tmp_path / "library", setting)
    keep_first_sets(folder)
    main = self_tests(tmp_path / "main.c", {"saber": folder}, ["lightsaber"])
    names = run_on(core, "gcc", [main, *sources(folder)], tmp_path)
    assert f"saber_keccak_dsp_{backend}_is_linked" in names


def test_one_bundle_holds_all_schemes_and_no_weak_symbol(tmp_path):
    """A debug build, as an IDE starts with."""
    folder = bundle(tmp_path / "all", f"SCHEME={' '.join(schemes())}")
    keep_first_sets(folder)
    sets = [next(iter(scheme.sets)) for scheme in schemes().values()]
    main = self_tests(tmp_path / "main.c", dict.fromkeys(schemes(), folder), sets)
    assert "saber_keccak_permute" in run_on("m4", "gcc", [main, *sources(folder)], tmp_path, "-O0")
    assert not re.findall(
        r" [WV] saber_\w+", run_tool(["arm-none-eabi-nm", tmp_path / "firmware.elf"])
    )


def test_bundles_share_a_folder_without_changing_each_others_files(tmp_path):
    before = {}
    for settings in [["VARIANT=m3fast"], *([f"SCHEME={name}"] for name in list(schemes())[1:])]:
        now = {path: path.read_text() for path in bundle(tmp_path, *settings).iterdir()}
        assert now.items() >= before.items()
        before = {path: text for path, text in now.items() if path.name not in MANIFESTS}
    shared = {path: text for path, text in before.items() if "_common_" in path.name}
    after = {path: path.read_text() for path in bundle(tmp_path).iterdir()}
    assert shared and after.items() >= shared.items()
    assert [path for path in before if "nussbaumer" in path.name and path in after] == []


@pytest.mark.parametrize(
    "variant",
    ["m4tiny", *(pytest.param(one, marks=pytest.mark.whole) for one in ("m4fstack-masked", "ref"))],
)
def test_a_named_variant(variant, tmp_path):
    folder = bundle(tmp_path / "saber", f"VARIANT={variant}", "RTOS=1")
    assert "\n#define SABER_RTOS 1\n" in (folder / "saber_config.h").read_text()
    keep_first_sets(folder)
    main = self_tests(tmp_path / "main.c", {"saber": folder}, ["lightsaber"])
    names = run_on("m4", "gcc", [main, *sources(folder)], tmp_path, "-Os")
    assert ("lightsaber_masked_decaps" in names) == variant.endswith("-masked")
    if variant != "ref":
        with pytest.raises(BuildError, match=f"{variant} needs a core with thumb2"):
            run_tool(["arm-none-eabi-gcc", "-mcpu=cortex-m0", "-E", folder / "saber_choice.h"])


@pytest.mark.whole
@pytest.mark.parametrize("scheme", [name for name in schemes() if "helium" in variants(name)])
@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_variant_for_helium(scheme, compiler, tmp_path):
    folder = bundle(tmp_path / scheme, f"SCHEME={scheme}", "VARIANT=helium")
    keep_first_sets(folder)
    main = self_tests(tmp_path / "main.c", {scheme: folder}, list(schemes()[scheme].sets)[:1])
    names = run_on("m55", compiler, [main, *sources(folder)], tmp_path)
    assert any(name.startswith("saber_keccak_permute_two") for name in names)


def test_the_bundle_builds_for_the_host(tmp_path):
    folder = bundle(tmp_path / "saber")
    keep_first_sets(folder)
    main = self_tests(tmp_path / "main.c", {"saber": folder}, ["lightsaber"])
    flags = [*STRICT, "-pedantic", "-Wl,--fatal-warnings"]
    run_tool(["cc", *flags, main, *sources(folder), "-o", tmp_path / "main"])
    run_tool([tmp_path / "main"])


def test_the_settings_header_names_each_setting_once(tmp_path):
    settings = ["RAM_CODE=1", "VARIANT=m4tiny", "CPPFLAGS=-DSABER_NO_FPU", "WATCHDOG=feed"]
    text = (bundle(tmp_path, *settings) / "saber_config.h").read_text()
    names = re.findall(r"#define (\w+)", text)
    assert len(set(names)) == len(names)
    assert {"SABER_RAM_CODE", "SABER_NO_FPU"} < set(re.findall(r"^#define (\w+)", text, re.M))


def test_the_users_files_are_spared(tmp_path):
    (tmp_path / "saber.h").write_text("theirs")
    with pytest.raises(BuildError, match=r"saber\.h is not from a bundle"):
        bundle(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]

    folder = bundle(tmp_path / "saber")
    edited = "/* café */\r\n#define SABER_NO_FPU 1\r\n".encode("cp1252")
    (folder / "saber_config.h").write_bytes(edited)
    (folder / MANIFESTS[0]).write_text("theirs")
    listing = folder / "saber_bundle.txt"
    listing.write_text(listing.read_text().replace(MANIFESTS[0], ""))
    assert (bundle(folder, "VARIANT=m4tiny") / MANIFESTS[0]).read_text() == "theirs"
    with pytest.raises(BuildError, match="lacks `#define SABER_RTOS 1`"):
        bundle(folder, "RTOS=1")
    assert (folder / "saber_config.h").read_bytes() == edited


def test_a_bundle_has_its_bill_and_is_a_library_for_platformio_and_arduino(tmp_path):
    held = sorted(schemes())[:2]
    folder = bundle(tmp_path, f"SCHEME={' '.join(held)}")
    bills = [checked_bill(folder / f"{name}.cdx.json") for name in held]
    assert [one["cryptographic-asset"] for one in bills] == [set(schemes()[n].sets) for n in held]
    others = {path.name for path in folder.iterdir()} - bills[0]["file"] - bills[1]["file"]
    paperwork = {f"{name}{end}" for name in held for end in (".cdx.json", "_bundle.txt")}
    assert others == {*paperwork, *MANIFESTS, "saber_config.h"}

    platformio, headers = json.loads((folder / MANIFESTS[0]).read_text()), [f"{n}.h" for n in held]
    arduino = dict(re.findall(r"(\w+)=(.*)", (folder / MANIFESTS[1]).read_text()))
    assert platformio["version"] == arduino["version"] == version()
    assert platformio["headers"] == arduino["includes"].split(",") == headers
    # Arduino looks for includes by preprocessing each source as C++.
    command = ["arm-none-eabi-gcc", "-mcpu=cortex-m0", "-w", "-E", "-xc++"]
    run_tool([*command, *sorted(folder.glob("saber_common_*.[cS]"))])


def test_assembly_without_the_flags_of_the_c_is_refused(tmp_path):
    """Else the wipe would leave the FPU's registers."""
    folder, gcc = bundle(tmp_path), ["arm-none-eabi-gcc", "-O2"]
    assemble = [*gcc, "-c", folder / "saber_common_wipe_stack.S", "-o", folder / "wipe.o"]
    link = [*gcc, *HARD, "-nostdlib", "-Wl,-e,saber_wipe_stack", folder / "saber_common_wipe.c"]
    link += [folder / "wipe.o", "-o", folder / "wipe.elf"]
    with pytest.raises(BuildError, match="the same -mcpu"):
        run_tool(assemble)
    run_tool([*assemble, HARD[0]])
    with pytest.raises(BuildError, match=r"undefined reference to .*without_float_flags"):
        run_tool(link)
    run_tool([*assemble, *HARD])
    run_tool(link)


def test_two_masked_schemes_share_their_gadgets(tmp_path):
    with pytest.raises(BuildError, match="one scheme at a time"):
        bundle(tmp_path / "both", "SCHEME=saber mldsa", "VARIANT=m4fspeed-masked")
    folder = bundle(tmp_path / "both", "SCHEME=saber mlkem", "VARIANT=m4fspeed-masked")
    keep_first_sets(folder)
    main = self_tests(
        tmp_path / "main.c", {"saber": folder, "mlkem": folder}, ["lightsaber", "mlkem512"]
    )
    names = run_on("m4", "gcc", [main, *sources(folder)], tmp_path, "-Os")
    assert {"lightsaber_masked_decaps", "mlkem512_masked_decaps"} <= set(names)
