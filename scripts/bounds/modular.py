"""The algebra of multipliers that work modulo odd primes."""

from __future__ import annotations

from math import gcd

from scripts.bounds.algebra import Algebra
from scripts.bounds.forms import Form, Kind, Symbol, combination, constant

_LANE = 16
# A field of at most this many bits is a digit of a number, and no reduction.
_DIGIT = 7


class Modular(Algebra):
    """`modulus` is the product of the primes.

    Unless words are `packed`, it seeks no lanes or digits: a fold modulo 2^16 + 1 is like both.
    """

    def __init__(self, modulus: int, packed: bool = True) -> None:
        super().__init__()
        self._packed = packed
        self.first_doubt: tuple[int, str] | None = None
        self._modulus = modulus
        self._products: dict[frozenset[Symbol], Symbol] = {}

    def floor(self, form: Form, shift: int) -> Form:
        if self._packed and shift <= _DIGIT:
            return self.split_floor(form, shift)
        return self._exact_floor(form, shift) or self._unknown_floor(form, shift)

    def _exact_floor(self, form: Form, shift: int) -> Form | None:
        """The quotient in the form's own symbols, as Montgomery's and Plantard's steps have it."""
        if known := self._known_floor(form, shift):
            return known
        if form.size >> shift - 1:
            lemma = self.lemma(form, shift)
            if lemma.lo >> shift == lemma.hi >> shift:
                quotient = combination(lemma.whole, lemma.lo >> shift)
                return quotient.within(form.lo >> shift, form.hi >> shift)
        return None

    def is_residue(self, form: Form) -> bool:
        return gcd(form.modulus, self._modulus) > 1

    def operand(self, form: Form) -> Form:
        """Named, if it is a residue that fits a word, and not a step on the way to one."""
        if form.name:
            return form.name
        if len(form.terms) < 2 or gcd(*form.terms.values()) != 1 or not self.is_residue(form):
            return form
        return form if form.size >> 31 and self.tighten(form).size >> 31 else self.name(form)

    def stored(self, form: Form, width: int) -> None:
        if self.first_doubt is None and width >= _LANE:
            lane = combination({s: c for s, c in form.terms.items() if c % (1 << width)})
            if form.hi - form.lo >> width and lane.hi - lane.lo >> width:
                self.first_doubt = self.where, f"stores [{form.lo:,}, {form.hi:,}] in {width} bits"
            elif not self.is_residue(form):
                self.first_doubt = self.where, "stores a number that is right modulo no prime"

    def suspect(self, result: Form, size: int) -> tuple[int, str] | None:
        return self.first_doubt

    def forget_doubts(self) -> None:
        self.first_doubt = None

    def _shifted(self, form: Form, shift: int) -> Form:
        if self._lanes(form):
            form = self.operand(form)
            if shift > _LANE:
                return self.shift_right(self.shift_right(form, _LANE), shift - _LANE)
            return self.split_floor(form, shift)
        return self._exact_floor(form, shift) or self._unknown_floor(self.operand(form), shift)

    def _before_wrap(self, form: Form, width: int) -> Form:
        """A residue may carry a digit of another number in its low bits: look for that."""
        if width > _DIGIT or not self._packed:
            return self.operand(form)
        form = form.reduced(1 << width)
        if len(form.terms) == 1 and (symbol := next(iter(form.terms))).kind is Kind.NAME:
            digit = form.plus(symbol.form().plus(symbol.definition, -1), -form.terms[symbol])
            if len((digit := digit.reduced(1 << width)).terms) == 1:
                return combination(digit.terms, digit.constant % (1 << width))
        return form

    def _wrapped(self, form: Form, turns: Form, width: int) -> Form:
        return form.plus(turns, -(1 << width))

    def _named(self, form: Form) -> Form:
        if lanes := self._lanes(form):
            low, high = map(self._symbol_for, lanes)
            return low.plus(high, 1 << _LANE).within(form.lo, form.hi)
        return self._symbol_for(form)

    def _lanes(self, form: Form) -> tuple[Form, Form] | None:
        """(low, high), if the form is low + 2^16 high for two numbers that are unrelated."""
        size = 1 << _LANE
        above = {symbol: c >> _LANE for symbol, c in form.terms.items() if not c % size}
        if not self._packed or not above or len(above) == len(form.terms):
            return None
        low = combination({s: c for s, c in form.terms.items() if c % size}, form.constant)
        if self.tighten(low).hi - low.lo >= size:
            return None
        carried = (low.lo + low.hi + size // 2) // 2 >> _LANE
        return low.plus(constant(carried), -size), combination(above, carried)

    def _product(self, x: Symbol, y: Symbol) -> Symbol:
        """Shared, so that the unknown halves of partial products cancel in their sum."""
        key = frozenset((x, y))
        if key not in self._products:
            self._products[key] = self._new_product(x, y)
        return self._products[key]

    def _new_product(self, x: Symbol, y: Symbol) -> Symbol:
        return super()._product(x, y)
