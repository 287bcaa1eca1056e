"""What `neon` and `helium` share: Barrett's arithmetic in lanes of 16 bits, and its bounds."""

from __future__ import annotations

from crypto_kem.mlkem.tools.sets import SETS, ZETA, Q
from scripts.tables.gnu_as import Equate
from scripts.tables.modular import nearest
from scripts.tables.transform import Transform

TRANSFORM = Transform(Q, ZETA, 7)
LANES = 8


def product_bound(size: int) -> int:
    """Of Barrett's product of a value up to `size`."""
    assert size < 1 << 15, "a factor must fit a halfword"
    return Q * ((1 << 15) + size) >> 16


def _ntt_bound() -> int:
    bound = Q - 1
    for _ in range(TRANSFORM.layers):
        bound += product_bound(bound)
    return bound


NTT_BOUND = _ntt_bound()
_WIDEST_SUM = 2 * max(params.rank for params in SETS.values()) * 4095 * NTT_BOUND
SUM_BOUND = (Q << 30) + _WIDEST_SUM * abs(nearest(1 << 31, Q) * Q - (1 << 31)) >> 31


def constants(inverse_bound: int) -> list[Equate]:
    assert _WIDEST_SUM < 1 << 31, "an inner product must fit a word"
    assert inverse_bound + Q + 2 < 1 << 15, "the inverse, with v and the noise, must fit a halfword"
    return [
        ("Q", Q, "the modulus"),
        ("NTT_BOUND", NTT_BOUND, "of a transform"),
        ("SUM_BOUND", SUM_BOUND, "of an inner product"),
        ("INVERSE_BOUND", inverse_bound, "of an inverse transform"),
        *((f"RECIPROCAL_{n}", nearest(1 << n, Q), f"2^{n} / q") for n in (15, 26, 31)),
    ]
