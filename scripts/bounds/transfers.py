"""The meaning of loads, stores, and moves to and from the FPU's registers."""

from __future__ import annotations

from functools import partial

from mupq.model.thumb import PC, Access, Instruction
from scripts.bounds.arithmetic import Handler
from scripts.bounds.cpu import Cpu
from scripts.bounds.forms import ProofError
from scripts.bounds.words import MASK


def address_of(cpu: Cpu, access: Access) -> int:
    """Where a load or store starts. This also moves its base, if it writes that back."""
    assert access.base is not None
    base = cpu.known(cpu.registers[access.base], "an address")
    if access.writeback:
        cpu.registers[access.base] = base + access.step & MASK
    if access.index is not None:
        base += cpu.known(cpu.registers[access.index], "an address") << access.shift
    elif access.base == PC:
        base &= ~3
    return base + access.offset & MASK


def _load(signed: bool, cpu: Cpu, instruction: Instruction) -> None:
    access = instruction.access
    assert access
    address, size = address_of(cpu, access), min(access.size, 4)
    for index, register in enumerate(access.registers):
        word = cpu.memory.load(address + 4 * index, size)
        cpu.put(register, cpu.words.extend(word, 0, 8 * size) if signed else word)


def _store(cpu: Cpu, instruction: Instruction) -> None:
    access = instruction.access
    assert access
    words = [cpu.registers[register] for register in access.registers]
    address, size = address_of(cpu, access), min(access.size, 4)
    for index, word in enumerate(words):
        cpu.store(address + 4 * index, size, word)


def _move(cpu: Cpu, instruction: Instruction) -> None:
    registers = instruction.registers
    half = len(registers) // 2
    if not half or len(registers) % 2:
        raise ProofError(f"`{instruction.text}` is not modelled")
    words = [cpu.registers[register] for register in registers[half:]]
    for register, word in zip(registers[:half], words, strict=True):
        cpu.put(register, word)


def _literal_address(cpu: Cpu, instruction: Instruction) -> None:
    destination, offset = instruction.operands
    cpu.put(destination.register, (cpu.algebra.where + 4 & ~3) + offset.immediate & MASK)


_LOADS = "ldr ldrh ldrb ldrd ldm ldmdb pop vldr vldmia vldmdb vpop"
_STORES = "str strh strb strd stm stmdb push vstr vstmia vstmdb vpush"

TRANSFERS: dict[str, Handler] = {
    **dict.fromkeys(_LOADS.split(), partial(_load, False)),
    **dict.fromkeys(("ldrsh", "ldrsb"), partial(_load, True)),
    **dict.fromkeys(_STORES.split(), _store),
    "vmov": _move,
    "adr": _literal_address,
}
