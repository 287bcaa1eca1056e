"""The state of an abstract AArch64 core."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from mupq.model.image import Image
from scripts.bounds.aarch64 import lanes
from scripts.bounds.aarch64.operands import SP, ZERO_REGISTER, Operand
from scripts.bounds.algebra import Algebra
from scripts.bounds.cpu import State
from scripts.bounds.forms import Form, unknown
from scripts.bounds.words import MASK, Word

_REGISTER_BITS = 128
_EXTENDED_BITS = {"b": 8, "h": 16, "w": 32, "x": 64}
IN_REGISTERS = 8


class Cpu(State):
    """A register is 128 bits, kept in the lanes in which it was last written."""

    def __init__(self, image: Image, algebra: Algebra) -> None:
        super().__init__(image, algebra)
        self.lanes = lanes.Lanes(self.words)
        self.scramble()

    def scramble(self) -> None:
        """From now on, registers and flags may hold anything."""
        self.negative = self.zero = self.overflow = self.carry = None
        self._registers: dict[int, tuple[int, list[Word]]] = defaultdict(
            lambda: (32, [unknown(0, MASK, 1, 0) for _ in range(4)]), {ZERO_REGISTER: (64, [0, 0])}
        )

    def arguments(self, count: int) -> list[Word]:
        stack = self.number(Operand(SP), "the stack pointer")
        given = [self.get(Operand(n))[0] for n in range(IN_REGISTERS)]
        given += [self.memory.load(stack + 8 * n, 8) for n in range(count - IN_REGISTERS)]
        return [lanes.bits(word, 64) for word in given]

    def whole(self, register: int, width: int) -> list[Word]:
        kept, words = self._registers[register]
        return words if kept == width else lanes.regroup(words, kept, width)

    def as_written(self, operand: Operand) -> Operand:
        """The same bits of a register, in lanes that need no cutting."""
        bits, width = operand.width * operand.count, self._registers[operand.register][0]
        if operand.lane is not None or bits < width:
            return operand
        return replace(operand, width=width, count=bits // width)

    def get(self, operand: Operand, count: int = 0) -> list[Word]:
        """Its lanes; or the last `count` of them, with a single one repeated."""
        words: list[Word]
        if operand.register < 0:
            ones = (1 << operand.amount) - 1 if operand.shift == "msl" else 0
            return [operand.value << operand.amount | ones] * (count or 1)
        width = operand.width
        words = self.whole(operand.register, width)
        words = words[: operand.count] if operand.lane is None else [words[operand.lane]]
        if operand.shift[1:3] == "xt":
            size, signed = _EXTENDED_BITS[operand.shift[3]], operand.shift[0] == "s"
            extended = self.lanes.field(words[0], 0, min(size, width), signed)
            words = [lanes.shift_left(extended, operand.amount, 64)]
        elif operand.shift:
            words = [self.lanes.shift(words[0], operand.shift, operand.amount, width)]
        return words * count if len(words) < count else words[-count:]

    def rings(self, operand: Operand, like: Operand) -> list[Form]:
        """Modulo the size of the lanes of `like`, and as many."""
        return [self.lanes.ring(one, like.width) for one in self.get(operand, like.count)]

    def numbers(self, operand: Operand, count: int, signed: bool) -> list[Form]:
        return [self.lanes.read(one, operand.width, signed) for one in self.get(operand, count)]

    def number(self, operand: Operand, what: str) -> int:
        width = 64 if operand.shift[1:3] == "xt" else operand.width
        return self.known(lanes.bits(self.get(operand)[0], width), what)

    def put(self, operand: Operand, words: Sequence[Word]) -> None:
        """A lane leaves the others as they are, and half the operand's lanes are its upper half."""
        width = operand.width
        fresh = [one.constant if isinstance(one, Form) and not one.terms else one for one in words]
        if operand.lane is not None:
            old = self.whole(operand.register, width)
            fresh = [*old[: operand.lane], fresh[0], *old[operand.lane + 1 :]]
        elif len(fresh) < operand.count:
            fresh = self.whole(operand.register, width)[: len(fresh)] + fresh
        if operand.register != ZERO_REGISTER:
            self._registers[operand.register] = (
                width,
                fresh + [0] * (_REGISTER_BITS // width - len(fresh)),
            )


Operands = tuple[Operand, ...]
Handler = Callable[[Cpu, Operands], None]
