"""The constants of crypto_kem/thumb2/ntt32.inc for any modulus, and their assembler text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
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


def word_table(symbol: str, comment: str, rows: Iterable[Sequence[int]]) -> str:
    lines = [
        f"@ {comment}",
        f'    .section .rodata.{symbol}, "a", %progbits',
        "    .p2align 2",
        f"    .global {symbol}",
        f"    .type {symbol}, %object",
        f"{symbol}:",
        *("    .word " + ", ".join(f"{word:11}" for word in row) for row in rows),
        f"    .size {symbol}, . - {symbol}",
    ]
    return "\n".join(lines) + "\n"


def equates(constants: Iterable[tuple[str, int, str]]) -> str:
    """A line for each name, value and comment."""
    return "".join(f"    .equ {f'{n}, {v}':30} @ {why}\n" for n, v, why in constants)
