"""Reads an instruction's operands. A general register is taken for a vector of one lane."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from scripts.bounds.forms import ProofError

LR, SP, ZERO_REGISTER, V0 = 30, 31, 32, 33

_BITS = {"b": 8, "h": 16, "s": 32, "w": 32, "d": 64, "x": 64, "q": 64}
_NAMED = {"sp": "x31", "wsp": "w31", "xzr": "x32", "wzr": "w32", "fp": "x29", "lr": "x30"}
_PARTS = re.compile(r"(?:\{[^}]*\}|\[[^\]]*\]|[^,])+")
_SCALAR = re.compile(r"([wxbhsdq])(\d+)")
_VECTOR = re.compile(r"v(\d+)\.(\d*)([bhsd])(?:\[(\w+)\])?")
_SHIFT = re.compile(r"(lsl|lsr|asr|ror|msl|[su]xt[bhwx])(?: #(\w+))?")


@dataclass(frozen=True)
class Operand:
    """`count` lanes of `width` bits, or the one lane `lane`; without a register, a `value`.

    `parts` are the registers of a list, or the base and offset of an address.
    """

    register: int = -1
    width: int = 64
    count: int = 1
    lane: int | None = None
    value: int = 0
    shift: str = ""
    amount: int = 0
    condition: str = ""
    parts: tuple[Operand, ...] = ()
    is_address: bool = False
    writeback: bool = False


def parse(text: str) -> tuple[Operand, ...]:
    found: list[Operand] = []
    for part in map(str.strip, _PARTS.findall(text)):
        if shift := _SHIFT.fullmatch(part):
            found[-1] = replace(found[-1], shift=shift[1], amount=int(shift[2] or "0", 0))
        else:
            found.append(_operand(_NAMED.get(part, part)))
    return tuple(found)


def _operand(text: str) -> Operand:
    if re.fullmatch(r"#-?(0x[0-9a-f]+|\d+)", text):
        return Operand(value=int(text[1:], 0))
    if text[0] == "[":
        inside, _, after = text[1:].partition("]")
        return Operand(parts=parse(inside), is_address=True, writeback=after == "!")
    if text[0] == "{":
        inside, _, lane = text[1:].partition("}")
        return Operand(parts=tuple(_operand(one.strip() + lane) for one in inside.split(",")))
    if found := _SCALAR.fullmatch(text):
        first = 0 if found[1] in "wx" else V0
        return Operand(first + int(found[2]), _BITS[found[1]], 1 + (found[1] == "q"))
    if found := _VECTOR.fullmatch(text):
        index = int(found[4], 0) if found[4] else None
        return Operand(V0 + int(found[1]), _BITS[found[3]], int(found[2] or 1), index)
    if re.fullmatch(r"[a-z]{2}", text):
        return Operand(condition=text)
    raise ProofError(f"the operand {text} is not modelled")
