"""Chooses the machine for a core."""

from __future__ import annotations

from pathlib import Path

from mupq.model import machine
from mupq.model.a72 import machine as a72
from mupq.model.traced import CORES as TRACED
from mupq.model.traced import machine as traced

AnyMachine = machine.Machine | a72.Machine | traced.Machine


def load(elf: Path, core: str) -> AnyMachine:
    if core in TRACED:
        return traced.Machine(elf, core)
    return a72.Machine(elf) if core == "a72" else machine.Machine(elf, core)
