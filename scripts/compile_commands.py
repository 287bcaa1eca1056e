"""Writes build/compile_commands.json, for clang-tidy and for editors. The flags come from make.

A source of the library gets those of its variant. Any other file gets those of the runner's
firmware, or of the host's library if it includes a hosted header, for the scheme that it lies in.
"""

from __future__ import annotations

import json
import os
import re
import shlex
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from mupq.catalogue import DEFAULT_SCHEME, ROOT, Scheme, schemes, variants
from mupq.library import Build
from mupq.make import make
from mupq.model import native
from mupq.platforms import CHIPS

DATABASE = ROOT / "build" / "compile_commands.json"
Entry = tuple[Path, list[str]]

_HOSTED = re.compile(r"#include <(?!std(int|def|bool|arg)\.h|string\.h|libopencm3/)")
_FOLDERS = ("common/hal", "examples/firmware", "tests/firmware", "tests/xkcp")
# Stand-ins for the macros that tests and tools give to their own programs.
_MACROS = """
    CAPTURE_STAGES={0,{0,0,0}} CONTROL=2 COUNT=3 HANDLER_BYTES=512 HARNESS_STEM="stem" LANES=256
    MARK_ERROR=0 MISSING_BYTES=0 MOVES=1 PLANTED_A=1 PLANTED_AT=0 PLANTED_IN=0 PLANTED_S=1
    PROFILE_HASHING QEMU_MAJOR=7 ROOM_BYTES=8192 ROUNDS={1,0,0,0,0} SEEDS=2 SELF_TEST=self_test
    SLOT=0x08020000 STRIDE=3 TASK_BYTES=1024 WITH_MASKED_CALLS=1 WORKSPACE_BYTES=64
"""


def c_files() -> list[Path]:
    folders = (
        "bindings",
        "common",
        "crypto_*",
        "examples",
        "libopencm3",
        "mupq",
        "scripts",
        "tests",
    )
    found = (path for folder in folders for path in ROOT.glob(f"{folder}/**/*.[ch]"))
    return sorted(path.relative_to(ROOT) for path in found)


def _library_entries() -> Iterator[Entry]:
    """Each source once; those of SCHEME_LINT_PER_VARIANT once for each unmasked variant."""
    seen = set()
    for scheme in schemes().values():
        per_variant = scheme.words("SCHEME_LINT_PER_VARIANT")
        set_flags = [[scheme.set_flag(name)] for name in scheme.sets]
        for variant in sorted(variants(scheme.name).values(), key=lambda one: one.masked):
            build = Build(variant.name, "clang", scheme=scheme.name)
            per_set = variant.words("LIB_SET_SOURCES")
            for source in map(Path, variant.words("LIB_SOURCES") + per_set):
                again = source.name in per_variant
                if source.suffix == ".c" and (source not in seen or (again and not variant.masked)):
                    choices = set_flags if str(source) in per_set else [[]]
                    for flags in choices[-2:-1] if again else choices:
                        yield source, build.compile_command() + flags
                seen.add(source)


def _main_set(scheme: Scheme) -> str:
    return (scheme.words("SCHEME_CHECKED_SETS") or list(scheme.sets)[1:])[0]


@cache
def _firmware_command(scheme: Scheme, chip: str) -> list[str]:
    """With the variant that offers the most calls there."""
    core = CHIPS[chip].core
    known = variants(scheme.name)
    fitting = [known[scheme.default_variant(core)], *(v for v in known.values() if v.runs_on(core))]
    variant = max(fitting, key=lambda one: len(one.apis))
    settings = {"SCHEME": scheme.name, "VARIANT": variant.name, "CORE": core, "CC": "clang"}
    asked = ("CC", "HARNESS_CFLAGS", "RUN_DEFINES", f"SET_FLAGS.{_main_set(scheme)}")
    return shlex.split(make(settings | {"FIRMWARE_CHIP": chip}, *(f"print-{one}" for one in asked)))


def _stand_ins(source: Path) -> Iterator[str]:
    """Those that the file or a header beside it uses, and does not define."""
    text = "".join(path.read_text() for path in (source, *source.parent.glob("*.h")))
    for word in _MACROS.split():
        name = word.partition("=")[0]
        if re.search(rf"\b{name}\b", text) and f"#define {name} " not in text:
            yield f"-D{word}"


def _program_command(source: Path) -> list[str]:
    homes = (
        one
        for one in schemes().values()
        if (ROOT / source).is_relative_to(one.folder)
        or source.is_relative_to(f"mupq/firmware/{one.kind}")
    )
    scheme = next(homes, schemes()[DEFAULT_SCHEME])
    if _HOSTED.search((ROOT / source).read_text()):
        command = Build("ref", "clang", core="host", scheme=scheme.name).compile_command()
        command += ["-fhosted", "-std=gnu11", scheme.set_flag(_main_set(scheme))]
        command += ["-isystem", str(native.INCLUDE)]
    else:
        chips = (name for name, one in CHIPS.items() if str(source) in one.words("HAL_SOURCES"))
        command = [*_firmware_command(scheme, min(chips, key="f407".__ne__, default="f407"))]
    public = sorted({one.folder.parent.name for one in schemes().values()})
    command += [f"-I{folder}" for folder in (*public, *_FOLDERS)]
    return [*command, *_stand_ins(ROOT / source)]


def entries() -> list[Entry]:
    found = list(_library_entries())
    listed = {source for source, _ in found}
    for source in (one for one in c_files() if one.suffix == ".c" and one not in listed):
        if "#include <libopencm3/" not in (ROOT / source).read_text():
            found += [(source, _program_command(source))]
        elif folder := os.environ.get("OPENCM3_DIR"):
            found += [
                (source, [*_program_command(source), "-DSTM32F4", f"-isystem{folder}/include"])
            ]
        else:
            print(f"{source} is left out: OPENCM3_DIR is not set")
    return found


def write() -> list[Entry]:
    found = entries()
    rows = [
        {"directory": str(ROOT), "file": str(source), "arguments": [*command, "-c", str(source)]}
        for source, command in found
    ]
    DATABASE.parent.mkdir(exist_ok=True)
    DATABASE.write_text(json.dumps(rows, indent=1))
    return found


if __name__ == "__main__":
    write()
