"""The twiddles and bounds of common/arch/mve's transform of 256 words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scripts.tables.barrett import Barrett, pair
from scripts.tables.gnu_as import Equate
from scripts.tables.modular import WORD, Row, fits
from scripts.tables.transform import Transform

LAYERS = 8
_BLOCKS = 64  # of four words, which the last two layers take as lanes


@dataclass(frozen=True)
class HeliumTransform:
    """`psi` has the order 512. The inverse also removes a product's factor 2^-32."""

    q: int
    psi: int

    @property
    def forward(self) -> Transform:
        return Transform(self.q, self.psi, LAYERS)

    @property
    def inverse(self) -> Transform:
        return Transform(self.q, pow(self.psi, -1, self.q), LAYERS)

    @property
    def scale(self) -> int:
        return (WORD >> LAYERS) % self.q

    def equates(self) -> list[Equate]:
        return [("Q", self.q, "the modulus"), ("Q_INV", pow(self.q, -1, WORD), "1/Q modulo 2^32")]

    def _pairs(self, factors: Iterable[int]) -> Row:
        return [word for w in factors for word in pair(w, self.q, 31)]

    def _by_lanes(self, transform: Transform, order: Sequence[int]) -> Iterator[Row]:
        """For each four blocks, a vector of w_q for each twiddle."""
        for first in range(_BLOCKS, 2 * _BLOCKS, 4):
            trees = [transform.subtree(first + lane, 2) for lane in range(4)]
            yield self._pairs(tree[n] for n in order for tree in trees)[1::2]

    def forward_table(self, first_node: int = 1) -> list[Row]:
        """From layer 1, or with node 4 from layer 3."""
        ntt = self.forward
        nodes = (node for node in (1, *range(4, 8), *range(16, 32)) if node >= first_node)
        rows = [self._pairs(ntt.subtree(node, 2)) for node in nodes]
        return [*rows, *self._by_lanes(ntt, (0, 1, 2))]

    def inverse_table(self) -> list[Row]:
        ntt = self.inverse

        def turn(node: int, scale: int = 1) -> Row:
            w1, w2, w3 = ntt.subtree(node, 2)
            return self._pairs((w2, w3, w1 * scale))

        rows = list(self._by_lanes(ntt, (1, 2, 0)))
        rows += [self._pairs([1])[1:], *map(turn, (*range(16, 32), *range(4, 8)))]
        return [*rows, self._pairs([self.scale]), turn(1, self.scale)]

    def barrett_bound(self, w: int, most: int) -> int:
        return Barrett(pair(w, self.q)[0], self.q, 31).bound(most)

    def forward_bound(self, most: int, first_node: int = 1) -> int:
        """Of the result, if the layer of that node finds words up to `most`."""
        bounds, twiddles = (
            dict.fromkeys(range(first_node, 2 * first_node), most),
            self.forward.twiddles,
        )
        for node in range(2 * first_node, 2 << LAYERS):
            above = bounds[node // 2]
            bounds[node] = fits(above + self.barrett_bound(twiddles[node // 2], above))
        return max(bounds.values())

    def product_bound(self, a: int, b: int) -> int:
        return self.q // 2 + a * b // WORD + 2

    def inverse_bound(self, most: int) -> int:
        twiddles = self.inverse.twiddles

        def bounds(node: int) -> list[int]:
            if node >> LAYERS:
                return [most]
            sums = [
                fits(x + y) for x, y in zip(bounds(2 * node), bounds(2 * node + 1), strict=True)
            ]
            scale = self.scale if node == 1 else 1
            products = [self.barrett_bound(twiddles[node] * scale, one) for one in sums]
            fixed = len(sums) if node == 1 else 4 * (16 <= node < 32)
            return [*(self.barrett_bound(scale, x) for x in sums[:fixed]), *sums[fixed:], *products]

        return max(bounds(1))
