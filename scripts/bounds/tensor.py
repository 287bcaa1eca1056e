"""Compares a sum of products of linear forms with a rule, on every pair of basis vectors."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from scripts.bounds.matrices import Integers, both_dense, reduced, residues, times, times_dense

# Factors that have fewer pairs of terms than this, on average, are multiplied out sparsely.
_FEW_PAIRS = 400
_ROWS_AT_ONCE = 8

# (k, i, j, c): result k has c * a[i] * b[j] too much.
Excess = tuple[int, int, int, int]


@dataclass(frozen=True, eq=False)
class Rule:
    """Result k is the sum of c * a[i] * b[j] over these four arrays."""

    k: Integers
    i: Integers
    j: Integers
    c: Integers


NOTHING = Rule(*np.zeros((4, 0), np.int64))


@cache
def negacyclic(n: int) -> Rule:
    """The product modulo x^n + 1."""
    i, j = np.divmod(np.arange(n * n), n)
    return Rule((i + j) % n, i, j, np.where(i + j < n, 1, -1))


@dataclass(frozen=True)
class Tensor:
    """Result k is the sum over p of weights[k, p] * (left[xs[p]] . a) * (right[ys[p]] . b).

    No row of `left` is zero.
    """

    weights: csr_array
    xs: Integers
    ys: Integers
    left: csr_array
    right: csr_array
    modulus: int

    def digest(self) -> bytes:
        matrices = (self.weights, self.left, self.right)
        digest = hashlib.sha256(repr([self.modulus, *(one.shape for one in matrices)]).encode())
        for one in matrices:
            one.sort_indices()
            for part in (one.indptr, one.indices, one.data):
                digest.update(part.astype(np.int64).tobytes())
        digest.update(self.xs.tobytes() + self.ys.tobytes())
        return digest.digest()


_AGREED: set[tuple[bytes, Rule, int]] = set()


def excess(tensor: Tensor, rule: Rule, factor: int) -> Excess | None:
    """A term in which the tensor differs from `factor` times the rule, if there is one.

    Every term of an inner product has the same tensor, so one that agrees is remembered.
    """
    key = (tensor.digest(), rule, factor)
    if key in _AGREED:
        return None
    left, right = tensor.left, tensor.right
    sparse = left.nnz * right.nnz <= _FEW_PAIRS * left.shape[0] * right.shape[0]
    rows = tensor.weights.shape[0]
    wanted = csr_array(
        (rule.c * factor, (rule.k * right.shape[1] + rule.j, rule.i)),
        shape=(rows * right.shape[1], left.shape[1]),
    )
    found = (_sparse if sparse else _dense)(tensor, wanted)
    if found is None:
        _AGREED.add(key)
    return found


def _pairs(tensor: Tensor, weights: csr_array) -> csr_array:
    """The weights, with a row for each left factor and result, and a column for each right one."""
    count, entries = weights.shape[0], weights.tocoo()
    places = (tensor.xs[entries.col] * count + entries.row, tensor.ys[entries.col])
    shape = (tensor.left.shape[0] * count, tensor.right.shape[0])
    return reduced(csr_array((entries.data, places), shape=shape), tensor.modulus)


def _sparse(tensor: Tensor, wanted: csr_array) -> Excess | None:
    left, right, modulus = tensor.left, tensor.right, tensor.modulus
    half = times(_pairs(tensor, tensor.weights), right, modulus)
    half = half.reshape(left.shape[0], wanted.shape[0])
    wrong = reduced(times(left.T.tocsr(), half.tocsr(), modulus) - wanted.T, modulus).tocoo()
    if not wrong.nnz:
        return None
    k, j = divmod(int(wrong.col[0]), right.shape[1])
    return k, int(wrong.row[0]), j, int(wrong.data[0])


def _blocks(left: csr_array) -> Iterator[tuple[Integers, Integers]]:
    """Rows and columns that keep to each other, as those of an incomplete transform do."""
    pattern = left.astype(bool)
    count, labels = connected_components(pattern.T @ pattern, directed=False)
    owners = labels[left.indices[left.indptr[:-1]]]
    for label in range(count):
        yield np.flatnonzero(owners == label), np.flatnonzero(labels == label)


def _dense(tensor: Tensor, wanted: csr_array) -> Excess | None:
    left, right, modulus = tensor.left.toarray(), tensor.right.toarray(), tensor.modulus
    blocks = [(xs, own, left[np.ix_(xs, own)].T) for xs, own in _blocks(tensor.left)]
    size = right.shape[1]
    for first in range(0, tensor.weights.shape[0], _ROWS_AT_ONCE):
        weights = tensor.weights[first : first + _ROWS_AT_ONCE]
        half = times_dense(_pairs(tensor, weights), right, modulus).reshape(len(left), -1)
        whole = np.empty((left.shape[1], half.shape[1]), np.int64)
        for xs, own, block in blocks:
            whole[own] = both_dense(block, half[xs], modulus)
        terms = wanted[first * size : (first + weights.shape[0]) * size].tocoo()
        places = terms.col, terms.row
        whole[places] = residues(whole[places] - terms.data, modulus)
        if whole.any():
            i, column = map(int, np.argwhere(whole)[0])
            return first + column // size, i, column % size, int(whole[i, column])
    return None
