"""Exchanges from the oracle, and damage to them."""

from __future__ import annotations

import random
from functools import cache

from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.sets import ParameterSet
from mupq.calls import Exchange


@cache
def exchange(params: ParameterSet, number: int = 0) -> Exchange:
    coins = random.Random(number).randbytes(96)
    pk, sk = oracle.keypair(params, coins[:64])
    return Exchange(coins[:64], coins[64:], pk, sk, *oracle.encaps(params, pk, coins[64:]))


def with_value(key: bytes, index: int, value: int) -> bytes:
    """The key with another 12-bit value at that place."""
    others = int.from_bytes(key, "little") & ~(0xFFF << 12 * index)
    return (others | value << 12 * index).to_bytes(len(key), "little")
