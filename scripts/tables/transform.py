"""The twiddles of a negacyclic transform, whatever the width of its arithmetic."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from scripts.tables.modular import bit_reverse, centred


@dataclass(frozen=True)
class Transform:
    """Splits x^256 + 1 into 2^layers blocks, by a root `psi` of order 2^(layers + 1)."""

    modulus: int
    psi: int
    layers: int

    @property
    def blocks(self) -> int:
        return 1 << self.layers

    @cached_property
    def twiddles(self) -> list[int]:
        """Those of the Cooley-Tukey butterflies, centred.

        They form a heap: entry 1 serves the first layer, and the halves of entry k's block use
        entries 2k and 2k + 1.
        """
        return [self._power(bit_reverse(k, self.layers)) for k in range(self.blocks)]

    @cached_property
    def zetas(self) -> list[int]:
        """For each block, the constant of its modulus x^n - zeta."""
        return [self._power(2 * bit_reverse(k, self.layers) + 1) for k in range(self.blocks)]

    def subtree(self, node: int, layers: int) -> list[int]:
        """The twiddles of a node of the heap and of its descendants, layer by layer."""
        return [self.twiddles[(node << d) + k] for d in range(layers) for k in range(1 << d)]

    def inverse_twiddle(self, distance: int, index: int) -> int:
        """That of blocks `index` and `index + distance`, in each run of twice that distance.

        It serves an inverse by Cooley-Tukey butterflies, which leaves block i times psi^i.
        """
        return self._power(-index * self.blocks // distance)

    def inverse_subtree(self, index: int) -> list[int]:
        """The seven twiddles of column `index` in the layers at distances 8, 16 and 32."""
        places = [(8, 0), (16, 0), (16, 8), (32, 0), (32, 16), (32, 8), (32, 24)]
        return [self.inverse_twiddle(distance, index + offset) for distance, offset in places]

    def _power(self, exponent: int) -> int:
        return centred(pow(self.psi, exponent, self.modulus), self.modulus)
