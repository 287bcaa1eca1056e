"""A fault that the assessment has to find: one share written over the other in a register."""

from __future__ import annotations

from pathlib import Path

from mupq.catalogue import ROOT
from mupq.library import Build

_SOURCE = ROOT / "crypto_kem" / "saber" / "masked" / "masked_verdict.S"
_AFTER = "    str x1, [source, #32]\n"
_PLANTED = "    mov x0, x1\n"

FUNCTION, INSTRUCTION = "saber_masked_select", "mov r6, r7"


def source(build: Build) -> Path:
    """A copy of the gadget that selects the key. Its results are still right."""
    text = _SOURCE.read_text()
    if text.count(_AFTER) != 1:
        raise ValueError(f"{_SOURCE} no longer has the place for the planted fault")
    build.library()
    copy = build.folder / f"planted_{_SOURCE.name}"
    copy.write_text(text.replace(_AFTER, _AFTER + _PLANTED))
    return copy


def is_named(culprits: list[str]) -> bool:
    return any(one.startswith(FUNCTION) and f": {INSTRUCTION} (" in one for one in culprits)
