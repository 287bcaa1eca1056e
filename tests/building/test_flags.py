"""The manual's table of flags and targets is true, and the code keeps the promises of the flags."""

import re
import shlex
from itertools import product
from pathlib import Path

import pytest

from mupq.catalogue import ROOT, cores, keccaks, schemes
from mupq.library import NEWEST_CLANG, Build, BuildError, run_tool
from mupq.make import make
from tests.support.programs import in_qemu
from tests.support.tiers import case, in_one_set

HEAD = "| Flags | On | Result |"
CORES = {"Cortex-M": "m4", "AArch64": "a72", "x86-64": "host", "others": "host"}
X86 = f"{NEWEST_CLANG} --target=x86_64-linux-gnu"
M85 = "-mcpu=cortex-m85 -mbranch-protection="


def table():
    (page,) = (text for one in ROOT.glob("docs/**/*.md") if HEAD in (text := one.read_text()))
    for row in page[page.index(HEAD) :].partition("\n\n")[0].splitlines()[2:]:
        flags, place, result = (cell.strip() for cell in row.split("|")[1:4])
        places = ("Cortex-M", "AArch64") if place == "all" else [place]
        for turn, (one, on) in enumerate(product(re.findall("`(.*?)`", flags), places)):
            yield case(one, on, result, checked=turn == 0)


def command_for(flags, on, output):
    """make's Keccak and compiler command, with the first compiler that knows the flags."""
    compilers = {"x86-64": ["x86_64-linux-gnu-gcc", X86], "others": [NEWEST_CLANG]}
    for compiler in compilers.get(on, [None, NEWEST_CLANG]):
        settings = {"CORE": CORES[on], "CFLAGS": f"{'-fno-pic ' * (on == 'others')}{flags}"}
        settings |= {"CC": compiler} if compiler else {}
        asked = ("print-KECCAK", "print-CC", "print-LIB_CFLAGS", "print-LIB_CPPFLAGS")
        backend, *command = shlex.split(make(settings, *asked))
        command += ["-c", "-o", output]
        try:
            run_tool([*command, "-xc", "/dev/null"])
        except BuildError:
            continue
        return backend, command
    return pytest.skip(f"no compiler here takes {flags}")


@pytest.mark.parametrize(("flags", "on", "result"), list(table()))
def test_the_manuals_table(flags, on, result, tmp_path):
    backend, command = command_for(flags, on, tmp_path / "wipe.o")
    if result == "Refused":
        with pytest.raises(BuildError, match=r"requirements\.h:\d+:\d+: error"):
            run_tool([*command, "common/wipe.c"])
        return
    run_tool([*command, "common/wipe.c"])
    needs = keccaks()[backend].text("KECCAK_NEEDS")
    assert {"": "C", "thumb1": "ARMv6-M"}.get(needs, "Assembly") == result


@pytest.mark.parametrize(
    ("core", "flags", "cause"),
    [
        ("m4", "-fPIC", "not position-independent"),
        ("m4", "-mno-unaligned-access", "-mno-unaligned-access forbids"),
        ("m0", "-mpure-code", "-mpure-code cannot work"),
        ("a72", "-mbig-endian", "big-endian"),
    ],
)
def test_barred_assembly_is_refused_by_name_and_as_plain_sources(core, flags, cause, tmp_path):
    settings, backend = {"CORE": core, "CFLAGS": flags}, cores()[core].keccak
    variant = next(iter(schemes().values())).default_variant(core)
    for named in ({"KECCAK": backend.name}, {"VARIANT": variant}):
        with pytest.raises(BuildError, match=f"cannot be built: .*{cause}"):
            make(settings | named, "lib")
    command = make(settings, "print-CC", "print-LIB_CFLAGS", "print-LIB_CPPFLAGS").split()
    command += [f"-I{folder}" for folder in backend.words("LIB_INCLUDES")]
    source = next(name for name in backend.words("LIB_SOURCES") if name.endswith(".S"))
    with pytest.raises(BuildError, match=cause):
        run_tool([*command, "-c", source, "-o", tmp_path / "keccak.o"])


def chosen(scheme, core, compiler, flags):
    """The build that make chooses under these flags, in one set."""
    settings = {"SCHEME": scheme, "CORE": core, "CFLAGS": flags}
    settings |= {"CC": compiler} if compiler != "gcc" else {}
    variant = make(settings, "print-VARIANT").strip()
    return in_one_set(Build(variant, compiler, core=core, cflags=flags, scheme=scheme))


def routines(build):
    """The instructions of each routine."""
    listing = run_tool(["llvm-objdump", "-d", "--triple=thumbv8.1m.main", build.library()])
    return dict(re.findall(r"<(\w+)>:\n(.*?)\n\n", listing + "\n", re.S))


def without_landing_pad(build):
    public = re.findall(r"FUNC +GLOBAL .* (\w+)", run_tool(["llvm-readelf", "-s", build.library()]))
    first = {name: code.partition("\n")[0] for name, code in routines(build).items()}
    return [name for name in public if name in first and not re.search(r"bti\b", first[name])]


def unsigned(build):
    spills = {name: code for name, code in routines(build).items() if re.search("push.*lr", code)}
    return [name for name, code in spills.items() if "pac" not in code]


def absolute(build):
    relocations = run_tool(["arm-none-eabi-readelf", "-rW", build.library()])
    return re.findall(r"R_ARM\w*_ABS.*", relocations)


def in_halves(build):
    relocations = run_tool(["arm-none-eabi-readelf", "-rW", build.library()])
    return re.findall(r"R_ARM_THM_MOV[WT].*", relocations)


def using_r9(build):
    return [name for name, code in routines(build).items() if re.search(r"\br9\b", code)]


def readable(build):
    sections = run_tool(["arm-none-eabi-readelf", "-SW", build.library()])
    return re.findall(r"(\.text\.\S+) +PROGBITS .* AX ", sections)


PROMISES = [
    ("m4", "gcc", "-mpure-code -ffixed-r9", [readable, using_r9]),
    ("m55", NEWEST_CLANG, f"{M85}bti", [without_landing_pad]),
    ("m4", "gcc", "-mno-unaligned-access", []),
    ("m55", NEWEST_CLANG, f"{M85}standard", [without_landing_pad, unsigned]),
    ("m4", "clang", "-fropi", [absolute]),
    ("m4", "gcc", "-mword-relocations", [in_halves]),
    ("m3", "clang", "-mno-unaligned-access -fsigned-char", []),
    ("m4", "gcc", "-fsigned-char -mlong-calls -mslow-flash-data -fzero-call-used-regs=all", []),
    ("a72", "gcc", "-mbranch-protection=pac-ret+b-key -fstack-clash-protection -fsigned-char", []),
    ("a72", "gcc", "-mstrict-align -ffixed-x20", []),
]


def promise_cases():
    """`make check` takes the first few, each with another scheme."""
    quick = [name for name, scheme in schemes().items() if not scheme.text("SCHEME_SLOW")]
    for turn, row in enumerate(PROMISES):
        for scheme in schemes():
            checked = turn < 3 and scheme == quick[(turn + 1) % len(quick)]
            yield case(scheme, *row, checked=checked, id=f"{scheme}-{' '.join(row[:3])}")


@pytest.mark.parametrize(("scheme", "core", "compiler", "flags", "checks"), list(promise_cases()))
def test_the_code_is_right_and_keeps_the_promise(scheme, core, compiler, flags, checks):
    build = chosen(scheme, core, compiler, flags)
    assert [name for check in checks for name in check(build)] == []
    name = build.only
    in_qemu([Path(__file__).with_name("self_test.c")], build, name, SELF_TEST=f"{name}_self_test")


@pytest.mark.parametrize(
    "check", [without_landing_pad, unsigned, absolute, in_halves, using_r9, readable]
)
def test_each_check_objects_to_a_default_build(check):
    defaults = (Build(one.default_variant("m4"), scheme=one.name) for one in schemes().values())
    assert any(map(check, defaults))


def test_assembly_that_is_empty_on_x86_keeps_the_mark_for_cet(tmp_path):
    command = [*X86.split(), "-fcf-protection", "-Icommon", "-c", "common/arch/thumb/wipe_stack.S"]
    run_tool([*command, "-o", tmp_path / "empty.o"])
    assert "IBT, SHSTK" in run_tool(["llvm-readelf", "-n", tmp_path / "empty.o"])
