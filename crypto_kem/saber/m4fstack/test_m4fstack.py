"""Each kernel of the hybrid multiplier against big integers, up to its stated bounds."""

import random

import pytest

from crypto_kem.saber.m4fstack import tables as tables
from crypto_kem.saber.m4fstack.tables import NTT, PRIMES, Q
from crypto_kem.saber.tests.extremes import operand_pairs
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EP, EQ, SETS, N
from scripts.tables.modular import centred
from tests.support.arrays import get, lane_order, put
from tests.support.machines import emptied_machine
from tests.support.residues import (
    at_the_bound,
    block_products,
    check_residues,
    furthest,
    largest,
    negacyclic_product,
    remainders,
)

KERNELS = ["ntt32", "ntt_3329", "ntt_7681", "basemul_3329", "basemul_7681_crt"]
KERNELS += ["inverse_begin", "inverse_store", "inverse_add"]
WIDEST = SETS["lightsaber"]


@pytest.fixture
def machine():
    return emptied_machine("m4fstack", *(f"saber_hybrid_{name}" for name in KERNELS))


def transform(poly):
    return remainders(poly, 4, NTT.zetas, Q)


def test_the_blocks_are_the_factors_of_the_ring():
    for prime in PRIMES:
        assert len({zeta % prime.p for zeta in NTT.zetas}) == N // 4
        assert {pow(zeta, N // 4, prime.p) for zeta in NTT.zetas} == {prime.p - 1}


@pytest.mark.parametrize("bits", [EQ, EP])
def test_32_bit_transform(machine, bits):
    top = 1 << (bits - 1)
    for offset, poly in enumerate(at_the_bound(N, top - 1, -top, seed=bits)):
        out = put(machine, "i", [0] * N)
        packed = machine.put_readonly(oracle.pack([poly], bits), offset)
        machine.call("saber_hybrid_ntt32", out, packed, bits)
        check_residues(get(machine, "i", out), transform(poly), Q, tables.NTT32_BOUND, tables.SCALE)


@pytest.mark.parametrize("prime", PRIMES, ids=lambda prime: prime.p)
def test_16_bit_transform(machine, prime):
    most = tables.MOST_SECRET
    # Column i takes the signs of the bits of i + start: all 256 patterns of its eight inputs.
    patterns = [
        [most if start + n % 32 >> n // 32 & 1 else -most for n in range(N)]
        for start in range(0, 256, 32)
    ]
    for poly in [*patterns, *at_the_bound(N, most, seed=prime.p)]:
        out = put(machine, "h", [0] * N)
        machine.call(f"saber_hybrid_ntt_{prime.p}", out, machine.put(oracle.pack_small(poly)))
        got = lane_order(get(machine, "h", out))
        check_residues(got, transform(poly), prime.p, prime.ntt_bound, prime.scale)


def test_base_multiplications_and_crt(machine):
    transformed = [at_the_bound(N, prime.ntt_bound, seed=prime.p) for prime in PRIMES]
    for a in at_the_bound(N, tables.NTT32_BOUND):
        for secrets in zip(*transformed, strict=True):
            poly = put(machine, "i", a)
            for kernel, s in zip(("3329", "7681_crt"), secrets, strict=True):
                machine.call(
                    f"saber_hybrid_basemul_{kernel}", poly, put(machine, "h", lane_order(s))
                )
            got = get(machine, "i", poly)
            for p, s in zip((3329, 7681), secrets, strict=True):
                scale = Q // p * pow(2, -32, p)
                check_residues(got, block_products(a, s, NTT.zetas), p, tables.CRT_BOUND, scale)


@pytest.mark.parametrize("ending", ["store", "add"])
def test_inverse_gives_the_centred_product(machine, ending):
    generator = random.Random(1)
    for name, a, s in operand_pairs(WIDEST, EQ):
        product = negacyclic_product(a, s)
        values = [c * tables.PRODUCT_SCALE for c in transform(product)]
        signs = generator.choice([[1] * N, [-1] * N, generator.choices((1, -1), k=N)])
        before = [generator.getrandbits(16) for _ in range(N)]
        given = [furthest(*one, tables.CRT_BOUND, Q) for one in zip(values, signs, strict=True)]
        poly, total = put(machine, "i", given), put(machine, "H", before)

        machine.call("saber_hybrid_inverse_begin", poly)
        assert largest(get(machine, "i", poly)) <= tables.INVERSE_BOUND
        machine.call(f"saber_hybrid_inverse_{ending}", poly, total)
        wanted = [c + old * (ending == "add") for c, old in zip(product, before, strict=True)]
        assert get(machine, "h", total) == [centred(c, 1 << 16) for c in wanted], name


def test_the_table_script_refuses_a_transform_that_overflows():
    with pytest.raises(OverflowError, match="7681"):
        _ = tables.Prime(7681).ntt_bound
