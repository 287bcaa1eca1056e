"""The constants of the Helium permutations, and what their rounds expect of them."""

from common.keccak import order_helium_one as one
from common.keccak import order_helium_two as two
from common.keccak.tables import round_constants
from scripts.tables.gnu_as import equates, source


def _macro(name: str, comment: str, lines: list[str]) -> str:
    return "\n".join([f"@ {comment}", f".macro {name}", *(f"    {x}" for x in lines), ".endm\n"])


def files() -> dict[str, str]:
    places = [(f".Lcolumn_{x}", at, "its low half") for x, at in enumerate(one.COLUMNS)]
    places += [(".Lrow_0", one.ROW, "its low half"), (".Lframe_of_one", one.FRAME_BYTES, "bytes")]
    vectors = [[40 * y for y in one.YS], *one.table]
    return {
        "common/keccak/keccak_helium_constants.inc": source(
            __name__,
            equates(places),
            _macro(
                "vectors_of_one",
                "The offsets of a column's lanes at rest; then a round's offsets and counts.",
                [".word " + ", ".join(f"{word:#06x}" for word in vector) for vector in vectors],
            ),
            _macro(
                "powers_for_two",
                "The multipliers that stay in registers.",
                [f"mov.w {register}, #1 << {n}" for n, register in two.POWERS.items()],
            ),
            _macro(
                "each_iota step",
                "Does `step` with each round's constant.",
                [f"\\step {constant:#018x}" for constant in round_constants()],
            ),
        )
    }
