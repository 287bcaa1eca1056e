"""The primes, twiddles and constants of the transform on Helium. README.md has the design."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from itertools import count
from math import isqrt

from scripts.tables import barrett
from scripts.tables.gnu_as import equates, source, word_table
from scripts.tables.modular import Row, centred

FOLDER = "crypto_core/bigmod/m55ntt"
BLOCKS = 24  # of a polynomial; a whole product has twice as many
DIGIT_BITS = 22
MOST_DIGITS = 192
# Half the radix, and what two rounds of carries leave above it.
DIGIT_BOUND = 2 ** (DIGIT_BITS - 1) + 2**10
# The last step of a Montgomery product adds two cyclic products.
COEFFICIENT_BOUND = 2 * MOST_DIGITS * DIGIT_BOUND**2

# The first prime has two small digits, so that its multiples need no long product.
Q0_HIGH, Q0_LOW = 19, -15
Q0 = (Q0_HIGH << DIGIT_BITS) + Q0_LOW


@dataclass(frozen=True)
class Refined:
    """Refined Barrett multiplication by 1/Q0: its quotient has `shift` more bits than a word's."""

    prime: int

    @property
    def factor(self) -> int:
        return centred(pow(Q0, -1, self.prime), self.prime)

    @property
    def shift(self) -> int:
        return (self.prime // abs(self.factor)).bit_length() - 1

    @property
    def quotient(self) -> int:
        return barrett.Barrett(self.factor, self.prime, 31 + self.shift).w_q

    @property
    def exact_up_to(self) -> int:
        """Any word whose product has a residue this small gives that very residue."""
        error = abs(self.quotient * self.prime - (self.factor << 31 + self.shift))
        return self.prime // 2 - (error >> self.shift) - 1


def is_prime(number: int) -> bool:
    return all(number % divisor for divisor in range(2, isqrt(number) + 1))


@cache
def primes() -> tuple[int, int]:
    """The second is the least with which the CRT is exact, from any word as the first residue."""
    needed = (COEFFICIENT_BOUND + 2**31) // Q0 + 1
    order = 2 * BLOCKS
    candidates = count(2 * needed // order * order + 1, order)
    return Q0, next(q for q in candidates if Refined(q).exact_up_to >= needed and is_prime(q))


@cache
def zeta(prime: int) -> int:
    """A root of unity of order 48."""
    roots = (pow(base, (prime - 1) // (2 * BLOCKS), prime) for base in count(2))
    return next(root for root in roots if 1 not in (pow(root, 24, prime), pow(root, 16, prime)))


def pair(factor: int, prime: int) -> Row:
    """A factor of Barrett multiplication, and its quotient for VQRDMULH."""
    return barrett.pair(factor, prime, 31)


def transform_row(prime: int, direction: int) -> Row:
    """The constants of a transform of 24 blocks; direction -1 gives the inverse's."""
    root = pow(zeta(prime), 2 * direction, prime)
    row = [-prime, pair(1, prime)[1], *pair(-(root**8), prime)]
    return row + pair(root**6, prime) + pair(root**3, prime) + pair(root**9, prime)


def twist_rows(prime: int) -> list[Row]:
    return [pair(zeta(prime) ** block, prime) for block in range(BLOCKS)]


def expansion_rows(prime: int, negacyclic: int) -> list[Row]:
    """The scale undoes the 2^-32 of a block product, and the 48 of the inverse and the fold."""
    scale = 2**32 * pow(2 * BLOCKS, -1, prime)
    points = (zeta(prime) ** (2 * block + negacyclic) for block in range(BLOCKS))
    return [[-prime, *pair(scale, prime)], *(pair(scale * point, prime) for point in points)]


def low_half_rows() -> list[Row]:
    return [
        [word for prime in primes()[::-1] for word in pair(pow(zeta(prime), -block, prime), prime)]
        for block in range(BLOCKS)
    ]


def twice_rows() -> list[Row]:
    return [[word for prime in primes()[::-1] for word in pair(2, prime)]] * BLOCKS


def tables() -> dict[str, tuple[str, list[Row]]]:
    """By name, the comment and the rows."""
    both = primes()
    return {
        "forward": (
            "For each prime: -q, the quotient of 1, and the pairs of -w^8, w^6, w^3 and w^9.",
            [transform_row(prime, 1) for prime in both],
        ),
        "inverse": ("The same for 1/w.", [transform_row(prime, -1) for prime in both]),
        "twists": (
            "For each prime: -q, and the pair of zeta^k for each block k.",
            [row for prime in both for row in [[-prime], *twist_rows(prime)]],
        ),
        "expansions": (
            "For each part: -q, the pair of the scale, and for each block that of scale * point.",
            [row for half in (0, 1) for prime in both for row in expansion_rows(prime, half)],
        ),
        "moduli": (
            "For each part: q, and 1/q modulo 2^32.",
            [[prime, centred(pow(prime, -1, 2**32), 2**32)] for prime in both * 2],
        ),
        "untwists": ("For each block k, the pairs of zeta^-k modulo Q1 and Q0.", low_half_rows()),
        "twos": ("The same for the factor 2.", twice_rows()),
    }


def files() -> dict[str, str]:
    refined = Refined(primes()[1])
    constants = [
        ("DIGIT_BITS", DIGIT_BITS, "of the radix"),
        ("Q0", Q0, "the first prime"),
        ("Q0_HIGH", Q0_HIGH, "its digits"),
        ("Q0_LOW", Q0_LOW, "from the top"),
        ("Q1", refined.prime, "the second prime"),
        ("CRT_FACTOR", refined.factor, "1/Q0 modulo Q1"),
        ("CRT_SHIFT", refined.shift, "the most for which the next fits a word"),
        ("CRT_QUOTIENT", refined.quotient, "CRT_FACTOR * 2^(31 + CRT_SHIFT) / Q1"),
    ]
    words = [word_table(f"bigmod_helium_{name}", *table) for name, table in tables().items()]
    return {
        f"{FOLDER}/bigmod_helium_constants.inc": source(__name__, equates(constants)),
        f"{FOLDER}/bigmod_helium_tables.S": source(__name__, '#include "stack_note.inc"\n', *words),
    }
