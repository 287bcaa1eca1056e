"""What a register holds: a known number, a form modulo 2^32, or bit fields of several forms."""

from __future__ import annotations

from collections.abc import Iterable

from scripts.bounds.algebra import Algebra
from scripts.bounds.exhaustion import narrow
from scripts.bounds.forms import ZERO, Form, centred, constant, unknown

MASK = (1 << 32) - 1

# (width, source, offset): that many bits of the source's two's complement, from the offset up.
Field = tuple[int, int | Form, int]
Fields = tuple[Field, ...]
Word = int | Form | Fields


def cut(word: Word, offset: int, width: int) -> Fields:
    """Bits `offset` to `offset + width` of a word."""
    if not isinstance(word, tuple):
        return ((width, word, offset),)
    fields = []
    for size, source, start in word:
        if offset < size and width:
            taken = min(size - offset, width)
            fields.append((taken, source, start + offset))
            width -= taken
        offset = max(offset - size, 0)
    return tuple(fields)


def zeros(width: int) -> Fields:
    return ((width, 0, 0),)


def join(fields: Iterable[Field]) -> Word:
    """The word of 32 bits that has these fields, lowest first."""
    merged: list[Field] = []
    for width, source, offset in fields:
        if not width:
            continue
        if isinstance(source, Form) and not source.terms:
            source = source.constant
        if isinstance(source, int):
            source, offset = source >> offset & (1 << width) - 1, 0
        if merged:
            size, last, start = merged[-1]
            if isinstance(source, int) and isinstance(last, int):
                merged[-1] = (size + width, last | source << size, 0)
                continue
            if last is source and start + size == offset:
                merged[-1] = (size + width, last, start)
                continue
        merged.append((width, source, offset))
    return merged[0][1] if len(merged) == 1 and not merged[0][2] else tuple(merged)


def sample(fields: Fields) -> int:
    """The bits for the sample input."""
    total = 0
    for width, source, offset in reversed(fields):
        bits = source if isinstance(source, int) else source.sample
        total = total << width | bits >> offset & (1 << width) - 1
    return total


def as_word(form: Form) -> Word:
    return form if form.terms else form.constant & MASK


def shift_left(word: Word, amount: int) -> Word:
    if amount >= 32:
        return 0
    if isinstance(word, int):
        return word << amount & MASK
    return join(zeros(amount) + cut(word, 0, 32 - amount))


def rotate_right(word: Word, amount: int) -> Word:
    return join(cut(word, amount, 32 - amount) + cut(word, 0, amount))


def insert(word: Word, offset: int, width: int, bits: Word) -> Word:
    top = offset + width
    return join(cut(word, 0, offset) + cut(bits, 0, width) + cut(word, top, 32 - top))


def extract(word: Word, offset: int, width: int) -> Word:
    """An unsigned bit field."""
    if isinstance(word, int):
        return word >> offset & (1 << width) - 1
    return join(cut(word, offset, width) + zeros(32 - width))


def _runs(mask: int) -> Iterable[tuple[int, int, int]]:
    """(offset, width, bit) of each run of equal bits."""
    start = 0
    for end in range(1, 33):
        if end == 32 or (mask >> end ^ mask >> start) & 1:
            yield start, end - start, mask >> start & 1
            start = end


class Words:
    """Readings of words as numbers. Each is exact: an overflow shows as a quotient in the form."""

    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra

    def low(self, fields: Fields) -> Form:
        """A number whose low bits are these fields."""
        total, position = ZERO, 0
        for index, (width, source, offset) in enumerate(fields, 1):
            if isinstance(source, int):
                if not source:
                    position += width
                    continue
                part = constant(source >> offset & (1 << width) - 1)
            else:
                part = self.algebra.shift_right(source, offset)
                if index < len(fields):
                    part = self.algebra.wrap(part, width, False)
            total = total.plus(part, 1 << position) if position else part
            position += width
        return total

    def ring(self, word: Word) -> Form:
        """A number that is congruent to the word modulo 2^32."""
        if isinstance(word, Form):
            return word
        if isinstance(word, int):
            return constant(centred(word, 1 << 32))
        return self.low(word)

    def read(self, word: Word, offset: int, width: int, signed: bool) -> Form:
        """The number that a bit field of the word is read as."""
        if isinstance(word, int):
            bits = word >> offset & (1 << width) - 1
            return constant(centred(bits, 1 << width) if signed else bits)
        return self.algebra.wrap(self.low(cut(word, offset, width)), width, signed)

    def extend(self, word: Word, offset: int, width: int) -> Word:
        """A signed bit field. Of several numbers in it, only the top one has to be read."""
        *lower, (size, source, start) = cut(word, offset, width)
        top = self.algebra.wrap(self.low(((size, source, start),)), size, True)
        return join((*lower, (32 - width + size, top, 0))) if lower else as_word(top)

    def signed(self, word: Word) -> Form:
        return self.read(word, 0, 32, True)

    def wide(self, low: Word, high: Word) -> Form:
        """A number that is congruent to a pair of registers modulo 2^64."""
        if isinstance(low, Form) and high == ((32, low, 32),):
            return low
        return self.read(low, 0, 32, False).plus(self.ring(high), 1 << 32)

    def invert(self, word: Word) -> Word:
        return as_word(constant(-1).plus(self.ring(word), -1))

    def bitwise_and(self, a: Word, b: Word) -> Word:
        if isinstance(a, int):
            a, b = b, a
        if not isinstance(b, int):
            return self._garbage(32, sample(cut(a, 0, 32)) & sample(cut(b, 0, 32)))
        if isinstance(a, int):
            return a & b
        if isinstance(a, Form) and a.lo >= -1 and a.hi <= 0:
            return as_word(a.times(-centred(b, 1 << 32)))
        return join(f for at, n, bit in _runs(b) for f in (cut(a, at, n) if bit else zeros(n)))

    def merge(self, a: Word, b: Word, exclusive: bool) -> Word:
        """OR, or exclusive OR. Where two unknown bits meet, nothing is known of the result."""
        if isinstance(a, int) and isinstance(b, int):
            return a ^ b if exclusive else a | b
        left, right = self._with_zeros(a), self._with_zeros(b)
        fields: list[Field] = []
        at = 0
        while at < 32:
            width = min(cut(left, at, 32 - at)[0][0], cut(right, at, 32 - at)[0][0])
            fields += self._merge(cut(left, at, width)[0], cut(right, at, width)[0], exclusive)
            at += width
        return join(fields)

    def _merge(self, a: Field, b: Field, exclusive: bool) -> Fields:
        if isinstance(a[1], int):
            a, b = b, a
        (width, source, offset), (_, known, start) = a, b
        if not isinstance(known, int):
            x, y = sample((a,)), sample((b,))
            return ((width, self._garbage(width, x ^ y if exclusive else x | y), 0),)
        known = known >> start & (1 << width) - 1
        if isinstance(source, int):
            return (
                (width, source >> offset ^ known if exclusive else source >> offset | known, 0),
            )
        fields: list[Field] = []
        at = 0
        while at < width:
            # Flipping the top bit of a field adds that bit, modulo the field's size.
            rest = known >> at
            size = (rest & -rest).bit_length() or width - at
            if not rest:
                fields.append((size, source, offset + at))
            elif exclusive:
                flipped = self.low(((size, source, offset + at),)).plus(constant(1 << size - 1))
                fields.append((size, flipped, 0))
            else:
                fields += [(size - 1, source, offset + at), (1, 1, 0)]
            at += size
        return tuple(fields)

    def _garbage(self, width: int, value: int) -> Form:
        return unknown(0, (1 << width) - 1, 1, value, self.algebra.where)

    def _with_zeros(self, word: Word) -> Word:
        """The same word, with the zeros above a small number made explicit."""
        if isinstance(word, int):
            return word
        fields: list[Field] = []
        for width, source, offset in cut(word, 0, 32):
            used = width
            if isinstance(source, Form) and source.lo < 0 and not offset:
                narrow(source)
            if isinstance(source, Form) and source.lo >= 0:
                used = min(width, (source.hi >> offset).bit_length())
            fields += [(used, source, offset), (width - used, 0, 0)]
        return join(fields)
