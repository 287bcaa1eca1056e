"""Which registers an instruction reads, over which operand bus, and which it writes."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

import capstone
from capstone import arm

from mupq.model import access
from mupq.model.access import PC, SP, Access

LR = 14

_DECODER = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
_DECODER.detail = True


def _ids(names: str) -> set[int]:
    return {getattr(arm, f"ARM_INS_{name}") for name in names.split()}


_NO_RESULT = _ids("CMP CMN TST TEQ B BX CBZ CBNZ BL BLX")
_LONG_SUMS = _ids("SMLAL UMLAL UMAAL SMLALD SMLALDX SMLSLD SMLSLDX SMLALBB SMLALBT SMLALTB SMLALTT")
_TWO_RESULTS = _LONG_SUMS | _ids("SMULL UMULL")
_KEEPS_BITS = _ids("BFI BFC MOVT")
_BINARY = _ids("ADD ADC SUB SBC AND ORR EOR BIC MUL LSL LSR ASR ROR")
_SHIFTS = _ids("LSL LSR ASR ROR")
_SECOND_BUS = _SHIFTS | _ids("MOV MOVS MVN RRX UXTB UXTH SXTB SXTH UXTB16 SXTB16 VMOV")
_SHIFT_CODES = {arm.ARM_SFT_LSL: 0, arm.ARM_SFT_LSR: 1, arm.ARM_SFT_ASR: 2, arm.ARM_SFT_ROR: 3}
_IMPLICIT_BASE = _ids("PUSH POP VPUSH VPOP")
_NAMED = {"sb": 9, "sl": 10, "fp": 11, "ip": 12, "sp": SP, "lr": LR, "pc": PC}


class Kind(IntEnum):
    OPERATION = 1
    LOAD = 2
    STORE = 3
    IF_THEN = 4


@dataclass
class Flow:
    """Registers are numbered as in tracer.c. Operands take the buses A and B in turn."""

    text: str
    size: int
    kind: Kind = Kind.OPERATION
    bus_a: list[int] = field(default_factory=list)
    bus_b: list[int] = field(default_factory=list)
    written: list[int] = field(default_factory=list)
    stored: list[int] = field(default_factory=list)
    shift: int = 0
    amount: int = 0
    memory: Access | None = None


def describe(code: bytes, address: int) -> Flow:
    """The instruction at the start of `code`, as it behaves where its condition holds."""
    raw = next(_DECODER.disasm(code, address, 1))
    flow = Flow(f"{raw.mnemonic} {raw.op_str}".strip(), raw.size)
    if raw.id == arm.ARM_INS_IT:
        flow.kind, flow.amount = Kind.IF_THEN, len(raw.mnemonic) - 1
        return flow
    operands = [op for op in raw.operands if op.type == arm.ARM_OP_REG]
    registers = [_numbers(raw.reg_name(op.reg)) for op in operands]
    flow.memory = access.decode(code[: raw.size], address)
    if flow.memory:
        _describe_transfer(flow, flow.memory, raw, registers)
    else:
        _describe_operation(flow, raw, registers)
    flow.written = [number for number in flow.written if number != PC]
    return flow


def _numbers(name: str) -> list[int]:
    if name in _NAMED:
        return [_NAMED[name]]
    if not name[1:].isdigit():  # a status register
        return []
    number = int(name[1:])
    return {"r": [number], "s": [16 + number], "d": [16 + 2 * number, 17 + 2 * number]}[name[0]]


def _flat(registers: list[list[int]]) -> list[int]:
    return [number for numbers in registers for number in numbers]


def _describe_transfer(
    flow: Flow, memory: Access, raw: capstone.CsInsn, registers: list[list[int]]
) -> None:
    """The base goes over bus A; the index, and what is stored, over bus B."""
    bracketed = any(op.type == arm.ARM_OP_MEM for op in raw.operands)
    moved = _flat(registers if bracketed or raw.id in _IMPLICIT_BASE else registers[1:])
    flow.kind = Kind.STORE if memory.writes else Kind.LOAD
    flow.bus_a = [] if memory.base is None else [memory.base]
    flow.bus_b = [] if memory.index is None else [memory.index]
    flow.stored, flow.written = (moved, []) if memory.writes else ([], moved)
    if memory.writeback or raw.writeback:
        flow.written = flow.written + flow.bus_a


def _describe_operation(flow: Flow, raw: capstone.CsInsn, registers: list[list[int]]) -> None:
    results = 0 if raw.id in _NO_RESULT else 2 if raw.id in _TWO_RESULTS else 1
    if raw.id == arm.ARM_INS_VMOV and len(registers) > 2 and len(registers[0]) == 1:
        results = 2
    flow.written, sources = _flat(registers[:results]), _flat(registers[results:])
    if raw.id in _LONG_SUMS:
        sources += flow.written
    elif raw.id in _KEEPS_BITS or (raw.id in _BINARY and len(raw.op_str.split(",")) == 2):
        sources = flow.written + sources
    if raw.id in (arm.ARM_INS_BL, arm.ARM_INS_BLX):
        flow.written = [LR]
    flow.bus_a, flow.bus_b = sources[::2], sources[1::2]
    if raw.id in _SECOND_BUS:
        flow.bus_a, flow.bus_b = flow.bus_b, flow.bus_a
    for op in raw.operands:
        if op.shift.type in _SHIFT_CODES:
            flow.shift, flow.amount = _SHIFT_CODES[op.shift.type], op.shift.value
