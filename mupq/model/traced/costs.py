"""What an instruction asks of each core, whatever comes before it. The cores' headers have the
rules that depend on the order, and docs/measure/models.md has their sources."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable, Sequence
from ctypes import c_uint8, c_uint16, c_uint32
from enum import IntEnum, IntFlag, auto
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from mupq.model.traced.decode import PC, S0, Instruction

_DIVISION_CYCLES = 8  # it ends early: this is the middle of its range
_MOST_REGISTERS = 40


class Trait(IntFlag):
    """As in op.h, which explains them."""

    LOAD = auto()
    STORE = auto()
    VECTOR = auto()
    LOOP_END = auto()
    DIVISION = auto()
    PRODUCT = auto()
    PAIRS = auto()
    SHIFTS_EARLY = auto()
    ADDS_EARLY = auto()
    CHAINS = auto()
    SETS_FLAGS = auto()


class Unit(IntEnum):
    """The Cortex-M55's."""

    SCALAR = 0
    MEMORY = 1
    INTEGER = 2
    MULTIPLY = 3


class Port(IntFlag):
    """What the Cortex-M7 has once a cycle."""

    BOTH_SLOTS = auto()
    PRODUCT_OR_STORE = auto()
    FLOAT = auto()
    BRANCH = auto()
    SHIFTER = auto()


class Cost(NamedTuple):
    slots: int = 1  # cycles before the next instruction can start
    latency: int = 1
    unit: int = Unit.SCALAR
    busy: int = 1  # cycles for which it holds its unit
    wants: int = 0  # the ports that must be free for it to be the second of a pair
    takes: int = 0  # those that it takes as the first
    traits: int = 0


class Op(ctypes.Structure):
    """As in op.h."""

    _fields_ = (
        *((name, c_uint32) for name in ("address", "function")),
        *((name, c_uint16) for name in ("size", "width", *Cost._fields)),
        ("starts", c_uint8 * 6),
        ("registers", c_uint16 * _MOST_REGISTERS),
    )


def _m55_vector(one: Instruction) -> Cost:
    if one.transfers:
        busy = max(8 // one.width, 2) if one.shifted else 2  # a gather takes two lanes a cycle
        latency = busy if one.shifted else 2 if one.name[3] in "24" else 1
        return Cost(busy - 1, latency, Unit.MEMORY, busy)
    if one.kind == "vector float" or re.match(r"vq?r?d?(mul|ml[as])|vaddl?v", one.name):
        return Cost(1, 3 if one.writes and one.writes[0] < S0 else 2, Unit.MULTIPLY, 2)
    if re.match("vcmp|vpt", one.name):
        return Cost(1, 1, Unit.MULTIPLY, 2)
    narrows = re.match(r"vq?r?shru?n|vq?movu?n", one.name)
    is_slow = re.match(r"vq?rsh|vmovl|vshll|vs[lr]i", one.name)
    return Cost(1, 3 if narrows else 2 if is_slow else 1, Unit.INTEGER, 2)


def _m55(one: Instruction) -> Cost:
    if one.vector:
        return _m55_vector(one)
    if one.transfers:  # 64 bits a cycle
        cycles = (one.words + 1) // 2
        return Cost(cycles, cycles + 1, Unit.MEMORY, cycles)
    if one.kind == "divide":
        return Cost(_DIVISION_CYCLES, _DIVISION_CYCLES, busy=_DIVISION_CYCLES)
    is_slow = one.kind in ("multiply", "dsp") or one.shifted
    is_quick = re.match("[su]xt[bh]|clz|bf[ic]|rev|rbit|pkh|sel", one.name)
    adds_constant = re.match("add|sub", one.name) and len(one.reads) == 1
    pairs = one.kind in ("it", "branch") or adds_constant or re.match("mov|[su]xt", one.name)
    traits = Trait.PAIRS * bool(pairs) | Trait.SHIFTS_EARLY * (one.kind == "alu")
    return Cost(latency=2 if is_slow and not is_quick else 1, traits=traits)


def _m7(one: Instruction) -> Cost:
    ports = {"multiply": Port.PRODUCT_OR_STORE, "store": Port.PRODUCT_OR_STORE}
    ports |= {"move": Port.FLOAT, "branch": Port.BRANCH}
    wants = ports.get(one.kind, 0) | Port.SHIFTER * bool(one.shifted or one.rotated_constant)
    takes = wants | Port.SHIFTER * (one.kind == "shift")
    if one.kind in ("bits", "dsp"):  # these go first
        wants = Port.BOTH_SLOTS
    if one.kind == "divide" or (one.words > 1 and (one.transfers or one.kind == "move")):
        wants = takes = Port.BOTH_SLOTS
    slots = (one.words + 1) // 2 if one.transfers else 1
    is_slow = one.kind == "multiply" or (one.kind == "load" and one.width < 4)
    to_float = one.kind == "move" and one.writes and one.writes[0] >= S0
    adds = one.kind == "alu" and not wants and re.match("add|sub|mov", one.name)
    return Cost(
        slots=_DIVISION_CYCLES if one.kind == "divide" else slots,
        latency=4 if to_float else 3 if is_slow else 2,
        wants=wants,
        takes=takes,
        traits=Trait.SHIFTS_EARLY * (one.kind == "shift") | Trait.ADDS_EARLY * bool(adds),
    )


def _m33(one: Instruction) -> Cost:
    slots = one.words if one.transfers else _DIVISION_CYCLES if one.kind == "divide" else 1
    to_float = bool(one.writes) and one.writes[0] >= S0
    slots += one.name == "muls" or (one.kind == "move" and len(one.writes) == 2 and not to_float)
    if one.kind in ("load", "move"):
        is_slow = not to_float
    else:
        is_slow = bool(one.shifted or one.rotated_constant or one.kind in ("multiply", "dsp"))
        is_slow &= not re.match("bfi|[su]bfx|rev|rbit|[su]xt[bh]|clz", one.name)
    traits = Trait.PAIRS * (one.kind in ("it", "branch"))
    traits |= Trait.CHAINS * bool(re.match("[su]xta", one.name))
    traits |= Trait.SETS_FLAGS * bool(re.fullmatch(".*s|cmp|cmn|tst", one.name))
    return Cost(slots + 2 * (PC in one.writes), 1 + is_slow, traits=traits)


_COSTS: dict[str, Callable[[Instruction], Cost]] = {"m55": _m55, "m7": _m7, "m33": _m33}
_TRAITS = {"load": Trait.LOAD, "store": Trait.STORE, "loop": Trait.LOOP_END}
_TRAITS |= {"divide": Trait.DIVISION, "multiply": Trait.PRODUCT}


@cache
def cost(core: str, one: Instruction) -> Cost:
    own = _COSTS[core](one)
    return own._replace(traits=own.traits | _TRAITS.get(one.kind, 0) | Trait.VECTOR * one.vector)


def roles(one: Instruction) -> list[Sequence[int]]:
    """In the order of op.h."""
    return [one.reads, one.shifted, one.late, one.writes, one.updates]


def op(size: int, width: int, priced: Cost, registers: Sequence[Sequence[int]]) -> Op:
    """`registers` are by role."""
    starts = (0, *accumulate(map(len, registers)))
    return Op(0, 0, size, width, *priced, starts, tuple(one for role in registers for one in role))
