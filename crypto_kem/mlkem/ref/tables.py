"""The constants of `ref`."""

from __future__ import annotations

from crypto_kem.mlkem.tools.sets import ZETA, Q
from scripts.tables.c_source import braces, define, header
from scripts.tables.modular import centred, nearest
from scripts.tables.transform import Transform

R = 1 << 16


def files() -> dict[str, str]:
    constants = [
        ("Q_INVERSE", f"{pow(Q, -1, R)}U", "modulo 2^16"),
        ("RECIPROCAL", nearest(1 << 26, Q), "2^26 / q"),
        ("FRACTION", f"{(1 << 32) // Q}U", "2^32 / q"),
        ("FRACTION_LOW", f"{nearest(1 << 48, Q) % R}U", "its next 16 bits"),
        ("R_SQUARED", R * R % Q, "2^32 modulo q"),
        ("INVERSE_SCALE", R * R // 128 % Q, "2^32 / 128 modulo q"),
    ]
    twiddles = [centred(one * R, Q) for one in Transform(Q, ZETA, 7).twiddles]
    text = "".join(define(f"REF_{name}", value, why) for name, value, why in constants)
    text += define("REF_TWIDDLES", braces(twiddles, "{:5}", 8))
    return {"crypto_kem/mlkem/ref/mlkem_ref_constants.h": header(__name__, text)}
