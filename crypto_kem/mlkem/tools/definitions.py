"""FIPS 203's arithmetic by its definitions."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

import numpy as np

from crypto_kem.mlkem.tools.sets import ZETA, N, Q
from scripts.bounds.matrices import Integers
from scripts.tables.modular import bit_reverse

GAMMAS = np.array([pow(ZETA, 2 * bit_reverse(i, 7) + 1, Q) for i in range(128)])
POWERS = np.array([[pow(int(gamma), n, Q) for n in range(128)] for gamma in GAMMAS])


def transform(poly: Integers) -> Integers:
    return np.asarray((POWERS @ np.reshape(poly, (128, 2))).ravel() % Q)


def product(a: Integers, s: Integers) -> Integers:
    low = a[::2] * s[::2] + a[1::2] * s[1::2] * GAMMAS
    return np.column_stack([low, a[::2] * s[1::2] + a[1::2] * s[::2]]).ravel()


def compressed(values: Integers, bits: int) -> Integers:
    return np.asarray(((values % Q << bits) + Q // 2) // Q % (1 << bits))


def decompressed(values: Integers, bits: int) -> Integers:
    return values * Q + (1 << bits - 1) >> bits


def packed(values: Integers | Sequence[int], bits: int) -> bytes:
    number = sum(int(value) << bits * n for n, value in enumerate(values))
    return number.to_bytes(len(values) * bits // 8, "little")


def twelves(data: bytes) -> Integers:
    bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return bits.reshape(-1, 12) @ (1 << np.arange(12))


def matrix_entry(rho: bytes, row: int, column: int) -> Integers:
    candidates = twelves(hashlib.shake_128(rho + bytes([column, row])).digest(840))
    return candidates[candidates < Q][:N]
