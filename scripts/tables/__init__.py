"""Derives every table and magic constant. A module here with a `files()` is a generator."""

from __future__ import annotations

import importlib
import pkgutil


def generated() -> dict[str, str]:
    """The content of each generated file, by its path from the project's root."""
    files: dict[str, str] = {}
    for found in pkgutil.iter_modules(__path__):
        if not found.name.startswith("_"):
            module = importlib.import_module(f"{__name__}.{found.name}")
            files |= getattr(module, "files", dict)()
    return files
