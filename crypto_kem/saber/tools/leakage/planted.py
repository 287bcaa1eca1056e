"""Faults that the assessment has to find. With either, the results are still right."""

from __future__ import annotations

from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from mupq.catalogue import ROOT
from mupq.library import Build

_FOLDER = ROOT / "crypto_kem" / "saber" / "masked"


@dataclass(frozen=True)
class Planted:
    """`added` follows the line `after`. An instruction that fits `culprit` must then leak."""

    file: str
    after: str
    added: str
    culprit: str

    def source(self, build: Build, rank: int) -> Path:
        """A copy of the file, for one set."""
        text = (_FOLDER / self.file).read_text()
        if text.count(self.after) != 1:
            raise ValueError(f"{self.file} no longer has the place for the planted fault")
        build.library()
        copy = build.folder / f"planted_{rank}_{self.file}"
        copy.write_text(
            f"#define SABER_RANK {rank}\n" + text.replace(self.after, self.after + self.added)
        )
        return copy

    def is_named(self, culprits: list[str]) -> bool:
        return any(fnmatch(one, self.culprit) for one in culprits)


OVERWRITE = Planted(
    "masked_verdict.S",
    "    str x1, [source, #32]\n",
    "    mov x0, x1\n",
    "saber_masked_select+*: mov r6, r7 (register overwritten)",
)
"""One share is written over the other in a register."""

ONE_BIT = Planted(
    "masked_decaps.c",
    "        saber_masked_conclude(&sink->verdict, masks);\n",
    "        uint32_t bit = sink->verdict.share[0] & 1;\n"
    "        saber_share_xor(&sink->verdict.share[0], &bit, 1);\n"
    "        saber_share_xor(&sink->verdict.share[1], &bit, 1);\n",
    "saber_share_xor+*",
)
"""One bit of the verdict loses its mask: bit 0 of share 1 becomes the verdict itself."""
