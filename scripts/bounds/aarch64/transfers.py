"""The meaning of loads and stores."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from scripts.bounds.aarch64 import lanes
from scripts.bounds.aarch64.cpu import Cpu, Handler, Operands
from scripts.bounds.aarch64.operands import Operand
from scripts.bounds.words import Word

_SIZES = {"b": 1, "h": 2, "w": 4}


def _split(cpu: Cpu, operands: Operands) -> tuple[Operands, int]:
    """The registers, and where they start in memory. This moves the base, if it is written back."""
    index = next((n for n, one in enumerate(operands) if one.is_address), None)
    if index is None:  # a literal
        return operands[:1], operands[1].value
    base, *offset = operands[index].parts
    address = sum(cpu.number(one, "an address") for one in (base, *offset)) % (1 << 64)
    if steps := [cpu.number(one, "an address") for one in operands[index + 1 :]]:
        cpu.put(base, [address + steps[0]])
    elif operands[index].writeback:
        cpu.put(base, [address])
    return operands[0].parts or operands[:index], address


def _words(operand: Operand) -> Operand:
    """A whole register, in the words that memory holds."""
    bits = operand.width * operand.count
    return replace(operand, width=32, count=bits // 32) if bits >= 32 else operand


def _fetch(cpu: Cpu, address: int, operand: Operand, stride: int = 1) -> list[Word]:
    size = operand.width // 8
    return [cpu.memory.load(address + size * stride * n, size) for n in range(operand.count)]


def _keep(cpu: Cpu, address: int, operand: Operand, stride: int = 1) -> None:
    size = operand.width // 8
    for n, word in enumerate(cpu.get(operand)):
        cpu.store(address + size * stride * n, size, lanes.bits(word, operand.width))


def _load(cpu: Cpu, operands: Operands) -> None:
    registers, address = _split(cpu, operands)
    for one in registers:
        shape = _words(one) if one.lane is None else one
        cpu.put(shape, _fetch(cpu, address, shape))
        address += one.width * one.count // 8


def _store(cpu: Cpu, operands: Operands) -> None:
    registers, address = _split(cpu, operands)
    for one in registers:
        _keep(cpu, address, cpu.as_written(one))
        address += one.width * one.count // 8


def _load_narrow(size: int, signed: bool, cpu: Cpu, operands: Operands) -> None:
    registers, address = _split(cpu, operands)
    for n, one in enumerate(registers):
        word = cpu.memory.load(address + size * n, size)
        cpu.put(one, [cpu.lanes.field(word, 0, 8 * size, signed)])


def _store_narrow(size: int, cpu: Cpu, operands: Operands) -> None:
    (register,), address = _split(cpu, operands)
    cpu.store(address, size, lanes.bits(cpu.get(register)[0], 8 * size))


def _load_interleaved(repeats: bool, cpu: Cpu, operands: Operands) -> None:
    registers, address = _split(cpu, operands)
    for n, one in enumerate(registers):
        stride = 0 if repeats else len(registers)
        cpu.put(one, _fetch(cpu, address + n * one.width // 8, one, stride))


def _store_interleaved(cpu: Cpu, operands: Operands) -> None:
    registers, address = _split(cpu, operands)
    for n, one in enumerate(registers):
        _keep(cpu, address + n * one.width // 8, one, len(registers))


def _handlers() -> dict[str, Handler]:
    table: dict[str, Handler] = {
        **dict.fromkeys(("ldr", "ldur", "ldp", "ld1"), _load),
        **dict.fromkeys(("str", "stur", "stp", "st1"), _store),
        **{f"ld{n}": partial(_load_interleaved, False) for n in (2, 3, 4)},
        **{f"ld{n}r": partial(_load_interleaved, True) for n in (1, 2, 3, 4)},
        **{f"st{n}": _store_interleaved for n in (2, 3, 4)},
        "ldpsw": partial(_load_narrow, 4, True),
    }
    for form in ("r", "ur"):
        table |= {f"ld{form}s{x}": partial(_load_narrow, _SIZES[x], True) for x in "bhw"}
        table |= {f"ld{form}{x}": partial(_load_narrow, _SIZES[x], False) for x in "bh"}
        table |= {f"st{form}{x}": partial(_store_narrow, _SIZES[x]) for x in "bh"}
    return table


TRANSFERS = _handlers()
