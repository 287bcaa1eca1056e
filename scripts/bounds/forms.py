"""Affine forms: exact integers, written over symbols that stand for unknown ones."""

from __future__ import annotations

from enum import Enum
from itertools import count
from math import gcd

_serials = count(1)


class ProofError(Exception):
    """The code breaks a bound, or does something that the analysis cannot follow."""


class Kind(Enum):
    FREE = "any number in its range"
    NAME = "its definition"
    COPY = "its definition, but bounds rest on its wider range alone"
    QUOTIENT = "the floor of its definition over 2^shift"
    PRODUCT = "the product of its two factors"


class Symbol:
    """An unknown integer in [lo, hi].

    For all inputs it is congruent, modulo `modulus`, to one fixed polynomial in the inputs. So a
    modulus of 0 means that it equals that polynomial, and 1 means that nothing is known. `sample`
    is its value for one random input, and `where` the address of the instruction that made it.
    """

    __slots__ = (
        "definition",
        "factors",
        "hi",
        "kind",
        "lo",
        "modulus",
        "sample",
        "serial",
        "shift",
        "where",
    )
    definition: Form
    factors: tuple[Symbol, Symbol]
    shift: int

    def __init__(self, kind: Kind, lo: int, hi: int, modulus: int, sample: int, where: int) -> None:
        if not lo <= sample <= hi:
            raise ProofError(f"the analysis is unsound: {sample} lies outside [{lo}, {hi}]")
        self.kind = kind
        self.lo = lo
        self.hi = hi
        self.modulus = modulus
        self.sample = sample
        self.where = where
        self.serial = next(_serials)

    @staticmethod
    def quotient(form: Form, shift: int, modulus: int, where: int) -> Symbol:
        lo, hi = form.lo >> shift, form.hi >> shift
        symbol = Symbol(Kind.QUOTIENT, lo, hi, modulus, form.sample >> shift, where)
        symbol.definition, symbol.shift = form, shift
        return symbol

    @staticmethod
    def product(x: Symbol, y: Symbol, where: int) -> Symbol:
        modulus = gcd(x.modulus, y.modulus)
        symbol = Symbol(Kind.PRODUCT, *product_range(x, y), modulus, x.sample * y.sample, where)
        symbol.factors = (x, y)
        return symbol

    def parents(self) -> Terms:
        if self.kind is Kind.PRODUCT:
            return dict.fromkeys(self.factors, 1)
        return {} if self.kind is Kind.FREE else self.definition.terms

    def form(self) -> Form:
        return Form({self: 1}, 0, self.lo, self.hi)


Terms = dict[Symbol, int]


class Form:
    """The integer `constant` + the sum of coefficient * symbol, known to lie in [lo, hi].

    Its value never changes. The bounds may tighten, and `name` and `derived` remember what was
    computed from it, so that asking twice gives the same symbols.
    """

    __slots__ = ("constant", "derived", "hi", "lo", "name", "terms", "tight")

    def __init__(self, terms: Terms, constant: int, lo: int, hi: int) -> None:
        self.terms = terms
        self.constant = constant
        self.lo = lo
        self.hi = hi
        self.tight = False
        self.name: Form | None = None
        self.derived: dict[int, Form] | None = None

    def __eq__(self, other: object) -> bool:
        """Whether it is written the same, and so is the same number."""
        if not isinstance(other, Form):
            return False
        return self.constant == other.constant and self.terms == other.terms

    def __hash__(self) -> int:
        return hash((self.constant, frozenset(self.terms.items())))

    @property
    def sample(self) -> int:
        total = self.constant
        for symbol, coefficient in self.terms.items():
            total += coefficient * symbol.sample
        return total

    @property
    def modulus(self) -> int:
        """As a symbol's: the terms that are no polynomial are all multiples of it."""
        return gcd(*[c * symbol.modulus for symbol, c in self.terms.items()])

    @property
    def size(self) -> int:
        return max(-self.lo, self.hi)

    def plus(self, other: Form, factor: int = 1) -> Form:
        """self + factor * other"""
        terms = self.terms
        if other.terms and factor:
            terms = terms.copy()
            for symbol, coefficient in other.terms.items():
                if total := terms.get(symbol, 0) + factor * coefficient:
                    terms[symbol] = total
                else:
                    del terms[symbol]
        lo, hi = (other.lo, other.hi) if factor > 0 else (other.hi, other.lo)
        offset = self.constant + factor * other.constant
        if not terms:
            return constant(offset)
        return Form(terms, offset, self.lo + factor * lo, self.hi + factor * hi)

    def times(self, factor: int) -> Form:
        return self if factor == 1 else ZERO.plus(self, factor)

    def over(self, divisor: int) -> Form:
        """The quotient by a positive divisor of the constant and of every coefficient."""
        terms = {symbol: c // divisor for symbol, c in self.terms.items()}
        return Form(terms, self.constant // divisor, -(-self.lo // divisor), self.hi // divisor)

    def reduced(self, size: int) -> Form:
        """A congruent number, with the smallest coefficients."""
        terms = {symbol: centred(c, size) for symbol, c in self.terms.items() if c % size}
        return self if terms == self.terms else combination(terms, self.constant)

    def within(self, lo: int, hi: int) -> Form:
        """Record further bounds that the caller has proved."""
        if lo > self.lo:
            self.lo = lo
        if hi < self.hi:
            self.hi = hi
        return self

    def replace(self, symbol: Symbol) -> Form:
        """The same number, with a name's definition in place of the name."""
        c = self.terms[symbol]
        return self.plus(symbol.form(), -c).plus(symbol.definition, c).within(self.lo, self.hi)


def constant(value: int) -> Form:
    return Form({}, value, value, value)


def combination(terms: Terms, offset: int = 0) -> Form:
    """A form with the bounds that its symbols' own ranges give."""
    lo = hi = offset
    for symbol, c in terms.items():
        lo += c * (symbol.lo if c > 0 else symbol.hi)
        hi += c * (symbol.hi if c > 0 else symbol.lo)
    return Form(terms, offset, lo, hi)


def unknown(lo: int, hi: int, modulus: int, sample: int, where: int = 0) -> Form:
    return Symbol(Kind.FREE, lo, hi, modulus, sample, where).form()


def product_range(a: Form | Symbol, b: Form | Symbol) -> tuple[int, int]:
    corners = (a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi)
    return min(corners), max(corners)


def centred(value: int, modulus: int) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


ZERO = constant(0)
