"""Chooses the machine for a core."""

from __future__ import annotations

from pathlib import Path

from mupq.model import machine
from mupq.model.a72 import machine as a72
from mupq.model.m55 import machine as m55

AnyMachine = machine.Machine | a72.Machine | m55.Machine


def load(elf: Path, core: str) -> AnyMachine:
    if core == "m55":
        return m55.Machine(elf)
    return a72.Machine(elf) if core == "a72" else machine.Machine(elf, core)
