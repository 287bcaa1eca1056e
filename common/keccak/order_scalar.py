"""A round of Keccak-f[1600] for the Cortex-M7 and M33, in place, on the words of words.py.

The steps are those of keccak_armv7m.S. These cores want the instruction that makes a value well
ahead of the one that uses it, and the M7 a load or a store beside each shift.

A new word takes the place of the one that its half row has read from its column. So the four rounds
of a cycle differ in their addresses alone, which are symbols here: .Lat_xyh is where a word lies as
the round begins.
"""

from collections.abc import Iterator

from common.keccak.words import (
    CHOICES,
    HALF_ROWS,
    effect_terms,
    effect_turn,
    parity_turn,
    source,
    turn,
    turn_before_chi,
)
from scripts.order import Loop

EFFECTS, PARITIES, IOTA_POINTER = 0, 40, 60  # the frame

turns: dict[str, int] = {}  # of the word that each name holds


def combine(op: str, out: str, left: str, right: str) -> str:
    """The result has the turn of `left`."""
    distance = (turns[left] - turns[right]) % 32
    turns[out] = turns[left]
    return f"{op} {out}, {left}, {right}" + f", ror #{distance}" * bool(distance)


def xor(out: str, one: str, other: str, *, as_other: bool) -> str:
    return combine("eor", out, *((other, one) if as_other else (one, other)))


def sources(n: int) -> list[tuple[int, int, int]]:
    """The words that half row number n reads."""
    return [source(x, *HALF_ROWS[n])[0] for x in range(5)]


def effects_for(n: int) -> list[tuple[int, int]]:
    return [(x, h) for x, _, h in sources(n)]


def load_parity(x: int) -> str:
    return f"ldr r_parity{x}0, [sp, #{PARITIES + 4 * x}]"


def effects() -> Iterator[str]:
    """Every other column and half in turn, so that each parity completes an effect."""
    yield load_parity(0)
    for n in range(10):
        x, h = (2 * n + 1) % 5, n % 2
        if h and n < 9:
            yield load_parity((x + 1) % 5)
        terms = {
            f"r_parity{c}{half}": parity_turn(c, half) + by for c, half, by in effect_terms(x, h)
        }
        turns.update(terms)
        yield combine("eor", f"r_effect{x}{h}", *terms)
        yield f"str r_effect{x}{h}, [sp, #{EFFECTS + 8 * x + 4 * h}]"


def theta(n: int) -> Iterator[str]:
    """With rho and pi, which only rename."""
    for x, (column, row, h) in enumerate(sources(n)):
        word, effect = f"r_b{x}", f"r_effect{column}{h}"
        yield f"ldr {word}, [r0, #.Lat_{column}{row}{h}]"
        if n and (column, h) not in effects_for(n - 1):  # or else it is still in a register
            yield f"ldr {effect}, [sp, #{EFFECTS + 8 * column + 4 * h}]"
        turns.update({word: turn(column, row, h), effect: effect_turn(column, h)})
        yield xor(word, effect, word, as_other=(column, row) in CHOICES[h].word)
        turns[word] = turn_before_chi(x, *HALF_ROWS[n])


def iota(word: str, h: int) -> Iterator[str]:
    """The odd half comes late in a round, and brings the next round's even half along."""
    if h:
        yield f"ldr r_pointer, [sp, #{IOTA_POINTER}]"
        yield "ldrd r_iota1, r_iota0, [r_pointer], #8"
        yield f"str r_pointer, [sp, #{IOTA_POINTER}]"
    yield f"eor {word}, {word}, r_iota{h}"


def chi(n: int) -> Iterator[str]:
    """The new words also gather the next round's parities. Those of the even half are spilt."""
    y, h = HALF_ROWS[n]
    for x in range(5):
        parity = f"r_parity{x}{h}"
        new = "r_new" if n % 5 else parity
        yield combine("bic", "r_product", f"r_b{(x + 2) % 5}", f"r_b{(x + 1) % 5}")
        yield xor(new, f"r_b{x}", "r_product", as_other=(x, y) in CHOICES[h].after)
        if (x, y) == (0, 0):
            yield from iota(new, h)
        _, row, half = next(word for word in sources(n) if word[0] == x)
        yield f"str {new}, [r0, #.Lat_{x}{row}{half}]"
        if n % 5:
            yield xor(parity, parity, new, as_other=y == CHOICES[h].parity_rows[x])
        if n == 4:
            yield f"str {parity}, [sp, #{PARITIES + 4 * x}]"


LOOP = Loop(
    "common/keccak/keccak_ordered_round.inc",
    [*effects(), *(line for n in range(10) for line in (*theta(n), *chi(n)))],
    cores=["m7", "m33"],
    registers=[*(f"r{n}" for n in range(1, 13)), "lr"],
    carried={"r_iota0": "r7"} | {f"r_parity{x}1": f"r{8 + x}" for x in range(5)},
)
