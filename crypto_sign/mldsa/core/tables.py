"""The known answers of the self tests, from the oracle."""

from __future__ import annotations

import hashlib

from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.sets import SETS, ParameterSet
from scripts.tables.gnu_as import source

MESSAGE = 1


def _answer(params: ParameterSet) -> str:
    pk, sk = oracle.keypair(params, bytes(32))
    outputs = pk + sk + oracle.sign(params, sk, bytes([MESSAGE]), bytes(1))
    digest = [f"0x{byte:02x}" for byte in hashlib.sha3_256(outputs).digest()]
    rows = ", \\\n    ".join(", ".join(digest[at : at + 8]) for at in range(0, 32, 8))
    return (
        f"#if MLDSA_LEVEL == {params.level}\n#define KNOWN_BYTES {len(outputs)}\n"
        f"#define KNOWN_DIGEST \\\n    {rows}\n#endif\n"
    )


def files() -> dict[str, str]:
    head = "/* SHA3-256(pk || sk || sig) of each set. */\n/* clang-format off */\n"
    head += f"#define KNOWN_MESSAGE {MESSAGE}\n"
    text = source(__name__, head, *map(_answer, SETS.values()))
    return {"crypto_sign/mldsa/core/mldsa_known_answers.h": text}
