"""A fault that the assessment has to find. With it, the results are still right."""

from __future__ import annotations

from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from mupq.catalogue import ROOT
from mupq.library import Build


@dataclass(frozen=True)
class Planted:
    """`added` follows the line `after`. An instruction that fits `culprit` must then leak."""

    file: str
    after: str
    added: str
    culprit: str

    def source(self, build: Build, preamble: str = "") -> Path:
        """A copy of the file. `preamble` may define the macro that chooses a set."""
        text = (ROOT / self.file).read_text()
        if text.count(self.after) != 1:
            raise ValueError(f"{self.file} no longer has the place for the planted fault")
        build.library()
        copy = build.folder / f"planted_{Path(self.file).name}"
        copy.write_text(preamble + text.replace(self.after, self.after + self.added))
        return copy

    def is_named(self, culprits: list[str]) -> bool:
        return any(fnmatch(one, self.culprit) for one in culprits)
