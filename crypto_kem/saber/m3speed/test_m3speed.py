"""Each kernel of the two 16-bit NTTs against big integers, up to its stated bounds."""

import random
from functools import cache

import pytest

from crypto_kem.saber.m3speed.tables import LARGEST_RESULT, PRIMES, ROUNDER, SECRET_SCALE
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EP, EQ, N
from tests.support.arrays import call_on, get
from tests.support.machines import machine_for
from tests.support.residues import (
    at_the_bound,
    block_products,
    congruent,
    furthest,
    largest,
    remainders,
)

LIMB = N // 2
KERNELS = ("split13", "split10", "split_small", "ntt16", "basemul16", "basemul16_add", "intt16")

each_limb = pytest.mark.parametrize("number", range(4))


@cache
def machine():
    return machine_for("m3speed", *(f"saber_m3_{name}" for name in (*KERNELS, "crt", "crt_add")))


def run(kernel, *arguments):
    return call_on(machine(), f"saber_m3_{kernel}", "h", *arguments)


def limb_root(number):
    return (-1) ** number * PRIMES[number // 2].ntt.twiddles[1]


def leaf_roots(number):
    twiddles = PRIMES[number // 2].ntt.twiddles[64 + 32 * (number % 2) :][:32]
    return [sign * z for z in twiddles for sign in (1, -1)]


def limb_of(poly, number):
    return remainders(poly, LIMB, [limb_root(number)], PRIMES[number // 2].q)


@pytest.mark.parametrize("prime", PRIMES, ids=lambda prime: str(prime.q))
def test_the_reduction_holds_up_to_its_limits_and_not_far_beyond(prime):
    def is_right(x):
        t = (x * pow(prime.q, -1, 2**32) + 2**31) % 2**32 - 2**31
        return ((t >> 16) + ROUNDER) * prime.q >> 16 == (t * prime.q - x) >> 32

    low, high = (1 - ROUNDER) * prime.q << 16, 2**32 - (ROUNDER * prime.q << 16)
    assert all(map(is_right, [*range(low, low + prime.q), *range(high - prime.q, high)]))
    assert not all(map(is_right, range(low - 2**26, low - 2**26 + prime.q)))


@pytest.mark.parametrize("bits", [EQ, EP])
def test_split_takes_every_coefficient_as_signed(bits):
    top = 1 << (bits - 1)
    for offset, poly in enumerate(at_the_bound(N, top - 1, -top)):
        packed = machine().put_readonly(oracle.pack([poly], bits), offset % 4)
        out = run(f"split{bits}", [0] * 2 * N, packed)
        for number in range(4):
            limb, prime = out[number * LIMB :][:LIMB], PRIMES[number // 2]
            assert congruent(limb, limb_of(poly, number), prime.q)
            assert largest(limb) <= top + prime.unit


def test_split_may_overwrite_the_start_of_its_input():
    packed = random.Random(0).randbytes(32 * EQ)
    address = machine().put(bytes(1024 - 160) + packed)
    machine().call("saber_m3_split13", address, address + 1024 - 160)
    in_place = get(machine(), "h", address, 2 * N)
    assert in_place == run("split13", [0] * 2 * N, machine().put(packed))


@each_limb
def test_split_of_a_secret(number):
    for poly in at_the_bound(N, 7, -8):
        out = run("split_small", [0] * LIMB, machine().put(oracle.pack_small(poly)), number)
        wanted = limb_of([SECRET_SCALE * c for c in poly], number)
        assert congruent(out, wanted, PRIMES[number // 2].q)
        assert largest(out) <= PRIMES[number // 2].split_secret_bound


@each_limb
def test_forward(number):
    prime = PRIMES[number // 2]
    most = max(4096 + prime.unit, prime.split_secret_bound)
    for limb in at_the_bound(LIMB, most):
        out = run("ntt16", limb, number)
        assert congruent(out, remainders(limb, 2, leaf_roots(number), prime.q), prime.q)
        assert largest(out) <= most + 6 * prime.unit


@each_limb
def test_base_multiplication(number):
    prime = PRIMES[number // 2]
    operands = (prime.public_bound, prime.secret_bound, 3 * prime.unit)
    cases = [at_the_bound(LIMB, bound, seed=bound) for bound in operands]
    for a, s, old in [*zip(*cases, strict=True), (cases[0][0], cases[1][1], cases[2][1])]:
        wanted = block_products(a, s, leaf_roots(number))
        out = run("basemul16", old, a, s, number)
        assert congruent([-c << 32 for c in out], wanted, prime.q)
        assert largest(out) <= prime.unit
        total = run("basemul16_add", old, a, s, number)
        assert total == [x + y for x, y in zip(old, out, strict=True)]


def inverted(limbs):
    halfway = [run("intt16", limb, number) for number, limb in enumerate(limbs)]
    for number, limb in enumerate(halfway):
        assert largest(limb) <= 7 * PRIMES[number // 2].unit
    return [c for limb in halfway for c in limb]


def product_limb(poly, number, sign):
    """The transform that a sum of products would leave, pushed out to the inverse's bound."""
    prime = PRIMES[number // 2]
    scale, most = -SECRET_SCALE * pow(2, -32, prime.q), 4 * prime.unit
    limb = remainders(limb_of(poly, number), 2, leaf_roots(number), prime.q)
    return [furthest(scale * c, sign, most, prime.q) for c in limb]


@pytest.mark.parametrize("sign", [1, -1])
def test_inverse_and_crt_are_exact_up_to_the_largest_result(sign):
    near = [(-1) ** k * (LARGEST_RESULT - 13 * k) for k in range(N)]
    for poly in [*at_the_bound(N, LARGEST_RESULT), near, [0] * N]:
        limbs = inverted([product_limb(poly, number, sign) for number in range(4)])
        assert congruent(run("crt", [0] * N, limbs), poly, 2**16)
        total = run("crt_add", list(range(N)), limbs)
        assert congruent(total, [c + k for k, c in enumerate(poly)], 2**16)
