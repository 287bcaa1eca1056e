"""What instructions do to forms besides adding: dividing by powers of two, and multiplying.

Every result here is exact. The two subclasses differ in which identities they look for, and in
which forms they replace by a name; a poor choice can only make a proof fail.
"""

from __future__ import annotations

from abc import ABC, abstractmethod

from scripts.bounds.forms import Form, Kind, Symbol, Terms, combination, constant, product_range
from scripts.bounds.lemma import Lemma, derive


class Algebra(ABC):
    """`where` is the current instruction. The same number always gets the same symbol."""

    # Whether a register is read as a signed word, once and for all, before it is shifted right.
    settles_words = False

    def __init__(self) -> None:
        self.where = 0
        self._shapes: set[tuple[int, int, int]] = set()
        self._lemmas: list[Lemma] = []
        self._names: dict[tuple[Kind, Form, int, int], Symbol] = {}
        self._quotients: dict[object, Symbol] = {}

    @abstractmethod
    def floor(self, form: Form, shift: int) -> Form:
        """floor(form / 2^shift)"""

    @abstractmethod
    def is_residue(self, form: Form) -> bool:
        """Whether it means something by itself, as a quotient or half of a word does not."""

    @abstractmethod
    def operand(self, form: Form) -> Form:
        """The same number, as it is best multiplied or cut."""

    @abstractmethod
    def stored(self, form: Form, width: int) -> None:
        """Take note that the low `width` bits of `form` went to a buffer."""

    @abstractmethod
    def suspect(self, result: Form, size: int) -> tuple[int, str] | None:
        """A guess at where, and how, a result went astray that is not right modulo `size`."""

    @abstractmethod
    def forget_doubts(self) -> None:
        """What came before is no suspect."""

    @abstractmethod
    def _shifted(self, form: Form, shift: int) -> Form: ...

    @abstractmethod
    def _wrapped(self, form: Form, turns: Form, width: int) -> Form: ...

    @abstractmethod
    def _named(self, form: Form) -> Form: ...

    def lemma(self, form: Form, shift: int = 0, residues_only: bool = False) -> Lemma:
        lemma = derive(form, shift, residues_only)
        if lemma.opened and (shape := (self.where, shift, len(lemma.opened))) not in self._shapes:
            self._shapes.add(shape)
            self._lemmas.append(lemma)
        return lemma

    def new_lemmas(self) -> list[Lemma]:
        """Since the last call: the first of each shape that each instruction needed."""
        lemmas, self._lemmas = self._lemmas, []
        return lemmas

    def widened(self, form: Form, lo: int, hi: int) -> Form:
        """The same number, of whose size no more is remembered than that it is in [lo, hi]."""
        first = next(iter(form.terms), None)
        again = first and (first.kind, first.lo, first.hi) == (Kind.COPY, lo, hi)
        return (
            form
            if first and again and form == first.form()
            else self._defined(Kind.COPY, form, lo, hi)
        )

    def tighten(self, form: Form) -> Form:
        if not form.tight:
            lemma = self.lemma(form)
            form.within(lemma.lo, lemma.hi).tight = True
        return form

    def shift_right(self, form: Form, shift: int) -> Form:
        """As `floor`, for a shift that the code asks for, and not a wrap that befalls it."""
        if not shift:
            return form
        known = _derived(form)
        if shift not in known:
            known[shift] = self._shifted(form, shift)
        return known[shift]

    def wrap(self, form: Form, width: int, signed: bool) -> Form:
        """The number that the low `width` bits of `form` are read as."""
        least = -(1 << width - 1) if signed else 0
        most = least + (1 << width) - 1
        if least <= form.lo and form.hi <= most:
            return form
        known, key = _derived(form), -2 * width - signed
        if key not in known:
            self.tighten(form)
            if least <= form.lo and form.hi <= most:
                return form
            form = self._before_wrap(form, width)
            turns = self.floor(form.plus(constant(-least)), width)
            known[key] = self._wrapped(form, turns, width).within(least, most)
        return known[key]

    def name(self, form: Form) -> Form:
        """The same number over as few symbols as may be, which keeps later forms short."""
        if len(form.terms) < 2:
            return form
        if form.name is None:
            form.name = self._named(form)
        return form.name

    def multiply(self, a: Form, b: Form) -> Form:
        if not a.terms:
            a, b = b, a
        if not b.terms:
            return self.operand(a).times(b.constant)
        a, b = (self.name(x) if self.is_residue(x) else x for x in (a, b))
        terms: Terms = {}
        for x, c in a.terms.items():
            for y, d in b.terms.items():
                symbol = self._product(x, y)
                terms[symbol] = terms.get(symbol, 0) + c * d
        total = combination({s: c for s, c in terms.items() if c}, -a.constant * b.constant)
        if a.constant or b.constant:
            total = total.plus(a, b.constant).plus(b, a.constant)
        return total.within(*product_range(a, b))

    def _before_wrap(self, form: Form, width: int) -> Form:
        """A number with the same low bits."""
        return self.operand(form)

    def _product(self, x: Symbol, y: Symbol) -> Symbol:
        return Symbol.product(x, y, self.where)

    def _symbol_for(self, form: Form) -> Form:
        if len(form.terms) < 2:
            return form
        self.tighten(form)
        return self._defined(Kind.NAME, form, form.lo, form.hi)

    def _defined(self, kind: Kind, form: Form, lo: int, hi: int) -> Form:
        fresh = Symbol(kind, lo, hi, form.modulus, form.sample, self.where)
        fresh.definition = form
        return self._names.setdefault((kind, form, lo, hi), fresh).form()

    def split_floor(self, form: Form, shift: int) -> Form:
        """Multiples of 2^shift pass through the cut; what is below must not carry into them."""
        rest = form.reduced(1 << shift)
        if rest is form:
            return self._known_floor(form, shift) or self._unknown_floor(form, shift)
        above = combination(form.plus(rest, -1).over(1 << shift).terms)
        return above.plus(self.split_floor(rest, shift)).within(form.lo >> shift, form.hi >> shift)

    def _known_floor(self, form: Form, shift: int) -> Form | None:
        if form.lo >> shift != form.hi >> shift:
            self.tighten(form)
        return constant(form.lo >> shift) if form.lo >> shift == form.hi >> shift else None

    def _unknown_floor(self, form: Form, shift: int) -> Form:
        key = (frozenset(form.terms.items()), form.constant, shift)
        if key not in self._quotients:
            self._quotients[key] = Symbol.quotient(form, shift, 1, self.where)
        return self._quotients[key].form()


def _derived(form: Form) -> dict[int, Form]:
    if form.derived is None:
        form.derived = {}
    return form.derived
