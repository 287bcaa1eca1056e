"""Describes an instruction to tracer.c: what it computes, and which operand takes which bus."""

from __future__ import annotations

import ctypes
from ctypes import c_uint8, c_uint32
from enum import IntEnum

from mupq.model import thumb
from mupq.model.thumb import LR, PC, Access, Instruction, Operand

NO_REGISTER = PC
Kind = IntEnum("Kind", "OPERATION LOAD STORE BRANCH IF_THEN")
Op = IntEnum(
    "Op",
    "MOVE AND OR XOR ADD SHIFT INSERT EXTRACT LEADING_ZEROS PARALLEL ADD_BYTES MULTIPLY HALVES"
    " WORD_BY_HALF DUAL HIGH_WORD LONG SET_FLAGS GET_FLAGS",
    start=0,
)
_ALL = 0xFFFF_FFFF
_ALWAYS, _OUTSIDE_IT, _UNCONDITIONAL = 1, 2, 14
_SHIFTS = ("lsl", "lsr", "asr", "ror")
_FPU_IN_USE = 4
"""What CONTROL reads as."""


def _field(first: int, width: int, signed: bool) -> int:
    return 32 - first - width | 32 - width << 8 | signed << 16


# Each mnemonic's operation and detail, as operations.h defines them.
BINARY = {
    **{"and": (Op.AND, 0), "tst": (Op.AND, 0), "bic": (Op.AND, _ALL)},
    **{"orr": (Op.OR, 0), "orn": (Op.OR, _ALL), "eor": (Op.XOR, 0), "teq": (Op.XOR, 0)},
    **{"add": (Op.ADD, 0), "addw": (Op.ADD, 0), "cmn": (Op.ADD, 0), "rsb": (Op.ADD, 1)},
    **{"sub": (Op.ADD, 2), "subw": (Op.ADD, 2), "cmp": (Op.ADD, 2)},
    **{"adc": (Op.ADD, 4), "sbc": (Op.ADD, 6)},
    **{name: (Op.SHIFT, number) for number, name in enumerate(_SHIFTS)},
    **{"pkhbt": (Op.INSERT, 0xFFFF_0000), "pkhtb": (Op.INSERT, 0xFFFF)},
    **{"uxtab16": (Op.ADD_BYTES, 0)},
    **{"mul": (Op.MULTIPLY, 1), "mla": (Op.MULTIPLY, 1), "mls": (Op.MULTIPLY, _ALL)},
    **{
        f"{sign}{verb}{bits}": (
            Op.PARALLEL,
            (bits == 8) | (verb == "sub") << 1 | (sign == "s") << 2,
        )
        for sign in "su"
        for verb in ("add", "sub")
        for bits in (8, 16)
    },
    **{
        f"{verb}{x}{y}": (Op.WORD_BY_HALF if x == "w" else Op.HALVES, (x == "t") | (y == "t") << 1)
        for verb in ("smul", "smla")
        for x in "btw"
        for y in "bt"
    },
    **{
        f"{verb}{x}": (Op.DUAL, bool(x) << 1 | (verb[3] == "s") << 2)
        for verb in ("smuad", "smlad", "smusd", "smlsd")
        for x in ("", "x")
    },
    **{
        f"{verb}{r}": (Op.HIGH_WORD, bool(r) << 3) for verb in ("smmul", "smmla") for r in ("", "r")
    },
    **{f"{s}{verb}": (Op.LONG, (s == "s") << 4) for s in "su" for verb in ("mull", "mlal")},
}
EXTENSIONS = {
    f"{sign}xt{adds}{size}": (Op.EXTRACT, _field(0, width, sign == "s"))
    for sign in "su"
    for adds in ("", "a")
    for size, width in (("b", 8), ("h", 16))
}
_UNARY = {"mov": (Op.MOVE, 0), "movw": (Op.MOVE, 0), "vmov": (Op.MOVE, 0), "mvn": (Op.XOR, _ALL)}
_UNARY |= {"clz": (Op.LEADING_ZEROS, 0), **EXTENSIONS}
_WITHOUT_EFFECT = {"nop", "dmb", "clrex", "cpsid"}
_BRANCHES = {"b", "bl", "bx", "blx", "cbz", "cbnz"}
_FIRST_BUS = {"ubfx", "sbfx", "clz"}  # Any other lone operand goes through the shifter.


class Site(ctypes.Structure):
    """struct site of lanes.h."""

    _fields_ = (
        *((name, c_uint32) for name in ("immediate", "detail")),
        *((name, c_uint8) for name in ("kind", "size", "operation", "sets_flags", "condition")),
        *((name, c_uint8) for name in ("a", "b", "c", "d", "shift", "amount")),
        *((name, c_uint8 * 2) for name in ("bus_a", "bus_b")),
        *((name, c_uint8) for name in ("width", "is_signed", "status", "count")),
        ("registers", c_uint8 * 32),
    )


def describe(code: bytes, address: int) -> Site:
    """The instruction at the start of `code`. Its kind is zero if tracer.c cannot run it."""
    one = thumb.first(code)
    site = Site(size=one.size, kind=Kind.OPERATION, condition=_UNCONDITIONAL)
    site.a = site.b = site.c = site.d = site.status = NO_REGISTER
    if one.guards:
        site.kind, site.amount = Kind.IF_THEN, code[0]
    elif one.access and not one.name.startswith("tb"):
        _describe_transfer(site, one, one.access.at(address))
    elif one.name in _BRANCHES:
        _describe_branch(site, one, address)
    elif one.name not in _WITHOUT_EFFECT and not one.text.startswith("msr primask"):
        _describe_operation(site, one, address)
    site.bus_a = (site.a, site.c) if site.a != NO_REGISTER else (NO_REGISTER, NO_REGISTER)
    site.bus_b = (site.b, site.d)
    if one.name in _FIRST_BUS or (site.kind == Kind.BRANCH and site.a == NO_REGISTER):
        site.bus_a, site.bus_b = (site.b, NO_REGISTER), (NO_REGISTER, NO_REGISTER)
    return site


def _set_registers(site: Site, numbers: tuple[int, ...]) -> None:
    site.count = len(numbers)
    site.registers[: len(numbers)] = numbers


def _describe_transfer(site: Site, one: Instruction, memory: Access) -> None:
    site.kind = Kind.STORE if memory.writes else Kind.LOAD
    site.a, site.b = (NO_REGISTER if n is None else n for n in (memory.base, memory.index))
    site.immediate, site.detail, site.amount = memory.offset, memory.step, memory.shift
    site.width, site.is_signed = memory.size // len(memory.registers), one.name.startswith("ldrs")
    _set_registers(site, memory.registers)
    if one.name.startswith(("strex", "stlex")):
        site.status = one.operands[0].register


def _describe_branch(site: Site, one: Instruction, address: int) -> None:
    site.kind = Kind.BRANCH
    if one.target is None:
        site.b = one.registers[0]
    else:
        site.immediate = address + one.target
    if one.name.startswith("cb"):
        site.a, site.detail = one.registers[0], one.name == "cbnz"
    if one.condition:
        site.condition = thumb.CONDITIONS.index(one.condition)
    _set_registers(site, (LR,) * one.name.startswith("bl"))


def _describe_operation(site: Site, one: Instruction, address: int) -> None:
    """Special cases become a general operation, with its results and its sources a, b, c and d."""
    name, operands, none = one.name, one.operands, Operand()
    results, sources = one.registers[:1], list(operands[1:])
    numbers = [operand.immediate for operand in operands if not operand.words]
    if name == "adr" or (name in ("addw", "subw") and operands[1].register == PC):
        offset = -numbers[0] if name == "subw" else numbers[0]
        sources = [none, Operand(immediate=(address + 4 & ~3) + offset)]
    elif name == "mrs" and one.text.endswith("control"):
        sources = [none, Operand(immediate=_FPU_IN_USE)]
    elif name == "mrs" and one.text.endswith("primask"):
        sources = [none, Operand(immediate=0)]
    elif name == "mrs" and one.text.endswith("apsr"):
        site.operation, sources = Op.GET_FLAGS, [none, none]
    elif name == "msr" and "apsr_nzcvqg" in one.text:
        site.operation, results, sources = Op.SET_FLAGS, (), [operands[1], none]
    elif name == "vmov" and len(one.registers) == 4:
        results, sources = one.registers[:2], [Operand(n, words=1) for n in one.registers[:1:-1]]
    elif name in _SHIFTS and numbers:
        sources = [none, Operand(operands[-2].register, 0, name, numbers[0], 1)]
    elif name in ("ubfx", "sbfx"):
        site.operation, sources = Op.EXTRACT, [none, operands[1]]
        site.detail = _field(numbers[0], numbers[1], name == "sbfx")
    elif name in ("bfi", "bfc"):
        site.operation, site.detail = Op.INSERT, (1 << numbers[1]) - 1 << numbers[0]
        inserted = Operand(operands[1].register, 0, "lsl", numbers[0], 1)
        sources = [operands[0], inserted if name == "bfi" else none]
    elif name == "movt":
        site.operation, site.detail = Op.INSERT, 0xFFFF_0000
        sources = [operands[0], Operand(immediate=numbers[0] << 16)]
    elif name in _UNARY and not (name == "vmov" and len(one.registers) != 2):
        site.operation, site.detail = _UNARY[name]
        sources = [none, *sources][-2:]
    elif name in BINARY:
        site.operation, site.detail = BINARY[name]
        if site.operation == Op.LONG:
            results, sources = one.registers[:2], [*operands[2:], *operands[:2] * ("mlal" in name)]
        elif len(operands) == 2:
            results, sources = results * (name not in thumb.COMPARISONS), list(operands)
    else:
        site.kind = 0
        return
    a, b, c, d = (*sources, none, none)[:4]
    if PC in (*results, a.register, b.register) or b.shift == "rrx":
        site.kind = 0
        return
    site.a, site.b, site.c, site.d = (x.register if x.words else NO_REGISTER for x in (a, b, c, d))
    site.immediate, site.shift, site.amount = b.immediate, _SHIFTS.index(b.shift or "lsl"), b.amount
    _set_registers(site, results)
    if site.operation in (Op.PARALLEL, Op.SET_FLAGS):
        site.sets_flags = _ALWAYS
    elif one.sets_flags:
        site.sets_flags = _OUTSIDE_IT if one.size == 2 and results else _ALWAYS
