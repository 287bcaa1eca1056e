"""The constants and twiddles of the Cortex-M4 kernels, and the bounds in their contracts."""

from __future__ import annotations

from crypto_sign.mldsa.tools.sets import ZETA, N, Q
from scripts.tables.barrett import pair
from scripts.tables.gnu_as import equates, source, word_table
from scripts.tables.modular import WORD, Row, bit_reverse, centred

MOST_TERMS = 8  # of a row: ML-DSA-87's seven, and in verifying one more


def _barrett(*exponents: int) -> Row:
    """(w, w_q) of each power of zeta."""
    return [word for exponent in exponents for word in pair(pow(ZETA, exponent, Q), Q)]


def _forward_rows() -> list[Row]:
    firsts = (k for layer in (0, 2, 4, 6) for k in range(1 << layer, 2 << layer))
    return [_barrett(*(bit_reverse(n, 8) for n in (k, 2 * k, 2 * k + 1))) for k in firsts]


def _inverse_exponent(distance: int, index: int) -> int:
    return -N // distance * index


def _inverse_rows() -> list[Row]:
    return [
        _barrett(
            _inverse_exponent(d, j), _inverse_exponent(2 * d, j), _inverse_exponent(2 * d, j + d)
        )
        for d in (4, 16)
        for j in range(d)
    ]


def _last_row(j: int) -> Row:
    """Output i is twist(i) * (lo +- w hi), so it takes one factor for lo and one for hi."""
    row = _barrett(_inverse_exponent(N // 4, j))
    for i in (j, j + N // 2, j + N // 4, j + 3 * N // 4):
        twist = pow(ZETA, -i, Q) * WORD**2 * pow(N, -1, Q)
        row += [centred(twist, Q), centred(twist * pow(ZETA, -2 * i, Q), Q)]
    return row


def _constants() -> str:
    ntt = Q
    for _ in range(8):
        ntt += Q // 2 + ntt * Q // (2 * WORD) + 2
    product = Q // 2 + MOST_TERMS * ntt * ntt // WORD + 2
    inverse = Q // 2 + N * product * (Q // 2) // WORD + 2
    if 4 * inverse >= 3 * Q:
        raise OverflowError("the inverse may pass 3q/4")
    bounds = {"NTT_BOUND": ntt, "PRODUCT_BOUND": product, "INVERSE_BOUND": inverse}
    w, w_q = _barrett(_inverse_exponent(2, 1))
    return equates(
        [
            ("Q", Q, "the modulus"),
            ("Q_INV", -pow(Q, -1, WORD) % WORD, "-1/Q modulo 2^32"),
            ("RADIX", centred(WORD, Q), "2^32 modulo Q"),
            ("FOURTH_ROOT", w, "the one twiddle of the inverse's first two layers"),
            ("FOURTH_ROOT_Q", w_q, "its w_q"),
            *((name, bound, f"about {bound / Q:.2f} Q") for name, bound in bounds.items()),
        ]
    )


def files() -> dict[str, str]:
    last = [_last_row(j) for j in range(N // 4)]
    tables = (
        word_table("mldsa_m4_forward_twiddles", "Two layers: three (w, w_q)", _forward_rows()),
        word_table("mldsa_m4_inverse_twiddles", "Layers 3 to 6, likewise", _inverse_rows()),
        word_table("mldsa_m4_last_twiddles", "(w, w_q) of layer 7; two factors an output", last),
    )
    return {
        "crypto_sign/mldsa/m4fspeed/mldsa_m4_constants.inc": source(__name__, _constants()),
        "crypto_sign/mldsa/m4fspeed/mldsa_m4_tables.S": source(__name__, *tables),
    }
