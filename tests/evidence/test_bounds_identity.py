"""The exact comparison of polynomials, on small rings: it accepts the product, and nothing else."""

import random
from itertools import product

import numpy as np
import pytest

from scripts.bounds import identity, tensor
from scripts.bounds.binary import Binary
from scripts.bounds.forms import ZERO, ProofError, constant, unknown
from scripts.bounds.identity import InexactDivision, Linear, Operand, Product
from scripts.bounds.matrices import both_dense

N = 4
MODULI = [1 << 13, 3329, 44683393]


class Ring:
    """All samples are zero, so that no sample can show a fault."""

    def __init__(self):
        self.algebra = Binary()
        names = {"a": True, "b": True, "s": False}
        self.operands = [
            Operand(name, [unknown(-9, 9, 0, 0) for _ in range(N)], left)
            for name, left in names.items()
        ]
        self.a, self.b, self.s = (operand.forms for operand in self.operands)
        self.wanted = (Product(self.operands[0], self.operands[2], tensor.negacyclic(N)),)

    def product(self):
        """With sums for factors, and constants in them, which all have to cancel."""
        results, multiply = [ZERO] * N, self.algebra.multiply
        for i, j in product(range(N), repeat=2):
            extra, secret = self.b[i].plus(constant(3)), self.s[j].plus(constant(8))
            term = multiply(secret, self.a[i].plus(extra)).plus(multiply(extra, secret), -1)
            term = self.algebra.name(term.plus(self.a[i], -8))
            results[(i + j) % N] = results[(i + j) % N].plus(term, 1 if i + j < N else -1)
        return results

    def verify(self, results, modulus):
        return identity.verify(results, modulus, self.wanted, self.operands)


@pytest.fixture(params=[0, 10**9], ids=["dense", "sparse"])
def ring(request, monkeypatch):
    monkeypatch.setattr(tensor, "_FEW_PAIRS", request.param)
    monkeypatch.setattr(tensor, "_ROWS_AT_ONCE", 3)
    monkeypatch.setattr(tensor, "_AGREED", set())
    return Ring()


@pytest.mark.parametrize("modulus", MODULI)
def test_one_more_term_is_found_and_named_wherever_it_is(ring, modulus):
    right, half = ring.product(), modulus // 2
    assert ring.verify(right, modulus) == 0
    for k, i, j in random.Random(modulus).sample(list(product(range(N), repeat=3)), 12):
        term, results = ring.algebra.multiply(ring.a[i], ring.s[j]), right.copy()
        results[k] = right[k].plus(term, half)
        with pytest.raises(ProofError, match=rf"{k} is off by {half} \* a\[{i}\] \* s\[{j}\],"):
            ring.verify(results, modulus)
    results[k] = right[k].plus(term, modulus)
    assert ring.verify(results, modulus) == 0


FAULTS = {
    r"off by 1, modulo": lambda r: constant(1),
    r"off by 1 \* s\[2\],": lambda r: r.s[2],
    r"off by 1 \* b\[1\] \* s\[3\],": lambda r: r.algebra.multiply(r.b[1], r.s[3]),
    "not of a left": lambda r: r.algebra.multiply(r.a[0], r.a[1]),
    "not linear": lambda r: r.algebra.multiply(r.algebra.multiply(r.a[0], r.s[0]), r.s[1]),
    "no operand": lambda r: unknown(0, 1, 0, 0),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_term_of_any_other_kind_is_refused(ring, message):
    results = ring.product()
    results[1] = results[1].plus(FAULTS[message](ring))
    with pytest.raises(ProofError, match=message):
        ring.verify(results, 1 << 13)


def test_a_missing_product_is_refused(ring):
    with pytest.raises(ProofError, match=r"off by -1 \* a\[0\] \* s\[0\]"):
        ring.verify([ZERO] * N, 3329)


@pytest.mark.parametrize("kind", ["exact", "product", "linear"])
def test_a_division_must_be_exact_for_all_inputs(ring, kind):
    """Where it is not, two quotients cancel as fractions, but not as the numbers that they are."""
    algebra, results = ring.algebra, ring.product()
    odd = {"exact": ZERO, "product": algebra.multiply(ring.a[1], ring.s[2]), "linear": ring.a[0]}
    for k in range(N):
        double = algebra.name(results[k].times(2)).plus(odd[kind])
        halves = [algebra.name(double), algebra.name(odd[kind].times(-1).plus(ring.b[0], 2))]
        first, second = (algebra.shift_right(form, 1) for form in halves)
        results[k] = first.plus(second).plus(ring.b[0], -1)
    if kind == "exact":
        assert ring.verify(results, 1 << 13) >= N
    else:
        with pytest.raises(InexactDivision):
            ring.verify(results, 1 << 13)


def test_a_linear_map_is_compared_entry_by_entry(ring):
    matrix = np.arange(N * N).reshape(N, N)
    results = [ZERO] * N
    for k, i in product(range(N), repeat=2):
        results[k] = results[k].plus(ring.a[i], int(matrix[k, i]) + 3329)
    ring.wanted = (Linear(matrix, ring.operands[0]),)
    assert ring.verify(results, 3329) == 0
    matrix[2, 3] += 1
    with pytest.raises(ProofError, match=r"2 is off by -1 \* a\[3\]"):
        ring.verify(results, 3329)


@pytest.mark.parametrize("modulus", [*MODULI, 1 << 29])
def test_products_in_doubles_are_exact_at_the_largest_residues(modulus):
    left = modulus - 1 - np.arange(2 * 1024).reshape(2, 1024) % 7
    wanted = left.astype(object) @ left.T.astype(object) % modulus
    assert both_dense(left, left.T, modulus).tolist() == wanted.tolist()
