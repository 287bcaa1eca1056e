"""The state of an abstract core, and the registers of a Cortex-M."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable

from mupq.model.image import Image
from mupq.model.thumb import PC, SP, Instruction, Operand
from scripts.bounds.algebra import Algebra
from scripts.bounds.forms import Form, ProofError, unknown
from scripts.bounds.memory import Memory
from scripts.bounds.words import (
    MASK,
    Word,
    Words,
    extract,
    join,
    rotate_right,
    shift_left,
)

STACK_TOP = 0x2001_0000
_REGISTERS = 48
# Spilled values keep their terms, up to this many, so that a reduction may pass through the stack.
_LONGEST_SPILL = 8


class State(ABC):
    """What all cores have. A flag is None if it depends on the data.

    Such a carry is worked out when it is needed.
    """

    def __init__(self, image: Image, algebra: Algebra) -> None:
        self.algebra = algebra
        self.words = Words(algebra)
        self.memory = Memory(image)
        self.negative: bool | None = None
        self.zero: bool | None = None
        self.overflow: bool | None = None
        self.carry: bool | Callable[[], Form] | None = None
        self.next = 0

    @abstractmethod
    def arguments(self, count: int) -> list[Word]:
        """At least `count` of them, as a function starts."""

    def known(self, word: Word, what: str) -> int:
        if not isinstance(word, int):
            raise ProofError(f"{what} depends on the data")
        return word

    def test(self, word: Word, width: int = 32) -> None:
        if isinstance(word, int):
            self.negative, self.zero = word >> width - 1 == 1, word == 0
        else:
            self.negative = self.zero = None

    def holds(self, condition: str) -> bool:
        carry = self.carry if isinstance(self.carry, bool) else None
        zero, negative, overflow = self.zero, self.negative, self.overflow
        less = None if negative is None or overflow is None else negative != overflow
        for yes, no, flags in (
            ("eq", "ne", (zero,)),
            ("hs", "lo", (carry,)),
            ("mi", "pl", (negative,)),
            ("vs", "vc", (overflow,)),
            ("lt", "ge", (less,)),
            ("le", "gt", (less, zero)),
            ("ls", "hi", (None if carry is None else not carry, zero)),
        ):
            if condition in (yes, no):
                if None in flags:
                    raise ProofError("a condition depends on the data")
                return any(flags) == (condition == yes)
        raise ProofError(f"the condition {condition} is not modelled")

    def store(self, address: int, size: int, word: Word) -> None:
        if not isinstance(word, int):
            spill, width = address < STACK_TOP, 8 * size
            if isinstance(word, Form):
                word = self._kept(word, width, spill)
            else:
                word = join(
                    (n, self._kept(part, min(n, width), spill), 0)
                    if isinstance(part, Form) and not at
                    else (n, part, at)
                    for n, part, at in word
                )
        self.memory.store(address, size, word)

    def _kept(self, form: Form, width: int, spill: bool) -> Form:
        if len(form.terms) > _LONGEST_SPILL or (not spill and self.algebra.is_residue(form)):
            form = self.algebra.name(form)
        if not spill:
            self.algebra.stored(form, width)
        return form


class Cpu(State):
    def __init__(self, image: Image, algebra: Algebra) -> None:
        super().__init__(image, algebra)
        self.registers: list[Word] = [0] * _REGISTERS
        self.set_flags = False
        self.scramble()

    def arguments(self, count: int) -> list[Word]:
        stack = self.known(self.registers[SP], "the stack pointer")
        return [
            *self.registers[:4],
            *(self.memory.load(stack + 4 * n, 4) for n in range(count - 4)),
        ]

    def scramble(self) -> None:
        """From now on, registers and flags may hold anything."""
        self.registers[:] = [unknown(0, MASK, 1, 0) for _ in range(_REGISTERS)]
        self.negative = self.zero = self.overflow = self.carry = None

    def get(self, operand: Operand) -> Word:
        if operand.register < 0:
            return operand.immediate
        word = self.registers[operand.register]
        return self.shifted(word, operand.shift, operand.amount) if operand.shift else word

    def ring(self, operand: Operand) -> Form:
        """The operand modulo 2^32."""
        if operand.shift == "lsl":
            return self.words.ring(self.registers[operand.register]).times(1 << operand.amount)
        return self.words.ring(self.get(operand))

    def shifted(self, word: Word, shift: str, amount: int) -> Word:
        if not amount:
            return word
        if shift == "lsl":
            return shift_left(word, amount)
        if shift == "lsr":
            return extract(word, amount, 32 - amount) if amount < 32 else 0
        if shift == "asr":
            amount = min(amount, 31)
            return self.words.extend(word, amount, 32 - amount)
        return rotate_right(word, amount % 32)

    def put(self, register: int, word: Word) -> None:
        if register == PC:
            self.next = self.known(word, "a branch") & ~1
        else:
            self.registers[register] = word

    def result(self, instruction: Instruction, word: Word) -> None:
        """Write the first operand, and N and Z if the instruction sets flags."""
        self.put(instruction.operands[0].register, word)
        if self.set_flags:
            self.test(word)
