"""Keccak's constants in the form that the ARMv6-M permutation reads."""

from common.keccak.tables import halves, rho_offsets, round_constants
from scripts.tables.gnu_as import notice


def files() -> dict[str, str]:
    lines = [
        notice(__name__),
        "",
        "@ .Lrho_y_x: how far rho turns lane (x, y) to the left.",
        *(f".set .Lrho_{y}_{x}, {bits}" for (x, y), bits in rho_offsets().items()),
        "",
        "@ The even and the odd bits of each round's constant.",
        ".macro iota_table",
        *(f"    .word {even:#010x}, {odd:#010x}" for even, odd in map(halves, round_constants())),
        ".endm",
    ]
    return {"common/keccak/keccak_armv6m_constants.inc": "\n".join(lines) + "\n"}
