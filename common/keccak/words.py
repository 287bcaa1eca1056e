"""The state as 50 interleaved words, each with a turn of its own: the compact and ordered backends.

keccak_armv7m_layout.inc explains halves, turns and places.
"""

from functools import cache

from common.keccak.tables import Inheritance, halves, lanes, rho_offsets, round_constants

Word = tuple[int, int, int]  # x, y and the half
WORDS = [(x, y, h) for h in (0, 1) for y in range(5) for x in range(5)]

# The order in which a round makes its half rows, as (y, half). Each needs at least two of the
# effects of the one before it.
HALF_ROWS = ((0, 0), (2, 0), (4, 0), (3, 0), (1, 0), (4, 1), (3, 1), (1, 1), (2, 1), (0, 1))

# One for each half, from simulated annealing for the most operations without a shift. Those can
# have 16 bits, and on a Cortex-M7 they can pair with one that shifts.
CHOICES = (
    Inheritance(
        word=lanes("00 02 03 10 11 12 13 20 22 23 31 40 42 43 44"),
        after=lanes("01 02 12 22 24 30 31 33 40 42"),
        parity_rows=(4, 0, 0, 0, 0),
        right=frozenset({1}),
    ),
    Inheritance(
        word=lanes("00 01 04 10 11 12 13 14 20 21 23 24 31 34 42 43 44"),
        after=lanes("04 12 13 14 21 23 24 30 32 40 44"),
        parity_rows=(2, 0, 0, 0, 0),
        right=frozenset({3}),
    ),
)
_TURNS_OF_LANE_00 = (0, 30)  # it keeps its own, and every other turn leads back to these
LAST_ROUND = 2  # no constant's even half is above 1


def source(x: int, y: int, h: int) -> tuple[Word, int]:
    """The word that rho and pi bring to this place, and how far they turn it."""
    column = (x + 3 * y) % 5
    bits = rho_offsets()[column, x]
    return (column, x, h ^ bits & 1), (bits + 1 - h) // 2


def parity_turn(x: int, h: int) -> int:
    return turn(x, CHOICES[h].parity_rows[x], h)


def effect_terms(x: int, h: int) -> list[tuple[int, int, int]]:
    """The column, half and turn of the two parities in an effect. It takes the first one's turn."""
    left, right = (x - 1) % 5, (x + 1) % 5
    terms = [(left, h, 0), (right, 1 - h, 1 - h)]  # theta rotates the second by one
    return terms[::-1] if x in CHOICES[h].right else terms


def effect_turn(x: int, h: int) -> int:
    column, half, more = effect_terms(x, h)[0]
    return (parity_turn(column, half) + more) % 32


def turn_before_chi(x: int, y: int, h: int) -> int:
    (column, row, half), more = source(x, y, h)
    keeps_its_own = (column, row) in CHOICES[half].word
    return ((turn(column, row, half) if keeps_its_own else effect_turn(column, half)) + more) % 32


@cache
def turn(x: int, y: int, h: int) -> int:
    """The left rotation that a word is owed between two rounds."""
    if (x, y) == (0, 0):
        return _TURNS_OF_LANE_00[h]
    return turn_before_chi((x + 2) % 5 if (x, y) in CHOICES[h].after else x, y, h)


def iota_pairs() -> list[tuple[int, int]]:
    """The odd half of each round's constant, turned, and the even half of the next round's."""
    even, odd = zip(*map(halves, round_constants()), strict=True)
    by = turn(0, 0, 1)
    turned = [(word >> by | word << 32 - by) % 2**32 for word in odd]
    return list(zip(turned, [*even[1:], LAST_ROUND], strict=True))
