"""convert_benchmarks.py: prints stored results."""

import argparse
import io
import sys
from pathlib import Path

from mupq.bench import render, results, tables
from mupq.cli.command import explain, guarded
from mupq.errors import Failure, WrongCall
from mupq.platforms import PLATFORMS


def convert(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Prints the newest results of each set-up.")
    parser.add_argument("format", choices=("csv", "md", "json"))
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="result files, or folders of them; benchmarks/ by default",
    )
    parser.add_argument(
        "-p",
        "--platform",
        choices=PLATFORMS,
        metavar="PLATFORM",
        help="only the results of this platform",
    )
    chosen = parser.parse_intermixed_args(arguments)
    paths = chosen.paths or [path for path in [results.STORE] if path.exists()]
    files = [
        f for path in paths for f in (sorted(path.rglob("*.json")) if path.is_dir() else [path])
    ]
    found, status = [], 0
    for file in files:
        try:
            found += results.load(file)
        except WrongCall as error:
            print(f"error: {explain(error)}", file=sys.stderr)
            status = 1
    found = results.newest(r for r in found if chosen.platform in (None, r.setup.platform))
    if status and not found:
        return status
    if not found:
        raise Failure("there are no results: run ./benchmarks.py first")
    if isinstance(sys.stdout, io.TextIOWrapper):  # the same file under any locale
        sys.stdout.reconfigure(encoding="utf-8")
    if chosen.format == "json":
        sys.stdout.write(results.to_json(found))
    else:
        layout = render.markdown if chosen.format == "md" else render.comma_separated
        sys.stdout.write(layout(tables.arrange(found)))
    return status


def main() -> int:
    return guarded(convert)
