"""The one lemma behind every reduction: bounds on a form once its quotients are written out.

A quotient t = floor(F / 2^k) is (F - r) / 2^k for some r in [0, 2^k). Put that in for t, and the
large terms of a Barrett, Montgomery or Plantard step cancel, which leaves the step's bound.
"""

from __future__ import annotations

from bisect import insort
from dataclasses import dataclass
from operator import attrgetter

from scripts.bounds.forms import Form, Kind, Symbol, Terms

# Coefficients are exact fractions with this many bits behind the point.
_POINT = 160
_HALF = 1 << (_POINT - 1)
_SERIAL = attrgetter("serial")
_NAME, _QUOTIENT = Kind.NAME, Kind.QUOTIENT


@dataclass(slots=True)
class Lemma:
    """lo <= form - 2^shift * whole <= hi, given the definitions of `opened` and all ranges."""

    form: Form
    shift: int
    whole: Terms
    lo: int
    hi: int
    opened: list[Symbol]


def derive(form: Form, shift: int = 0, residues_only: bool = False) -> Lemma:
    """Bound `form`, going from its newest symbol to its oldest.

    With a `shift`, first take from each coefficient, or from each residue's, the nearest multiple
    of 2^shift. If what is left is small, `whole` is the form's exact quotient by 2^shift.
    """
    point = _POINT - shift
    pending = {symbol: c << point for symbol, c in form.terms.items()}
    lo = hi = form.constant << point
    whole: Terms = {}
    opened = []
    order = sorted(pending, key=_SERIAL)
    while order:
        symbol = order.pop()
        c = pending.pop(symbol)
        if (
            shift
            and (nearest := c + _HALF >> _POINT)
            and (symbol.modulus != 1 or not residues_only)
        ):
            whole[symbol] = nearest
            c -= nearest << _POINT
        if not c:
            continue
        kind = symbol.kind
        if kind is _QUOTIENT and not c & (1 << symbol.shift) - 1:
            c >>= symbol.shift
            remainder = c - (c << symbol.shift)
            if c > 0:
                lo += remainder
            else:
                hi += remainder
        elif kind is not _NAME or pending.keys().isdisjoint(symbol.definition.terms):
            lo += c * (symbol.lo if c > 0 else symbol.hi)
            hi += c * (symbol.hi if c > 0 else symbol.lo)
            continue
        opened.append(symbol)
        definition = symbol.definition
        lo += c * definition.constant
        hi += c * definition.constant
        for older, factor in definition.terms.items():
            if older in pending:
                pending[older] += c * factor
            else:
                pending[older] = c * factor
                insort(order, older, key=_SERIAL)
    return Lemma(form, shift, whole, -(-lo >> point), hi >> point, opened)
