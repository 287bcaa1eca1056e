"""The bounds, twiddles and shuffles of the Neon kernels."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate

from crypto_sign.mldsa.tools.sets import SETS, ZETA, D, N, Q
from scripts.tables.barrett import pair
from scripts.tables.gnu_as import Equate, aarch64_table, equates, in_rows, source
from scripts.tables.modular import WORD, Row, bit_reverse

LANES, BANK = 4, 8
MOST_TERMS = 1 + max(params.columns for params in SETS.values())  # verifying adds c t1 to a row
T1_BITS, DIGIT_BITS = 10, 9
GAMMA2 = {18: (Q - 1) // 88, 20: (Q - 1) // 32}  # by the bits of a field of z
RECIPROCAL_SHIFT = 17
NO_BYTE = 255  # TBL gives 0 for it

Twiddle = Callable[[int], int]


def _product_bound(size: int) -> int:
    """Of Barrett's product of a value up to `size`."""
    return Q // 2 + size * Q // WORD + 2


def _ntt_bound() -> int:
    bound = Q
    for _ in range(8):
        bound += _product_bound(bound)
    return bound


NTT_BOUND = _ntt_bound()
PRODUCT_BOUND = Q // 2 + MOST_TERMS * NTT_BOUND**2 // WORD + 2


def _forward(node: int) -> int:
    """Nodes number the twiddles as a heap: 1 serves layer 1, and 128 to 255 layer 8."""
    return pow(ZETA, bit_reverse(node, 8), Q)


def _inverse(node: int) -> int:
    """Nodes 0 and 1 also undo the 256 of the layers and the 2^-32 of a product."""
    return pow(_forward(node), -1, Q) * (WORD // N if node < 2 else 1)


def _barrett(factors: list[int]) -> Row:
    """The factors, and then their quotients."""
    return [pair(factor, Q, 31)[half] for half in (0, 1) for factor in factors]


def _inner_layer(twiddle: Twiddle, turn: int, layer: int) -> Row:
    """Layers 5 and 6 have a twiddle for a vector, and 7 and 8 one for each lane."""
    count = 1 << layer - 3
    factors = [twiddle((4 + turn) * count + n) for n in range(count)]
    if layer == 8:
        rows = [row for block in in_rows(factors, 2 * LANES) for row in (block[::2], block[1::2])]
    else:
        rows = in_rows(factors, LANES if layer == 7 else 1)
    return [word for row in rows for word in _barrett(row)]


def _twiddles(name: str, twiddle: Twiddle) -> list[str]:
    outer = [_barrett([twiddle(node)]) for node in range(16)]
    layers = (_inner_layer(twiddle, turn, layer) for turn in range(4) for layer in (5, 6, 7, 8))
    inner = [row for words in layers for row in in_rows(words, 2 * LANES)]
    return [
        aarch64_table(f"mldsa_neon_{name}_outer", "w and w' of nodes 0 to 15.", "word", outer),
        aarch64_table(f"mldsa_neon_{name}_inner", "Layers 5 to 8 of each turn.", "word", inner),
    ]


def _word(indices: list[int]) -> int:
    return int.from_bytes(bytes(indices).ljust(4, bytes([NO_BYTE])), "little")


def _shuffle(bits: int, vector: int, loaded_at: int) -> Row:
    """Each lane's bytes, among the 16 from `loaded_at` on."""
    starts = (bits * (LANES * vector + lane) - 8 * loaded_at for lane in range(LANES))
    return [_word(list(range(start // 8, (start + bits + 7) // 8))) for start in starts]


def _layout(bits: int) -> str:
    factors = [1 << 32 - bits - field * bits % 8 for field in range(2 * LANES)]
    last = max(4 * bits - 16, 0)
    shuffles = [_shuffle(bits, n, min(n * bits // 2, last)) for n in range(BANK)]
    comment = "The factors of an even and an odd vector, and then each vector's shuffle."
    rows = in_rows(factors, LANES) + shuffles
    return aarch64_table(f"mldsa_neon_layout{bits}", comment, "word", rows)


def _field_tables() -> list[str]:
    widths = {bits for params in SETS.values() for bits in (params.s_bits, params.z_bits)}
    by_byte = [_word([1 << (4 * lane + n) % 8 for n in range(4)]) for lane in range(LANES)]
    weights = [by_byte, *in_rows([1 << n for n in range(LANES * BANK)], LANES)]
    comment = "Each byte's bit within 8, and then each lane's within a bank."
    return [
        *(_layout(bits) for bits in sorted(widths | {T1_BITS, D})),
        aarch64_table("mldsa_neon_weights", comment, "word", weights),
    ]


def _rejection_tables() -> list[str]:
    candidates = [_shuffle(24, 0, 0), _shuffle(24, 1, 8)]
    kept = [[n for n in range(8) if mask >> n & 1] for mask in range(256)]
    sieves = in_rows([n for some in kept for n in [*some, *[NO_BYTE] * 8][:8]], 16)
    counts = in_rows([len(some) for some in kept], 16)
    return [
        aarch64_table("mldsa_neon_candidates", "The bytes of eight of them.", "word", candidates),
        aarch64_table("mldsa_neon_sieves", "The bytes that each mask keeps.", "byte", sieves),
        aarch64_table("mldsa_neon_sieve_counts", "How many they are.", "byte", counts),
    ]


def _inverse_bound() -> int:
    """Of the last layer's products, by the true errors of its two quotients."""
    pairs = (_barrett([_inverse(node)]) for node in (0, 1))
    error = max(abs(quotient * Q - (w << 31)) for w, quotient in pairs)
    return Q // 2 + (N * PRODUCT_BOUND * error >> 31) + 2


def _constants() -> list[Equate]:
    assert N * PRODUCT_BOUND < 1 << 31, "eight layers of sums must fit a word"
    assert 4 * _inverse_bound() < 3 * Q, "the core counts on 3q/4"
    sizes = (4 * len(_inner_layer(_forward, 0, layer)) for layer in (5, 6, 7, 8))
    *starts, turn = accumulate(sizes, initial=0)
    scale = 31 + RECIPROCAL_SHIFT
    bounds = {"NTT": NTT_BOUND, "PRODUCT": PRODUCT_BOUND, "INVERSE": _inverse_bound()}
    return [
        ("Q", Q, "the modulus"),
        ("Q_INV", -pow(Q, -1, WORD) % WORD, "-1/Q modulo 2^32"),
        *((f"{name}_BOUND", most, f"about {most / Q:.2f} Q") for name, most in bounds.items()),
        *((f"LAYER_{n}_AT", at, "in a turn's twiddles") for n, at in enumerate(starts, 5)),
        ("INNER_TURN_BYTES", turn, "of those"),
        ("DIGIT_BITS", DIGIT_BITS, "of each secret in a pair"),
        *((f"GAMMA2_{bits}", one, f"where z has {bits} bits") for bits, one in GAMMA2.items()),
        *(
            (f"RECIPROCAL_{bits}", (1 << scale) // (2 * one), f"2^{scale} / 2 gamma2, rounded down")
            for bits, one in GAMMA2.items()
        ),
        ("RECIPROCAL_SHIFT", RECIPROCAL_SHIFT, "what SQDMULH leaves to divide by"),
    ]


def files() -> dict[str, str]:
    stem, head = "crypto_sign/mldsa/neon/mldsa_neon", '#include "aarch64.inc"\n'
    twiddles = _twiddles("forward", _forward) + _twiddles("inverse", _inverse)
    tables = twiddles + _field_tables() + _rejection_tables()
    return {
        f"{stem}_constants.inc": source(__name__, equates(_constants(), "//")),
        f"{stem}_tables.S": source(__name__, head, *tables),
    }
