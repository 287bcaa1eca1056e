"""The meaning of Helium's instructions and loops. None that is predicated is modelled.

Capstone does not know them, so GNU objdump reads them. Most do what one of Neon's does, and take
its handler.
"""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from mupq.make import run_tool
from mupq.model.thumb import LR, S0, Instruction
from mupq.model.traced import decode as objdump
from scripts.bounds.aarch64 import cpu as neon
from scripts.bounds.aarch64 import lanes
from scripts.bounds.aarch64.arithmetic import ARITHMETIC
from scripts.bounds.aarch64.logic import LOGIC
from scripts.bounds.aarch64.operands import Operand
from scripts.bounds.arithmetic import Handler
from scripts.bounds.cpu import Cpu
from scripts.bounds.forms import ProofError
from scripts.bounds.memory import Memory
from scripts.bounds.words import MASK, Word

# Where ARMv8.1-M has instructions, as the first halfword and the second in hexadecimal.
_NEW_ENCODINGS = re.compile(r"[ef][c-f]|ea5|f0[0-7].[ce]..[13579bdf]")
_SCALAR = re.compile(r"[dw]ls|le|letp|[dw]lstp|vpst.*|vctp|cs(el|et|etm|inc|inv|neg)|cinc|.*s[lr]l")
_WINDOW = 2048  # bytes that objdump reads at once
_BYTES = {"b": 1, "h": 2, "w": 4}
# The words of memory that each stage of an interleaving transfer moves.
_STAGES = {
    2: ((0, 1, 6, 7), (2, 3, 4, 5)),
    4: ((0, 1, 10, 11), (2, 3, 12, 13), (4, 5, 14, 15), (6, 7, 8, 9)),
}
# Neon's names, where they are more than Helium's without the v. `?` is the s or u of the type.
_NEON_NAMES = {
    **{name: f"?{name}" for name in ("qrdmulh", "qdmulh", "qadd", "qsub", "hadd", "rhadd", "hsub")},
    **{name: f"?{name}" for name in ("min", "max", "shr", "rshr", "shl", "shll", "mull")},
    "movl": "?shll",
    "movn": "xtn",
}


class Vectors(neon.Cpu):
    """A Cortex-M's registers, as Neon's handlers see theirs."""

    def __init__(self, core: Cpu) -> None:
        self.core, self.algebra, self.words = core, core.algebra, core.words
        self.lanes = lanes.Lanes(core.words)

    def whole(self, register: int, width: int) -> list[Word]:
        words = self.core.registers[register : register + (4 if register >= S0 else 1)]
        return words if width == 32 else lanes.regroup(words, 32, width)

    def as_written(self, operand: Operand) -> Operand:
        return replace(operand, width=32, count=4)

    def get(self, operand: Operand, count: int = 0) -> list[Word]:
        if not operand.condition:
            return super().get(operand, count)
        return self.whole(operand.register, operand.width)[operand.condition == "t" :: 2]

    def put(self, operand: Operand, words: Sequence[Word]) -> None:
        """`condition` is b or t for an operand of the bottom or top halves of wider lanes."""
        fresh = self.whole(operand.register, operand.width)
        if operand.lane is not None:
            fresh[operand.lane] = words[0]
        else:
            fresh[operand.condition == "t" :: 2 if operand.condition else 1] = words
        joined = lanes.regroup(fresh, operand.width, 32)
        self.core.registers[operand.register : operand.register + len(joined)] = joined


@cache
def _listing(code: bytes) -> dict[int, tuple[str, str]]:
    with tempfile.NamedTemporaryFile() as file:
        file.write(code)
        file.flush()
        options = ["-D", "-bbinary", "-marmv8.1-m.main", "-Mforce-thumb"]
        text = run_tool([objdump.cross_tool("objdump"), *options, file.name])
    return {int(at, 16): (name, rest.strip()) for at, _, name, rest in objdump.LINE.findall(text)}


def _operand(text: str, width: int) -> Operand:
    if text[0] == "#":
        return Operand(value=int(text[1:], 0) % (1 << width), width=width)
    (first, *others), *_ = objdump.operands(text)
    return Operand(first, width, 128 // width if others else 1)


def _multiply_high(signed: bool, cpu: neon.Cpu, operands: neon.Operands) -> None:
    """Montgomery's step subtracts two of these, whose low halves are equal."""
    target, *factors = operands
    products = map(cpu.algebra.multiply, *(cpu.numbers(x, target.count, signed) for x in factors))
    cpu.put(target, [cpu.algebra.split_floor(one, target.width) for one in products])


def _computation(name: str, kind: str, text: str) -> Callable[[Cpu], None] | None:
    width, sign = int(kind[1:] if kind[:1].isalpha() else kind or 32), kind[:1]
    operands = [_operand(one, width) for one in text.split(", ")]
    if halves := re.fullmatch(r"(mull|movl|shll|movn|shrn)([bt])", name):
        name, half = halves.groups()
        if name == "movl":
            operands.append(Operand())
        if name[-1] == "n":
            operands[0] = replace(operands[0], width=width // 2, condition=half)
        else:
            count = operands[0].count // 2
            operands = [replace(one, count=count, condition=half) for one in operands]
            operands[0] = replace(operands[0], width=2 * width, condition="")
    if name == "shl" and len(operands) == 2:
        operands = [operands[0], *operands]
    if name == "mulh":
        handler: neon.Handler | None = partial(_multiply_high, sign == "s")
    elif name == "shl" and operands[2].register < 0:
        handler = LOGIC["shl"]
    elif name == "shl" and operands[2].register < S0:
        handler = None
    else:
        handler = (ARITHMETIC | LOGIC).get(_NEON_NAMES.get(name, name).replace("?", sign))
    if not handler or sign in ("f", "p"):
        return None
    return lambda core: handler(Vectors(core), tuple(operands))


def _bases(cpu: Vectors, address: str, stride: int) -> list[int]:
    """Where a transfer starts, or each lane of it. This moves a base that is written back."""
    inside, _, after = address.partition("]")
    base, *rest = (_operand(one, 32) for one in inside.split(", ") if "xtw" not in one)
    starts = [cpu.known(one, "an address") for one in cpu.get(base)]
    offset = rest[0].value if rest else 0
    if after:
        step = _operand(after[2:], 32).value if after != "!" else offset or stride
        cpu.put(base, [one + step & MASK for one in starts])
    return [one + offset & MASK for one in starts]


def _transfer(name: str, kind: str, text: str, core: Cpu) -> None:
    """Of lanes that follow each other, or that are gathered or scattered."""
    cpu, size, (register, _, address) = Vectors(core), _BYTES[name[3]], text.partition(", [")
    vector = _operand(register, int(kind.lstrip("su")))
    places = _bases(cpu, address, 0)
    if offsets := re.search(r", (q\d)", address):
        steps = (
            lanes.bits(one, vector.width) for one in cpu.get(_operand(offsets[1], vector.width))
        )
        scale = size if "xtw" in address else 1
        places = [places[0] + scale * cpu.known(one, "an address") & MASK for one in steps]
    elif len(places) == 1:
        places = [places[0] + size * n for n in range(vector.count)]
    if any(at % size for at in places):
        raise ProofError("the lanes are not aligned")
    if name[0] == "s":
        for at, word in zip(places, cpu.get(vector), strict=True):
            core.store(at, size, lanes.bits(word, 8 * size))
        return
    words = [core.memory.load(at, size) for at in places]
    if kind[0] == "s" and 8 * size < vector.width:
        words = [core.words.extend(one, 0, 8 * size) for one in words]
    cpu.put(vector, words)


def _interleave(name: str, kind: str, text: str, core: Cpu) -> None:
    cpu, ways, size = Vectors(core), int(name[2]), int(kind) // 8
    (start,) = _bases(cpu, text.partition("[")[2], 16 * ways)
    first = objdump.operands(text)[0][0]
    if start % 4:
        raise ProofError("the vectors are not aligned")
    for at in (4 * word + n for word in _STAGES[ways][int(name[3])] for n in range(0, 4, size)):
        lane, way = divmod(at // size, ways)
        place = Operand(first + 4 * way, 8 * size, lane=lane)
        if name[0] == "s":
            core.store(start + at, size, lanes.bits(cpu.get(place)[0], 8 * size))
        else:
            cpu.put(place, [core.memory.load(start + at, size)])


def _loop(name: str, source: int, distance: int, cpu: Cpu) -> None:
    count = cpu.known(cpu.registers[source], "a loop's count")
    if name == "le" and count > 1:
        cpu.registers[LR], cpu.next = count - 1, cpu.algebra.where + distance
    elif name == "wls" and count == 0:
        cpu.next = cpu.algebra.where + distance
    elif name != "le":
        cpu.registers[LR] = count


def _action(mnemonic: str, text: str, at: int) -> Callable[[Cpu], None] | None:
    name, _, kind = mnemonic.removeprefix("v").partition(".")
    if name in ("dls", "wls", "le") and text.startswith("lr"):
        source = LR if name == "le" else objdump.operands(text.split(", ")[1])[0][0]
        distance = 0 if name == "dls" else int(text.split()[-1], 16) - at
        return partial(_loop, name, source, (distance + (1 << 31) & MASK) - (1 << 31))
    if re.fullmatch("(ld|st)r[bhw]", name):
        return partial(_transfer, name, kind, text)
    if re.fullmatch("(ld|st)[24][0-3]", name):
        return partial(_interleave, name, kind, text)
    is_plain = mnemonic[0] == "v" and re.fullmatch(r"q\d(, \S+){1,2}", text) and "[" not in text
    return _computation(name, kind, text) if is_plain else None


class Decoder:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._read: dict[int, tuple[str, str, int]] = {}

    def decode(self, address: int) -> tuple[Instruction, Handler | None] | None:
        """None for an instruction that older cores have too."""
        code = self._memory.constant(address, _WINDOW)
        if not _NEW_ENCODINGS.match((code[1::-1] + code[3:1:-1]).hex()):
            return None
        if address not in self._read:
            self._read |= {address + at: (*line, at) for at, line in _listing(code).items()}
        mnemonic, text, at = self._read.get(address, ("", "", 0))
        if not (_SCALAR.fullmatch(mnemonic.partition(".")[0]) or re.search(r"\bq\d", text)):
            return None
        action = _action(mnemonic, text, at)
        instruction = Instruction(mnemonic, f"{mnemonic} {text}", 4)
        return instruction, (lambda cpu, _: action(cpu)) if action else None
