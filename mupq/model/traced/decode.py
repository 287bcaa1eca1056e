"""Sorts Thumb-2 and Helium instructions into kinds, and their registers into roles.

GNU objdump reads the code, since Capstone does not know Helium.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from mupq.make import run_tool

Registers = tuple[int, ...]
Kind = Literal[
    "alu", "shift", "bits", "dsp", "multiply", "divide", "load", "store", "move", "branch", "loop",
    "it", "vector", "vector float",
]  # fmt: skip

PC, S0 = 15, 16  # s0 to s31 follow the core registers; q0 is s0 to s3
_NAMED = {"sb": 9, "sl": 10, "fp": 11, "ip": 12, "sp": 13, "lr": 14, "pc": PC}
_CONDITION = "(?:eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le|al)?"
_REGISTER = re.compile(rf"\b([rqds])(\d+)(?:-[rqds](\d+))?\b|\b({'|'.join(_NAMED)})\b")
LINE = re.compile(r"^ *(\w+):\t(\w{4}(?: \w{4})?) *\t([a-z]\S*)\t?([^@;<\n]*)", re.MULTILINE)


class Instruction(NamedTuple):
    name: str
    kind: Kind
    writes: Registers = ()
    reads: Registers = ()  # plain operands, or those of an address
    shifted: Registers = ()  # an operand that passes through the shifter, or a gather's offsets
    late: Registers = ()  # accumulators, and what a store writes to memory
    updates: Registers = ()  # a base that is written back
    width: int = 4  # bytes of each register that is moved, or of each lane
    vector: bool = False
    rotated_constant: bool = False

    @property
    def transfers(self) -> bool:
        return self.kind in ("load", "store")

    @property
    def words(self) -> int:
        """How many registers a load or store moves."""
        return len(self.writes + self.late)


def operands(text: str) -> list[Registers]:
    """Each register in turn. A d or q register is several s registers."""
    found: list[Registers] = []
    for bank, low, high, name in _REGISTER.findall(text):
        if name:
            found.append((_NAMED[name],))
            continue
        words, first = {"q": 4, "d": 2}.get(bank, 1), 0 if bank == "r" else S0
        for n in range(int(low), int(high or low) + 1):
            found.append(tuple(range(first + words * n, first + words * (n + 1))))
    return found


def _flat(groups: list[Registers]) -> Registers:
    return tuple(register for group in groups for register in group)


def _transfer(name: str, suffix: str, text: str) -> Instruction:
    is_load, vector = bool(re.match(r"v?(ld|pop)", name)), bool(re.search(r"\bq\d", text))
    if "[" in text:
        data, _, address = text.partition("[")
        writes_back = bool(re.search(r"\]!|\],", address))
    else:
        address, _, data = text.partition("{")
        writes_back = "!" in address or not address
    base, moved = _flat(operands(address or "sp")), _flat(operands(data))
    if re.match("(ldr|str)d", name) and len(moved) == 1:  # objdump may leave out the second
        moved += (moved[0] + 1,)
    if vector:
        width = int(re.sub(r"\D", "", suffix) or 32) // 8
    else:
        part = re.fullmatch(f"(?:ldr|str)s?([bh]){_CONDITION}", name)
        width = {"b": 1, "h": 2}[part[1]] if part else 4
    return Instruction(
        name,
        "load" if is_load else "store",
        writes=moved * is_load,
        reads=tuple(register for register in base if register < S0),
        shifted=tuple(register for register in base if register >= S0),
        late=moved * (not is_load),
        updates=base[:1] * writes_back,
        width=width,
        vector=vector,
    )


def _vector(name: str, suffix: str, every: list[Registers]) -> Instruction:
    results = 2 if re.match("vr?ml[as]ldav|vr?mlalv|vaddlv", name) else 1
    results *= not re.match("vcmp|vpt", name)
    keeps = re.match(r"vq?r?d?ml[as]|vfm|vs[lr]i|vshlc|vadd.?va|v.*n[bt]$", name)
    reads = every if keeps and "dav" not in name else every[results:]
    kind: Kind = "vector float" if "f" in suffix else "vector"
    return Instruction(name, kind, _flat(every[:results]), _flat(reads), vector=True)


def _product(name: str, every: list[Registers]) -> Instruction:
    if re.match("[su]m(ull|lal|lsld|aal)", name):
        pair = _flat(every[:2])
        return Instruction(
            name, "multiply", pair, _flat(every[2:]), late=pair * ("ull" not in name)
        )
    factors = every if len(every) == 2 else every[1:3]
    return Instruction(name, "multiply", every[0], _flat(factors), late=_flat(every[3:]))


def _is_rotated(name: str, text: str) -> bool:
    """Whether its constant is a byte that the shifter has to move."""
    constant = re.search(r"#(\d+)", text)
    octets = int(constant[1] if constant else 0).to_bytes(4, "little")
    return any(octets[1:]) and octets[:2] != octets[2:] and not re.match("addw|subw|mov[wt]", name)


def _arithmetic(size: int, name: str, text: str, every: list[Registers]) -> Instruction:
    results = 0 if re.match("cmp|cmn|tst|teq", name) else 1
    is_unary = re.match("mov(?!t)|mvn|neg|[su]xt|rev|rbit|clz|[su]bfx|[su]sat|adr|dls", name)
    has_three = len(every) + text.count("#") > 2 and not name.startswith("bf")
    writes, reads = (
        _flat(every[:results]),
        _flat(every[results:] if is_unary or has_three else every),
    )
    shifts = re.search(r", (lsl|lsr|asr|ror) #", text)
    if re.match("[su]bfx|rev|rbit|bfi|[su]xta|pkh", name):
        return Instruction(name, "bits", writes, reads[:-1], reads[-1:])
    if re.match(
        "[su]xt|[su]?[qh]?d?(add|sub|asx|sax)(8|16)|q|[su]sa[dtx]|[su]asx|sel|clz|bfc", name
    ):
        return Instruction(name, "dsp", writes, reads)
    if re.match("lsl|lsr|asr|ror|rrx", name) or (shifts and name.startswith("mov")):
        return Instruction(name, "shift", writes, reads)
    if shifts:
        return Instruction(name, "alu", writes, reads[:-1], reads[-1:])
    rotated = size == 4 and _is_rotated(name, text)
    return Instruction(name, "alu", writes, reads, rotated_constant=rotated)


def _computation(size: int, name: str, text: str, every: list[Registers]) -> Instruction:
    if re.match("[su]div|vdiv|vsqrt", name):
        return Instruction(name, "divide", every[0], _flat(every[1:]))
    if name[0] == "v":
        is_pair = name.startswith("vmov") and len(every) > 2
        results = 2 if is_pair and (every[0][0] < S0) == (every[1][0] < S0) else 1
        return Instruction(name, "move", _flat(every[:results]), _flat(every[results:]))
    if re.match("mul|ml[as]|[su]m[ulam]", name):
        return _product(name, every)
    if re.fullmatch("lsll|lsrl|asrl", name):
        return Instruction(name, "dsp", _flat(every[:2]), _flat(every))
    return _arithmetic(size, name, text, every)


@cache
def decode(size: int, mnemonic: str, text: str) -> Instruction:
    name, _, suffix = mnemonic.partition(".")
    if re.fullmatch("le(tp)?", name):
        return Instruction(name, "loop")
    if re.fullmatch(f"bl?{_CONDITION}|cbn?z|wls(tp)?", name):  # a target such as d20 is no register
        return Instruction(name, "branch", reads=_flat(operands(text.rpartition(",")[0])))
    every = operands(text)
    if re.fullmatch(f"(bx|blx|tb[bh]){_CONDITION}", name):
        return Instruction(name, "branch", reads=_flat(every))
    if re.match("it|nop|vpst", name):
        return Instruction(name, "it")
    if re.match(r"v?(ld|st|push|pop)", name):
        return _transfer(name, suffix, text)
    if name[0] == "v" and re.search(r"\bq\d(?!\[)", text):
        return _vector(name, suffix, every)
    return _computation(size, name, text, every)


def cross_tool(name: str) -> str:
    return os.environ.get("CROSS_PREFIX", "arm-none-eabi").removesuffix("-") + f"-{name}"


def instructions(elf: Path) -> Iterator[tuple[int, int, Instruction]]:
    """The address and size of each, and what it is."""
    listing = run_tool([cross_tool("objdump"), "-d", "-marmv8.1-m.main", elf])
    for address, halves, mnemonic, text in LINE.findall(listing):
        size = 2 * len(halves.split())
        yield int(address, 16), size, decode(size, mnemonic, text)
