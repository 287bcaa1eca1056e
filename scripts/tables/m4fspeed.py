"""The constants and tables of m4fspeed, and the worst-case bounds that its lazy reductions need."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mupq.sets import EP, EQ, SETS, N
from scripts.tables.modular import bit_reverse, centred, negacyclic_twiddles, root_of_unity
from scripts.tables.ntt32 import WORD, Barrett, fits, pairs

ROOT = 80
Q = ROOT**4 + 1
LAST_Q = 4 * Q
LAYERS = 6
BLOCKS = 1 << LAYERS

_ODD_POWERS = (pow(root_of_unity(2 * BLOCKS, Q), k, Q) for k in range(1, 2 * BLOCKS, 2))
PSI = min(root for root in _ODD_POWERS if pow(root, BLOCKS // 4, Q) == ROOT)
TWIDDLES = negacyclic_twiddles(PSI, LAYERS, Q)
ZETAS = [pow(PSI, 2 * bit_reverse(block, LAYERS) + 1, Q) for block in range(BLOCKS)]


@dataclass(frozen=True)
class Factor(Barrett):
    modulus: int = Q


def inverse_factor(distance: int, index: int) -> Factor:
    """The twiddle of blocks `index` and `index + distance`, in each run of twice that distance."""
    w = centred(pow(PSI, -index * BLOCKS // distance, Q), Q)
    return Factor(w, LAST_Q if 2 * distance == BLOCKS else Q)


def twist(block: int) -> Factor:
    return Factor(centred(WORD * pow(BLOCKS * PSI**block, -1, Q), Q))


def forward_bound(most: int, reduce: bool = False) -> int:
    """Of a transform of coefficients up to `most`; `reduce` is that of the first 32 columns."""
    first = most * (1 + ROOT**2)
    unreduced = fits(most * (1 + ROOT + ROOT**2 + ROOT**3))
    added_to = first + Factor(ROOT).bound(first) if reduce else unreduced
    bounds = [added_to + Factor(w).bound(unreduced) for w in TWIDDLES[4:8] for _ in range(2)]
    while len(bounds) < BLOCKS:
        layer = zip(bounds, TWIDDLES[len(bounds) :], strict=False)
        bounds = [bound + Factor(w).bound(bound) for bound, w in layer for _ in range(2)]
    return fits(max(bounds))


NTT_BOUNDS = {EQ: forward_bound(1 << (EQ - 1), reduce=True), EP: forward_bound(1 << (EP - 1))}
NTT_SMALL_BOUND = forward_bound(8)
MOST_RANK = max(params.rank for params in SETS.values())


def product_bound(bits: int) -> int:
    """Of one product with a public polynomial of that width. Twisting makes no operand larger."""
    return 4 * NTT_BOUNDS[bits] * NTT_SMALL_BOUND // WORD + Q // 2 + 1


def inverse_bounds(bits: int, layers: int) -> list[int]:
    """Of each block, after so many layers. The first three do not reduce where the twiddle is 1."""
    bounds = [MOST_RANK * product_bound(bits)]
    for layer in range(layers):
        bounds = 2 * [
            fits(b + (b if layer < 3 and i == 0 else inverse_factor(len(bounds), i).bound(b)))
            for i, b in enumerate(bounds)
        ]
    return bounds


def check_centring(bits: int) -> None:
    """A twisted value is the coefficient itself if the two cannot be a whole Q apart."""
    largest = max(params.rank * N * params.mu // 2 << (bits - 1) for params in SETS.values())
    for block, bound in enumerate(inverse_bounds(bits, LAYERS)):
        if twist(block).bound(bound) + largest >= Q:
            raise OverflowError(f"the twist of block {block} may miss the centred coefficient")


def _forward_rows() -> Iterable[list[int]]:
    for node in (*range(4, 8), *range(16, 32)):
        yield pairs(*(Factor(TWIDDLES[k]) for k in (node, 2 * node, 2 * node + 1)))


def _inverse_rows() -> Iterable[list[int]]:
    for i in range(8):
        yield pairs(inverse_factor(8, i), inverse_factor(16, i), inverse_factor(16, i + 8))


def _last_rows() -> Iterable[list[int]]:
    for i in range(BLOCKS // 2):
        low, high = twist(i), twist(i + BLOCKS // 2)
        halves = low.w % (1 << EQ) | high.w % (1 << EQ) << 16
        yield [*pairs(inverse_factor(BLOCKS // 2, i)), halves, -low.w_q, -high.w_q]


def _zeta_rows() -> Iterable[list[int]]:
    for i in range(0, BLOCKS, 4):
        yield [centred(zeta * WORD, Q) for zeta in ZETAS[i : i + 4]]


def _table(name: str, comment: str, rows: Iterable[Sequence[int]]) -> str:
    symbol = f"saber_m4fspeed_{name}"
    lines = [
        f"@ {comment}",
        f'    .section .rodata.{symbol}, "a", %progbits',
        "    .p2align 2",
        f"    .global {symbol}",
        f"    .type {symbol}, %object",
        f"{symbol}:",
        *("    .word " + ", ".join(f"{word:11}" for word in row) for row in rows),
        f"    .size {symbol}, . - {symbol}",
    ]
    return "\n".join(lines) + "\n"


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
    return "".join(f"    .equ {f'{n}, {v}':30} @ {why}\n" for n, v, why in constants)


def files() -> dict[str, str]:
    for bits in NTT_BOUNDS:
        check_centring(bits)
    header = "/* Generated by scripts/tables/m4fspeed.py. */\n\n"
    tables = [
        _table("forward_twiddles", "Layers 3 and 4, then 5 and 6: three (w, w_q)", _forward_rows()),
        _table("zetas", "zeta * 2^32 of each block", _zeta_rows()),
        _table("inverse_twiddles", "Layers 4 and 5: three (w, w_q)", _inverse_rows()),
        _table("last_twiddles", "(w, w_q) of layer 6; both twists; their -w_q", _last_rows()),
    ]
    return {
        "crypto_kem/m4fspeed/m4fspeed_constants.inc": header + _constants(),
        "crypto_kem/m4fspeed/m4fspeed_tables.S": header + "\n".join(tables),
    }
