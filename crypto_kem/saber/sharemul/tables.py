"""The constants and tables of the masked multiplier, and the worst-case bounds that it needs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt

from crypto_kem.saber.tools.sets import EQ, SETS, N
from scripts.tables import ntt32
from scripts.tables.barrett import Barrett
from scripts.tables.gnu_as import equates, in_rows, source, word_table
from scripts.tables.modular import WORD, Row, centred, fits, primitive_roots, root_of_unity
from scripts.tables.plantard import LANE_LIMIT, lanes, plantard
from scripts.tables.transform import Transform

Q, P = 44683393, 769
HALFWORD = 1 << 16
LAYERS = 6
BLOCKS = 1 << LAYERS
MOST_RANK = max(params.rank for params in SETS.values())
OPERAND_BOUND = 1 << (EQ - 1)
LARGEST = MOST_RANK * N * OPERAND_BOUND**2

# Q as a sum of two squares.
C, D = next((c, d) for c in range(isqrt(Q)) if c * c + (d := isqrt(Q - c * c)) ** 2 == Q)


@dataclass(frozen=True)
class Ring(Transform):
    """The transform for one modulus, and the factor that transforms and a product bring."""

    scale: int

    def twist(self, block: int) -> int:
        """What a coefficient of that block has been multiplied by when the inverse ends."""
        return self.scale * BLOCKS * pow(self.psi, block, self.modulus) % self.modulus

    def crt_factor(self, block: int) -> int:
        """Alpha or beta of saber_sharemul_crt.S."""
        other = P * Q // self.modulus
        return centred(pow(self.twist(block) * other, -1, self.modulus), self.modulus)


_PSI = min(r for r in primitive_roots(2 * BLOCKS, Q) if pow(r, BLOCKS // 2, Q) * C % Q == D)
WIDE = Ring(Q, _PSI, LAYERS, C * C * pow(WORD, -1, Q))
NARROW = Ring(P, root_of_unity(2 * BLOCKS, P), LAYERS, -pow(WORD, -1, P))


def _ntt32_bound() -> int:
    first = (C + D) * OPERAND_BOUND
    return ntt32.bound_after_forward(WIDE, 4 * [first + Barrett(WIDE.twiddles[2], Q).bound(first)])


def _intt32_bound(bound: int) -> int:
    def factor(distance: int, index: int) -> Barrett:
        return Barrett(WIDE.inverse_twiddle(distance, index), Q)

    return max(ntt32.bounds_after_inverse(factor, bound, LAYERS, lazy=2))


NTT32_BOUND = _ntt32_bound()
PRODUCT32_BOUND = ntt32.montgomery_bound(4 * NTT32_BOUND**2, Q)  # Twisting makes no operand larger.
INTT32_BOUND = _intt32_bound(MOST_RANK * PRODUCT32_BOUND)

FLOOR_BIAS = 16
PRODUCT16_BOUND = P // 2
_SUM16_BOUND = MOST_RANK * PRODUCT16_BOUND
_FORWARD_SWING = OPERAND_BOUND + LAYERS * (P // 2)
_INVERSE_SWING = 8 * _SUM16_BOUND + 3 * (P // 2)
FORWARD_LIFT, INVERSE_LIFT, SMALL_LIFT = (
    -(-swing // P) * P for swing in (_FORWARD_SWING, _INVERSE_SWING, 2 * _SUM16_BOUND + P // 2)
)
NTT16_LEAST, NTT16_MOST = -_FORWARD_SWING, FORWARD_LIFT + _FORWARD_SWING
SHORT16_BOUND = 31 * P - NTT16_LEAST
INTT16_BOUND = INVERSE_LIFT + _INVERSE_SWING
RATIO = HALFWORD // P


def _butterfly_word(twiddle: int) -> int:
    """For the butterfly of saber_sharemul_ntt16.S, whose bias must outweigh both of its errors."""
    error = 1 + Fraction(P // 2 * (LANE_LIMIT + 1), P * HALFWORD)
    assert error < FLOOR_BIAS < Fraction(HALFWORD, 2 * P) - error
    return plantard(-twiddle, P)


def check_bounds() -> None:
    assert max(SHORT16_BOUND, INTT16_BOUND, FORWARD_LIFT + NTT16_MOST) <= LANE_LIMIT
    assert 2 * SMALL_LIFT >= 4 * _SUM16_BOUND
    fits(4 * NTT16_MOST * SHORT16_BOUND)
    assert P % 32 == 1
    assert all(0 <= x - (x * RATIO >> 16) * P < 1024 for x in range(FORWARD_LIFT + NTT16_MOST + 1))
    # In units of the CRT's fixed point. Each of two constants is off by a quarter over the whole
    # range of its operand, and each of two products is rounded down.
    margin = HALFWORD * (Fraction(1, 2) - Fraction(LARGEST, P * Q))
    assert margin - Fraction(1, 2) - 2 >= -1
    assert margin > Fraction(1, 2)


def _inverse32() -> Iterable[Row]:
    for distance in (4, 16):
        yield from ntt32.inverse_rows(WIDE, distance)


def _forward16() -> Iterable[Row]:
    for node in (1, *range(8, 16)):
        yield [_butterfly_word(w) for w in NARROW.subtree(node, 3)]


def _inverse16() -> Iterable[Row]:
    """The first row also serves the first three layers."""
    for i in range(8):
        yield [_butterfly_word(w) for w in NARROW.inverse_subtree(i)]


def _crt_row(block: int) -> Row:
    alpha, beta = WIDE.crt_factor(block), NARROW.crt_factor(block)
    gamma = round((alpha * pow(Q, -1, HALFWORD) - Fraction(alpha, Q)) * HALFWORD * WORD)
    fraction = centred(gamma, WORD)
    whole = centred((gamma - fraction) // WORD, WORD)
    return [whole, fraction, round(Fraction(-beta * WORD, P)), lanes(beta * Q, P * Q)]


def _crt_table() -> list[Row]:
    rows = [_crt_row(block) for block in range(BLOCKS)]
    return in_rows([word for at in (0, 2) for row in rows for word in row[at : at + 2]], 4)


def _constants() -> str:
    constants = [
        ("Q", Q, "the wide modulus"),
        ("Q_INV", -pow(Q, -1, WORD) % WORD, "-1/Q modulo 2^32"),
        ("SCALES", lanes(C, D), f"C = {C} and D = {D}"),
    ]
    for name, w, why in (
        ("EIGHTH_ROOT", WIDE.twiddles[2], "of the second layer"),
        ("FOURTH_ROOT", WIDE.inverse_twiddle(2, 1), "of the inverse's second layer"),
    ):
        constants += [(name, w % WORD, why), (f"{name}_Q", Barrett(w, Q).w_q % WORD, "its w_q")]
    constants += [
        ("NTT32_BOUND", NTT32_BOUND, f"about {NTT32_BOUND / Q:.2f} Q"),
        ("PRODUCT32_BOUND", PRODUCT32_BOUND, f"about {PRODUCT32_BOUND / Q:.2f} Q"),
        ("INTT32_BOUND", INTT32_BOUND, f"about {INTT32_BOUND / Q:.2f} Q"),
        ("P", P, "the narrow modulus"),
        ("P_INV", pow(P, -1, WORD), "1/P modulo 2^32"),
        ("RATIO", RATIO, "2^16 / P, rounded down"),
        ("FLOOR_BIAS", FLOOR_BIAS, "makes up for the bits that a butterfly drops"),
        ("FORWARD_LIFT", FORWARD_LIFT, f"{FORWARD_LIFT // P} P"),
        ("INVERSE_LIFT", INVERSE_LIFT, f"{INVERSE_LIFT // P} P"),
        ("SMALL_LIFT", SMALL_LIFT, f"{SMALL_LIFT // P} P"),
        ("NTT16_LEAST", NTT16_LEAST, "-4096, less P/2 for each layer"),
        ("NTT16_MOST", NTT16_MOST, "as much above the lift"),
        ("SHORT16_BOUND", SHORT16_BOUND, "31 P below the least"),
        ("PRODUCT16_BOUND", PRODUCT16_BOUND, "P/2"),
        ("INTT16_BOUND", INTT16_BOUND, "the lift; three layers double, and three add P/2"),
    ]
    return equates(constants)


def files() -> dict[str, str]:
    check_bounds()
    zetas32 = [centred(zeta * WORD, Q) for zeta in WIDE.zetas]
    zetas16 = [plantard(zeta, P) for zeta in NARROW.zetas]
    tables = [
        ("forward32", "Layers 3 and 4, then 5 and 6: three (w, w_q)", ntt32.forward_rows(WIDE)),
        ("inverse32", "The same for the inverse", _inverse32()),
        ("zetas32", "zeta * 2^32 of each block", in_rows(zetas32, 4)),
        ("forward16", "Layers 1 to 3, then 4 to 6: seven Plantard words", _forward16()),
        ("inverse16", "Layers 4 to 6 of the inverse; the first row is also 1 to 3", _inverse16()),
        ("zetas16", "The Plantard word of each block's zeta", in_rows(zetas16, 4)),
        ("crt_table", "gamma and gamma_f of each block, then beta_f and halves", _crt_table()),
    ]
    texts = (word_table(f"saber_sharemul_{name}", why, rows) for name, why, rows in tables)
    return {
        "crypto_kem/saber/sharemul/saber_sharemul_constants.inc": source(__name__, _constants()),
        "crypto_kem/saber/sharemul/saber_sharemul_tables.S": source(__name__, *texts),
    }
