"""The bounds, twiddles and shuffles of the Neon kernels."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from crypto_kem.mlkem.tools.halfwords import LANES, SUM_BOUND, TRANSFORM, constants, product_bound
from crypto_kem.mlkem.tools.sets import Q
from scripts.tables.barrett import pair
from scripts.tables.gnu_as import aarch64_table, equates, in_rows, source
from scripts.tables.modular import centred

BLOCKS = 16
INVERSE_BOUND = 8 * product_bound(16 * SUM_BOUND)


def _by_lanes(factors: Sequence[int]) -> list[list[int]]:
    """A vector of factors, each repeated to fill it, and a vector of their quotients."""
    lanes = [centred(factor, Q) for factor in factors for _ in range(LANES // len(factors))]
    return [lanes, [pair(factor, Q, 15)[1] for factor in lanes]]


def _twiddles(symbol: str, of_node: Callable[[int], int], depths: Iterable[int]) -> str:
    """`depths` are the inner layers in their order; a block has 2^depth twiddles in each."""
    outer = [word for n in range(BLOCKS) for word in pair(of_node(n), Q, 15)]
    rows = in_rows(outer, LANES)
    for turn in in_rows(list(range(BLOCKS, 2 * BLOCKS)), BLOCKS // 2):
        for depth in depths:
            for node in turn:
                rows += _by_lanes([of_node((node << depth) + k) for k in range(1 << depth)])
    comment = "Nodes 0 to 15, each with its quotient. Then rows by turn, inner layer and block."
    return aarch64_table(symbol, comment, "hword", rows)


def _undoing(node: int) -> int:
    """Node 0 and layer 4 also divide by 128."""
    scale = pow(TRANSFORM.blocks, -1, Q) if node == 0 or 8 <= node < 16 else 1
    return pow(TRANSFORM.twiddles[node], -1, Q) * scale


def _transform_tables() -> list[str]:
    gammas = [row for block in in_rows(TRANSFORM.zetas, LANES) for row in _by_lanes(block)]
    return [
        _twiddles("mlkem_neon_forward_twiddles", TRANSFORM.twiddles.__getitem__, (0, 1, 2)),
        _twiddles("mlkem_neon_inverse_twiddles", _undoing, (2, 1, 0)),
        aarch64_table("mlkem_neon_gammas", "Of each block, and their quotients.", "hword", gammas),
    ]


def _rejection_tables() -> list[str]:
    def bytes_from(first: int) -> int:
        return first | first + 1 << 8

    sieve = [
        [bytes_from(3 * lane // 2) for lane in range(LANES)],
        [-4 * (lane % 2) for lane in range(LANES)],
        [1 << LANES | 1 << lane for lane in range(LANES)],
    ]
    kept = ([lane for lane in range(LANES) if mask >> lane & 1] for mask in range(1 << LANES))
    shuffles = [[bytes_from(2 * lane) for lane in [*some, *[0] * LANES][:LANES]] for some in kept]
    return [
        aarch64_table("mlkem_neon_sieve", "Each lane's bytes, shift and weight.", "hword", sieve),
        aarch64_table("mlkem_neon_shuffles", "The bytes that each mask keeps.", "hword", shuffles),
    ]


def files() -> dict[str, str]:
    stem, head = "crypto_kem/mlkem/neon/mlkem_neon", '#include "aarch64.inc"\n'
    return {
        f"{stem}_constants.inc": source(__name__, equates(constants(INVERSE_BOUND), "//")),
        f"{stem}_tables.S": source(__name__, head, *_transform_tables(), *_rejection_tables()),
    }
