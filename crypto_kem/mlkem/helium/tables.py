"""The bounds, twiddles and offsets of the Helium kernels."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from crypto_kem.mlkem.tools.halfwords import LANES, SUM_BOUND, TRANSFORM, constants, product_bound
from crypto_kem.mlkem.tools.sets import ZETA, Q
from scripts.tables.barrett import pair
from scripts.tables.gnu_as import equates, in_rows, source, word_table
from scripts.tables.modular import Row
from scripts.tables.transform import Transform

INVERSE = Transform(Q, pow(ZETA, -1, Q), TRANSFORM.layers)
SCALE = pow(TRANSFORM.blocks, -1, Q)
PLACES_BITS = 10  # a row of eight bytes for each choice of the first seven lanes

_AFTER_TWO_PASSES = max(product_bound(16 * SUM_BOUND), 2 * product_bound(8 * SUM_BOUND))
INVERSE_BOUND = 2 * product_bound(4 * _AFTER_TWO_PASSES)


def _pairs(factors: Iterable[int]) -> Row:
    return [word for factor in factors for word in pair(factor, Q, 15)]


def _by_lanes(transform: Transform, order: Sequence[int]) -> Iterator[Row]:
    """For each four blocks, a vector of each twiddle's quotients, twice in each word."""
    for first in range(32, 64, 4):
        trees = [transform.subtree(first + block, 2) for block in range(4)]
        quotients = _pairs(tree[n] for n in order for tree in trees)[1::2]
        yield [one << 16 | one & 0xFFFF for one in quotients]


def _transform_tables() -> list[str]:
    def undoing(node: int, scale: int = 1) -> Row:
        outer, *inner = INVERSE.subtree(node, 2)
        return _pairs([*inner, outer * scale])

    forward = [_pairs(TRANSFORM.subtree(1, 1))]
    forward += [_pairs(TRANSFORM.subtree(node, 2)) for node in (2, 3, *range(8, 16))]
    forward += _by_lanes(TRANSFORM, (0, 1, 2))
    inverse = [*_by_lanes(INVERSE, (1, 2, 0)), _pairs([1])[1:]]
    inverse += [*map(undoing, range(8, 16)), _pairs([SCALE])]
    inverse += [undoing(2, SCALE), undoing(3, SCALE), _pairs(INVERSE.subtree(1, 1))]
    order = "In the order of use: factors with their quotients, or vectors of quotients."
    return [
        word_table("mlkem_helium_forward_twiddles", order, forward),
        word_table("mlkem_helium_inverse_twiddles", order, inverse),
        word_table("mlkem_helium_gammas", "Of each pair.", in_rows(TRANSFORM.zetas, LANES), 16),
    ]


def _unpacking_tables() -> list[str]:
    lanes, rows = range(LANES), 1 << LANES - 1
    sieve = [
        [3 * lane // 2 for lane in lanes],
        [3 * lane // 2 + 1 for lane in lanes],
        [1 if lane % 2 else 16 for lane in lanes],
        [2 << PLACES_BITS | (1 << lane) % rows * LANES for lane in lanes],
    ]
    places = [2 * (mask % (1 << lane)).bit_count() for mask in range(rows) for lane in lanes]
    return [
        word_table("mlkem_helium_thirds", "Every third byte.", [[3 * lane for lane in lanes]], 8),
        word_table("mlkem_helium_sieve", "Each lane's two bytes, scale and weight.", sieve, 16),
        word_table(
            "mlkem_helium_places", "Where each mask puts the lanes.", in_rows(places, 16), 8
        ),
    ]


def files() -> dict[str, str]:
    stem, head = "crypto_kem/mlkem/helium/mlkem_helium", '#include "asm.inc"\n'
    own = ("PLACES_BITS", PLACES_BITS, "of an offset into mlkem_helium_places")
    return {
        f"{stem}_constants.inc": source(__name__, equates([*constants(INVERSE_BOUND), own])),
        f"{stem}_tables.S": source(__name__, head, *_transform_tables(), *_unpacking_tables()),
    }
