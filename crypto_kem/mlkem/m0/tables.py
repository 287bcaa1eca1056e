"""The constants and tables of m0, whose products carry the factor -2^-32."""

from __future__ import annotations

from crypto_kem.mlkem.thumb2.tables import GAMMAS, LARGEST_ETA, RECIPROCALS, TWIDDLES, U
from crypto_kem.mlkem.tools.sets import Q
from scripts.tables.gnu_as import Equate, equates, in_rows, source, word_table
from scripts.tables.modular import WORD, centred

FORWARD_BIAS, INVERSE_BIAS, HALFWORD_BIAS = 4 * Q, 10 * Q, 11 * Q
LANES = FORWARD_BIAS - LARGEST_ETA - 6 * U, INVERSE_BIAS + 16 * U
HALFWORDS = HALFWORD_BIAS - (1 << 15), HALFWORD_BIAS + (1 << 15)
SCALE = pow(128, -1, Q) * -WORD


def _word(factor: int, operands: tuple[int, int] = LANES) -> int:
    """Plantard's word that needs no rounder, for operands in that range: see mlkem_m0.inc."""
    least, most = operands
    limit = (WORD - 1) // most
    b = limit - (limit + factor * WORD) % Q
    assert least * b >= Q << 16
    return centred(b * pow(Q, -1, WORD), WORD)


def _undoing(node: int, scale: int = 1) -> int:
    return _word(pow(TWIDDLES[node], -1, Q) * scale)


def _tables() -> list[str]:
    forward = [[node, 2 * node, 2 * node + 1] for node in (1, *range(4, 8), *range(32, 64))]
    forward[5:5] = [list(range(node, node + 4)) for node in range(16, 32, 4)]
    inverse = [
        *([_undoing(2 * n), _undoing(2 * n + 1), _undoing(n)] for n in range(32, 64)),
        *in_rows([_undoing(n) for n in range(16, 32)], 4),
        *(
            [_undoing(2 * n, SCALE), _undoing(2 * n + 1, SCALE), _undoing(n), _undoing(n, SCALE)]
            for n in range(4, 8)
        ),
        [_undoing(2), _undoing(3), _undoing(1)],
    ]
    gammas = [sign * -WORD * gamma % Q for gamma in GAMMAS for sign in (1, -1)]
    in_order = "In the order of their use."
    return [
        word_table(
            "mlkem_m0_forward_twiddles",
            in_order,
            ([_word(TWIDDLES[node]) for node in row] for row in forward),
        ),
        word_table("mlkem_m0_inverse_twiddles", in_order, inverse),
        word_table("mlkem_m0_gammas", "Times -2^32.", in_rows(gammas, 8), bits=16),
    ]


def _constants() -> list[Equate]:
    small_bound = FORWARD_BIAS + LARGEST_ETA + 7 * U
    assert small_bound + 4 * U < 1 << 15, "an error and four products must fit a halfword"
    return [
        ("Q", Q, "the modulus"),
        ("U", U, "the most that Plantard's reduction leaves"),
        ("FORWARD_BIAS", FORWARD_BIAS, "a multiple of q that keeps a transform's lanes positive"),
        ("INVERSE_BIAS", INVERSE_BIAS, "the same for a difference within 16 U"),
        ("HALFWORD_BIAS", HALFWORD_BIAS, "the same for any signed halfword"),
        ("NTT_BOUND", FORWARD_BIAS + Q + 7 * U, "of a transform"),
        ("SMALL_BOUND", small_bound, "of a transform of noise"),
        ("SUM_BOUND", 4 * U, "of a sum of products"),
        ("Q_INVERSE", centred(pow(Q, -1, WORD), WORD), "modulo 2^32"),
        ("LANE_ONE", _word(1), "the twiddle that only reduces"),
        ("LANE_SCALE", _word(SCALE), "the twiddle -2^32 / 128"),
        ("HALFWORD_ONE", _word(1, HALFWORDS), "the factor 1, for a biased halfword"),
        ("HALFWORD_UNSCALE", _word(-WORD, HALFWORDS), "the factor -2^32, likewise"),
        *RECIPROCALS,
    ]


def files() -> dict[str, str]:
    folder = "crypto_kem/mlkem/m0"
    return {
        f"{folder}/mlkem_m0_constants.inc": source(__name__, equates(_constants())),
        f"{folder}/mlkem_m0_tables.S": source(__name__, '#include "armv6m.inc"\n', *_tables()),
    }
