"""Which routines a multiplier has, so that none can go unproved."""

from __future__ import annotations

from mupq import elf
from mupq.library import Build
from scripts.bounds.cases import sources


def routines(variant: str) -> set[str]:
    """The global functions that the variant's library has from its multiplier's sources."""
    stems = tuple(path.stem for path in sources(variant))
    symbols = elf.symbols(Build(variant).library(), lambda member: member.startswith(stems))
    return {symbol.name for symbol in symbols if symbol.is_function and symbol.is_global}
