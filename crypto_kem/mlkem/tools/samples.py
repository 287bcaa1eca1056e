"""Exchanges from the oracle, keys of chosen secrets, and damage to them."""

from __future__ import annotations

import hashlib
import random
from functools import cache

import numpy as np

from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.definitions import matrix_entry, packed, product, transform
from crypto_kem.mlkem.tools.sets import N, ParameterSet, Q
from mupq.calls import Exchange
from scripts.bounds.matrices import Integers


@cache
def exchange(params: ParameterSet, number: int = 0) -> Exchange:
    coins = random.Random(number).randbytes(96)
    pk, sk = oracle.keypair(params, coins[:64])
    return Exchange(coins[:64], coins[64:], pk, sk, *oracle.encaps(params, pk, coins[64:]))


def noise(params: ParameterSet, seed: int) -> Integers:
    """A vector that may be s or e."""
    return np.random.default_rng(seed).integers(-params.eta1, params.eta1 + 1, (params.rank, N))


def secret_key(encoded_s: bytes, pk: bytes, z: bytes) -> bytes:
    return encoded_s + pk + hashlib.sha3_256(pk).digest() + z


def key_pair(s: Integers, e: Integers, rho: bytes, z: bytes) -> tuple[bytes, bytes]:
    """pk and sk of any two vectors, small or not."""
    secret = [transform(poly) for poly in s]
    t = [
        transform(error) + sum(product(matrix_entry(rho, i, j), x) for j, x in enumerate(secret))
        for i, error in enumerate(e)
    ]
    pk = packed(np.concatenate(t) % Q, 12) + rho
    return pk, secret_key(packed(np.concatenate(secret), 12), pk, z)


def with_value(key: bytes, index: int, value: int) -> bytes:
    """The key with another 12-bit value at that place."""
    others = int.from_bytes(key, "little") & ~(0xFFF << 12 * index)
    return (others | value << 12 * index).to_bytes(len(key), "little")
