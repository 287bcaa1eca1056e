"""Keys and signatures from the oracle, and damage to them."""

from __future__ import annotations

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.sets import SECRETS_AT, ParameterSet


@dataclass(frozen=True)
class Signed:
    seed: bytes
    rnd: bytes
    m: bytes
    ctx: bytes
    pk: bytes
    sk: bytes
    sig: bytes


def seed_of(number: int) -> bytes:
    return random.Random(number).randbytes(32)


@cache
def signed(params: ParameterSet, number: int = 0) -> Signed:
    chance = random.Random(f"message {number}")
    rnd, m, ctx = map(chance.randbytes, (32, 59 + 100 * number, 5 * number % 256))
    pk, sk = oracle.keypair(params, seed_of(number))
    return Signed(seed_of(number), rnd, m, ctx, pk, sk, oracle.sign(params, sk, m, ctx, rnd))


def fields(data: bytes, bits: int) -> list[int]:
    whole = int.from_bytes(data, "little")
    return [whole >> at & (1 << bits) - 1 for at in range(0, 8 * len(data), bits)]


def from_fields(values: Iterable[int], bits: int) -> bytes:
    shifted = [value << bits * index for index, value in enumerate(values)]
    return sum(shifted).to_bytes(bits * len(shifted) // 8, "little")


def with_field(data: bytes, start: int, bits: int, index: int, value: int) -> bytes:
    """Another value in one of the fields that begin at byte `start`."""
    at = 8 * start + bits * index
    others = int.from_bytes(data, "little") & ~((1 << bits) - 1 << at)
    return (others | value << at).to_bytes(len(data), "little")


def out_of_range(params: ParameterSet, sk: bytes, index: int, excess: int = 1) -> bytes:
    """The key with a coefficient of s1 or s2 that is `excess` beyond the standard's range."""
    return with_field(sk, SECRETS_AT, params.s_bits, index, 2 * params.eta + excess)
