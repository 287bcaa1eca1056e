"""Tables and bounds of the complete NTT in crypto_kem/saber/m3_32bit."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from scripts.tables.barrett import pair, short_bound, short_factor
from scripts.tables.gnu_as import equates, source, word_table
from scripts.tables.modular import Row, primitive_roots
from scripts.tables.transform import Transform

ROOT = 80
Q = ROOT**4 + 1
ROOT_RECIPROCAL = round(2**14 / ROOT)
CENTRING_FACTOR, CENTRING_HALF = round(2**32 / Q), Q >> 17
MOST_TERMS = 4
LARGEST_PUBLIC, LARGEST_NIBBLE, LARGEST_RESULT = 4096, 8, 12_582_912

# The bounds that the kernels' headers state.
SPLIT_PUBLIC, SPLIT_SECRET = 18 * Q // 10, 11 * Q // 100
PUBLIC, SECRET, PRODUCT, SUM = 8 * Q, 10 * Q, 2 * Q, 9 * Q

NTT = Transform(Q, next(root for root in primitive_roots(512, Q) if pow(root, 64, Q) == ROOT), 8)
TWIDDLES = NTT.twiddles


def long_bound(operand: int) -> int:
    return Q + (operand * Q >> 33) + 1


def forward_bound(bound: int, product_bound: Callable[[int], int]) -> int:
    for _ in range(6):
        bound += product_bound(bound)
    return bound


def check_forward() -> None:
    publics = range(-LARGEST_PUBLIC, LARGEST_PUBLIC)
    cancelled = max(abs(b * ROOT**3 - (b * ROOT_RECIPROCAL >> 14) * Q) for b in publics)
    assert LARGEST_PUBLIC * (ROOT + ROOT**3) < 1 << 31
    assert LARGEST_PUBLIC * (1 + ROOT + ROOT**2) + cancelled < SPLIT_PUBLIC
    assert LARGEST_NIBBLE * (1 + ROOT + ROOT**2 + ROOT**3) < SPLIT_SECRET
    assert forward_bound(SPLIT_PUBLIC, long_bound) < PUBLIC
    assert forward_bound(SPLIT_SECRET, lambda most: short_bound(most, Q)) < SECRET


def check_product() -> None:
    a_high, s_high = (PUBLIC >> 16) + 1, (SECRET >> 16) + 1
    middle = (a_high + s_high + 1 << 16) + Q
    assert middle < 1 << 31
    assert a_high * s_high + (middle >> 16) + 1 + Q < PRODUCT
    assert MOST_TERMS * PRODUCT <= SUM


def check_inverse() -> None:
    total = 4 * SUM
    shrunk = (1 << 25) + ((total >> 25) + 1) * (Q - (1 << 25))
    scaled = max(2 * short_bound(2 * SUM, Q), short_bound(total, Q))
    assert max(shrunk, scaled) < SUM
    # The centring is monotonic, so the ends of each stretch decide.
    for k in range(-scaled // Q - 1, scaled // Q + 2):
        for x in (k * Q - LARGEST_RESULT, k * Q + LARGEST_RESULT):
            assert ((x >> 16) + CENTRING_HALF) * CENTRING_FACTOR >> 16 == k


def rows(factor: Callable[[int, int], Row], blocks: Iterable[Iterable[int]]) -> list[Row]:
    return [[word for value in block for word in factor(value, Q)] for block in blocks]


def forward_blocks() -> list[list[int]]:
    nodes = [k for first in (4, 16, 64) for k in range(first, 2 * first)]
    return [NTT.subtree(k, 2) for k in nodes]


def inverse_blocks() -> list[list[int]]:
    undo = [pow(twiddle, -1, Q) for twiddle in TWIDDLES]
    nodes = [k for first in (64, 16, 4) for k in range(first, 2 * first)]
    scale = (1 << 32) // 256
    last = [[undo[2] * scale, undo[3] * scale, undo[1]], [undo[1] * scale, scale]]
    return [[undo[2 * k], undo[2 * k + 1], undo[k]] for k in nodes] + last


def files() -> dict[str, str]:
    check_forward()
    check_product()
    check_inverse()
    constants = [
        ("MODULUS", Q, "Q = ROOT^4 + 1, a prime"),
        ("ROOT", ROOT, "of order 8"),
        ("ROOT_RECIPROCAL", ROOT_RECIPROCAL, "2^14 / ROOT, rounded"),
        ("CENTRING_FACTOR", CENTRING_FACTOR, "2^32 / Q, rounded"),
        ("CENTRING_HALF", CENTRING_HALF, "the high half of Q / 2"),
    ]
    tables = [
        word_table(
            "saber_m3_32_public_factors",
            "For each block of each pass: its twiddle, then those of its halves.",
            rows(pair, forward_blocks()),
        ),
        word_table(
            "saber_m3_32_secret_factors",
            "The same twiddles, three words each.",
            rows(short_factor, forward_blocks()),
        ),
        word_table(
            "saber_m3_32_inverse_factors",
            "For each block: the inverse twiddles of its halves, then its own. The last has five.",
            rows(short_factor, inverse_blocks()),
        ),
    ]
    return {
        "crypto_kem/saber/m3_32bit/saber_m3_32bit_constants.inc": source(
            __name__, equates(constants)
        ),
        "crypto_kem/saber/m3_32bit/saber_m3_32bit_tables.S": source(__name__, *tables),
    }
