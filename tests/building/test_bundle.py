"""The source bundle, built as an IDE builds it: a plain `*.c *.S`, and the core's flags alone."""

import re
import shutil

import pytest

from mupq.catalogue import ROOT, cores, schemes
from mupq.elf import symbols
from mupq.library import Build, BuildError, run_tool
from mupq.links import qemu
from mupq.platforms import CHIPS
from tests.support.builds import COMPILERS

EXAMPLE = ROOT / "examples" / "firmware"
CORTEX_M = [name for name, core in cores().items() if "thumb1" in core.features]
QUICK = [("m4", "gcc"), ("m0", "gcc"), ("m33nodsp", "clang")]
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


def test_all_schemes_lie_in_one_project_with_one_keccak(tmp_path):
    """In folders of their own, and twice over; a debug build, as an IDE starts with."""
    folders = {name: bundle(tmp_path / name, f"SCHEME={name}") for name in schemes()}
    for folder in folders.values():
        keep_first_sets(folder)
    spare = shutil.copytree(folders["saber"], tmp_path / "spare")
    sets = [next(iter(scheme.sets)) for scheme in schemes().values()]
    files = [self_tests(tmp_path / "main.c", folders, sets), *sources(*folders.values())]
    files += [path for path in sources(spare) if path.name.startswith("saber_common_")]
    assert "saber_keccak_permute" in run_on("m4", "gcc", files, tmp_path, "-O0")


def test_bundles_share_a_folder_without_changing_each_others_files(tmp_path):
    before = {}
    for settings in [["VARIANT=m3fast"], *([f"SCHEME={name}"] for name in list(schemes())[1:])]:
        now = {path: path.read_text() for path in bundle(tmp_path, *settings).iterdir()}
        assert now.items() >= before.items()
        before = now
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


def test_the_bundle_builds_for_the_host(tmp_path):
    folder = bundle(tmp_path / "saber")
    keep_first_sets(folder)
    main = self_tests(tmp_path / "main.c", {"saber": folder}, ["lightsaber"])
    flags = [*STRICT, "-pedantic", "-Wl,--fatal-warnings"]
    run_tool(["cc", *flags, main, *sources(folder), "-o", tmp_path / "main"])
    run_tool([tmp_path / "main"])


def test_the_users_files_are_spared(tmp_path):
    (tmp_path / "saber.h").write_text("theirs")
    with pytest.raises(BuildError, match=r"saber\.h is not from a bundle"):
        bundle(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]

    folder = bundle(tmp_path / "saber")
    edited = "/* café */\r\n#define SABER_NO_FPU 1\r\n".encode("cp1252")
    (folder / "saber_config.h").write_bytes(edited)
    bundle(folder, "VARIANT=m4tiny")
    with pytest.raises(BuildError, match="lacks `#define SABER_RTOS 1`"):
        bundle(folder, "RTOS=1")
    assert (folder / "saber_config.h").read_bytes() == edited
