"""The constants and tables of helium, and the worst-case bounds that its lazy reductions need."""

from __future__ import annotations

from collections.abc import Iterator

from crypto_kem.saber.tools.sets import EP, EQ, SETS, N
from scripts.tables.barrett import Barrett
from scripts.tables.gnu_as import equates, source, word_table
from scripts.tables.helium import HeliumTransform
from scripts.tables.modular import Row, fits, primitive_roots

ROOT = 80
Q = ROOT**4 + 1
MOST_RANK = max(params.rank for params in SETS.values())
NTT = HeliumTransform(Q, min(w for w in primitive_roots(2 * N, Q) if pow(w, N // 4, Q) == ROOT))
_THIRD_LAYER = 4  # its first node


def forward_bound(most: int, reduce: bool) -> int:
    """Layers 1 and 2 are exact. With `reduce`, what the odd quarters give is then reduced."""
    even, odd = most * (1 + ROOT**2), fits(most * (ROOT + ROOT**3))
    return NTT.forward_bound(even + (NTT.barrett_bound(1, odd) if reduce else odd), _THIRD_LAYER)


NTT_BOUND = max(forward_bound(1 << EQ - 1, reduce=True), forward_bound(1 << EP - 1, reduce=False))
NTT_SMALL_BOUND = forward_bound(8, reduce=False)
PRODUCT_BOUND = NTT.product_bound(NTT_BOUND, NTT_SMALL_BOUND)
SUM_BOUND = MOST_RANK * PRODUCT_BOUND


def check_centring() -> None:
    """A result is the coefficient itself if the two cannot be a whole Q apart."""
    largest = max(params.rank * N * params.mu // 2 << (EQ - 1) for params in SETS.values())
    if NTT.inverse_bound(SUM_BOUND) + largest >= Q:
        raise OverflowError("the inverse may miss the centred coefficient")


def _fields(bits: int, piece: int) -> Iterator[Row]:
    """For each four fields of a quarter: the offsets of the two pieces that end with each, and the
    shift that takes it from there to the top of a word. The last turn reads a row ahead."""
    for first in (*range(0, N // 4, 4), 0):
        ends = [bits * (first + lane + 1) for lane in range(4)]
        highs = [(end - 1) // piece for end in ends]
        yield [
            *(max(high - 1, 0) * piece // 8 for high in highs),
            *(high * piece // 8 for high in highs),
            *(32 - 2 * piece + -end % piece for end in ends),
        ]


def _coins(mu: int) -> list[Row]:
    """For eight fields, the first byte of each and the factor that takes it to the top of a
    halfword. Then a field's high half, and the factor that sums four nibbles."""
    starts = range(0, 8 * mu, mu)
    places = [[at // 8 for at in starts], [1 << 16 - mu - at % 8 for at in starts]]
    return [*places, [(1 << mu) - (1 << mu // 2)] * 8, [0x1111] * 8]


def _constants() -> str:
    bounds = {"NTT_BOUND": NTT_BOUND, "NTT_SMALL_BOUND": NTT_SMALL_BOUND}
    bounds |= {"PRODUCT_BOUND": PRODUCT_BOUND, "SUM_BOUND": SUM_BOUND}
    return equates(
        [
            *NTT.equates(),
            ("ROOT", ROOT, "Q = ROOT^4 + 1"),
            ("ONE_Q", Barrett(1, Q, 31).w_q, "2^31 / Q"),
            *((name, bound, f"about {bound / Q:.2f} Q") for name, bound in bounds.items()),
        ]
    )


def files() -> dict[str, str]:
    check_centring()
    fields = "Offsets of the low and high pieces of four fields, and their shifts"
    tables = [
        word_table("saber_helium_twiddles", "Layers 3 to 8", NTT.forward_table(_THIRD_LAYER)),
        word_table("saber_helium_inverse_twiddles", "Layers 8 to 1", NTT.inverse_table()),
        word_table(f"saber_helium_fields{EQ}", fields, _fields(EQ, 16), bits=8),
        word_table(f"saber_helium_fields{EP}", fields, _fields(EP, 8), bits=8),
        word_table("saber_helium_fives", "Where eight lanes go", [range(0, 40, 5)], bits=8),
        word_table("saber_helium_coins10", "Offsets, factors and masks", _coins(10), bits=16),
    ]
    return {
        "crypto_kem/saber/helium/saber_helium_constants.inc": source(__name__, _constants()),
        "crypto_kem/saber/helium/saber_helium_tables.S": source(
            __name__, '#include "asm.inc"\n', *tables
        ),
    }
