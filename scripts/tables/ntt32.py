"""The constants of common/arch/thumb/ntt32.inc for any modulus, and the bounds of its steps."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from scripts.tables.barrett import Barrett, pairs
from scripts.tables.modular import WORD, Row, fits
from scripts.tables.transform import Transform


def forward_rows(ntt: Transform) -> Iterable[Row]:
    """For `ntt32_load_twiddles`: layers 3 and 4, then 5 and 6."""
    for node in (*range(4, 8), *range(16, 32)):
        yield pairs(*(Barrett(w, ntt.modulus) for w in ntt.subtree(node, 2)))


def inverse_rows(ntt: Transform, distance: int) -> Iterable[Row]:
    """The same for the inverse's layers at that distance and at twice that."""
    for i in range(distance):
        places = ((distance, i), (2 * distance, i), (2 * distance, i + distance))
        yield pairs(*(Barrett(ntt.inverse_twiddle(*place), ntt.modulus) for place in places))


def bound_after_forward(ntt: Transform, bounds: list[int]) -> int:
    """Of the whole transform, from that of each block that its first layers leave."""
    while len(bounds) < ntt.blocks:
        layer = zip(bounds, ntt.twiddles[len(bounds) :], strict=False)
        bounds = [b + Barrett(w, ntt.modulus).bound(b) for b, w in layer for _ in range(2)]
    return fits(max(bounds))


def bounds_after_inverse(
    factor: Callable[[int, int], Barrett], bound: int, layers: int, lazy: int
) -> list[int]:
    """Of each block, after so many layers whose twiddles are `factor(distance, index)`.

    The first `lazy` layers do not reduce where the twiddle is 1.
    """
    bounds = [bound]
    for layer in range(layers):
        bounds = 2 * [
            fits(b + (b if layer < lazy and i == 0 else factor(len(bounds), i).bound(b)))
            for i, b in enumerate(bounds)
        ]
    return bounds


def montgomery_bound(bound: int, modulus: int) -> int:
    """Of what `ntt32_montgomery` leaves, for a 64-bit sum within `bound`."""
    return bound // WORD + modulus // 2 + 1
