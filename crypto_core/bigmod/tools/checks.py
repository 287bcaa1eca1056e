"""bigmod in the checks that all schemes share. `Checks` in mupq/calls.py is the contract."""

from __future__ import annotations

import random
from math import gcd

from crypto_core.bigmod.tools.calls import RSA_CALLS, Numbers
from crypto_core.bigmod.tools.keys import E, QuickKey, quick_key
from crypto_core.bigmod.tools.sets import SETS, ParameterSet
from mupq.calls import Checks, Linker, LookAlikes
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


def blinded_case(key: QuickKey, seed: int) -> tuple[int, int]:
    """An input and a blinding factor. By turns with the seed, the result modulo p is above and
    below that modulo q: the one choice that Garner's formula has to make."""
    chance = random.Random(seed)
    while True:
        number, factor = chance.randrange(key.n), chance.randrange(key.n) | 1
        power = pow(number * factor**key.e, key.d - 1, key.n)
        if gcd(factor, key.n) == 1 and (power % key.p < power % key.q % key.p) == seed % 2:
            return number, factor


def _private(calls: Numbers, seed: int) -> Run:
    key = quick_key(calls.params.bits, seed)
    number, factor = blinded_case(key, seed)
    run, root = calls.rsa_private_quickly(number, key, factor)
    if root != pow(number, key.d, key.n):
        raise Fault(f"{calls.prefix} gives a wrong root")
    return run


def side_look_alikes(calls: Numbers, count: int) -> LookAlikes:
    """tests/test_rsa.py also traces the private operation with exponents of full length."""
    if not calls.params.has_rsa:
        return
    key, size = quick_key(calls.params.bits, 0), calls.params.size
    numbers = [random.Random(seed).randrange(key.n) for seed in range(count)]

    def public(number: int) -> Run:
        calls.machine.free_buffers()
        return calls.result("rsa_public", calls.number(number), calls.number(key.n), 3)[0]

    yield "rsa_public", list(map(public, numbers))
    yield "rsa_private", [_private(calls, seed) for seed in range(count)]
    packed = key.packed(size)
    yield "rsa_private, no generator", [calls.rsa_private(x, packed, 0)[0] for x in numbers]


CHECKS = Checks(calls_of, exercise, look_alikes, SIDE_CALLS, side_look_alikes)
