"""A round of Keccak-f[1600] on two states: a vector holds the same 64-bit lane of each.

It reads the copy at r0 and writes that at r1. Helium has no 64-bit shift, so a rotation joins each
word with its partner's bits. A product does the left shift and the joining, which takes a third of
a rotation from the integer unit.
"""

from collections.abc import Iterator

from common.keccak.tables import rho_offsets
from scripts.order import Loop

LANE_BYTES = 16
IOTA = "r2"
# The registers that hold 2^n, for the shifts n that come most often. The frame holds the effects.
POWERS = {1: "r5", 30: "r6", 28: "r7", 27: "r8", 4: "r9", 12: "r10", 6: "r11", 23: "r12"}


def rotate(out: str, lane: str, bits: int) -> Iterator[str]:
    shift = bits % 32
    own, partner = (lane, "q_swapped") if bits < 32 else ("q_swapped", lane)
    yield f"vrev64.32 q_swapped, {lane}"
    yield f"vshr.u32 {out}, {partner}, #{32 - shift}"
    if shift not in POWERS:
        yield f"mov.w r_power, #{1 << shift}"
    yield f"vmla.s32 {out}, {own}, {POWERS.get(shift, 'r_power')}"


def load(name: str, x: int, y: int) -> str:
    return f"vldrw.u32 {name}, [r0, #{LANE_BYTES * (x + 5 * y)}]"


def effect(x: int) -> Iterator[str]:
    yield from rotate("q_turned", f"q_parity{(x + 1) % 5}", 1)
    yield f"veor q_effect{x}, q_parity{(x - 1) % 5}, q_turned"
    yield f"vstrw.32 q_effect{x}, [sp, #{LANE_BYTES * x}]"


def theta() -> Iterator[str]:
    """Every other column in turn, so that each parity completes an effect."""
    for x in (0, 2, 4, 1, 3):
        yield load(f"q_parity{x}", x, 0)
        for y in range(1, 5):
            yield load("q_lane", x, y)
            yield f"veor q_parity{x}, q_parity{x}, q_lane"
        if x:
            yield from effect(x - 1)
    yield from effect(4)


def row(y: int) -> Iterator[str]:
    """The other steps, for row y of the result. Row 0 finds the effects still in registers."""
    for x in range(5):
        column = (x + 3 * y) % 5
        yield load("q_lane", column, x)
        if y:
            yield f"vldrw.u32 q_effect{column}, [sp, #{LANE_BYTES * column}]"
        bits = rho_offsets()[column, x]
        yield f"veor {'q_lane' if bits else 'q_b0'}, q_lane, q_effect{column}"
        if bits:
            yield from rotate(f"q_b{x}", "q_lane", bits)
    for x in range(5):
        yield f"vbic q_product, q_b{(x + 2) % 5}, q_b{(x + 1) % 5}"
        yield f"veor q_new, q_b{x}, q_product"
        if (x, y) == (0, 0):
            yield f"vldrw.u32 q_iota, [{IOTA}], #{LANE_BYTES}"
            yield "veor q_new, q_new, q_iota"
        yield f"vstrw.32 q_new, [r1, #{LANE_BYTES * (x + 5 * y)}]"


LOOP = Loop(
    "common/keccak/keccak_helium_two_round.inc",
    [*theta(), *(line for y in range(5) for line in row(y))],
    cores=["m55"],
    registers=[*(f"q{n}" for n in range(8)), "r3", "r4"],
)
