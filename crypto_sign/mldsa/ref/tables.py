"""The constants of the portable transform."""

from __future__ import annotations

from crypto_sign.mldsa.tools.sets import ZETA, N, Q
from scripts.tables.c_source import braces, define, header
from scripts.tables.modular import WORD, bit_reverse, centred


def files() -> dict[str, str]:
    zetas = [centred(pow(ZETA, bit_reverse(k, 8), Q) * WORD, Q) for k in range(N)]
    constants = define("Q_INVERSE", f"{pow(Q, -1, WORD)}U", "modulo 2^32")
    constants += define("INVERSE_SCALE", centred(WORD**2 * pow(N, -1, Q), Q), "2^64 / 256")
    table = "/* FIPS 204, appendix B, times 2^32. */\n"
    table += f"static const int32_t zetas[{N}] = {braces(zetas, '{:8}', 8)};\n"
    return {"crypto_sign/mldsa/ref/mldsa_ref_tables.h": header(__name__, constants, table)}
