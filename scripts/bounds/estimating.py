"""The algebra of code that estimates the high word of a product, for want of a long multiply."""

from __future__ import annotations

from operator import attrgetter

from scripts.bounds.forms import Kind, Symbol, product_range, unknown
from scripts.bounds.modular import Modular


class Estimating(Modular):
    """It relates a product of shifted numbers to the product of the numbers themselves.

    Such code also shifts one word by several distances, so all its shifts must see one reading.
    """

    settles_words = True

    def __init__(self, modulus: int) -> None:
        super().__init__(modulus, packed=False)

    def _new_product(self, x: Symbol, y: Symbol) -> Symbol:
        """If x is (F - r) / 2^k, then x y is (F y - r y) / 2^k, with r in [0, 2^k)."""
        quotients = [one for one in (x, y) if one.kind is Kind.QUOTIENT]
        if not quotients:
            return super()._new_product(x, y)
        shifted = max(quotients, key=attrgetter("shift"))
        other, size = y if shifted is x else x, 1 << shifted.shift
        rest = shifted.definition.plus(shifted.form(), -size).within(0, size - 1)
        lost = unknown(*product_range(rest, other), 1, rest.sample * other.sample, self.where)
        dividend = self.multiply(shifted.definition, other.form()).plus(lost, -1)
        product = Symbol.quotient(dividend, shifted.shift, 1, self.where)
        product.lo, product.hi = product_range(x, y)
        return product
