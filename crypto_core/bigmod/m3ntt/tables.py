"""The constants and tables of the two transforms; README.md has the terms."""

from __future__ import annotations

from crypto_core.bigmod.m3ntt.rings import (
    FERMAT,
    FERMAT_SHIFTS,
    OMEGA,
    PARTS,
    ROWS,
    Q,
    fermat_block_root,
    fermat_roots,
    prime_roots,
)
from scripts.tables.gnu_as import equates, in_rows, source, word_table
from scripts.tables.modular import WORD, Row, centred
from scripts.tables.plantard import plantard_word

FOLDER = "crypto_core/bigmod/m3ntt/"
HALF = Q // 2
# Plantard's rounding term: ROUNDER * Q is the multiple of Q that is nearest to 2^15.
ROUNDER = 3
FORWARD_BOUND = 8 * (1024 + HALF) + 3 * HALF
INVERSE_BOUND = 11 * HALF
# Products come out times -2^-32, and the inverse times 64. The CRT divides by the other prime.
UNSCALE = -WORD * pow(ROWS * FERMAT, -1, Q)


def _words(factors: list[int]) -> Row:
    return [centred(plantard_word(factor, Q), WORD) for factor in factors]


def _three_layers(root: int, eighth: int) -> Row:
    """The twiddles that evaluate eight coefficients at `root` times the powers of `eighth`."""
    powers = [(4, 0), (2, 0), (2, 2), (1, 0), (1, 2), (1, 1), (1, 3)]
    return _words([root**k * eighth**j for k, j in powers])


def _by_layer(turns: list[Row]) -> list[Row]:
    """The third layers lie together, because the blocks' are also the roots of the even rows."""
    padding = [[0] * 4] * (9 - len(turns))
    return [[*turn[:3], 0] for turn in turns] + padding + [turn[3:] for turn in turns]


def _forward(part: int) -> list[Row]:
    roots, eighth = prime_roots(part), pow(OMEGA, 8, Q)
    return _by_layer([_three_layers(root, eighth) for root in (roots[0] ** 8, *roots[::8])])


def _inverse() -> list[Row]:
    eighth = pow(OMEGA, -8, Q)
    return _by_layer([_three_layers(pow(OMEGA, -column, Q), eighth) for column in range(8)])


def _untwist(part: int, divisor: int) -> Row:
    root = prime_roots(part)[0]
    return _words([UNSCALE * pow(root**row * divisor, -1, Q) for row in range(ROWS)])


def _joining() -> list[Row]:
    """Either pair of parts has roots in the same ratio, and so the same last layer."""
    ratio = prime_roots(0)[0] * pow(prime_roots(1)[0], -1, Q)
    twiddles = _words([ratio**row for row in range(ROWS)])
    halves = _untwist(2, 2), _untwist(2, 2 * prime_roots(2)[0] ** ROWS)
    return [list(row) for row in zip(twiddles, *halves, strict=True)]


def _twists(inverse: bool) -> list[Row]:
    scale, sign = (pow(128, -1, FERMAT), -1) if inverse else (1, 1)
    roots = [fermat_block_root(shift, block) for shift in FERMAT_SHIFTS for block in range(8)]
    return [
        [centred(scale * pow(root, sign * j, FERMAT), FERMAT) for j in range(1, 8)]
        for root in roots
    ]


def _tables() -> list[str]:
    parts = range(PARTS)
    forward = [row for part in parts for row in _forward(part)]
    fermat = [centred(root, FERMAT) for part in parts for root in fermat_roots(part)[::2]]
    untwists = in_rows(_untwist(0, 1) + _untwist(1, 1), 4)
    each = "For each part: "
    return [
        word_table("bigmod_ntt_twiddles", each + "the columns, and each block.", forward),
        word_table("bigmod_ntt_inverse_twiddles", "For each column.", _inverse()),
        word_table("bigmod_ntt_untwists", "For parts 0 and 1: the factor of each row.", untwists),
        word_table(
            "bigmod_ntt_joining",
            "For each row: its last twiddle, and its factor in each half of parts 2 and 3.",
            _joining(),
        ),
        word_table("bigmod_fnt_twists", each + "powers of each block's root.", _twists(False), 16),
        word_table("bigmod_fnt_untwists", "Their inverses, over 128.", _twists(True), 16),
        word_table("bigmod_fnt_roots", each + "the even rows' roots.", in_rows(fermat, 8), 16),
    ]


def files() -> dict[str, str]:
    one, i, minus_over_fermat = _words([1, prime_roots(2)[0] ** ROWS, -pow(FERMAT, -1, Q)])
    constants = [
        ("NTT_Q", Q, "the prime"),
        ("NTT_HALF", HALF, "the most that a reduction gives"),
        ("NTT_ROUNDER", ROUNDER, "added before a reduction's last product"),
        ("NTT_Q_INVERSE", centred(pow(Q, -1, WORD), WORD), "reduces, and multiplies by -2^-32"),
        ("NTT_ONE", one, "reduces alone"),
        ("NTT_I", i, "multiplies by the root of part 2"),
        ("NTT_CRT", minus_over_fermat, "multiplies by -1 / 65537"),
        ("NTT_FORWARD", FORWARD_BOUND, "a sum of eight inputs, and three layers"),
        ("NTT_INVERSE", INVERSE_BOUND, "a sum of eight, and three layers"),
        ("FNT_SPLIT", 1024 * 257, "a limb, and 2^8 times another"),
        ("FNT_FORWARD", 1 << 28, "what the products can centre"),
        ("FNT_CENTRED", (1 << 15) + (1 << 12), "that, centred"),
        ("FNT_PRODUCT", 3 * (65535 + 28800), "three folded products"),
        ("FNT_INVERSE", 8 * 83300, "a sum of eight folded products"),
        ("CRT_RESULT", HALF * FERMAT + 71000, "the two digits of the CRT"),
    ]
    return {
        FOLDER + "bigmod_ntt_constants.inc": source(__name__, equates(constants)),
        FOLDER + "bigmod_ntt_tables.S": source(__name__, *_tables()),
    }
