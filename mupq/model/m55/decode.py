"""What each instruction of an image asks of the Cortex-M55's pipeline. docs/model-m55.md has the
rules. GNU objdump reads the code, since Capstone does not know Helium."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mupq.make import run_tool


class Unit(IntEnum):
    SCALAR = 0
    MEMORY = 1
    INTEGER = 2
    MULTIPLY = 3


class Kind(IntEnum):
    OTHER = 0
    VECTOR_LOAD = 1
    VECTOR_STORE = 2
    LOOP_END = 3
    DIVISION = 4


Registers = tuple[int, ...]
Q0 = 16  # core registers keep their numbers, and the vectors follow
_NAMED = {"sb": 9, "sl": 10, "fp": 11, "ip": 12, "sp": 13, "lr": 14, "pc": 15}
_IN_A_VECTOR = {"q": 1, "d": 2, "s": 4}
_REGISTER = re.compile(rf"\b([rqds])(\d+)(?:-[rqds](\d+))?\b|\b({'|'.join(_NAMED)})\b")
_LINE = re.compile(r"^ *(\w+):\t(\w{4}(?: \w{4})?) *\t([a-z]\S*)\t?([^@;<\n]*)", re.MULTILINE)


class Op(NamedTuple):
    reads: Registers = ()
    writes: Registers = ()
    unit: Unit = Unit.SCALAR
    busy: int = 1  # cycles for which it holds its unit
    slots: int = 1  # cycles before the next instruction can start
    latency: int = 1
    kind: Kind = Kind.OTHER
    shifted: Registers = ()  # one that passes through the shifter, and so is needed a cycle early


def _registers(text: str) -> Registers:
    found: list[int] = []
    for bank, low, high, name in _REGISTER.findall(text):
        if name:
            found.append(_NAMED[name])
        else:
            numbers = range(int(low), int(high or low) + 1)
            found += numbers if bank == "r" else [Q0 + n // _IN_A_VECTOR[bank] for n in numbers]
    return tuple(found)


def _list_transfer(name: str, text: str) -> Op:
    """64 bits a cycle."""
    listed = _registers(text[text.index("{") :])
    cycles = len(listed) if "{d" in text else (len(listed) + 1) // 2
    reads, writes = ((), listed) if re.match(r"v?(pop|ldm)", name) else (_registers(text), ())
    return Op(reads, writes, Unit.MEMORY, cycles, cycles, cycles + 1)


def _transfer(name: str, suffix: str, text: str) -> Op:
    data, _, address = text.partition("[")
    is_load, is_vector = "ld" in name[:3], "q" in data
    busy = 1 + is_vector
    if "q" in address:  # a gather or scatter: two lanes a cycle
        busy = 64 // int(re.sub(r"\D", "", suffix) or 32)
    slots = max(busy - 1, 1)
    latency = slots if is_vector and not re.match(r"v(ld|st)[24]", name) else 2
    if is_load:
        reads, writes, kind = _registers(address), _registers(data), Kind.VECTOR_LOAD
    else:
        reads, writes, kind = _registers(text), (), Kind.VECTOR_STORE
    return Op(reads, writes, Unit.MEMORY, busy, slots, latency, kind if is_vector else Kind.OTHER)


def _vector(name: str, suffix: str, text: str) -> Op:
    every = _registers(text)
    results = 2 if re.match(r"vr?ml[as]ldav|vr?mlalv|vaddlv", name) else 1
    results *= not re.match(r"vcmp|vpt", name)
    keeps = re.match(r"vq?r?d?ml[as]|vfm|vs[lr]i|vadd.?va|v.*n[bt]$", name) and "dav" not in name
    multiplies = re.match(r"vq?r?d?(mul|ml[as])|vfm|vcm[ul]l?a?$", name) or ".f" in suffix
    is_slow = multiplies or re.match(r"vq?rsh|vq?shr?u?n|vq?movu?[nl]|vshll|vs[lr]i", name)
    latency = 3 if multiplies and results and every[0] < Q0 else 2 if is_slow else 1
    unit = Unit.MULTIPLY if multiplies else Unit.INTEGER
    return Op(every if keeps else every[results:], every[:results], unit, 2, 1, latency)


def _scalar(name: str, text: str) -> Op:
    every = _registers(text)
    if re.match(r"[su]div|vdiv|vsqrt", name):  # it ends early: this is the middle of its range
        return Op(every[1:], every[:1], slots=8, latency=8, kind=Kind.DIVISION)
    if re.match(r"cmp|cmn|tst|teq|it|bx|blx|vpst|vctp", name):
        return Op(every)
    is_long = re.match(r"[su]m(ull|lal|lsld|aal)|(lsl|lsr|asr)l$", name)
    results = 2 if is_long or (name == "vmov" and len(every) > 2) else 1
    keeps = len(every) <= 2 and not re.match(r"v?mov[sw]?$|mvn", name)
    shifts = re.search(r", (lsl|lsr|asr|ror) #", text) and not name.startswith("mov")
    return Op(
        every if keeps else every[results:],
        every[:results],
        latency=2 if re.match(r"mul|ml[as]|[su]m[ulam]", name) else 1,
        shifted=every[-1:] if shifts else (),
    )


@cache
def decode(mnemonic: str, text: str) -> Op:
    name = mnemonic.partition(".")[0]
    suffix = mnemonic.removeprefix(name)
    if re.match(r"bl?(..)?$|cbn?z|le|wls", name) and not re.match(r"bic|bfi|bfc", name):
        return Op(kind=Kind.LOOP_END if name.startswith("le") else Kind.OTHER)
    if re.match(r"v?(push|pop|ldm|stm)", name):
        return _list_transfer(name, text)
    if re.match(r"v?(ld|st)", name):
        return _transfer(name, suffix, text)
    if name[0] == "v" and re.search(r"\bq\d(?!\[)", text):
        return _vector(name, suffix, text)
    return _scalar(name, text)


def cross_tool(name: str) -> str:
    return os.environ.get("CROSS_PREFIX", "arm-none-eabi").removesuffix("-") + f"-{name}"


def instructions(elf: Path) -> Iterator[tuple[int, int, Op]]:
    """The address and size of each, and what it asks."""
    listing = run_tool([cross_tool("objdump"), "-d", "-marmv8.1-m.main", elf])
    for address, halves, mnemonic, text in _LINE.findall(listing):
        yield int(address, 16), 2 * len(halves.split()), decode(mnemonic, text)
