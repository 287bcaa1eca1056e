"""Decides exactly whether forms are, modulo a number, a given polynomial in the operands.

Each product must be of two affine forms, one in the left operands and one in the right ones. The
polynomial then has degree two, and every one of its coefficients is compared with the claim's.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, product

import numpy as np
from scipy.sparse import csr_array, diags_array

from scripts.bounds.expansion import Expansion, expand
from scripts.bounds.forms import Form, Kind, ProofError, Symbol, centred
from scripts.bounds.matrices import Integers, reduced, times
from scripts.bounds.tensor import NOTHING, Rule, Tensor, excess
from scripts.bounds.transforms import Transform


@dataclass(frozen=True, eq=False)
class Operand:
    """Unknown numbers, each a symbol of its own. A product takes one operand that is `left`."""

    name: str
    forms: Sequence[Form]
    left: bool


@dataclass(frozen=True)
class Product:
    """With `transform`, the left operand is the transform of what the rule takes."""

    left: Operand
    right: Operand
    rule: Rule
    transform: Transform | None = None


@dataclass(frozen=True, eq=False)
class Linear:
    """A matrix times an operand."""

    matrix: Integers
    operand: Operand


Sum = tuple[Product | Linear, ...]


@dataclass
class _Columns:
    """A column for each number of each operand, and a last one for the constant 1."""

    operands: Sequence[Operand]
    spans: dict[Operand, slice] = field(init=False)
    count: int = field(init=False)

    def __post_init__(self) -> None:
        sizes = [len(operand.forms) for operand in self.operands]
        ends = zip(self.operands, sizes, accumulate(sizes), strict=True)
        self.spans = {operand: slice(end - size, end) for operand, size, end in ends}
        self.count = sum(sizes) + 1
        forms = (form for operand in self.operands for form in operand.forms)
        self._numbers = {next(iter(form.terms)): n for n, form in enumerate(forms)}

    def name(self, column: int) -> str:
        for operand, span in self.spans.items():
            if column < span.stop:
                return f" * {operand.name}[{column - span.start}]"
        return ""

    def affine_part(self, expansion: Expansion) -> csr_array:
        places = [
            (row, self._number(leaf))
            for row, leaf in enumerate(expansion.leaves)
            if leaf.kind is Kind.FREE
        ]
        rows, columns = zip(*places, (len(expansion.leaves), self.count - 1), strict=True)
        shape = (len(expansion.leaves) + 1, self.count)
        return expansion.matrix @ csr_array((np.ones(len(rows), np.int64), (rows, columns)), shape)

    def _number(self, symbol: Symbol) -> int:
        if symbol not in self._numbers:
            raise ProofError("a result depends on a number that is no operand")
        return self._numbers[symbol]


def verify(forms: Sequence[Form], modulus: int, wanted: Sum, operands: Sequence[Operand]) -> int:
    """Raises ProofError unless the forms' polynomials are `wanted`, term for term.

    Returns the number of divisions that it has shown to be exact on the way.
    """
    comparison = _Comparison(expand(forms, modulus), len(forms), _Columns(operands))
    comparison.compare(wanted)
    return len(comparison.expansion.divisions)


class InexactDivision(ProofError):
    """`where` is the instruction."""

    def __init__(self, where: int) -> None:
        super().__init__("shifts out bits that are not always zero")
        self.where = where


class _Comparison:
    def __init__(self, expansion: Expansion, results: int, columns: _Columns) -> None:
        self.expansion, self.results, self.columns = expansion, results, columns
        self.modulus = expansion.modulus
        matrix = expansion.matrix
        used = np.unique(matrix.indices[matrix.indices < len(expansion.leaves)]).tolist()
        kept = [n for n in used if expansion.leaves[n].kind is Kind.PRODUCT]
        self.weights = matrix[:, kept]
        self.factors, self.xs, self.ys = self._factors([expansion.leaves[n] for n in kept])

    def _factors(self, products: list[Symbol]) -> tuple[csr_array, Integers, Integers]:
        """A row for each factor, and for each product the rows of its left and its right one."""
        symbols = sorted({x for one in products for x in one.factors}, key=lambda x: x.serial)
        rows = {symbol: row for row, symbol in enumerate(symbols)}
        numbers = [rows[x] for one in products for x in one.factors]
        xs, ys = np.array(numbers, np.int64).reshape(-1, 2).T
        if not rows:
            return csr_array((0, self.columns.count), dtype=np.int64), xs, ys
        expansion = expand([symbol.form() for symbol in rows], self.modulus)
        deeper = [n for n, leaf in enumerate(expansion.leaves) if leaf.kind is Kind.PRODUCT]
        if expansion.divisions or expansion.matrix[:, deeper].nnz:
            raise ProofError("a factor of a product is not linear in the operands")
        factors = self.columns.affine_part(expansion)
        left, right = (self._touches(factors, side) for side in (True, False))
        swap = right[xs] | left[ys]
        xs, ys = np.where(swap, ys, xs), np.where(swap, xs, ys)
        if (right[xs] | left[ys]).any():
            raise ProofError("a product is not of a left operand's form and a right one's")
        return factors, xs, ys

    def _touches(self, factors: csr_array, left: bool) -> np.typing.NDArray[np.bool_]:
        mask = np.zeros(self.columns.count, np.int64)
        for operand, span in self.columns.spans.items():
            mask[span] = operand.left == left
        return np.asarray(factors @ mask > 0)

    def compare(self, wanted: Sum) -> None:
        rules = {(one.left, one.right): one for one in wanted if isinstance(one, Product)}
        if len(rules) < sum(isinstance(one, Product) for one in wanted):
            raise ProofError("the claim names a pair of operands twice")
        parts = {operand: self.factors[:, span] for operand, span in self.columns.spans.items()}
        present = {operand: np.diff(part.indptr) > 0 for operand, part in parts.items()}
        sides = ([one for one in parts if one.left == side] for side in (True, False))
        for a, b in product(*sides):
            chosen = np.flatnonzero(present[a][self.xs] & present[b][self.ys])
            if len(chosen) or (a, b) in rules:
                self._compare_pair(rules.pop((a, b), Product(a, b, NOTHING)), parts, chosen)
        if rules:
            raise ProofError("the claim has a product that is not of a left and a right operand")
        self._compare_affine([one for one in wanted if isinstance(one, Linear)])

    def _compare_pair(
        self, claim: Product, parts: dict[Operand, csr_array], chosen: Integers
    ) -> None:
        a, b = claim.left, claim.right
        chosen = chosen[np.lexsort((self.ys[chosen], self.xs[chosen]))]
        (lefts, xs), (rights, ys) = (
            np.unique(rows[chosen], return_inverse=True) for rows in (self.xs, self.ys)
        )
        weights, left = self.weights[:, chosen], parts[a][lefts]
        if claim.transform:
            left = times(left, csr_array(claim.transform.forward), self.modulus)
        divisions = self.results + np.flatnonzero(np.diff(weights.indptr)[self.results :])
        for rows, expected in ((divisions, NOTHING), (np.arange(self.results), claim.rule)):
            if not len(rows):
                continue
            tensor = Tensor(weights[rows], xs, ys, left, parts[b][rights], self.modulus)
            if found := excess(tensor, expected, 1 << self.expansion.scale):
                k, i, j, c = found
                self._refuse(int(rows[k]), c, f" * {a.name}[{i}] * {b.name}[{j}]")

    def _compare_affine(self, wanted: list[Linear]) -> None:
        """(u + c)(v + d) is u v + d (u + c) + c v."""
        total, modulus = self.columns.affine_part(self.expansion), self.modulus
        constants = self.factors[:, [-1]].toarray().ravel()
        linear = self.factors.copy()
        linear.data[linear.indices == self.columns.count - 1] = 0
        for scales, rows in ((self.ys, self.factors[self.xs]), (self.xs, linear[self.ys])):
            if constants[scales].any():
                scaled = times(self.weights, diags_array(constants[scales], dtype=None), modulus)
                total = total + times(scaled, rows, modulus)
        for one in wanted:
            k, i = np.nonzero(one.matrix)
            places = k, i + self.columns.spans[one.operand].start
            terms = one.matrix[k, i] << self.expansion.scale
            total = total - csr_array((terms, places), total.shape)
        wrong = reduced(total, modulus).tocoo()
        if wrong.nnz:
            self._refuse(int(wrong.row[-1]), int(wrong.data[-1]), self.columns.name(wrong.col[-1]))

    def _refuse(self, row: int, c: int, term: str) -> None:
        if row >= self.results:
            raise InexactDivision(self.expansion.divisions[row - self.results].where)
        modulus, scale = self.modulus >> self.expansion.scale, self.expansion.scale
        c = -centred(-(c >> scale), modulus)
        raise ProofError(f"coefficient {row} is off by {c}{term}, modulo {modulus}")
