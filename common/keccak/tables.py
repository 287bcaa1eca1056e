"""The constants of Keccak-f[1600], derived as in FIPS 202, section 3.2."""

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


def resting_turns() -> dict[tuple[int, int], int]:
    """The left rotation that lane (x, y) is still owed between two rounds of the ARMv7-M code.

    Theta's effect on column x takes over the turn of lane (x - 1, 0) and hands it to the lanes
    of its column; rho adds its offset, pi moves the lanes, and chi keeps their turns. Lane (0, 0)
    alone keeps its own turn, 0, and so all turns are the same after every round.
    """
    rho = rho_offsets()
    effect = {1: 0}
    for x in range(1, 5):
        effect[(x + 1) % 5] = effect[x] + rho[x, x]
    turns = {(y, (2 * x + 3 * y) % 5): (effect[x] + bits) % 64 for (x, y), bits in rho.items()}
    return turns | {(0, 0): 0}


def _packed_columns(name: str, table: dict[tuple[int, int], int]) -> list[str]:
    lines = []
    for x in range(5):
        column = [table[x, y] for y in range(5)]
        packed = sum(entry << 6 * y for y, entry in enumerate(column))
        lines.append(f".set .L{name}_{x}, {packed:#010x}  @ {', '.join(map(str, column))}")
    return lines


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
        "@ The left rotation that a lane is still owed between rounds:",
        *_packed_columns("resting", resting_turns()),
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


def _c_header() -> str:
    lines = [
        notice(__name__),
        "#ifndef SABER_KECCAK_CONSTANTS_H",
        "#define SABER_KECCAK_CONSTANTS_H",
        "",
        "/* KECCAK_RHO_x_y: how far rho turns lane (x, y) to the left. */",
        *(f"#define KECCAK_RHO_{x}_{y} {bits}" for (x, y), bits in rho_offsets().items()),
        "",
        "/* clang-format off */",
        "#define KECCAK_ROUND_CONSTANTS { \\",
        *(f"    {constant:#018x}U, \\" for constant in round_constants()),
        "}",
        "/* clang-format on */",
        "",
        "#endif",
    ]
    return "\n".join(lines) + "\n"


def files() -> dict[str, str]:
    return {
        "common/keccak/keccak_constants.h": _c_header(),
        "common/keccak/keccak_armv7m_constants.inc": _armv7m_include(),
    }
