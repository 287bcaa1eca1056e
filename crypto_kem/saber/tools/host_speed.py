"""Times Saber on this host, side by side with another commit's `ref`, each at its default flags."""

from __future__ import annotations

import argparse
import platform
import sys
import tempfile
from pathlib import Path

from mupq.catalogue import ROOT
from mupq.library import BuildError, run_tool

RELEASE = "f62df9e"
OPERATIONS = ("keypair", "encaps", "decaps")
ROUNDS = 5


def _program(source: Path, build: Path, *settings: str) -> Path:
    make = ["make", "-s", "-C", str(source), "CORE=host", f"LIB_DIR={build}", *settings]
    run_tool([*make, "lib"])
    program = build / "host_speed"
    inputs = [Path(__file__).with_suffix(".c"), build / "libsaber.a"]
    run_tool(["cc", "-O2", f"-I{source / 'crypto_kem'}", *inputs, "-o", program])
    return program


def _checkout(against: str, folder: Path) -> Path:
    if Path(against).is_dir():
        return Path(against).resolve()
    folder.mkdir()
    run_tool(["git", "archive", "-o", folder / "tree.tar", "--", against])
    run_tool(["tar", "-xf", folder / "tree.tar", "-C", folder])
    return folder


def compare(against: str) -> list[tuple[int, int]]:
    """Nanoseconds here and there for each operation: the least of the medians of some rounds."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        other = _checkout(against, folder / "source")
        programs = [_program(ROOT, folder / "new"), _program(other, folder / "old", "VARIANT=ref")]
        rounds = [[run_tool([one]).split() for one in programs] for _ in range(ROUNDS)]
    here, there = (
        [min(map(int, one)) for one in zip(*side, strict=True)]
        for side in zip(*rounds, strict=True)
    )
    return list(zip(here, there, strict=True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "against", nargs="?", default=RELEASE, help="a commit or a source folder; 1.0.0 by default"
    )
    against = parser.parse_args().against
    try:
        times = compare(against)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    compiler = run_tool(["cc", "--version"]).splitlines()[0]
    print(f"Saber, in microseconds, on {platform.machine()} with {compiler}\n")
    print(f"| Operation | This tree | {against} | Ratio |\n|---|--:|--:|--:|")
    for name, (here, there) in zip(OPERATIONS, times, strict=True):
        print(f"| {name} | {here / 1000:.1f} | {there / 1000:.1f} | {here / there:.2f} |")
    return 0


if __name__ == "__main__":
    sys.exit(main())
