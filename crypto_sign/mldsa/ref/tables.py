"""The constants of the portable transform."""

from __future__ import annotations

from crypto_sign.mldsa.tools.sets import ZETA, N, Q
from scripts.tables.gnu_as import in_rows, source
from scripts.tables.modular import WORD, bit_reverse, centred


def files() -> dict[str, str]:
    zetas = [centred(pow(ZETA, bit_reverse(k, 8), Q) * WORD, Q) for k in range(N)]
    rows = "".join(f"   {''.join(f' {w:8},' for w in row)}\n" for row in in_rows(zetas, 8))
    constants = (
        f"#define Q_INVERSE {pow(Q, -1, WORD)}U /* modulo 2^32 */\n"
        f"#define INVERSE_SCALE {centred(WORD**2 * pow(N, -1, Q), Q)} /* 2^64 / 256 */\n"
    )
    table = f"/* FIPS 204, appendix B, times 2^32. */\nstatic const int32_t zetas[{N}] = {{\n"
    text = source(__name__, "/* clang-format off */\n" + constants, f"{table}{rows}}};\n")
    return {"crypto_sign/mldsa/ref/mldsa_ref_tables.h": text}
