"""The algebra of multipliers that work modulo a power of two, with several lanes in a word."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from scripts.bounds.algebra import Algebra
from scripts.bounds.forms import ZERO, Form, Kind, Symbol, Terms, centred, combination, constant

# Interpolation divides by small powers of two. A longer shift takes a lane out of a word.
_LONGEST_DIVISION = 12
_NARROWEST_LANE = 8
_LONGEST_FLAT_SUM = 16


class Binary(Algebra):
    """A short right shift that is exact for the sample is taken as a division.

    Its quotient keeps a modulus, and identity.py proves it exact if a result depends on it.
    """

    def floor(self, form: Form, shift: int) -> Form:
        return self.split_floor(form, shift)

    def is_residue(self, form: Form) -> bool:
        return True

    def operand(self, form: Form) -> Form:
        return form.name or form

    def stored(self, form: Form, width: int) -> None:
        """Any number may wrap here."""

    def suspect(self, result: Form, size: int) -> tuple[int, str] | None:
        def spoilers(terms: Terms) -> list[Symbol]:
            found = (symbol for symbol, c in terms.items() if c * symbol.modulus % size)
            return sorted(found, key=lambda symbol: symbol.serial)

        terms = result.terms
        while heirs := [symbol for symbol in spoilers(terms) if spoilers(symbol.parents())]:
            terms = heirs[0].parents()
        culprit = spoilers(terms)[0]
        if culprit.kind is not Kind.QUOTIENT:
            return (culprit.where, "mixes unknown bits") if culprit.where else None
        form = culprit.definition
        return culprit.where, f"cuts [{form.lo:,}, {form.hi:,}] at bit {culprit.shift}"

    def forget_doubts(self) -> None:
        """Suspects are found from the result."""

    def _shifted(self, form: Form, shift: int) -> Form:
        quotient, size = self.floor(self.operand(form), shift), 1 << shift
        if quotient.modulus != 1 or shift > _LONGEST_DIVISION:
            return quotient
        if form.modulus % size or form.sample % size:
            return quotient
        return Symbol.quotient(form, shift, form.modulus >> shift, self.where).form()

    def _wrapped(self, form: Form, turns: Form, width: int) -> Form:
        """What wraps is the top lane, which gets a name so that its range is not forgotten."""
        total = form.plus(turns, -(1 << width))
        lanes = _lanes(total.terms)
        if len(lanes) > 1 and lanes[-1][0] >= width:
            (position, terms), (top, carries) = lanes[-2:]
            merged = combination(terms).plus(combination(carries), 1 << top - position)
            lanes[-2:] = [(position, merged.terms)]
        return self._assemble(total, lanes)

    def _named(self, form: Form) -> Form:
        return self._assemble(form, _lanes(form.terms))

    def _assemble(self, form: Form, lanes: list[tuple[int, Terms]]) -> Form:
        if len(lanes) == 1 and not lanes[0][0]:
            return self._symbol_for(_flattened(form))
        total = constant(form.constant)
        for position, terms in lanes:
            total = total.plus(self._symbol_for(_flattened(combination(terms))), 1 << position)
        return total.within(form.lo, form.hi)


def _position(term: tuple[Symbol, int]) -> int:
    return (term[1] & -term[1]).bit_length() - 1


def _digits(terms: Terms) -> Iterator[tuple[Symbol, int]]:
    """The terms, with any that was added to both halves of a word taken apart."""
    for symbol, c in terms.items():
        low = centred(c, 1 << 16)
        if 0 < abs(low) < 256 and 0 < abs(c - low) < 256 << 16:
            yield from ((symbol, low), (symbol, c - low))
        else:
            yield symbol, c


def _lanes(terms: Terms) -> list[tuple[int, Terms]]:
    """(position, terms) of each lane. One starts wherever all that is below it fits below it."""
    lanes: list[tuple[int, Terms]] = []
    span = 0
    for position, group in groupby(sorted(_digits(terms), key=_position), _position):
        start = lanes[-1][0] if lanes else 0
        if position >= start + _NARROWEST_LANE and not span >> position:
            lanes.append((position, {}))
        elif not lanes:
            lanes.append((0, {}))
        start, members = lanes[-1]
        for symbol, c in group:
            members[symbol] = members.get(symbol, 0) + (c >> start)
            span += abs(c) * (symbol.hi - symbol.lo)
    return lanes


def _is_flat(symbol: Symbol) -> bool:
    return symbol.kind is Kind.FREE or (
        symbol.kind is Kind.NAME
        and len(symbol.definition.terms) <= _LONGEST_FLAT_SUM
        and all(inner.kind is Kind.FREE for inner in symbol.definition.terms)
    )


def _flattened(form: Form) -> Form:
    """A short sum of inputs, written out: adding in place and taking away again then cancels."""
    if not all(map(_is_flat, form.terms)):
        return form
    total = ZERO
    for symbol, c in form.terms.items():
        total = total.plus(symbol.definition if symbol.kind is Kind.NAME else symbol.form(), c)
    return combination(total.terms, total.constant + form.constant).within(form.lo, form.hi)
