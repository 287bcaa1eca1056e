"""The constants and twiddles of the Cortex-M0 and M3 kernels, and the bounds in their contracts."""

from __future__ import annotations

from crypto_sign.mldsa.tools.sets import ZETA, N, Q
from scripts.tables.gnu_as import equates, source, word_table
from scripts.tables.modular import WORD, Row, centred, nearest
from scripts.tables.transform import Transform

_NTT = Transform(Q, ZETA, 8)
_NODES = [k for layer in (0, 2, 4, 6) for k in range(1 << layer, 2 << layer)]
_SCALE = WORD * pow(N, -1, Q)
_SHARED_TERMS = 7


def _factors(*factors: int) -> Row:
    """Of each w, 2^32 w / Q as a whole number, and what that leaves over in units of 2^-16."""
    row = []
    for w in factors:
        whole = nearest(w * WORD, Q)
        row += [centred(whole, WORD), nearest(w * WORD - whole * Q << 16, Q)]
    return row


def _centred_bound(operand: int) -> int:
    return Q // 2 + (operand * (2**23 - Q) >> 23) + 2


# A pass adds two products to x0, which all passes but the last have centred.
NTT_BOUND = _centred_bound(_centred_bound(2 * Q) + 2 * (Q + 1))
PRODUCT_BOUND = Q // 2 + _SHARED_TERMS * Q * NTT_BOUND // WORD + 3


def _constants() -> str:
    bounds = {"NTT_BOUND": NTT_BOUND, "PRODUCT_BOUND": PRODUCT_BOUND, "INVERSE_BOUND": Q // 2 + 2}
    return equates(
        [
            ("Q", Q, "the modulus"),
            ("Q_INV", -pow(Q, -1, WORD) % WORD, "-1/Q modulo 2^32"),
            ("FACTOR_BYTES", 8, "its whole number, and its part"),
            ("ROW_BYTES", 24, "the three factors of a block"),
            ("ROWS", len(_NODES), "of mldsa_twiddles"),
            ("SHARED_TERMS", _SHARED_TERMS, "of a row, that one reduction can take"),
            ("FACTOR_ROUNDING", 255, "of a product with a twiddle, in units of 2^-9"),
            ("PRODUCT_ROUNDING", 145, "of a product of two coefficients, in units of 2^-8"),
            ("ROW_ROUNDING", 129, "of a sum of them, likewise"),
            *((name, bound, f"about {bound / Q:.3f} Q") for name, bound in bounds.items()),
        ]
    )


def files() -> dict[str, str]:
    rows = [_factors(*_NTT.subtree(node, 2)) for node in _NODES]
    root, *halves = _NTT.subtree(1, 2)
    tables = (
        word_table("mldsa_twiddles", "Two layers: a block's factor, then its halves'", rows),
        word_table(
            "mldsa_scaled_twiddles",
            "The scale 2^32 / 256; then the first row, with its first factor scaled",
            [_factors(_SCALE), _factors(root * _SCALE, *halves)],
        ),
    )
    folder = "crypto_sign/mldsa/plantard"
    return {
        f"{folder}/mldsa_plantard_constants.inc": source(__name__, _constants()),
        f"{folder}/mldsa_plantard_tables.S": source(__name__, *tables),
    }
