"""The meaning of loads, stores, and moves to and from the FPU's registers."""

from __future__ import annotations

from functools import partial

from scripts.bounds.arithmetic import Handler
from scripts.bounds.cpu import Cpu
from scripts.bounds.decode import PC, SP, Instruction
from scripts.bounds.words import MASK


def _address(cpu: Cpu, instruction: Instruction) -> int:
    base = cpu.known(cpu.registers[instruction.base], "an address")
    if instruction.base == PC:
        base &= ~3
    moved = base + cpu.known(cpu.get(instruction.offset), "an address") & MASK
    if instruction.writeback:
        cpu.registers[instruction.base] = moved
    return base if instruction.post_indexed else moved


def _load(size: int, signed: bool, cpu: Cpu, instruction: Instruction) -> None:
    address = _address(cpu, instruction)
    for index, operand in enumerate(instruction.operands):
        word = cpu.memory.load(address + 4 * index, size)
        if signed:
            word = cpu.words.extend(word, 0, 8 * size)
        cpu.put(operand.register, word)


def _store(size: int, cpu: Cpu, instruction: Instruction) -> None:
    address = _address(cpu, instruction)
    for index, operand in enumerate(instruction.operands):
        cpu.store(address + 4 * index, size, cpu.registers[operand.register])


def _multiple(load: bool, descending: bool, cpu: Cpu, instruction: Instruction) -> None:
    base = instruction.operands[0].register if instruction.operands else SP
    size = 4 * len(instruction.listed)
    start = cpu.known(cpu.registers[base], "an address") - size * descending
    for index, register in enumerate(instruction.listed):
        if load:
            cpu.put(register, cpu.memory.load(start + 4 * index, 4))
        else:
            cpu.store(start + 4 * index, 4, cpu.registers[register])
    if instruction.writeback or not instruction.operands:
        cpu.registers[base] = start if descending else start + size


def _move(cpu: Cpu, instruction: Instruction) -> None:
    half = len(instruction.operands) // 2
    words = [cpu.get(operand) for operand in instruction.operands[half:]]
    for operand, word in zip(instruction.operands[:half], words, strict=True):
        cpu.put(operand.register, word)


def _literal_address(cpu: Cpu, instruction: Instruction) -> None:
    destination, offset = instruction.operands
    cpu.put(destination.register, (instruction.address + 4 & ~3) + offset.immediate & MASK)


TRANSFERS: dict[str, Handler] = {
    **dict.fromkeys(("ldr", "ldrd", "vldr"), partial(_load, 4, False)),
    "ldrh": partial(_load, 2, False),
    "ldrb": partial(_load, 1, False),
    "ldrsh": partial(_load, 2, True),
    "ldrsb": partial(_load, 1, True),
    **dict.fromkeys(("str", "strd", "vstr"), partial(_store, 4)),
    "strh": partial(_store, 2),
    "strb": partial(_store, 1),
    **dict.fromkeys(("ldm", "pop", "vldmia", "vpop"), partial(_multiple, True, False)),
    **dict.fromkeys(("ldmdb", "vldmdb"), partial(_multiple, True, True)),
    **dict.fromkeys(("stm", "vstmia"), partial(_multiple, False, False)),
    **dict.fromkeys(("stmdb", "push", "vstmdb", "vpush"), partial(_multiple, False, True)),
    "vmov": _move,
    "adr": _literal_address,
}
