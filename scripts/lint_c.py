"""Runs clang-format and clang-tidy on all C, each file with the flags that it is built with.

A file outside the library's lists takes its flags from the nearest `tidy.flags` at or above its
folder. A line there is `PATTERN: FLAGS`; the first pattern that fits the file's name counts. Among
the flags, `@VARIANT` or `@SCHEME/VARIANT` stands for that variant's own, `@host` for those of `ref`
on the host, `@newlib` for the cross compiler's C headers, `@unicorn` for Unicorn's, and `$NAME` for
an environment variable, without which the file is passed over.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path
from string import Template

from mupq.catalogue import DEFAULT_SCHEME, ROOT, schemes, variants
from mupq.library import Build, run_tool
from mupq.model import native

Job = tuple[Path, list[str]]


def c_files() -> list[Path]:
    folders = ("common", "crypto_*", "examples", "libopencm3", "mupq", "scripts", "tests")
    found = (path for folder in folders for path in ROOT.glob(f"{folder}/**/*.[ch]"))
    return sorted(path.relative_to(ROOT) for path in found)


def library_flags(name: str) -> list[str]:
    scheme, _, variant = name.rpartition("/")
    core = "host" if variant == "host" else ""
    build = Build("ref" if core else variant, "clang", core=core, scheme=scheme or DEFAULT_SCHEME)
    return build.compile_command()[1:]


def library_jobs() -> Iterator[Job]:
    """Each source once; those of SCHEME_LINT_PER_VARIANT once for each unmasked variant."""
    seen = set()
    for scheme in schemes().values():
        per_variant = scheme.words("SCHEME_LINT_PER_VARIANT")
        set_flags = [[scheme.set_flag(name)] for name in scheme.sets]
        for variant in sorted(variants(scheme.name).values(), key=lambda one: one.masked):
            per_set = variant.words("LIB_SET_SOURCES")
            for source in map(Path, variant.words("LIB_SOURCES") + per_set):
                again = source.name in per_variant
                if source.suffix == ".c" and (source not in seen or (again and not variant.masked)):
                    choices = set_flags if str(source) in per_set else [[]]
                    for flags in choices[-2:-1] if again else choices:
                        yield source, library_flags(f"{scheme.name}/{variant.name}") + flags
                seen.add(source)


def expand(flag: str) -> list[str]:
    if flag == "@newlib":
        libc = Path(run_tool(["arm-none-eabi-gcc", "-print-file-name=libc.a"]).strip())
        cross = Path(os.path.normpath(libc.parent.parent))
        return ["-isystem", str(cross / "include")]
    if flag == "@unicorn":
        return ["-isystem", str(native.INCLUDE)]
    if flag.startswith("@"):
        return library_flags(flag[1:])
    return [Template(flag).substitute(os.environ)]


def listed_flags(source: Path) -> list[str]:
    for listing in (ROOT / folder / "tidy.flags" for folder in source.parents):
        for line in listing.read_text().splitlines() if listing.exists() else ():
            pattern, _, flags = line.partition(":")
            if fnmatch(source.name, pattern):
                return [part for flag in flags.split() for part in expand(flag)]
    raise SystemExit(f"{source}: neither in a variant's list nor in a tidy.flags")


def all_jobs(sources: list[Path]) -> Iterator[Job]:
    in_library = list(library_jobs())
    yield from (job for job in in_library if job[0] in sources)
    for source in sorted(set(sources) - {source for source, _ in in_library}):
        try:
            yield source, listed_flags(source)
        except KeyError as variable:
            print(f"clang-tidy passes over {source}: {variable} is not set")


def tidy(job: Job) -> bool:
    command = ["clang-tidy", "--quiet", str(job[0]), "--", *job[1]]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        print(done.stdout or done.stderr)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders; all by default")
    parser.add_argument("--format", action="store_true", help="reformat, and check nothing")
    options = parser.parse_args()
    files = [f for f in c_files() if any(map(f.is_relative_to, options.paths or [Path()]))]
    if not files:
        parser.error("these paths hold no C file")
    mode = ["-i"] if options.format else ["--dry-run", "--Werror"]
    formatted = subprocess.run(["clang-format", *mode, *files], cwd=ROOT).returncode == 0
    if options.format:
        return int(not formatted)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(tidy, all_jobs([f for f in files if f.suffix == ".c"])))
    print(f"clang-format on {len(files)} files; {sum(clean)} of {len(clean)} clang-tidy runs clean")
    return int(not (formatted and all(clean)))


if __name__ == "__main__":
    sys.exit(main())
