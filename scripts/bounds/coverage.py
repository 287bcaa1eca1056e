"""Which routines a multiplier has, so that none can go unproved."""

from __future__ import annotations

import re

from mupq.library import Build, run_tool
from scripts.bounds.cases import sources


def routines(variant: str) -> set[str]:
    """The global functions that the variant's library has from its multiplier's sources."""
    build = Build(variant)
    stems = tuple(path.stem for path in sources(variant))
    listing = run_tool([f"{build.make('print-CROSS').strip()}nm", "-A", "-g", build.library()])
    symbols = re.findall(r"([\w.-]+)\.o:\w+ T (\w+)", listing)
    return {name for member, name in symbols if any(stem in member for stem in stems)}
