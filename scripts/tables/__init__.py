"""Derives every table and magic constant. A generator is a `tables*.py` beside the code that it
serves, with a `files()`."""

from __future__ import annotations

import importlib

from mupq.catalogue import ROOT


def generated() -> dict[str, str]:
    """The content of each generated file, by its path from the project's root."""
    files: dict[str, str] = {}
    for path in sorted([*ROOT.glob("common/**/tables*.py"), *ROOT.glob("crypto_*/**/tables*.py")]):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        files |= importlib.import_module(module).files()
    return files
