"""The kernels of neon against big integers, up to the bounds that they state."""

import random

import pytest

from crypto_kem.saber.neon import tables as design
from crypto_kem.saber.neon.tables import NTT, NTT_BOUNDS, NTT_SMALL_BOUND, SUM_BOUND, Q
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EP, EQ, POLY_P_BYTES, N
from scripts.tables.modular import WORD
from tests.support.arrays import get, put
from tests.support.machines import emptied_machine
from tests.support.residues import (
    at_the_bound,
    block_products,
    by_quarters,
    check_residues,
    congruent,
    furthest,
    remainders,
)

KERNELS = [
    *("ntt_packed13", "ntt_packed10", "ntt_small", "twist"),
    *("multiply", "multiply_add", "reduce", "inverse", "round_row"),
]
UNSCALE = pow(WORD, -1, Q)

each_width = pytest.mark.parametrize("bits", [EQ, EP])


@pytest.fixture
def machine():
    return emptied_machine("neon", *(f"saber_neon_{name}" for name in KERNELS))


def call(machine, name, *arguments):
    return machine.call(f"saber_neon_{name}", *arguments)


def transform(poly):
    return remainders(poly, 4, NTT.zetas, Q)


def check(machine, address, wanted, bound):
    check_residues(get(machine, "i", address, len(wanted)), wanted, Q, bound)


@each_width
def test_packed_transform_at_any_address(machine, bits):
    top = 1 << (bits - 1)
    for number, poly in enumerate(by_quarters(N, -top, top - 1)):
        out = put(machine, "i", [0] * N)
        packed = machine.put_readonly(oracle.pack([poly], bits), number % 8)
        call(machine, f"ntt_packed{bits}", out, packed)
        check(machine, out, transform(poly), NTT_BOUNDS[bits])


def test_secret_transform(machine):
    for poly in by_quarters(N, -8, 7):
        out = put(machine, "i", [0] * N)
        call(machine, "ntt_small", out, machine.put_readonly(oracle.pack_small(poly)))
        check(machine, out, transform(poly), NTT_SMALL_BOUND)


def test_twisting_puts_each_block_behind_its_product_with_zeta(machine):
    for s in at_the_bound(N, NTT_SMALL_BOUND):
        out = put(machine, "i", [0] * 2 * N)
        call(machine, "twist", out, put(machine, "i", s))
        blocks = [(zeta, s[4 * k : 4 * k + 4]) for k, zeta in enumerate(NTT.zetas)]
        wanted = [c * factor for zeta, block in blocks for factor in (zeta, 1) for c in block]
        check(machine, out, wanted, NTT_SMALL_BOUND)


@each_width
def test_a_sum_of_up_to_four_products_is_reduced_once(machine, bits):
    secrets = at_the_bound(N, NTT_SMALL_BOUND, seed=1)
    for a, s in zip(at_the_bound(N, NTT_BOUNDS[bits]), secrets, strict=True):
        wide, out = machine.put(b"\xa5" * 8 * N), put(machine, "i", [0] * N)
        public, twisted = put(machine, "i", a), put(machine, "i", [0] * 2 * N)
        call(machine, "twist", twisted, put(machine, "i", s))
        product = block_products(a, s, NTT.zetas)
        for terms in range(1, design.MOST_RANK + 1):
            call(machine, "multiply" if terms == 1 else "multiply_add", wide, public, twisted)
            call(machine, "reduce", out, wide)
            check(machine, out, [terms * c * UNSCALE for c in product], SUM_BOUND)


def test_reduction_at_the_bound_of_a_wide_sum(machine):
    for wide in at_the_bound(N, design.WIDE_BOUND):
        out = put(machine, "i", [0] * N)
        call(machine, "reduce", out, put(machine, "q", wide))
        check(machine, out, [c * UNSCALE for c in wide], SUM_BOUND)


def test_inverse_is_exact_at_its_bound(machine):
    for number, poly in enumerate(by_quarters(N, -12_582_912, 12_582_912)):
        residues = transform(poly)
        for sign in (lambda _: 1, lambda _: -1, lambda i, run=number % 6: (-1) ** (i >> 2 + run)):
            words = [furthest(c * UNSCALE, sign(i), SUM_BOUND, Q) for i, c in enumerate(residues)]
            machine.free_buffers()
            out = machine.put(bytes(2 * N))
            call(machine, "inverse", out, put(machine, "i", words))
            assert get(machine, "H", out) == [c % (1 << 16) for c in poly]


def test_a_row_is_rounded_and_packed_whatever_its_high_bits(machine):
    generator = random.Random(0)
    values = generator.sample(range(1 << 16), 1 << 13) + list(range((1 << 16) - N, 1 << 16))
    for number, at in enumerate(range(0, len(values), N)):
        poly = values[at : at + N]
        machine.free_buffers()
        source = put(machine, "H", poly)
        for out in (machine.put(bytes(POLY_P_BYTES), number % 8), source):
            call(machine, "round_row", out, source)
            assert machine.get(out, POLY_P_BYTES) == oracle.pack([oracle.rounded(poly)], EP)


def test_a_barrett_product_stays_within_its_bound():
    w = design.SCALE
    for x in (WORD // 2 - 1, 1 - WORD // 2, *range(10**9, 10**9 + 5000)):
        result = x * w - ((2 * x * design.pairs([w])[1] + WORD // 2) >> 32) * Q
        assert congruent([result], [x * w], Q)
        assert abs(result) <= design.barrett_bound(w, abs(x))


def test_the_bound_calculation_refuses_an_overflow():
    with pytest.raises(OverflowError):
        design.forward_bound(4096, reduce=False)
