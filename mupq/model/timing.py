"""Cycle costs of Thumb instructions on Cortex-M0, M3 and M4, without wait states.

docs/model.md gives the rules in words, and their error against board measurements.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import capstone
from capstone import arm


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
    Kind.LOAD: "LDR LDRB LDRH LDRSB LDRSH VLDR",
    Kind.STORE: "STR STRB STRH VSTR",
    Kind.PAIR: "LDRD STRD",
    Kind.MULTIPLE: "LDM LDMDB STM STMDB PUSH POP VPUSH VPOP VLDMIA VLDMDB VSTMIA VSTMDB",
    Kind.MLA: "MLA MLS",
    Kind.MULL: "SMULL UMULL",
    Kind.MLAL: "SMLAL UMLAL",
    Kind.DIVIDE: "SDIV UDIV",
    Kind.IT: "IT",
    Kind.VMOV: "VMOV",
}
_KINDS = {
    getattr(arm, f"ARM_INS_{name}"): kind
    for kind, names in _MNEMONICS.items()
    for name in names.split()
}
_STACK_OPS = {arm.ARM_INS_PUSH, arm.ARM_INS_POP, arm.ARM_INS_VPUSH, arm.ARM_INS_VPOP}
_FLOAT_ACCESS = {arm.ARM_INS_VLDR, arm.ARM_INS_VSTR}

_DECODER = capstone.Cs(
    capstone.CS_ARCH_ARM,
    capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS | capstone.CS_MODE_V8,
)
_DECODER.detail = True


class Instruction(NamedTuple):
    """What the timing rules need to know of one instruction."""

    address: int = 0
    size: int = 0
    kind: Kind = Kind.OTHER
    registers: tuple[str, ...] = ()
    results: frozenset[int] = frozenset()
    address_registers: frozenset[int] = frozenset()
    words: int = 0
    indexed: bool = False
    writeback: bool = False
    needs_alignment: bool = False
    is_call: bool = False

    @property
    def straddles(self) -> bool:
        """A 32-bit encoding that lies across two words of flash."""
        return self.size == 4 and self.address % 4 != 0

    @property
    def sources(self) -> tuple[str, ...]:
        """The registers that a long multiplication or a division reads."""
        return self.registers if self.kind is Kind.MLAL else self.registers[-2:]


NOTHING = Instruction()


def decode(code: bytes, address: int) -> list[Instruction]:
    """Describe a run of whole instructions that starts at `address`."""
    decoded = []
    at = 0
    while at < len(code):
        size = 4 if code[at + 1] >= 0xE8 else 2
        decoded.append(_describe(code[at : at + size])._replace(address=address + at))
        at += size
    return decoded


@cache
def _describe(encoding: bytes) -> Instruction:
    raw = next(_DECODER.disasm(encoding, 0), None)
    if raw is None:  # The core refuses it as undefined, if it gets that far.
        return Instruction(size=len(encoding))
    kind = _KINDS.get(raw.id, Kind.OTHER)
    operands = [op.reg for op in raw.operands if op.type == arm.ARM_OP_REG]
    names = tuple(raw.reg_name(reg) for reg in operands)
    memory = next((op.mem for op in raw.operands if op.type == arm.ARM_OP_MEM), None)
    results = frozenset(raw.regs_access()[1])
    if kind is Kind.LOAD:
        results = frozenset(operands[:1])
    elif kind in (Kind.STORE, Kind.PAIR, Kind.MULTIPLE):
        results = frozenset()
    moved = names if raw.id in _STACK_OPS or raw.id in _FLOAT_ACCESS else names[1:]
    return Instruction(
        size=raw.size,
        kind=kind,
        registers=names,
        results=results,
        address_registers=frozenset({memory.base, memory.index} - {0} if memory else ()),
        words=sum(2 if name.startswith("d") else 1 for name in moved),
        indexed=bool(memory and memory.index),
        writeback=raw.writeback,
        needs_alignment=kind in (Kind.PAIR, Kind.MULTIPLE) or raw.id in _FLOAT_ACCESS,
        is_call=raw.id == arm.ARM_INS_BL,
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
