"""A round of Keccak-f[1600] on one state, across Helium's four lanes.

The low and the high words of lanes lie apart, and are called half 0 and half 1. A vector holds a
half of column x, for y = 2, 4, 1, 3, so chi works between whole vectors. Row 0 is left over: one
more vector holds it for x = 1 to 4, and lane (0, 0) stays in core registers.

Pi takes lane (y + j, y) to (y, 2j). So a gather of row y at x = y + 1 to y + 4 brings the new
column y in its order, and the diagonal becomes the new row 0.
"""

from collections.abc import Iterator, Sequence

from common.keccak.tables import rho_offsets
from scripts.order import Loop

HALVES = (0, 1)
YS = (2, 4, 1, 3)
OTHERS = (1, 2, 3, 4)

# The state at r0: each column's two halves, and then those of row 0. The gaps put neighbouring
# columns in different banks of memory.
COLUMNS, ROW = (0, 68, 32, 100, 136), 168
# The frame. Each of the first three holds, for each half, the words for x = 0 to 4 and some of them
# again, so that a load can bring them rotated. The last three take the same bytes in turn.
EFFECTS, PARITIES, DIAGONAL, SPILLS, FRAME_BYTES = (0, 32), (80, 104), (68, 92), 64, 128

# The registers that keccak_helium.S sets. The bases are the state's address plus 4 word + 16 half.
BASES = {(0, 0): "r0", (0, 1): "r1", (1, 0): "r10", (1, 1): "r12"}
IOTA, TABLE, LANE_00, TWO_TO_23 = "r2", "r3", ("r8", "r9"), "r11"

table: list[tuple[int, ...]] = []  # the vectors of constants, as the round asks for them


def constant(name: str, words: Sequence[int]) -> str:
    table.append(tuple(words))
    return f"vldrw.u32 {name}, [{TABLE}, #{16 * (len(table) - 1)}]"


def gather(name: str, base: str) -> str:
    return f"vldrw.u32 {name}, [{base}, q_offsets] @ {ROW} bytes at [r0, #0]"


def parities() -> Iterator[str]:
    """Those of columns 1 to 4 by gathers, and that of column 0 in core registers."""
    for h in HALVES:
        yield f"ldrd r_a, r_b, [r0, #{16 * h}]"
        yield "eor.w r_sum, r_a, r_b"
        yield f"ldrd r_a, r_b, [r0, #{16 * h + 8}]"
        for term in ("r_a", "r_b", LANE_00[h]):
            yield f"eor.w r_sum, r_sum, {term}"
        yield f"str.w r_sum, [sp, #{PARITIES[h]}]"
        yield f"str.w r_sum, [sp, #{PARITIES[h] + 20}]"
        yield f"vldrw.u32 q_row{h}, [r0, #{ROW + 16 * h}]"
    for first in (0, 2):
        yield constant("q_offsets", [COLUMNS[x] + 4 * first for x in OTHERS])
        for (word, h), base in BASES.items():
            yield gather("q_words", base)
            yield f"veor q_parity{h}, q_{'parity' if first + word else 'row'}{h}, q_words"
    for h in HALVES:
        yield f"vstrw.32 q_parity{h}, [sp, #{PARITIES[h] + 4}]"


def effects() -> Iterator[str]:
    """Theta's effect on column x is the parity of x - 1, plus that of x + 1 rotated by one."""
    for h in HALVES:
        yield f"vldrw.u32 q_right{h}, [sp, #{PARITIES[h] + 8}]"
        yield f"ldr.w r_right{h}, [sp, #{PARITIES[h] + 4}]"
    for h in HALVES:
        yield f"vshr.u32 q_turned, q_right{1 - h}, #31"
        yield f"vsli.32 q_turned, q_right{h}, #1"
        yield f"vldrw.u32 q_left, [sp, #{PARITIES[h]}]"
        yield f"veor q_effect{h}, q_left, q_turned"
        yield f"vstrw.32 q_effect{h}, [sp, #{EFFECTS[h]}]"
        yield f"vstrw.32 q_effect{h}, [sp, #{EFFECTS[h] + 20}]"
        yield f"ldr.w r_effect, [sp, #{PARITIES[h] + 16}]"
        yield f"eor.w r_effect, r_effect, r_right{h}, lsl #1"
        yield f"eor.w r_effect, r_effect, r_right{1 - h}, lsr #31"
        yield f"str.w r_effect, [sp, #{EFFECTS[h] + 16}]"
        yield f"eor.w {LANE_00[h]}, {LANE_00[h]}, r_effect"


def rho(out: str, name: str, lanes: Sequence[tuple[int, int]]) -> Iterator[str]:
    """Each half takes bits from both. VSHL reads a count's low byte, and below 0 shifts right."""
    bits = [rho_offsets()[lane] for lane in lanes]
    counts = [(n - 32) % 256 | (n if n < 32 else n - 64) % 256 << 8 for n in bits]
    yield constant("q_across", counts)
    yield f"vqdmulh.s32 q_within, q_across, {TWO_TO_23}"  # the second byte
    for h in HALVES:
        yield f"vshl.u32 q_other{h}, {name}{1 - h}, q_across"
    for h in HALVES:
        yield f"vshl.u32 q_own, {name}{h}, q_within"
        yield f"vorr {out}{h}, q_own, q_other{h}"


def fetch(lanes: Sequence[tuple[int, int]]) -> Iterator[str]:
    yield constant("q_offsets", [COLUMNS[x] + 4 * YS.index(y) for x, y in lanes])
    for h in HALVES:
        yield gather(f"q_lanes{h}", BASES[0, h])


def new_row_0() -> Iterator[str]:
    """Theta on the old row 0, and all steps for the new one. Chi needs the diagonal rotated."""
    diagonal = [(x, x) for x in OTHERS]
    yield from fetch(diagonal)
    for h in HALVES:
        yield f"veor q_lanes{h}, q_lanes{h}, q_effect{h}"
        yield f"veor q_row{h}, q_row{h}, q_effect{h}"
    yield from rho("q_diagonal", "q_lanes", diagonal)
    for h in HALVES:
        yield f"vstrw.32 q_diagonal{h}, [sp, #{DIAGONAL[h]}]"
        yield f"vstrw.32 q_diagonal{h}, [sp, #{DIAGONAL[h] + 20}]"
        yield f"str.w {LANE_00[h]}, [sp, #{DIAGONAL[h] + 16}]"
    yield f"ldrd r_iota0, r_iota1, [{IOTA}], #8"
    for h in HALVES:
        yield f"vldrw.u32 q_next, [sp, #{DIAGONAL[h] + 4}]"
        yield f"vldrw.u32 q_after, [sp, #{DIAGONAL[h] + 8}]"
        yield "vbic q_product, q_after, q_next"
        yield f"veor q_new, q_diagonal{h}, q_product"
        yield f"vstrw.32 q_new, [r0, #{ROW + 16 * h}]"
        yield f"ldrd r_next, r_after, [sp, #{DIAGONAL[h]}]"
        yield "bic.w r_product, r_after, r_next"
        yield f"eor.w r_product, r_product, r_iota{h}"
        yield f"eor.w {LANE_00[h]}, {LANE_00[h]}, r_product"


def chi(h: int) -> Iterator[str]:
    for x in range(5):
        yield f"vbic q_product, q_column{(x + 2) % 5}_{h}, q_column{(x + 1) % 5}_{h}"
        yield f"veor q_new, q_column{x}_{h}, q_product"
        yield f"vstrw.32 q_new, [r0, #{COLUMNS[x] + 16 * h}]"


def new_columns() -> Iterator[str]:
    """Low halves wait in the frame. After the last gather there is room in the state too."""
    yield from rho("q_column0_", "q_row", [(x, 0) for x in OTHERS])
    for y in OTHERS:
        yield f"vstrw.32 q_column{y - 1}_0, [sp, #{SPILLS + 16 * (y - 1)}]"
        lanes = [((y + j) % 5, y) for j in OTHERS]
        yield from fetch(lanes)
        if y == 4:
            yield "vstrw.32 q_column0_1, [r0, #16]"
        for h in HALVES:
            yield f"vldrw.u32 q_effect, [sp, #{EFFECTS[h] + 4 * y}]"
            yield f"veor q_lanes{h}, q_lanes{h}, q_effect"
        yield from rho(f"q_column{y}_", "q_lanes", lanes)
    yield "vldrw.u32 q_column0_1, [r0, #16]"
    yield from chi(1)
    for x in range(4):
        yield f"vldrw.u32 q_column{x}_0, [sp, #{SPILLS + 16 * x}]"
    yield from chi(0)


LOOP = Loop(
    "common/keccak/keccak_helium_one_round.inc",
    [*parities(), *effects(), *new_row_0(), *new_columns()],
    cores=["m55"],
    registers=[*(f"q{n}" for n in range(8)), "r4", "r5", "r6", "r7"],
)
