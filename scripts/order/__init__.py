"""Orders the body of a loop for a core's pipeline, and gives its values registers.

A file `order_*.py` beside the code that it serves has a `LOOP`, whose lines are assembly in their
natural order. There `q_name` and `r_name` are a vector and a core register yet to be chosen, and
each write to a name makes a new value. A real register stays as it is.

Accesses through different bases are taken not to overlap, nor those at different symbols. One with
no constant offset says what it reaches in a comment: `@ 168 bytes at [r0, #0]`. No instruction may
read the flags or a predicate.
"""

from __future__ import annotations

import importlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from mupq.catalogue import ROOT


@dataclass(frozen=True)
class Loop:
    path: str  # of the file to write, which defines a macro of its own name
    lines: Sequence[str]
    cores: Sequence[str]  # the sum of their cycles counts
    registers: Sequence[str]  # those that the names may take
    carried: Mapping[str, str] = field(default_factory=dict)  # their registers between two turns

    @property
    def name(self) -> str:
        return Path(self.path).stem


def loops() -> dict[str, Loop]:
    """Every loop, by the path of its source."""
    paths = (path for top in ("common", "crypto_*") for path in ROOT.glob(f"{top}/**/order_*.py"))
    sources = sorted(path.relative_to(ROOT) for path in paths)
    return {
        source.as_posix(): importlib.import_module(".".join(source.with_suffix("").parts)).LOOP
        for source in sources
    }
