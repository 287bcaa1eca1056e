"""The known answers of the self tests, from the oracle."""

from __future__ import annotations

import hashlib

from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.sets import SETS, ParameterSet
from scripts.tables.c_source import braces, define, for_each_set, header

MESSAGE = 1


def _answers(params: ParameterSet) -> list[str]:
    pk, sk = oracle.keypair(params, bytes(32))
    sig = oracle.sign(params, sk, bytes([MESSAGE]), bytes(1))
    outputs = pk + sk + sig
    return [
        define("KNOWN_BYTES", len(outputs), "of pk || sk || sig"),
        define("KNOWN_DIGEST", braces(hashlib.sha3_256(outputs).digest())),
        define("KNOWN_PUBLIC_KEY", braces(pk, "{}", 40)),
        define("KNOWN_SIGNATURE", braces(sig, "{}", 40)),
    ]


def files() -> dict[str, str]:
    answers = for_each_set("MLDSA_LEVEL", {one.level: _answers(one) for one in SETS.values()})
    text = header(__name__, define("KNOWN_MESSAGE", MESSAGE), answers)
    return {"crypto_sign/mldsa/core/mldsa_known_answers.h": text}
