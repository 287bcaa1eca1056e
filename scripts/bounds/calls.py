"""Walks a routine of the library once for the same code, arguments and operands.

A call sees r0 to r3, its arguments on the stack, and memory; all else may be anything. What it read
and wrote is recorded. A later call that would read the same numbers gives the same numbers.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from mupq.model.thumb import LR, S0, SP
from scripts.bounds.cpu import STACK_TOP, Cpu
from scripts.bounds.forms import Form, Kind, ProofError
from scripts.bounds.memory import Bytes, Memory
from scripts.bounds.words import Word

# Every call starts at the same depth, whatever its caller's frame.
_CALL_STACK = STACK_TOP - 0x8000
_STACKED_ARGUMENTS = 64
_KEPT = (*range(4, 12), *range(S0 + 16, S0 + 32))


@dataclass(frozen=True)
class _Record:
    arguments: list[Word | None]
    read: Bytes
    written: Bytes
    result: Word


def _is_junk(word: Word) -> bool:
    if not isinstance(word, Form):
        return False
    return all(symbol.kind is Kind.FREE and symbol.modulus == 1 for symbol in word.terms)


class Calls:
    """`repeated` counts the calls that needed no walk."""

    def __init__(self) -> None:
        self.repeated = 0
        self._records: dict[tuple[bytes, int], list[_Record]] = defaultdict(list)

    def make(self, cpu: Cpu, library: bytes, walk: Callable[[], None]) -> None:
        """Have the routine at `cpu.next` run, by `walk` if need be, and return to its caller."""
        saved, memory = cpu.registers.copy(), cpu.memory
        stack = cpu.known(saved[SP], "the stack pointer")
        back = cpu.known(saved[LR], "a return address") & ~1
        arguments = [None if _is_junk(word) else word for word in saved[:4]]
        bottom = _CALL_STACK + stack % 8
        seen = memory.held | {
            bottom + n: memory.held[stack + n]
            for n in range(_STACKED_ARGUMENTS)
            if stack + n in memory.held
        }
        records = self._records[library, cpu.next | stack % 8 << 32]
        for record in records:
            if record.arguments == arguments and record.read.items() <= seen.items():
                self.repeated += 1
                break
        else:
            record = _recorded(cpu, arguments, bottom, seen, walk)
            records.append(record)
        memory.held |= record.written
        cpu.scramble()
        for number in (*_KEPT, SP):
            cpu.registers[number] = saved[number]
        cpu.registers[0], cpu.memory, cpu.next = record.result, memory, back


def _recorded(
    cpu: Cpu, arguments: list[Word | None], bottom: int, seen: Bytes, walk: Callable[[], None]
) -> _Record:
    registers = cpu.registers
    cpu.scramble()
    for number, word in enumerate(arguments):
        registers[number] = registers[number] if word is None else word
    registers[SP], kept = bottom, [registers[number] for number in _KEPT]
    cpu.memory = memory = Memory(cpu.memory.image, beneath=seen)
    walk()
    if registers[SP] != bottom or kept != [registers[number] for number in _KEPT]:
        raise ProofError("the routine does not restore its caller's registers")
    fetched, top = memory.fetched, bottom + _STACKED_ARGUMENTS
    written = {
        at: byte for at, byte in memory.held.items() if at >= top and byte is not fetched.get(at)
    }
    read = {at: byte for at, byte in fetched.items() if at in seen}
    return _Record(arguments, read, written, registers[0])
