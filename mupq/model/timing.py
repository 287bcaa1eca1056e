"""Cycle costs of Thumb instructions on Cortex-M0, M3 and M4, without wait states.

docs/measure/models.md gives the rules in words, and their error against board measurements.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from mupq.model import thumb


class Kind(Enum):
    OTHER = auto()
    LOAD = auto()
    STORE = auto()
    PAIR = auto()
    MULTIPLE = auto()
    MLA = auto()
    MULL = auto()
    MLAL = auto()
    DIVIDE = auto()
    IT = auto()
    VMOV = auto()


_MNEMONICS = {
    Kind.LOAD: "ldr ldrb ldrh ldrsb ldrsh vldr",
    Kind.STORE: "str strb strh vstr",
    Kind.PAIR: "ldrd strd",
    Kind.MULTIPLE: " ".join(thumb.MULTIPLES),
    Kind.MLA: "mla mls",
    Kind.MULL: "smull umull",
    Kind.MLAL: "smlal umlal",
    Kind.DIVIDE: "sdiv udiv",
    Kind.VMOV: "vmov",
}
_KINDS = {name: kind for kind, names in _MNEMONICS.items() for name in names.split()}


class Instruction(NamedTuple):
    """What the timing rules need to know of one instruction."""

    address: int = 0
    size: int = 0
    kind: Kind = Kind.OTHER
    registers: tuple[int, ...] = ()
    results: frozenset[int] = frozenset()
    address_registers: frozenset[int] = frozenset()
    words: int = 0
    indexed: bool = False
    writeback: bool = False
    needs_alignment: bool = False
    is_call: bool = False
    access: thumb.Access | None = None

    @property
    def straddles(self) -> bool:
        """A 32-bit encoding that lies across two words of flash."""
        return self.size == 4 and self.address % 4 != 0

    @property
    def sources(self) -> tuple[int, ...]:
        """The registers that a long multiplication or a division reads."""
        return self.registers if self.kind is Kind.MLAL else self.registers[-2:]


NOTHING = Instruction()


def classify(encodings: list[bytes], address: int) -> list[Instruction]:
    """Describe a run of instructions that starts at `address`."""
    run = []
    for encoding in encodings:
        run.append(Instruction(address, *_classify(encoding)[1:]))
        address += len(encoding)
    return run


@cache
def _classify(encoding: bytes) -> Instruction:
    one = thumb.decode(encoding)
    kind, access = Kind.IT if one.guards else _KINDS.get(one.name, Kind.OTHER), one.access
    registers = tuple(operand.register for operand in one.operands if operand.words)
    plain = Instruction(0, one.size, kind, registers, one.written, is_call=one.name == "bl")
    if not access or kind is Kind.OTHER:
        return plain._replace(access=access)
    return plain._replace(
        results=frozenset(access.registers if kind is Kind.LOAD else ()),
        address_registers=frozenset(n for n in (access.base, access.index) if n is not None),
        words=len(access.registers),
        indexed=access.index is not None,
        writeback=access.writeback,
        needs_alignment=access.needs_alignment,
        access=access,
    )


@dataclass(frozen=True)
class Armv7m:
    """A three-stage ARMv7-M pipeline; every field is in cycles."""

    taken_branch: int
    mla: int
    mull: int
    mlal: int
    store_after_load: int
    load_after_store: int
    straddling_access: int
    pipelined_writeback: int
    variable_time: frozenset[Kind]
    allows_unaligned = True

    def cost(self, now: Instruction, before: Instruction) -> int:
        waits_for_address = bool(now.address_registers & before.results)
        second_word = now.words == 2 and now.needs_alignment
        match now.kind:
            case Kind.LOAD if before.kind is Kind.LOAD and not waits_for_address:
                return 1 + second_word + self.pipelined_writeback * before.writeback
            case Kind.LOAD:
                cycles = self.load_after_store if before.kind is Kind.STORE else 2
                cycles += waits_for_address and before.kind is not Kind.LOAD
                return cycles + second_word + self.straddling_access * now.straddles
            case Kind.STORE:
                cycles = self.store_after_load if before.kind is Kind.LOAD else 1
                cycles += now.indexed + waits_for_address + second_word
                return cycles + self.straddling_access * now.straddles
            case Kind.PAIR:
                return 3
            case Kind.MULTIPLE:
                return 1 + now.words
            case Kind.MLA:
                return self.mla
            case Kind.MULL:
                return self.mull
            case Kind.MLAL:
                return self.mlal
            case Kind.DIVIDE:
                return 12
            case Kind.IT:
                return 0 if before.size == 2 else 1
            case Kind.VMOV:
                return 2 if len(now.registers) > 2 else 1
            case _:
                return 1


@dataclass(frozen=True)
class Armv6m:
    """Cortex-M0 with the one-cycle multiplier."""

    taken_branch: int = 2
    variable_time: frozenset[Kind] = frozenset()
    allows_unaligned = False

    def cost(self, now: Instruction, before: Instruction) -> int:
        if now.kind is Kind.MULTIPLE:
            return 1 + now.words
        return 2 if now.kind in (Kind.LOAD, Kind.STORE) or now.is_call else 1


Core = Armv7m | Armv6m

CORES: dict[str, Core] = {
    "m0": Armv6m(),
    "m3": Armv7m(
        taken_branch=3,
        mla=2,
        mull=5,
        mlal=7,
        store_after_load=1,
        load_after_store=5,
        straddling_access=1,
        pipelined_writeback=1,
        variable_time=frozenset({Kind.MULL, Kind.MLAL, Kind.DIVIDE}),
    ),
    "m4": Armv7m(
        taken_branch=2,
        mla=1,
        mull=1,
        mlal=1,
        store_after_load=0,
        load_after_store=3,
        straddling_access=0,
        pipelined_writeback=0,
        variable_time=frozenset({Kind.DIVIDE}),
    ),
}
