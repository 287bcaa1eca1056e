"""The constants of Keccak-f[1600], derived as in FIPS 202, section 3.2."""

from dataclasses import dataclass
from functools import cache

from scripts.tables.c_source import braces, define, header
from scripts.tables.gnu_as import notice

ROUNDS = 24


def round_constants() -> list[int]:
    """Iota's constants: seven bits a round from the LFSR x^8 + x^6 + x^5 + x^4 + 1."""
    constants = []
    register = 1
    for _ in range(ROUNDS):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << (2**j - 1)
            register = (register << 1) ^ (0x171 if register & 0x80 else 0)
        constants.append(constant)
    return constants


def rho_offsets() -> dict[tuple[int, int], int]:
    """How far rho turns lane (x, y) to the left."""
    offsets = {(0, 0): 0}
    x, y = 1, 0
    for t in range(24):
        offsets[x, y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return dict(sorted(offsets.items()))


def halves(lane: int) -> tuple[int, int]:
    """A lane as a word of its even bits and a word of its odd bits."""
    even, odd = (sum((lane >> (2 * i + half) & 1) << i for i in range(32)) for half in (0, 1))
    return even, odd


Lane = tuple[int, int]


@dataclass(frozen=True)
class Inheritance:
    """An XOR of two words takes over the turn of either; this says which, throughout a round."""

    word: frozenset[Lane]  # lanes that keep their own turn in theta, and not that of the effect
    after: frozenset[Lane]  # lanes (x, y) to which chi gives the turn of x + 2, and not that of x
    parity_rows: tuple[int, ...]  # for each column, the row whose turn its parity takes
    right: frozenset[int]  # effects that take the turn of column x + 1, and not that of x - 1


def lanes(pairs: str) -> frozenset[Lane]:
    return frozenset((int(pair[0]), int(pair[1])) for pair in pairs.split())


PLAIN = Inheritance(lanes("00"), frozenset(), (0, 0, 0, 0, 0), frozenset())

# Two words of equal turn need no shift, and can meet in a 16-bit instruction. Any choice is
# correct if every turn leads back to lane (0, 0). This one, from simulated annealing, makes 18
# such meetings a round among the registers that keccak_armv7m.S keeps in r0 to r7.
DENSE = Inheritance(
    word=lanes("00 01 02 10 11 12 42"),
    after=lanes("02 12 13 20 21 22 23 24 30 33 34 40 41 42 44"),
    parity_rows=(0, 4, 1, 0, 2),
    right=frozenset({0, 1, 2, 3}),
)


def turns(choice: Inheritance) -> tuple[dict[Lane, int], list[int]]:
    """The left rotations that each lane is still owed between two rounds, and each effect.

    Lane (0, 0) keeps its own turn, 0, and so all turns are the same after every round.
    """
    rho = rho_offsets()

    def effect(x: int) -> int:
        column = (x + 1 if x in choice.right else x - 1) % 5
        return (lane(column, choice.parity_rows[column]) + (x in choice.right)) % 64

    @cache
    def lane(x: int, y: int) -> int:
        if (x, y) == (0, 0):
            return 0
        place = (x + 2) % 5 if (x, y) in choice.after else x
        source = ((place + 3 * y) % 5, place)  # before pi
        return ((lane(*source) if source in choice.word else effect(source[0])) + rho[source]) % 64

    return {at: lane(*at) for at in rho}, [effect(x) for x in range(5)]


def _packed_columns(name: str, table: dict[tuple[int, int], int]) -> list[str]:
    lines = []
    for x in range(5):
        column = [table[x, y] for y in range(5)]
        packed = sum(entry << 6 * y for y, entry in enumerate(column))
        lines.append(f".set .L{name}_{x}, {packed:#010x}  @ {', '.join(map(str, column))}")
    return lines


def _inheritance(choice: Inheritance) -> list[str]:
    lanes, effects = turns(choice)

    def by_column(name: str, row: list[int]) -> str:
        packed = sum(entry << 6 * x for x, entry in enumerate(row))
        return f".set .L{name}, {packed:#010x}  @ {', '.join(map(str, row))}"

    return [
        *_packed_columns("between", lanes),
        *_packed_columns("keeps_word", {at: int(at in choice.word) for at in lanes}),
        *_packed_columns("keeps_after", {at: int(at in choice.after) for at in lanes}),
        by_column("parity_rows", list(choice.parity_rows)),
        by_column("keeps_right", [int(x in choice.right) for x in range(5)]),
        by_column("effect_turns", effects),
    ]


def _armv7m_include() -> str:
    words = [halves(constant) for constant in round_constants()]
    odd_words = [odd for _, odd in words]
    if odd_words[2::4].count(odd_words[22]) != 1 or words[23][0] != 0:
        raise ValueError("the round constants lack a property that the ARMv7-M code relies on")
    lines = [
        notice(__name__),
        "",
        "@ One symbol for each column x, with the entry of lane (x, y) in bits 6y to 6y + 5.",
        "@ How far rho turns a lane to the left:",
        *_packed_columns("rho", rho_offsets()),
        "@ The left rotation that a lane is still owed in a state that rests turned:",
        *_packed_columns("resting", turns(PLAIN)[0]),
        "",
        "@ The same between two rounds, and the Inheritance of tables.py that leads to it. The",
        "@ last three symbols have the entry of column x in bits 6x to 6x + 5.",
        "#if KECCAK_DENSE",
        *_inheritance(DENSE),
        "#else",
        *_inheritance(PLAIN),
        "#endif",
        "",
        "@ The odd half of the constant of round 22, unlike that of rounds 2, 6, 10, 14 and 18.",
        f".set .Liota_22_odd, {odd_words[22]:#010x}",
        "",
        "@ In order of use: even rounds start with the even half, odd rounds with the odd half.",
        "@ The very last word, the even half of round 23, is zero.",
        ".macro iota_table",
        *(
            f"    .word {pair[n % 2]:#010x}, {pair[1 - n % 2]:#010x}"
            for n, pair in enumerate(words)
        ),
        ".endm",
    ]
    return "\n".join(lines) + "\n"


def _aarch64_include() -> str:
    lines = [
        notice(__name__),
        "",
        "// rho_xy: how far rho turns lane (x, y) to the left.",
        *(f"    .equ rho_{x}{y}, {bits}" for (x, y), bits in rho_offsets().items()),
        "",
        ".macro iota_table",
        *(f"    .quad {constant:#018x}" for constant in round_constants()),
        ".endm",
    ]
    return "\n".join(lines) + "\n"


def _c_header() -> str:
    return header(
        __name__,
        "/* KECCAK_RHO_x_y: how far rho turns lane (x, y) to the left. */",
        "".join(define(f"KECCAK_RHO_{x}_{y}", bits) for (x, y), bits in rho_offsets().items()),
        define("KECCAK_ROUND_CONSTANTS", braces(round_constants(), "{:#018x}U", 4)),
    )


def files() -> dict[str, str]:
    return {
        "common/keccak/keccak_constants.h": _c_header(),
        "common/keccak/keccak_armv7m_constants.inc": _armv7m_include(),
        "common/keccak/keccak_aarch64_constants.inc": _aarch64_include(),
    }
