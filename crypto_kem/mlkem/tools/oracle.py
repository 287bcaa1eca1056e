"""ML-KEM by kyber-py, which shares nothing with this library, in the order of our calls."""

from __future__ import annotations

from typing import Any

from kyber_py import ml_kem

from crypto_kem.mlkem.tools.sets import ParameterSet


def _scheme(params: ParameterSet) -> Any:
    return getattr(ml_kem, params.title.replace("-", "_"))


def keypair(params: ParameterSet, coins: bytes) -> tuple[bytes, bytes]:
    """pk and sk from d || z."""
    pk, sk = _scheme(params).key_derive(coins)
    return pk, sk


def encaps(params: ParameterSet, pk: bytes, coins: bytes) -> tuple[bytes, bytes]:
    """ct and ss from the message."""
    ss, ct = _scheme(params)._encaps_internal(pk, coins)
    return ct, ss


def decaps(params: ParameterSet, sk: bytes, ct: bytes) -> bytes:
    return bytes(_scheme(params).decaps(sk, ct))
