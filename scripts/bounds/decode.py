"""Thumb instructions, from capstone's text to operands that the walker can use."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

import capstone

from scripts.bounds.forms import ProofError

SP, LR, PC = 13, 14, 15
REGISTERS = {f"r{n}": n for n in range(13)} | {f"s{n}": 16 + n for n in range(32)}
REGISTERS |= {"sb": 9, "sl": 10, "fp": 11, "ip": 12, "sp": SP, "lr": LR, "pc": PC}

_OPERAND = re.compile(r"\[[^]]*\]!?|\{[^}]*\}|[^,\s][^,]*")
_DECODER = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)


@dataclass(slots=True)
class Operand:
    """A register, perhaps shifted, or, if `register` is negative, an immediate."""

    register: int
    immediate: int = 0
    shift: str = ""
    amount: int = 0


@dataclass(slots=True)
class Instruction:
    """For a load or store, `base` and `offset` give the address; `listed` is a register list."""

    address: int
    size: int
    name: str
    text: str
    operands: list[Operand] = field(default_factory=list)
    listed: list[int] = field(default_factory=list)
    base: int = -1
    offset: Operand = field(default_factory=lambda: Operand(-1))
    writeback: bool = False
    post_indexed: bool = False


def decode(code: bytes, address: int) -> Instruction:
    """The instruction at the start of `code`, as it reads outside an IT block."""
    for _, size, mnemonic, text in _DECODER.disasm_lite(code, address, 1):
        instruction = Instruction(address, size, mnemonic.split(".")[0], f"{mnemonic} {text}")
        if not mnemonic.startswith("it"):
            try:
                _parse(instruction, text)
            except (KeyError, ValueError):
                raise ProofError(f"cannot read the operands of `{instruction.text}`") from None
        return instruction
    raise ProofError(f"no instruction at {address:#x}")


def _parse(instruction: Instruction, text: str) -> None:
    for part in _OPERAND.findall(text):
        instruction.writeback |= part.endswith("!")
        part = part.removesuffix("!")
        if part.startswith("{"):
            instruction.listed = [n for name in part[1:-1].split(", ") for n in _numbers(name)]
        elif part.startswith("["):
            inside: list[Operand] = []
            for item in part[1:-1].split(", "):
                _append(inside, item)
            instruction.base = inside[0].register
            instruction.offset = inside[1] if len(inside) > 1 else Operand(-1)
        elif instruction.base >= 0:
            instruction.offset = Operand(-1, int(part[1:], 0))
            instruction.writeback = instruction.post_indexed = True
        else:
            _append(instruction.operands, part)


def _numbers(name: str) -> list[int]:
    if name.startswith("d"):
        return [16 + 2 * int(name[1:]), 17 + 2 * int(name[1:])]
    return [REGISTERS[name]]


def _append(operands: list[Operand], text: str) -> None:
    if text.startswith("#"):
        operands.append(Operand(-1, int(text[1:], 0) & 0xFFFF_FFFF))
    elif " #" in text:
        shift, amount = text.split(" #")
        operands[-1].shift, operands[-1].amount = shift, int(amount, 0)
    else:
        operands += map(Operand, _numbers(text))
