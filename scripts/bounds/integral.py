"""The algebra of long numbers in limbs, where no sum may wrap and each carry must arrive."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from scripts.bounds.algebra import Algebra
from scripts.bounds.forms import Form, ProofError, Symbol, Terms, combination
from scripts.bounds.lemma import derive

Limbs = Sequence[Form]


class Integral(Algebra):
    """Only a factor gets a name. Sums stay written out, so that a carry cancels against the limb
    that it left, and their ranges are those of their terms."""

    def __init__(self) -> None:
        super().__init__()
        self._products: dict[frozenset[Symbol], Symbol] = {}

    def floor(self, form: Form, shift: int) -> Form:
        return self._known_floor(form, shift) or self._unknown_floor(form, shift)

    def tighten(self, form: Form) -> Form:
        return form

    def multiply(self, a: Form, b: Form) -> Form:
        return super().multiply(self._symbol_for(a), self._symbol_for(b))

    def is_residue(self, form: Form) -> bool:
        return False

    def operand(self, form: Form) -> Form:
        return form

    def stored(self, form: Form, width: int) -> None:
        """A wrap shows in the claim."""

    def suspect(self, result: Form, size: int) -> tuple[int, str] | None:
        return None

    def forget_doubts(self) -> None:
        """It has none."""

    def _shifted(self, form: Form, shift: int) -> Form:
        return self.floor(form, shift)

    def _wrapped(self, form: Form, turns: Form, width: int) -> Form:
        return form.plus(turns, -(1 << width))

    def _named(self, form: Form) -> Form:
        return form

    def _product(self, x: Symbol, y: Symbol) -> Symbol:
        if (pair := frozenset((x, y))) not in self._products:
            self._products[pair] = super()._product(x, y)
        return self._products[pair]

    def require_upper_half(
        self, result: Limbs, bits: int, factors: Sequence[tuple[Limbs, Limbs]]
    ) -> None:
        """With R = 2^(bits * limbs): the result is floor(the sum of the products / R), modulo R."""
        terms: Terms = defaultdict(int)
        offset, count = 0, len(result)

        def add(form: Form, column: int, sign: int) -> int:
            for symbol, c in form.terms.items():
                terms[symbol] += sign * c << bits * column
            return sign * form.constant << bits * column

        for j, limb in enumerate(result):
            offset += add(limb, count + j, 1)
        for left, right in factors:
            named = (enumerate(map(self._symbol_for, limbs)) for limbs in (left, right))
            for (i, x), (k, y) in product(*named):
                offset += add(self.multiply(x, y), i + k, -1)
        radix = 1 << bits * count
        rest = derive(combination(terms, offset).reduced(radix**2))
        if rest.lo <= -radix or rest.hi > 0:
            raise ProofError("the result may not be the upper half of the products")
