"""Seeded exchanges and damaged keys, as inputs to the checks."""

from __future__ import annotations

import random
from functools import cache

from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EQ, N, ParameterSet
from mupq.calls import Exchange


@cache
def exchange(params: ParameterSet, seed: int = 0) -> Exchange:
    """An honest exchange, computed by the oracle."""
    coins = random.Random(seed).randbytes(128)
    pk, sk = oracle.keypair(params, coins[:96])
    return Exchange(coins[:96], coins[96:], pk, sk, *oracle.encaps(params, pk, coins[96:]))


def with_coefficient(params: ParameterSet, sk: bytes, index: int, value: int) -> bytes:
    """The key with one coefficient of its secret vector replaced."""
    s = oracle.unpack(sk[: params.secret_bytes], EQ)
    s[index // N][index % N] = value
    return oracle.pack(s, EQ) + sk[params.secret_bytes :]
