"""The constants of common/arch/thumb/plantard_m3.inc, plantard_m4.inc and ntt16.inc."""

from __future__ import annotations

from scripts.tables.modular import WORD, centred

ROUNDER = 1 << 15
LANE_LIMIT = (1 << 15) - 1


def plantard_word(factor: int, prime: int) -> int:
    """The word by which Plantard's multiplication gives `factor` times its operand."""
    return centred(-factor * WORD, prime) * pow(prime, -1, WORD) % WORD


def plantard(twiddle: int, prime: int) -> int:
    """That word for `plantard_lane`, checked for any lane."""
    factor = centred(-twiddle * WORD, prime)
    # The dropped low half and the product itself must not move the high half of the result.
    assert prime + (abs(factor) * (LANE_LIMIT + 1) >> 16) < ROUNDER
    return plantard_word(twiddle, prime)


def lanes(low: int, high: int) -> int:
    return low % (1 << 16) | high % (1 << 16) << 16


def montgomery_word(prime: int) -> int:
    """The content of the register `q`."""
    return lanes(prime, pow(-prime, -1, 1 << 16))


def montgomery_bound(bound: int, prime: int) -> int:
    """Of the high half that `montgomery16` leaves, for an input within `bound`."""
    total = bound + (prime << 15)
    assert total < 1 << 31
    return total >> 16
