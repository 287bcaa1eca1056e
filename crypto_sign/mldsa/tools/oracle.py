"""The independent answers, from the PyPI package dilithium-py."""

from __future__ import annotations

import hashlib
from functools import cache
from typing import Any

from dilithium_py import ml_dsa

from crypto_sign.mldsa.tools.sets import D, ParameterSet


def _of(params: ParameterSet) -> Any:
    return getattr(ml_dsa, f"ML_DSA_{params.level}")


def _formatted(message: bytes, context: bytes) -> bytes:
    return bytes([0, len(context)]) + context + message


@cache
def keypair(params: ParameterSet, seed: bytes) -> tuple[bytes, bytes]:
    pk, sk = _of(params).key_derive(seed)
    return pk, sk


@cache
def twin(params: ParameterSet, rho: bytes, seed: bytes) -> tuple[bytes, bytes]:
    """A whole key pair with the given seed of the matrix."""
    oracle, stream = _of(params), hashlib.shake_256(seed).digest(96)
    s1, s2 = oracle._expand_vector_from_seed(stream[:64])
    t = (oracle._expand_matrix_from_seed(rho) @ s1.to_ntt()).from_ntt() + s2
    t1, t0 = t.power_2_round(D)
    pk = oracle._pack_pk(rho, t1)
    return pk, oracle._pack_sk(rho, stream[64:], hashlib.shake_256(pk).digest(64), s1, s2, t0)


def sign_formatted(params: ParameterSet, sk: bytes, formatted: bytes, rnd: bytes) -> bytes:
    """Algorithm 7."""
    return bytes(_of(params)._sign_internal(sk, formatted, rnd))


@cache
def sign(
    params: ParameterSet, sk: bytes, message: bytes, context: bytes = b"", rnd: bytes = bytes(32)
) -> bytes:
    return sign_formatted(params, sk, _formatted(message, context), rnd)


def mu_of_hash(tr: bytes, message: bytes, context: bytes = b"") -> bytes:
    return hashlib.shake_256(tr + _formatted(message, context)).digest(64)


def mu(pk: bytes, message: bytes, context: bytes = b"") -> bytes:
    return mu_of_hash(hashlib.shake_256(pk).digest(64), message, context)
