"""Calls of single kernels, and polynomials at the ends of their ranges."""

import numpy as np

from crypto_kem.mlkem.tests.cases import build_of
from tests.support.machines import emptied_machine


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
