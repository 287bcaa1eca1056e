"""The constants and twiddles of the Helium kernels, and the bounds in their contracts."""

from __future__ import annotations

from crypto_sign.mldsa.tools.sets import SETS, ZETA, Q
from scripts.tables.gnu_as import equates, source, word_table
from scripts.tables.helium import HeliumTransform

NTT = HeliumTransform(Q, ZETA)
MOST_TERMS = max(params.columns for params in SETS.values()) + 1  # in verifying
NTT_BOUND = NTT.forward_bound(Q)
PRODUCT_BOUND = NTT.product_bound(NTT_BOUND, NTT_BOUND)
SUM_BOUND = MOST_TERMS * PRODUCT_BOUND
INVERSE_BOUND = NTT.inverse_bound(SUM_BOUND)


def _constants() -> str:
    if 4 * INVERSE_BOUND >= 3 * Q:
        raise OverflowError("the inverse may pass 3q/4")
    bounds = {"NTT_BOUND": NTT_BOUND, "PRODUCT_BOUND": PRODUCT_BOUND}
    bounds |= {"SUM_BOUND": SUM_BOUND, "INVERSE_BOUND": INVERSE_BOUND}
    stated = [(name, bound, f"about {bound / Q:.2f} Q") for name, bound in bounds.items()]
    return equates([*NTT.equates(), *stated])


def _candidates() -> list[list[int]]:
    """Of four candidates, the halfword in which each starts, and what lifts 23 bits to the top."""
    starts = range(0, 12, 3)
    return [[at - at % 2 for at in starts], [1 << 9 - 8 * (at % 2) for at in starts]]


def files() -> dict[str, str]:
    tables = (
        word_table("mldsa_helium_twiddles", "Layers 1 to 8", NTT.forward_table()),
        word_table("mldsa_helium_inverse_twiddles", "Layers 8 to 1", NTT.inverse_table()),
        word_table("mldsa_helium_candidates", "Offsets, and factors", _candidates()),
    )
    return {
        "crypto_sign/mldsa/helium/mldsa_helium_constants.inc": source(__name__, _constants()),
        "crypto_sign/mldsa/helium/mldsa_helium_tables.S": source(
            __name__, '#include "asm.inc"\n', *tables
        ),
    }
