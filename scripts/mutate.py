"""Shows that the tests can fail: plants each small fault in a copy of the project, and runs the
tests that must catch it. They must pass without the fault, and a fault must not break the build."""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from mupq.catalogue import DEFAULT_SCHEME, ROOT, schemes
from scripts.mutation import Mutation, mutations

_PYTEST_FAILED = 1


def copy_project(destination: Path) -> Path:
    outputs = shutil.ignore_patterns(".*", "build", "elf", "bin", "benchmarks", "__pycache__")
    return shutil.copytree(ROOT, destination / "project", ignore=outputs)


def _pytest(project: Path, tests: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "pytest", "-q", "-x", "--tb=line", "-m", "", tests]
    return subprocess.run(command, cwd=project, capture_output=True, text=True)


_unmutated = cache(_pytest)


def escape(project: Path, mutation: Mutation) -> str | None:
    """Why the mutation does not count as caught; None if it does."""
    path = project / mutation.path
    original = path.read_text()
    if mutation.old not in original:
        return f"{mutation.path} no longer holds {mutation.old!r}"
    if (clean := _unmutated(project, mutation.tests)).returncode:
        return f"its tests fail without it:\n{clean.stdout}"
    path.write_text(original.replace(mutation.old, mutation.new, 1))
    try:
        mutated = _pytest(project, mutation.tests)
    finally:
        path.write_text(original)
    if "BuildError" in mutated.stdout:
        return f"it does not compile:\n{mutated.stdout}"
    return None if mutated.returncode == _PYTEST_FAILED else "its tests still pass"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "word", nargs="?", default="", help="only mutations with this in their name"
    )
    parser.add_argument("--scheme", choices=schemes(), default=DEFAULT_SCHEME)
    options = parser.parse_args()
    word = options.word
    if not (chosen := [one for one in mutations(options.scheme) if word in one.name]):
        parser.error(f"no mutation has {word!r} in its name")
    caught = 0
    with tempfile.TemporaryDirectory() as folder:
        project = copy_project(Path(folder))
        for mutation in chosen:
            reason = escape(project, mutation)
            caught += reason is None
            print(f"{mutation.name}: {f'NOT CAUGHT, {reason}' if reason else 'caught'}", flush=True)
    print(f"{caught} of {len(chosen)} mutations caught")
    return int(caught < len(chosen))


if __name__ == "__main__":
    sys.exit(main())
