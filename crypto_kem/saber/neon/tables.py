"""The constants and tables of neon, and the worst-case bounds that its lazy reductions need."""

from __future__ import annotations

from collections.abc import Iterable

from crypto_kem.saber.tools.sets import EP, EQ, SETS, N
from scripts.tables.barrett import Barrett, pair
from scripts.tables.gnu_as import aarch64_table, equates, in_rows, source
from scripts.tables.modular import WORD, Row, centred, fits, primitive_roots
from scripts.tables.transform import Transform

ROOT = 80
Q = ROOT**4 + 1
LAYERS = 6
BLOCKS = 1 << LAYERS
MOST_RANK = max(params.rank for params in SETS.values())

PSI = min(root for root in primitive_roots(2 * BLOCKS, Q) if pow(root, BLOCKS // 4, Q) == ROOT)
NTT = Transform(Q, PSI, LAYERS)
INVERSES = [centred(pow(w, -1, Q), Q) for w in NTT.twiddles]
SCALE = centred(WORD * pow(BLOCKS, -1, Q), Q)
SCALED_INVERSE = centred(SCALE * INVERSES[1], Q)


def pairs(factors: Iterable[int]) -> Row:
    return [word for w in factors for word in pair(w, Q, 31)]


def barrett_bound(w: int, most: int) -> int:
    return Barrett(w, Q, 31).bound(most)


def forward_bound(most: int, reduce: bool = False) -> int:
    """Of a transform of coefficients up to `most`; `reduce` is that of the first 32 columns."""
    even, odd = most * (1 + ROOT**2), most * (ROOT + ROOT**3)
    added_to = even + (barrett_bound(1, odd) if reduce else odd)
    bounds = {k: added_to + barrett_bound(NTT.twiddles[k // 2], even + odd) for k in range(8, 16)}
    for k in range(16, 2 * BLOCKS):
        bounds[k] = fits(bounds[k // 2] + barrett_bound(NTT.twiddles[k // 2], bounds[k // 2]))
    return max(bounds.values())


NTT_BOUNDS = {EQ: forward_bound(1 << (EQ - 1), reduce=True), EP: forward_bound(1 << (EP - 1))}
NTT_SMALL_BOUND = forward_bound(8)
WIDE_BOUND = 4 * MOST_RANK * max(NTT_BOUNDS.values()) * NTT_SMALL_BOUND
SUM_BOUND = fits(WIDE_BOUND // WORD + Q // 2 + 1)


def inverse_bounds(node: int) -> list[int]:
    """For each block under that node of the heap, once the inverse has come up to it."""
    if node >= BLOCKS:
        return [SUM_BOUND]
    halves = zip(inverse_bounds(2 * node), inverse_bounds(2 * node + 1), strict=True)
    sums = [fits(x + y) for x, y in halves]
    if node == 1:
        return [barrett_bound(w, most) for w in (SCALE, SCALED_INVERSE) for most in sums]
    bounds = sums + [barrett_bound(INVERSES[node], most) for most in sums]
    if 8 <= node < 16:  # the one reduction, at the end of the first pass
        bounds[0] = barrett_bound(1, bounds[0])
    return bounds


def check_centring() -> None:
    """A result is the coefficient itself if the two cannot be a whole Q apart."""
    largest = max(params.rank * N * params.mu // 2 << (EQ - 1) for params in SETS.values())
    if max(inverse_bounds(1)) + largest >= Q:
        raise OverflowError("the inverse may miss the centred coefficient")


def _word(four_bytes: Iterable[int]) -> int:
    return centred(int.from_bytes(bytes(four_bytes), "little"), WORD)


def _unpacking(bits: int) -> list[Row]:
    """For each of eight fields, the bytes that end with it, and the shift that puts it on top."""
    ends = [bits * (k + 1) for k in range(8)]
    lasts = [(end - 1) // 8 for end in ends]
    indices = [_word(max(last - back, 0) for back in (3, 2, 1, 0)) for last in lasts]
    return [indices, [-end % 8 for end in ends]]


def _tables() -> Iterable[tuple[str, str, list[Row]]]:
    head = [Q, Barrett(1, Q, 31).w_q]
    inner = range(8, 16)
    inverse = Transform(Q, pow(PSI, -1, Q), LAYERS)
    first = [[*head, ROOT, ROOT**2], [ROOT**3, 0, 0, 0], pairs(NTT.twiddles[4:8])]
    last = [head + pairs([SCALED_INVERSE, *INVERSES[2:4]]), pairs(INVERSES[4:8])]
    yield "outer_twiddles", "Q and its reciprocal; R, R^2 and R^3; (w, w_q) of layer 3", first
    for name, transform in (("inner_twiddles", NTT), ("inverse_inner_twiddles", inverse)):
        words = [word for node in inner for word in head + pairs(transform.subtree(node, 3))]
        yield name, "Layers 4 to 6: Q and its reciprocal, and seven (w, w_q)", in_rows(words, 8)
    why = "The same for layers 1 to 3, with layer 1 scaled; then the scale itself"
    yield "inverse_outer_twiddles", why, [*last, [*pairs([SCALE]), 0, 0]]
    yield "zetas", "(zeta, zeta_q) of each block", in_rows(pairs(NTT.zetas), 8)
    for bits in NTT_BOUNDS:
        yield f"fields{bits}", "Eight words of TBL indices, and eight shifts", _unpacking(bits)
    tops = [_word([k] * 4) for k in range(8)]
    yield "fields4", "The same indices for eight bytes", [tops]
    row = [*range(5), *range(8, 13), *[0] * 6]
    yield "row_bytes", "TBL indices: five of each eight", [list(map(_word, in_rows(row, 4)))]


def _constants() -> str:
    constants = [
        ("Q", Q, "R^4 + 1, a prime, where R = 80"),
        ("Q_INV", -pow(Q, -1, WORD) % WORD, "-1/Q modulo 2^32"),
    ]
    bounds = {f"NTT{bits}_BOUND": bound for bits, bound in NTT_BOUNDS.items()}
    bounds |= {"NTT_SMALL_BOUND": NTT_SMALL_BOUND, "SUM_BOUND": SUM_BOUND}
    constants += [(name, bound, f"about {bound / Q:.2f} Q") for name, bound in bounds.items()]
    return equates(constants, "//")


def files() -> dict[str, str]:
    check_centring()
    texts = [
        aarch64_table(f"saber_neon_{name}", why, "word", rows) for name, why, rows in _tables()
    ]
    return {
        "crypto_kem/saber/neon/saber_neon_constants.inc": source(__name__, _constants()),
        "crypto_kem/saber/neon/saber_neon_tables.S": source(
            __name__, '#include "aarch64.inc"\n', *texts
        ),
    }
