"""The digests that the self tests expect, from the independent oracle."""

from __future__ import annotations

import hashlib

from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.sets import SETS, ParameterSet
from scripts.tables.c_source import braces, define, for_each_set, header


def known_digest(params: ParameterSet) -> bytes:
    """What mlkem_self_test.c hashes."""
    coins = bytes(range(64))
    pk, sk = oracle.keypair(params, coins)
    ct, ss = oracle.encaps(params, pk, coins[:32])
    forged = ct[:-1] + bytes([ct[-1] ^ 1])
    return hashlib.sha3_256(sk + forged + ss + ss + oracle.decaps(params, sk, forged)).digest()


def _answers(params: ParameterSet) -> list[str]:
    return [define("MLKEM_KNOWN_DIGEST", braces(known_digest(params)))]


def files() -> dict[str, str]:
    answers = for_each_set("MLKEM_RANK", {one.rank: _answers(one) for one in SETS.values()})
    return {"crypto_kem/mlkem/core/mlkem_known_answers.h": header(__name__, answers)}
