"""The constants of Barrett's multiplication, for each instruction set, and its bound."""

from __future__ import annotations

from dataclasses import dataclass

from scripts.tables.modular import WORD, Row, centred, fits, nearest


@dataclass(frozen=True)
class Barrett:
    """x * w is reduced by the quotient x * w_q / 2^bits, rounded.

    `bits` is 32 for SMMULR, and one less than a lane's width for SQRDMULH and VQRDMULH.
    """

    w: int
    modulus: int
    bits: int = 32

    @property
    def w_q(self) -> int:
        return nearest(self.w << self.bits, self.modulus)

    @property
    def error(self) -> int:
        """Of w_q, times the modulus."""
        return abs((self.w << self.bits) - self.w_q * self.modulus)

    def bound(self, operand: int) -> int:
        """The largest product, for any operand up to that size."""
        return self.modulus // 2 + (fits(operand) * self.error >> self.bits) + 1


def pair(factor: int, modulus: int, bits: int = 32) -> Row:
    """The centred factor w, and its w_q."""
    return pairs(Barrett(centred(factor, modulus), modulus, bits))


def pairs(*factors: Barrett) -> Row:
    return [word for factor in factors for word in (factor.w, factor.w_q)]


def short_factor(factor: int, modulus: int) -> Row:
    """The three words of common/arch/thumb/barrett_m3.inc."""
    w, whole = pair(factor, modulus, 15)
    part = Barrett(w, modulus, 30).w_q - (whole << 15)
    assert max(abs(whole), abs(part)) <= 1 << 14
    return [w, whole, part - (whole << 15)]


def short_bound(operand: int, modulus: int) -> int:
    """Of the product by those."""
    return 3 * modulus // 2 + (fits(operand) + (1 << 15)) * modulus // (WORD // 2) + 1
