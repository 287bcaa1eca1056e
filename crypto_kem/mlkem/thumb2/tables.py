"""The constants and twiddles that m3speed and m4fspeed share, and what their own tables use."""

from __future__ import annotations

from crypto_kem.mlkem.tools.sets import ZETA, Q
from scripts.tables.gnu_as import Equate, equates, in_rows, source, word_table
from scripts.tables.modular import WORD, centred, nearest
from scripts.tables.plantard import plantard_word
from scripts.tables.transform import Transform

TWIDDLES = Transform(Q, ZETA, 7).twiddles
GAMMAS = TWIDDLES[64:]  # those of the even pairs
U = (Q + 1) // 2
LARGEST_ETA = 3
SMALL_SIZE = LARGEST_ETA * (1 + sum(map(abs, TWIDDLES[1:4])))
SMALL_LIFT = -(-SMALL_SIZE // Q) * Q
NTT_BOUND = SMALL_LIFT + SMALL_SIZE + 5 * U
RECIPROCALS = [
    ("RECIPROCAL_32", nearest(1 << 32, Q), "2^32 / q"),
    ("RECIPROCAL_32_LOW", nearest(1 << 48, Q) % (1 << 16), "the next 16 bits of 2^32 / q"),
]


def plantard(factor: int) -> int:
    return plantard_word(factor, Q)


def _undoing(node: int, scale: int = 1) -> int:
    return plantard(pow(TWIDDLES[node], -1, Q) * scale)


def scaling_table(product_factor: int) -> str:
    """The twiddles of the inverse's second pass, which divide by 128 and by that factor."""
    scale = pow(128 * product_factor, -1, Q)
    rows = [
        [
            *(_undoing(child, scale) for child in (2 * node, 2 * node + 1)),
            *(_undoing(node), _undoing(node, scale), plantard(scale)),
        ]
        for node in range(4, 8)
    ]
    return word_table("mlkem_scaling_twiddles", "A row for each block of 64 coefficients.", rows)


def _subtree(node: int) -> list[int]:
    """A node and its descendants over three layers, each before its halves."""
    left, right = 2 * node, 2 * node + 1
    return [node, left, 2 * left, 2 * left + 1, right, 2 * right, 2 * right + 1]


def _twiddles() -> list[str]:
    forward = [[node, 2 * node, 2 * node + 1] for node in (1, 4, 5, 6, 7)]
    forward += map(_subtree, range(16, 32))
    inverse = [[_subtree(node)[at] for at in (2, 3, 1, 5, 6, 4, 0)] for node in range(16, 32)]
    return [
        word_table(
            "mlkem_forward_twiddles",
            "Rows for the whole, for blocks of 64 coefficients, and for blocks of 16.",
            ([plantard(TWIDDLES[node]) for node in row] for row in forward),
        ),
        word_table(
            "mlkem_inverse_twiddles",
            "Rows for blocks of 16 coefficients, and for the whole.",
            ([_undoing(node) for node in row] for row in [*inverse, [2, 3, 1]]),
        ),
    ]


def gamma_table(symbol: str, comment: str, words: list[int]) -> str:
    return word_table(symbol, comment, in_rows(words, 4))


def _constants() -> list[Equate]:
    assert NTT_BOUND + 4 * U < 1 << 15, "an error and four products must fit a halfword"
    gaps = sum(4096 - Q << 12 * field for field in range(8))
    return [
        ("Q", Q, "the modulus"),
        ("U", U, "the most that Plantard's reduction leaves"),
        ("NTT_BOUND", NTT_BOUND, "of a transform"),
        ("SMALL_LIFT", SMALL_LIFT, "a multiple of q above any noise after two layers"),
        *((f"ROOT_{n}", TWIDDLES[n], "a twiddle of those layers") for n in (1, 2, 3)),
        ("PLANTARD_ONE", centred(plantard(1), WORD), "the twiddle that only reduces"),
        *((f"RECIPROCAL_{n}", nearest(1 << n, Q), f"2^{n} / q") for n in (26, 42)),
        *RECIPROCALS,
        *(
            (f"GAPS_{n}", centred(gaps >> 32 * n, WORD), "2^12 - q in each of eight fields")
            for n in range(3)
        ),
    ]


def files() -> dict[str, str]:
    folder = "crypto_kem/mlkem/thumb2"
    return {
        f"{folder}/mlkem_constants.inc": source(__name__, equates(_constants())),
        f"{folder}/mlkem_twiddles.S": source(__name__, '#include "asm.inc"\n', *_twiddles()),
    }
