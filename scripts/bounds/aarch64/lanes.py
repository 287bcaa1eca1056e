"""Lanes of any width. A lane is the low bits of a word, whatever lies above them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from scripts.bounds.forms import Form, Kind, centred, constant, unknown
from scripts.bounds.words import Field, Word, Words, cut, extract, join, zeros


def regroup(lanes: Sequence[Word], width: int, wanted: int) -> list[Word]:
    """The same bits, in lanes of another width."""
    if wanted < width:
        return [join(cut(one, at, wanted)) for one in lanes for at in range(0, width, wanted)]
    step = wanted // width
    groups = (lanes[at : at + step] for at in range(0, len(lanes), step))
    return [join(field for one in group for field in cut(one, 0, width)) for group in groups]


def bits(word: Word, width: int) -> Word:
    """In its plainest writing: a known lane becomes an unsigned number."""
    return join(cut(word, 0, width))


def shift_left(word: Word, amount: int, width: int) -> Word:
    return join(zeros(amount) + cut(word, 0, width - amount)) if amount < width else 0


def insert(word: Word, offset: int, size: int, part: Word, width: int) -> Word:
    top = offset + size
    return join(cut(word, 0, offset) + cut(part, 0, size) + cut(word, top, width - top))


def invert(word: Word, width: int) -> Word:
    return join(
        (size, ~source if isinstance(source, int) else constant(-1).plus(source, -1), offset)
        for size, source, offset in cut(word, 0, width)
    )


def _is_mask(source: int | Form) -> bool:
    return isinstance(source, Form) and source.lo >= -1 and source.hi <= 0


def _is_sign(source: int | Form, bit: int) -> bool:
    return isinstance(source, Form) and source.lo >> bit == -1 and source.hi >> bit <= 0


def _masked(field: Field, mask: int) -> Iterable[Field]:
    size, source, offset = field
    mask &= (1 << size) - 1
    if isinstance(source, Form) and _is_mask(source):
        yield size, source.times(-centred(mask, 1 << size)), 0
        return
    for bit, run in groupby(mask >> n & 1 for n in range(size)):
        length = len(list(run))
        yield (length, source, offset) if bit else (length, 0, 0)
        offset += length


def by_cases(form: Form) -> Form:
    """Bounds x + c t, where t is a quotient of x that has two values, for each of them.

    That is how code adds or subtracts a modulus under a condition.
    """
    if len(form.terms) < 2:
        return form
    choice = max(form.terms, key=lambda symbol: symbol.serial)
    if choice.kind is not Kind.QUOTIENT or choice.hi - choice.lo != 1:
        return form
    c, tested, edge = form.terms[choice], choice.definition, choice.hi << choice.shift
    for sign in (1, -1):
        rest = form.plus(choice.form(), -c).plus(tested, -sign)
        if not rest.terms:
            ends = [sign * x + c * choice.lo for x in (tested.lo, edge - 1)]
            ends += [sign * x + c * choice.hi for x in (edge, tested.hi)]
            return form.within(min(ends) + rest.constant, max(ends) + rest.constant)
    return form


class Lanes:
    """Readings of lanes as numbers, and what needs them."""

    def __init__(self, words: Words) -> None:
        self.words, self.algebra = words, words.algebra

    def ring(self, word: Word, width: int) -> Form:
        """A number that is congruent to the lane modulo 2^width."""
        if isinstance(word, int):
            return constant(centred(word, 1 << width))
        form = word if isinstance(word, Form) else self.words.low(cut(word, 0, width))
        return form.name or form

    def read(self, word: Word, width: int, signed: bool) -> Form:
        if isinstance(word, int):
            return self.words.read(word, 0, width, signed)
        return self.algebra.wrap(self.ring(word, width), width, signed)

    def field(self, word: Word, offset: int, size: int, signed: bool) -> Word:
        """A bit field, extended. Of several numbers in it, only the top one has to be read."""
        *lower, (length, source, start) = cut(word, offset, size)
        if signed or (length == 1 and _is_sign(source, start)):
            top = self.algebra.wrap(self.words.low(((length, source, start),)), length, True)
            return join((*lower, (64 - size + length, top if signed else top.times(-1), 0)))
        return join((*lower, (length, source, start), *zeros(64 - size)))

    def shift(self, word: Word, kind: str, amount: int, width: int) -> Word:
        if kind == "lsl" or not amount:
            return shift_left(word, amount, width)
        if kind == "ror":
            return join(cut(word, amount, width - amount) + cut(word, 0, amount))
        if kind == "lsr" and amount >= width:
            return 0
        amount = min(amount, width - 1)
        return self.field(word, amount, width - amount, kind == "asr")

    def bitwise(self, name: str, a: Word, b: Word, width: int) -> Word:
        """and, orr or eor, of lanes of at most 32 bits."""
        a, b = extract(a, 0, width), extract(b, 0, width)
        if name != "and":
            return self.words.merge(a, b, name == "eor")
        if isinstance(a, int):
            a, b = b, a
        if isinstance(a, int) or not isinstance(b, int):
            return self.words.bitwise_and(a, b)
        fields: list[Field] = []
        for field in cut(a, 0, width):
            fields += _masked(field, b)
            b >>= field[0]
        return join(fields)

    def is_less(self, a: Form, b: Form) -> Form:
        """-1 if a < b, and else 0."""
        difference = self.algebra.tighten(self.algebra.operand(a).plus(self.algebra.operand(b), -1))
        return self.algebra.floor(difference, max(difference.size.bit_length(), 16))

    def anything(self, lo: int, hi: int, value: int) -> Form:
        """A number of which only its range is known."""
        return constant(lo) if lo == hi else unknown(lo, hi, 1, value, self.algebra.where)

    def extreme(self, a: Word, b: Word, width: int, signed: bool, least: bool) -> Form:
        """The lesser or the greater. The unsigned lesser of x and x - c takes c off, if it can."""
        step = self.ring(a, width).plus(self.ring(b, width), -1)
        if least and not signed and not step.terms and step.constant:
            options = [(a, step.constant), (b, -step.constant)]
            word, c = min(options, key=lambda one: self.ring(one[0], width).lo < 0)
            x, c = self.algebra.operand(self.read(word, width, False)), c % (1 << width)
            return by_cases(x.plus(self.is_less(x, constant(c)), -c).plus(constant(-c)))
        x, y = (self.algebra.tighten(self.read(one, width, signed)) for one in (a, b))
        choose = min if least else max
        return self.anything(choose(x.lo, y.lo), choose(x.hi, y.hi), choose(x.sample, y.sample))

    def ones(self, word: Word, width: int) -> Form:
        """How many bits are set."""
        total = constant(0)
        for offset in range(width):
            total = total.plus(self.words.read(word, offset, 1, False))
        return total
