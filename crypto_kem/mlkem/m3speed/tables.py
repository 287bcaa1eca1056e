"""The tables of m3speed, whose products carry the factor -2^-32."""

from __future__ import annotations

from crypto_kem.mlkem.thumb2.tables import GAMMAS, U, gamma_table, plantard, scaling_table
from crypto_kem.mlkem.tools.sets import Q
from scripts.tables.gnu_as import equates, source
from scripts.tables.modular import WORD, centred


def files() -> dict[str, str]:
    unscaled = [centred(-WORD * one, Q) for one in GAMMAS]
    tables = [
        scaling_table(pow(-WORD, -1, Q)),
        gamma_table("mlkem_m3_gammas", "As twiddles.", [plantard(one) for one in GAMMAS]),
        gamma_table("mlkem_m3_plain_gammas", "Times -2^32.", unscaled),
    ]
    constants = [
        ("SUM_BOUND", 4 * U, "of a sum of products"),
        ("Q_INVERSE", centred(pow(Q, -1, WORD), WORD), "modulo 2^32"),
        ("PLANTARD_UNSCALE", centred(plantard(-WORD), WORD), "the twiddle -2^32"),
    ]
    folder = "crypto_kem/mlkem/m3speed"
    return {
        f"{folder}/mlkem_variant_constants.inc": source(__name__, equates(constants)),
        f"{folder}/mlkem_m3_tables.S": source(__name__, '#include "asm.inc"\n', *tables),
    }
