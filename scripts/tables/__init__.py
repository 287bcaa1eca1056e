"""Derives every table and magic constant. A generator lies beside the code that it serves,
and has a `files()`."""

from __future__ import annotations

import importlib

from mupq.catalogue import ROOT
from scripts.tables import version

# Tables and constants; the answers of a self-test; the fixed inputs of the runner's images.
GENERATORS = ("tables*.py", "known_answers.py", "inputs.py")


def generated() -> dict[str, str]:
    """The content of each generated file, by its path from the project's root."""
    files = version.files()
    patterns = (f"{top}/**/{name}" for top in ("common", "crypto_*") for name in GENERATORS)
    for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        files |= importlib.import_module(module).files()
    return files
