"""Writes forms out over the inputs and products that they come from, modulo a number.

What is expanded is each form's polynomial: the one that `Symbol.modulus` speaks of. A symbol of
which nothing is known counts as zero.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from scripts.bounds.forms import Form, Kind, ProofError, Symbol, Terms
from scripts.bounds.matrices import Integers, reduced, times

# Powers of two are carried to this many bits, since each exact division uses some up.
_BITS = 32


@dataclass
class Expansion:
    """Row n of `matrix` is form n over `leaves`, then its constant, all times 2^`scale`.

    `divisions` were taken as exact. Each has a further row, which is zero only if it is.
    The entries hold modulo `modulus`, which has that factor too.
    """

    matrix: csr_array
    leaves: list[Symbol]
    modulus: int
    scale: int
    divisions: list[Symbol]


class _Graph:
    """The symbols beneath some forms. Node 0 is the constant 1.

    A node's `level` is above that of all that use it, and its `scale` counts the bits that
    divisions shift out on the way from there to a form.
    """

    def __init__(self, forms: Sequence[Form], modulus: int, carried: int) -> None:
        self.parents: list[int] = []
        self.children: list[int] = []
        self.weights: list[int] = []
        self.level, self.scale, self.shift = [0], [0], [0]
        self.leaves: dict[Symbol, int] = {}
        self.divisions: list[Symbol] = []
        self._carried = carried
        self._nodes: dict[Symbol, int] = {}
        self._pending: list[tuple[int, Symbol]] = []
        self.roots = [self._root(form.terms, form.constant) for form in forms]
        while self._pending:  # newest first, so that all of a symbol's users come before it
            symbol = heappop(self._pending)[1]
            node = self._nodes[symbol]
            if symbol.kind is Kind.QUOTIENT:
                self.divisions.append(symbol)
                self.roots.append(self._root({symbol: modulus}, 0))
                self.shift[node] = symbol.shift
            self._link(node, symbol.definition.terms, symbol.definition.constant)

    def _new(self) -> int:
        for one in (self.level, self.scale, self.shift):
            one.append(0)
        return len(self.level) - 1

    def _root(self, terms: Terms, offset: int) -> int:
        node = self._new()
        self._link(node, terms, offset)
        return node

    def _link(self, parent: int, terms: Terms, offset: int) -> None:
        nodes, carried, levels, scales = self._nodes, self._carried, self.level, self.scale
        children, weights = self.children, self.weights
        level, scale = levels[parent] + 1, scales[parent] + self.shift[parent]
        for symbol, c in terms.items():
            if not (weight := c % carried):
                continue
            if (child := nodes.get(symbol)) is None:
                child = nodes[symbol] = self._meet(symbol)
            if child:
                children.append(child)
                weights.append(weight)
                if levels[child] < level:
                    levels[child] = level
                if scales[child] < scale:
                    scales[child] = scale
        if offset:
            children.append(0)
            weights.append(offset % carried)
            scales[0] = max(scales[0], scale)
        self.parents += [parent] * (len(children) - len(self.parents))

    def _meet(self, symbol: Symbol) -> int:
        """Its node, or 0 if it counts as zero."""
        defined = symbol.kind is Kind.NAME or symbol.kind is Kind.COPY
        if symbol.modulus == 1 and not defined:
            return 0
        node = self._new()
        if defined or symbol.kind is Kind.QUOTIENT:
            heappush(self._pending, (-symbol.serial, symbol))
        else:
            self.leaves[symbol] = node
        return node


def expand(forms: Sequence[Form], modulus: int) -> Expansion:
    """`modulus` is odd, or a power of two."""
    graph = _Graph(forms, modulus, modulus if modulus % 2 else 1 << _BITS)
    leaves = sorted(graph.leaves, key=lambda symbol: symbol.serial)
    ends = np.array([*map(graph.leaves.__getitem__, leaves), 0])
    level, scale, shift = np.array(graph.level), np.array(graph.scale), np.array(graph.shift)
    most = int(scale.max())
    if most and (modulus % 2 or modulus << most > 1 << _BITS):
        raise ProofError(f"cannot follow divisions by 2^{most} modulo {modulus}")
    level[level == 0] = 1
    level[graph.roots], level[ends], scale[ends] = 0, level.max() + 1, most
    modulus <<= most

    order = np.argsort(level, kind="stable")
    place = np.argsort(order)
    parents, children = np.array(graph.parents, np.int64), np.array(graph.children, np.int64)
    weights = np.array(graph.weights, np.int64) << scale[children] - (scale + shift)[parents]
    uses = csr_array((weights, (place[children], place[parents])), shape=(len(level),) * 2)
    shares = _shares(reduced(uses, modulus), np.cumsum(np.bincount(level)), modulus)
    return Expansion(shares[place[ends]].T.tocsr(), leaves, modulus, most, graph.divisions)


def _shares(uses: csr_array, ends: Integers, modulus: int) -> csr_array:
    """Each node's weight in each root. Nodes are sorted by level, and a level ends at each end."""
    count, roots = uses.shape[0], int(ends[0])
    starts = np.full(count + 1, roots, np.int32)
    starts[:roots] = np.arange(roots)
    columns, data = np.arange(roots, dtype=np.int32), np.ones(roots, np.int64)

    def done(end: int) -> csr_array:
        size = starts[end]
        return csr_array((data[:size], columns[:size], starts[: end + 1]), shape=(end, roots))

    for start, end in pairwise(np.unique(ends)):
        rows = uses[start:end]
        rows = csr_array((rows.data, rows.indices, rows.indptr), shape=(end - start, start))
        rows, used = times(rows, done(start), modulus), starts[start]
        if used + rows.nnz > len(data):
            columns, data = (np.resize(one, (used + rows.nnz) * 3 // 2) for one in (columns, data))
        columns[used : used + rows.nnz], data[used : used + rows.nnz] = rows.indices, rows.data
        starts[start : end + 1] = used + rows.indptr
    return done(count)
