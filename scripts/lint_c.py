"""Runs clang-format on all C, and clang-tidy with the flags of compile_commands.json."""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mupq.catalogue import ROOT
from scripts.compile_commands import DATABASE, c_files, write

FORMATTER = "clang-format-14"  # other versions lay out some macros differently


def tidy(source: Path) -> bool:
    command = ["clang-tidy", "--quiet", "-p", str(DATABASE.parent), str(source)]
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
    formatted = True
    if shutil.which(FORMATTER):
        mode = ["-i"] if options.format else ["--dry-run", "--Werror"]
        formatted = subprocess.run([FORMATTER, *mode, *files], cwd=ROOT).returncode == 0
        print(f"{FORMATTER} ran on {len(files)} files")
    else:
        print(f"Left out, as this system has no {FORMATTER}: the layout of the C.")
    if options.format:
        return int(not formatted)
    sources = sorted({source for source, _ in write()}.intersection(files))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(tidy, sources))
    print(f"clang-tidy passes {sum(clean)} of {len(clean)} files")
    return int(not (formatted and all(clean)))


if __name__ == "__main__":
    sys.exit(main())
