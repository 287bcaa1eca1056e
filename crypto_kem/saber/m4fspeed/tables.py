"""The constants and tables of m4fspeed, and the worst-case bounds that its lazy reductions need."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from crypto_kem.saber.tools.sets import EP, EQ, SETS, N
from scripts.tables import ntt32
from scripts.tables.barrett import Barrett, pairs
from scripts.tables.gnu_as import equates, in_rows, source, word_table
from scripts.tables.modular import WORD, Row, centred, fits, primitive_roots
from scripts.tables.plantard import lanes
from scripts.tables.transform import Transform

ROOT = 80
Q = ROOT**4 + 1
LAST_Q = 4 * Q
LAYERS = 6
BLOCKS = 1 << LAYERS

PSI = min(root for root in primitive_roots(2 * BLOCKS, Q) if pow(root, BLOCKS // 4, Q) == ROOT)
NTT = Transform(Q, PSI, LAYERS)


@dataclass(frozen=True)
class Factor(Barrett):
    modulus: int = Q


def inverse_factor(distance: int, index: int) -> Factor:
    return Factor(NTT.inverse_twiddle(distance, index), LAST_Q if 2 * distance == BLOCKS else Q)


def twist(block: int) -> Factor:
    return Factor(centred(WORD * pow(BLOCKS * PSI**block, -1, Q), Q))


def forward_bound(most: int, reduce: bool = False) -> int:
    """Of a transform of coefficients up to `most`; `reduce` is that of the first 32 columns."""
    first = most * (1 + ROOT**2)
    unreduced = fits(most * (1 + ROOT + ROOT**2 + ROOT**3))
    added_to = first + Factor(ROOT).bound(first) if reduce else unreduced
    bounds = [added_to + Factor(w).bound(unreduced) for w in NTT.twiddles[4:8] for _ in range(2)]
    return ntt32.bound_after_forward(NTT, bounds)


NTT_BOUNDS = {EQ: forward_bound(1 << (EQ - 1), reduce=True), EP: forward_bound(1 << (EP - 1))}
NTT_SMALL_BOUND = forward_bound(8)
MOST_RANK = max(params.rank for params in SETS.values())


def product_bound(bits: int) -> int:
    """Of one product with a public polynomial of that width. Twisting makes no operand larger."""
    return ntt32.montgomery_bound(4 * NTT_BOUNDS[bits] * NTT_SMALL_BOUND, Q)


def inverse_bounds(bits: int, layers: int) -> list[int]:
    bound = MOST_RANK * product_bound(bits)
    return ntt32.bounds_after_inverse(inverse_factor, bound, layers, lazy=3)


def check_centring(bits: int) -> None:
    """A twisted value is the coefficient itself if the two cannot be a whole Q apart."""
    largest = max(params.rank * N * params.mu // 2 << (bits - 1) for params in SETS.values())
    for block, bound in enumerate(inverse_bounds(bits, LAYERS)):
        if twist(block).bound(bound) + largest >= Q:
            raise OverflowError(f"the twist of block {block} may miss the centred coefficient")


def _last_rows() -> Iterable[Row]:
    for i in range(BLOCKS // 2):
        low, high = twist(i), twist(i + BLOCKS // 2)
        halves = lanes(low.w % (1 << EQ), high.w % (1 << EQ))
        yield [*pairs(inverse_factor(BLOCKS // 2, i)), halves, -low.w_q, -high.w_q]


def _constants() -> str:
    constants = [
        ("ROOT", ROOT, "R, a root of order 8"),
        ("Q", Q, "R^4 + 1, a prime"),
        ("Q_INV", -pow(Q, -1, WORD) % WORD, "-1/Q modulo 2^32"),
        ("LAST_Q", LAST_Q, "the modulus of the inverse's last layer"),
        ("ROOT_Q", Factor(ROOT).w_q, "w_q of R"),
        ("SQUARE_Q", Factor(ROOT**2).w_q, "w_q of R^2"),
        ("CUBE_Q", Factor(ROOT**3).w_q, "w_q of R^3"),
    ]
    bounds = {
        **{f"NTT{bits}_BOUND": bound for bits, bound in NTT_BOUNDS.items()},
        "NTT_SMALL_BOUND": NTT_SMALL_BOUND,
        **{f"PRODUCT{bits}_BOUND": product_bound(bits) for bits in NTT_BOUNDS},
        "INVERSE_BOUND": max(max(inverse_bounds(bits, LAYERS - 1)) for bits in NTT_BOUNDS),
    }
    constants += [(name, bound, f"about {bound / Q:.2f} Q") for name, bound in bounds.items()]
    return equates(constants)


def files() -> dict[str, str]:
    for bits in NTT_BOUNDS:
        check_centring(bits)
    forward, inverse = ntt32.forward_rows(NTT), ntt32.inverse_rows(NTT, 8)
    zetas = [centred(zeta * WORD, Q) for zeta in NTT.zetas]
    tables = [
        ("forward_twiddles", "Layers 3 and 4, then 5 and 6: three (w, w_q)", forward),
        ("zetas", "zeta * 2^32 of each block", in_rows(zetas, 4)),
        ("inverse_twiddles", "Layers 4 and 5: three (w, w_q)", inverse),
        ("last_twiddles", "(w, w_q) of layer 6; both twists; their -w_q", _last_rows()),
    ]
    texts = (word_table(f"saber_m4fspeed_{name}", why, rows) for name, why, rows in tables)
    return {
        "crypto_kem/saber/m4fspeed/saber_m4fspeed_constants.inc": source(__name__, _constants()),
        "crypto_kem/saber/m4fspeed/saber_m4fspeed_tables.S": source(__name__, *texts),
    }
