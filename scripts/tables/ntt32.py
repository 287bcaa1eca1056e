"""The constants of crypto_kem/thumb2/ntt32.inc, for any modulus."""

from __future__ import annotations

from dataclasses import dataclass

WORD = 1 << 32


@dataclass(frozen=True)
class Barrett:
    """A constant of a Barrett multiplication."""

    w: int
    modulus: int

    @property
    def w_q(self) -> int:
        return (self.w * WORD + self.modulus // 2) // self.modulus

    def bound(self, operand: int) -> int:
        """The largest product, for any operand up to that size."""
        error = abs(self.w * WORD - self.w_q * self.modulus)
        return self.modulus // 2 + fits(operand) * error // WORD + 1


def fits(bound: int) -> int:
    if bound >= WORD // 2:
        raise OverflowError(f"{bound} does not fit a signed word")
    return bound


def pairs(*factors: Barrett) -> list[int]:
    return [word for factor in factors for word in (factor.w, factor.w_q)]
