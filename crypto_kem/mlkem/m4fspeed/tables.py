"""The tables of m4fspeed, whose products carry no factor."""

from __future__ import annotations

from crypto_kem.mlkem.thumb2.tables import GAMMAS, NTT_BOUND, gamma_table, plantard, scaling_table
from crypto_kem.mlkem.tools.sets import Q
from scripts.tables.gnu_as import equates, source
from scripts.tables.modular import WORD, centred

LARGEST_DOT = 4 * 2 * 4095 * NTT_BOUND
SUM_BOUND = Q // 2 + 2 + LARGEST_DOT * abs(centred(WORD, Q)) // WORD


def files() -> dict[str, str]:
    assert 8 * SUM_BOUND < 1 << 15, "three inverse layers must fit a halfword"
    tables = [
        scaling_table(1),
        gamma_table("mlkem_m4_gammas", "As twiddles.", [plantard(one) for one in GAMMAS]),
        gamma_table("mlkem_m4_plain_gammas", "As they are.", GAMMAS),
    ]
    constants = equates([("SUM_BOUND", SUM_BOUND, "of a sum of products, which is kept reduced")])
    folder = "crypto_kem/mlkem/m4fspeed"
    return {
        f"{folder}/mlkem_variant_constants.inc": source(__name__, constants),
        f"{folder}/mlkem_m4_tables.S": source(__name__, '#include "asm.inc"\n', *tables),
    }
