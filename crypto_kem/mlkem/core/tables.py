"""The digests that the self tests expect, from the independent oracle."""

from __future__ import annotations

import hashlib

from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.sets import SETS, ParameterSet
from scripts.tables.gnu_as import notice


def known_digest(params: ParameterSet) -> bytes:
    """What mlkem_self_test.c hashes."""
    coins = bytes(range(64))
    pk, sk = oracle.keypair(params, coins)
    ct, ss = oracle.encaps(params, pk, coins[:32])
    forged = ct[:-1] + bytes([ct[-1] ^ 1])
    return hashlib.sha3_256(sk + forged + ss + ss + oracle.decaps(params, sk, forged)).digest()


def files() -> dict[str, str]:
    lines = [notice(__name__), "/* clang-format off */"]
    for params in SETS.values():
        digest = [f"{byte:#04x}," for byte in known_digest(params)]
        lines += [f"#if MLKEM_RANK == {params.rank}", "#define MLKEM_KNOWN_DIGEST { \\"]
        lines += [f"    {' '.join(digest[at : at + 8])} \\" for at in range(0, 32, 8)]
        lines += ["}", "#endif"]
    return {"crypto_kem/mlkem/core/mlkem_known_answer.h": "\n".join(lines) + "\n"}
