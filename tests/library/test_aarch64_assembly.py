"""AArch64 assembly suits every system: Mach-O, the platform's register, and the linker's notes."""

import re

import pytest

from mupq.catalogue import schemes
from mupq.library import BuildError, run_tool
from tests.support.builds import WITH_SHA3, aarch64_variants, default_build, label
from tests.support.machines import TESTS

FOR_MACOS = ("clang", "--target=arm64-apple-macos11")
pytestmark = pytest.mark.evidence
each_variant = pytest.mark.parametrize("variant", aarch64_variants(), ids=label)
each_extension = pytest.mark.parametrize(
    "extension", ["-march=armv8-a", pytest.param(WITH_SHA3, marks=pytest.mark.whole)]
)


def compiled(variant, command, folder, suffixes=(".S",), names=None):
    """The objects of the variant's sources, in each of the sets `names`."""
    scheme = schemes()[variant.scheme]
    flags = default_build(variant).make("print-LIB_CPPFLAGS").split()
    jobs = [(source, []) for source in variant.words("LIB_SOURCES")]
    for name in names or scheme.sets:
        jobs += [(source, [scheme.set_flag(name)]) for source in variant.words("LIB_SET_SOURCES")]
    objects = []
    for source, more in (job for job in jobs if job[0].endswith(suffixes)):
        objects.append(folder / f"{len(objects)}-{source.rpartition('/')[2]}.o")
        run_tool([*command, *flags, *more, "-Werror", "-c", source, "-o", objects[-1]])
    return objects


def faults(objects):
    found = set()
    for path in objects:
        code = run_tool(["aarch64-linux-gnu-objdump", "-d", "--no-show-raw-insn", path])
        notes = run_tool(["aarch64-linux-gnu-readelf", "-nSW", path])
        entries = re.findall(r"FUNC +GLOBAL .* (\w+)", run_tool(["llvm-readelf", "-s", path]))
        frames = run_tool(["aarch64-linux-gnu-readelf", "--debug-dump=frames", path])
        moves = re.findall(r"\t(?:add|sub|mov)\tsp,|\[sp.*\]!|\[sp\],", code)
        saves = re.findall(r"\tstp\t(?:x19|x2\d|d[89]|d1[0-5]), \w+, \[sp", code)
        checks = {
            "has a routine without unwind information": frames.count(" FDE ") < len(entries),
            "hides its frame from unwinders": frames.count("def_cfa_offset") != len(moves)
            or frames.count("DW_CFA_offset") != 2 * len(saves),
            "uses x18": re.search(r"\b[wx]18\b", code),
            "lacks the note for BTI": notes.count("AArch64 feature: BTI, PAC") != 1,
            "asks for an executable stack": ".note.GNU-stack" not in notes,
            "has an entry without a landing pad": any(
                not re.search(rf"<{name}>:\n.*\t(bti\tc|paciasp)", code) for name in entries
            ),
            "stores x30 unsigned": re.search(r"\tst\w+\t.*\bx30\b", code) and "paciasp" not in code,
        }
        found |= {f"{path.name} {fault}" for fault, holds in checks.items() if holds}
    return found


@each_variant
@each_extension
def test_it_leaves_x18_alone_and_carries_its_notes(variant, extension, tmp_path):
    objects = compiled(variant, ["aarch64-linux-gnu-gcc", extension], tmp_path)
    assert len(objects) > 3 and faults(objects) == set()


def test_each_of_those_faults_is_found(tmp_path):
    bare = tmp_path / "bare.S"
    bare.write_text(".global bare\n.type bare, %function\nbare: ret\n")
    for source in (TESTS / "probes" / "planted_aarch64.S", bare):
        command = ["aarch64-linux-gnu-gcc", "-Icommon", "-Icommon/arch/aarch64", "-c", source]
        run_tool([*command, "-o", tmp_path / f"{source.stem}.o"])
    assert faults(tmp_path.glob("*.o")) == {
        "planted_aarch64.o uses x18",
        "planted_aarch64.o stores x30 unsigned",
        "planted_aarch64.o hides its frame from unwinders",
        "bare.o has a routine without unwind information",
        "bare.o lacks the note for BTI",
        "bare.o asks for an executable stack",
        "bare.o has an entry without a landing pad",
    }


def link_for_macos(objects, output):
    """Without Apple's libraries, of which it may need these alone."""
    system = ["_memcpy", "_memset", "_bzero", "___chkstk_darwin", "dyld_stub_binder"]
    command = [
        "ld.lld",
        "-flavor",
        "darwin",
        "-dylib",
        "-arch",
        "arm64",
        "-platform_version",
        "macos",
        "11",
        "11",
    ]
    run_tool(
        [*command, *(word for name in system for word in ("-U", name)), *objects, "-o", output]
    )


@each_variant
@each_extension
def test_it_assembles_for_mach_o(variant, extension, tmp_path):
    objects = compiled(variant, [*FOR_MACOS, extension], tmp_path)
    assert {path.read_bytes()[:4] for path in objects} == {bytes.fromhex("cffaedfe")}


@pytest.mark.whole
@each_variant
@each_extension
def test_it_links_for_mach_o(variant, extension, tmp_path):
    command = [*FOR_MACOS, extension, "-ffreestanding", "-fno-stack-protector"]
    objects = compiled(variant, command, tmp_path, (".S", ".c"), variant.sets[-1:])
    link_for_macos(objects, tmp_path / "lib.dylib")
    with pytest.raises(BuildError, match="undefined symbol"):
        link_for_macos([one for one in objects if ".S" not in one.name], tmp_path / "lib.dylib")
