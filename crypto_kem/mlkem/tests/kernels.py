"""FIPS 203's arithmetic by its definitions, and calls of single kernels to compare with it."""

import numpy as np

from crypto_kem.mlkem.tests.cases import build_of
from crypto_kem.mlkem.tools.sets import ZETA, Q
from scripts.tables.modular import bit_reverse
from tests.support.machines import emptied_machine

GAMMAS = np.array([pow(ZETA, 2 * bit_reverse(i, 7) + 1, Q) for i in range(128)])
POWERS = np.array([[pow(int(gamma), n, Q) for n in range(128)] for gamma in GAMMAS])


def transform(poly):
    return (POWERS @ np.reshape(poly, (128, 2))).ravel() % Q


def product(a, s):
    low = a[::2] * s[::2] + a[1::2] * s[1::2] * GAMMAS
    return np.column_stack([low, a[::2] * s[1::2] + a[1::2] * s[::2]]).ravel()


def packed(values, bits):
    number = sum(int(value) << bits * n for n, value in enumerate(values))
    return number.to_bytes(len(values) * bits // 8, "little")


def compressed(values, bits):
    return ((values % Q << bits) + Q // 2) // Q % (1 << bits)


def decompressed(values, bits):
    return values * Q + (1 << bits - 1) >> bits


def halves(values):
    return np.asarray(values).astype("<i2").tobytes()


def call(variant, name, out, *arguments):
    """The first argument's memory after the call; `out` is what it held before."""
    machine = emptied_machine(build_of(variant), f"mlkem_{name}")
    words = [machine.put(one) if isinstance(one, bytes) else one for one in (out, *arguments)]
    result = machine.call(f"mlkem_{name}", *words).result
    return machine.get(words[0], len(out)), result


def poly_after(*arguments):
    return np.frombuffer(call(*arguments)[0], "<i2").astype(np.int64)


def extremes(least, most):
    """Constant polynomials, square waves of every period, and random choices of the two ends."""
    yield from (np.full(256, least), np.full(256, most))
    yield from (np.where(np.arange(256) >> bit & 1, least, most) for bit in range(8))
    yield from np.random.default_rng(0).choice([least, most], (6, 256))
