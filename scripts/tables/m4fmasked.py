"""The constants and tables of the masked multiplier, and the worst-case bounds that it needs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import isqrt

from mupq.sets import EQ, SETS, N
from scripts.tables.modular import bit_reverse, centred, negacyclic_twiddles, root_of_unity
from scripts.tables.ntt16 import LANE_LIMIT, lanes, plantard
from scripts.tables.ntt32 import WORD, Barrett, equates, fits, pairs, word_table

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
class Ring:
    """One modulus, its root of order 128, and the factor that transforms and a product bring."""

    modulus: int
    psi: int
    scale: int

    @cached_property
    def twiddles(self) -> list[int]:
        return negacyclic_twiddles(self.psi, LAYERS, self.modulus)

    def zeta(self, block: int) -> int:
        return pow(self.psi, 2 * bit_reverse(block, LAYERS) + 1, self.modulus)

    def inverse_twiddle(self, distance: int, index: int) -> int:
        """That of blocks `index` and `index + distance`, in each run of twice that distance."""
        return centred(pow(self.psi, -index * BLOCKS // distance, self.modulus), self.modulus)

    def twist(self, block: int) -> int:
        """What a coefficient of that block has been multiplied by when the inverse ends."""
        return self.scale * BLOCKS * pow(self.psi, block, self.modulus) % self.modulus

    def crt_factor(self, block: int) -> int:
        """Alpha or beta of sharemul_crt.S."""
        other = P * Q // self.modulus
        return centred(pow(self.twist(block) * other, -1, self.modulus), self.modulus)


_ROOTS = (pow(root_of_unity(2 * BLOCKS, Q), k, Q) for k in range(1, 2 * BLOCKS, 2))
_PSI = min(root for root in _ROOTS if pow(root, BLOCKS // 2, Q) * C % Q == D)
WIDE = Ring(Q, _PSI, C * C * pow(WORD, -1, Q))
NARROW = Ring(P, root_of_unity(2 * BLOCKS, P), -pow(WORD, -1, P))


def _ntt32_bound() -> int:
    first = (C + D) * OPERAND_BOUND
    bounds = 4 * [first + Barrett(WIDE.twiddles[2], Q).bound(first)]
    while len(bounds) < BLOCKS:
        layer = zip(bounds, WIDE.twiddles[len(bounds) :], strict=False)
        bounds = [bound + Barrett(w, Q).bound(bound) for bound, w in layer for _ in range(2)]
    return fits(max(bounds))


def _intt32_bound(bound: int) -> int:
    """The first two layers do not reduce where the twiddle is 1."""
    bounds = [bound]
    for layer in range(LAYERS):
        factors = (Barrett(WIDE.inverse_twiddle(len(bounds), i), Q) for i in range(len(bounds)))
        bounds = 2 * [
            fits(b + (b if layer < 2 and factor.w == 1 else factor.bound(b)))
            for b, factor in zip(bounds, factors, strict=True)
        ]
    return max(bounds)


NTT32_BOUND = _ntt32_bound()
PRODUCT32_BOUND = 4 * NTT32_BOUND**2 // WORD + Q // 2 + 1  # Twisting makes no operand larger.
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
    """For the butterfly of sharemul_ntt16.S, whose bias must outweigh both of its errors."""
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


def _forward32() -> Iterable[list[int]]:
    for node in (*range(4, 8), *range(16, 32)):
        yield pairs(*(Barrett(WIDE.twiddles[k], Q) for k in (node, 2 * node, 2 * node + 1)))


def _inverse32() -> Iterable[list[int]]:
    for d in (4, 16):
        for i in range(d):
            places = ((d, i), (2 * d, i), (2 * d, i + d))
            yield pairs(*(Barrett(WIDE.inverse_twiddle(*place), Q) for place in places))


def _forward16() -> Iterable[list[int]]:
    for node in (1, *range(8, 16)):
        yield [_butterfly_word(NARROW.twiddles[n * node + k]) for n in (1, 2, 4) for k in range(n)]


def _inverse16() -> Iterable[list[int]]:
    """The first row also serves the first three layers."""
    for i in range(8):
        places = [(8, i), (16, i), (16, i + 8), (32, i), (32, i + 16), (32, i + 8), (32, i + 24)]
        yield [_butterfly_word(NARROW.inverse_twiddle(*place)) for place in places]


def _crt_row(block: int) -> list[int]:
    alpha, beta = WIDE.crt_factor(block), NARROW.crt_factor(block)
    gamma = round((alpha * pow(Q, -1, HALFWORD) - Fraction(alpha, Q)) * HALFWORD * WORD)
    fraction = centred(gamma, WORD)
    whole = centred((gamma - fraction) // WORD, WORD)
    return [whole, fraction, round(Fraction(-beta * WORD, P)), lanes(beta * Q, P * Q)]


def _in_fours(words: list[int]) -> Iterable[list[int]]:
    return (words[i : i + 4] for i in range(0, len(words), 4))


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
    blocks = range(BLOCKS)
    zetas32 = [centred(WIDE.zeta(block) * WORD, Q) for block in blocks]
    zetas16 = [plantard(NARROW.zeta(block), P) for block in blocks]
    tables = [
        ("forward32", "Layers 3 and 4, then 5 and 6: three (w, w_q)", _forward32()),
        ("inverse32", "The same for the inverse", _inverse32()),
        ("zetas32", "zeta * 2^32 of each block", _in_fours(zetas32)),
        ("forward16", "Layers 1 to 3, then 4 to 6: seven Plantard words", _forward16()),
        ("inverse16", "Layers 4 to 6 of the inverse; the first row is also 1 to 3", _inverse16()),
        ("zetas16", "The Plantard word of each block's zeta", _in_fours(zetas16)),
        ("crt_table", "gamma, gamma_f, beta_f and halves of each block", map(_crt_row, blocks)),
    ]
    header = "/* Generated by scripts/tables/m4fmasked.py. */\n\n"
    text = "\n".join(word_table(f"saber_sharemul_{name}", why, rows) for name, why, rows in tables)
    return {
        "crypto_kem/m4fmasked/sharemul_constants.inc": header + _constants(),
        "crypto_kem/m4fmasked/sharemul_tables.S": header + text,
    }
