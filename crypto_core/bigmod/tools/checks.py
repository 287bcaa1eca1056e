"""bigmod in the checks that all schemes share. `Checks` in mupq/calls.py is the contract."""

from __future__ import annotations

import random

from crypto_core.bigmod.tools.keys import E, seeded_key
from crypto_core.bigmod.tools.numbers import RSA_CALLS, Numbers
from crypto_core.bigmod.tools.sets import SETS, ParameterSet
from mupq.calls import Linker, LookAlikes
from mupq.model.machine import Fault, Run

SIDE_CALLS = RSA_CALLS
# The calls that differ only in how often they multiply are traced for two windows, not thousands.
EXPONENT_BYTES = 1


def calls_of(build: Linker, name: str, api: str, extra: tuple[str, ...] = ()) -> Numbers:
    return Numbers(build, SETS[name], extra)


def operands(params: ParameterSet, seed: int) -> tuple[int, int, int]:
    """An odd modulus, and two numbers below it. With an odd seed, the modulus is short."""
    chance = random.Random(seed)
    n = (chance.getrandbits(params.bits) | 1 << params.bits - 1) >> 77 * (seed % 2) | 1
    return n, chance.randrange(n), chance.randrange(n)


def products(calls: Numbers, n: int, a: int, b: int) -> dict[str, Run]:
    """Computes (a * b)^2 in a fresh context, with each result in the place of an operand."""
    runs = {"init": calls.init(n)}
    x, y = calls.value(), calls.value()
    calls.use("to_montgomery", y, calls.number(b))
    runs["to_montgomery"] = calls.use("to_montgomery", x, calls.number(a))
    runs["mulmod"] = calls.use("mulmod", x, x, y)
    runs["sqrmod"] = calls.use("sqrmod", x, x)
    runs["from_montgomery"], square = calls.result("from_montgomery", x, calls.context)
    if square != pow(a * b, 2, n) or any(run.result for run in runs.values()):
        raise Fault(f"{calls.prefix} gives a wrong product modulo {n:#x}")
    return runs


def _operations(calls: Numbers, seed: int, e: int) -> dict[str, Run]:
    n, a, b = operands(calls.params, seed)
    runs, secret = products(calls, n, a, b), b % 256**EXPONENT_BYTES
    runs["expmod_public"], public_power = calls.expmod_public(a, e)
    runs["expmod_sized"], secret_power = calls.expmod_sized(a, secret.to_bytes(EXPONENT_BYTES))
    if (public_power, secret_power) != (pow(a, e, n), pow(a, secret, n)):
        raise Fault(f"{calls.prefix} gives a wrong power")
    return runs


def exercise(calls: Numbers) -> dict[str, Run]:
    return _operations(calls, 0, E)


def look_alikes(calls: Numbers, count: int) -> LookAlikes:
    every = [_operations(calls, seed, 7) for seed in range(count)]
    for name in every[0]:
        yield name, [runs[name] for runs in every]
    too_large, even = [], []
    for n, a, _ in (operands(calls.params, seed) for seed in range(count)):
        calls.init(n)
        too_large.append([calls.expmod_public(n | a, E)[0], calls.expmod_sized(n | a, b"1")[0]])
        even.append(calls.init(n - 1))
    yield "init, even modulus", even
    yield "expmod_public, base too large", [runs[0] for runs in too_large]
    yield "expmod_sized, base too large", [runs[1] for runs in too_large]


def side_look_alikes(calls: Numbers, count: int) -> LookAlikes:
    """The private operation is too long to trace here: tests/test_rsa.py does that."""
    if not calls.params.has_rsa:
        return
    key, size = seeded_key(calls.params.bits), calls.params.size
    numbers = [random.Random(seed).randrange(key.n) for seed in range(count)]

    def public(number: int) -> Run:
        calls.machine.free_buffers()
        return calls.result("rsa_public", calls.number(number), calls.number(key.n), 3)[0]

    yield "rsa_public", list(map(public, numbers))
    packed = key.packed(size)
    yield "rsa_private, no generator", [calls.rsa_private(x, packed, 0)[0] for x in numbers]
