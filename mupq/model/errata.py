"""Instructions that some revisions of a core get wrong."""

from __future__ import annotations

from mupq.model.thumb import Instruction


def hits_602117(one: Instruction) -> bool:
    """On a Cortex-M3 up to r2p0, an LDRD whose first destination is its base restarts from the
    overwritten base, if an interrupt or a fault falls between its two loads."""
    return one.name == "ldrd" and bool(one.access and one.access.registers[0] == one.access.base)
