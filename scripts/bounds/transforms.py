"""Number-theoretic transforms as the standards define them, for claims to be made against."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from scripts.bounds.forms import Form, Terms, combination
from scripts.bounds.matrices import Integers
from scripts.bounds.tensor import Rule


class Transform:
    """Splits x^n + 1 modulo the prime q into `blocks` factors x^d - zeta^(2 rev(b) + 1).

    Number d b + r of a transform is coefficient r of the residue modulo factor b.
    """

    def __init__(self, n: int, q: int, zeta: int, blocks: int) -> None:
        if pow(zeta, blocks, q) != q - 1:
            raise ValueError(f"{zeta} has not the order {2 * blocks} modulo {q}")
        self.q, self._degree = q, n // blocks
        bits = blocks.bit_length() - 1
        exponents = np.array([2 * int(f"{b:0{bits}b}"[::-1], 2) + 1 for b in range(blocks)])
        powers = np.array([pow(zeta, e, q) for e in range(2 * blocks)], np.int64)
        table, one = np.outer(exponents, np.arange(blocks)), np.eye(self._degree, dtype=np.int64)
        self._roots = powers[exponents]
        self.forward: Integers = np.kron(powers[table % (2 * blocks)], one)
        self.inverse: Integers = (
            np.kron(powers[-table.T % (2 * blocks)], one) * pow(blocks, -1, q) % q
        )
        self.product = cache(self._product)

    def invert(self, forms: Sequence[Form]) -> list[Form]:
        """The coefficients that a transform stands for, to make a claim about those."""
        results = []
        for row in self.inverse.tolist():
            terms: Terms = defaultdict(int)
            parts = [(form, weight) for form, weight in zip(forms, row, strict=True) if weight]
            for form, weight in parts:
                for symbol, c in form.terms.items():
                    terms[symbol] += weight * c
            offset = sum(weight * form.constant for form, weight in parts)
            results.append(combination({s: c for s, c in terms.items() if c}, offset))
        return results

    def _product(self, factor: int = 1) -> Rule:
        """`factor` times the product of two transforms, block by block."""
        degree = self._degree
        b, i, j = np.indices((len(self._roots), degree, degree)).reshape(3, -1)
        c = np.where(i + j < degree, 1, self._roots[b]) * (factor % self.q) % self.q
        return Rule(degree * b + (i + j) % degree, degree * b + i, degree * b + j, c)
