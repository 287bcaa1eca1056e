"""Which registers an instruction reads, over which operand bus, and which it writes."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

from mupq.model import thumb
from mupq.model.thumb import LR, PC, Access, Instruction

_NO_RESULT = {*thumb.COMPARISONS, "b", "bx", "cbz", "cbnz", "bl", "blx", "msr", "vmsr"}
_LONG_SUMS = {"smlal", "umlal", "umaal", "smlald", "smlaldx", "smlsld", "smlsldx"}
_LONG_SUMS |= {"smlalbb", "smlalbt", "smlaltb", "smlaltt"}
_TWO_RESULTS = _LONG_SUMS | {"smull", "umull"}
_KEEPS_BITS = {"bfi", "bfc", "movt"}
_SHIFTS = ("lsl", "lsr", "asr", "ror")  # in the order of tracer.c
_BINARY = {*_SHIFTS, "add", "adc", "sub", "sbc", "and", "orr", "eor", "bic", "mul"}
_SECOND_BUS = {*_SHIFTS, "mov", "movw", "mvn", "rrx", "vmov"}
_SECOND_BUS |= {"uxtb", "uxth", "sxtb", "sxth", "uxtb16", "sxtb16"}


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
    one = thumb.first(code)
    if one.name == thumb.UNDEFINED:
        raise ValueError(f"no instruction at {address:#x}")
    flow = Flow(one.text, one.size)
    if one.guards:
        flow.kind, flow.amount = Kind.IF_THEN, len(one.guards)
    elif one.access:
        _describe_transfer(flow, one.access.at(address))
        if one.name.startswith("strex"):  # It also says whether it has stored.
            flow.written = list(one.operands[0].registers)
    else:
        _describe_operation(flow, one)
    flow.written = [number for number in flow.written if number != PC]
    return flow


def _describe_transfer(flow: Flow, memory: Access) -> None:
    """The base goes over bus A; the index, and what is stored, over bus B."""
    moved = list(memory.registers)
    flow.kind, flow.memory = Kind.STORE if memory.writes else Kind.LOAD, memory
    flow.bus_a = [] if memory.base is None else [memory.base]
    flow.bus_b = [] if memory.index is None else [memory.index]
    flow.stored, flow.written = (moved, []) if memory.writes else ([], moved)
    if memory.writeback:
        flow.written = flow.written + flow.bus_a


def _describe_operation(flow: Flow, one: Instruction) -> None:
    name, operands = one.name, one.operands
    results = 0 if name in _NO_RESULT else 2 if name in _TWO_RESULTS else 1
    if name == "vmov" and len(operands) > 2 and operands[0].words == 1:
        results = 2
    flow.written = [number for operand in operands[:results] for number in operand.registers]
    sources = [number for operand in operands[results:] for number in operand.registers]
    if name in _LONG_SUMS:
        sources += flow.written
    elif name in _KEEPS_BITS or (name in _BINARY and len(operands) == 2):
        sources = flow.written + sources
    if name in ("bl", "blx"):
        flow.written = [LR]
    flow.bus_a, flow.bus_b = sources[::2], sources[1::2]
    if name in _SECOND_BUS:
        flow.bus_a, flow.bus_b = flow.bus_b, flow.bus_a
    for operand in operands:
        if operand.shift in _SHIFTS:
            flow.shift, flow.amount = _SHIFTS.index(operand.shift), operand.amount
