"""The kernels of helium against big integers, up to the bounds that they state.

tests/test_coding.py has its sampler and its coding.
"""

import random

import pytest

from crypto_kem.saber.helium import tables as design
from crypto_kem.saber.helium.tables import NTT_BOUND, NTT_SMALL_BOUND, PRODUCT_BOUND, SUM_BOUND, Q
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EP, EQ, POLY_P_BYTES, N
from scripts.tables.modular import WORD
from tests.support.arrays import get, put
from tests.support.machines import emptied_machine, flipped
from tests.support.residues import at_the_bound, by_quarters, check_residues, furthest, remainders

KERNELS = ("ntt_packed13", "ntt_packed10", "ntt_small", "multiply", "multiply_add", "inverse")
ENTRIES = (*(f"saber_helium_{one}" for one in (*KERNELS, "round_row")), "saber_row_difference")
UNSCALE = pow(WORD, -1, Q)


@pytest.fixture
def machine():
    return emptied_machine("helium", *ENTRIES)


def call(machine, name, *arguments):
    return machine.call(f"saber_helium_{name}", *arguments)


def transform(poly):
    """Each four vectors are transposed."""
    values = remainders(poly, 1, design.NTT.forward.zetas, Q)
    return [values[n // 16 * 16 + n % 4 * 4 + n // 4 % 4] for n in range(N)]


def check(machine, address, wanted, bound):
    check_residues(get(machine, "i", address), wanted, Q, bound)


@pytest.mark.parametrize(("bits", "alignment"), [(EQ, 2), (EP, 1)])
def test_packed_transform_at_any_address(machine, bits, alignment):
    top = 1 << (bits - 1)
    for number, poly in enumerate(by_quarters(N, -top, top - 1)):
        out = put(machine, "i", [0] * N)
        packed = machine.put_readonly(oracle.pack([poly], bits), number * alignment % 8)
        call(machine, f"ntt_packed{bits}", out, packed)
        check(machine, out, transform(poly), NTT_BOUND)


def test_secret_transform(machine):
    for poly in by_quarters(N, -8, 7):
        out = put(machine, "i", [0] * N)
        call(machine, "ntt_small", out, machine.put_readonly(oracle.pack_small(poly)))
        check(machine, out, transform(poly), NTT_SMALL_BOUND)


def test_sums_of_up_to_four_products(machine):
    for a, s in zip(
        at_the_bound(N, NTT_BOUND), at_the_bound(N, NTT_SMALL_BOUND, seed=1), strict=True
    ):
        out, *operands = (put(machine, "i", one) for one in ([-1] * N, a, s))
        for terms in range(1, design.MOST_RANK + 1):
            call(machine, "multiply" if terms == 1 else "multiply_add", out, *operands)
            wanted = [terms * x * y * UNSCALE for x, y in zip(a, s, strict=True)]
            check(machine, out, wanted, terms * PRODUCT_BOUND)


def test_inverse_is_exact_at_its_bound(machine):
    for number, poly in enumerate(by_quarters(N, -12_582_912, 12_582_912)):
        residues = transform(poly)
        for sign in (lambda _: 1, lambda _: -1, lambda i, run=number % 8: (-1) ** (i >> run)):
            words = [furthest(c * UNSCALE, sign(i), SUM_BOUND, Q) for i, c in enumerate(residues)]
            machine.free_buffers()
            out = machine.put(bytes(2 * N))
            call(machine, "inverse", out, put(machine, "i", words))
            assert get(machine, "H", out) == [c % (1 << 16) for c in poly]


def test_a_row_is_rounded_and_packed_whatever_its_high_bits(machine):
    values = [*random.Random(0).sample(range(1 << 16), 1 << 13), *range((1 << 16) - N, 1 << 16)]
    for number, at in enumerate(range(0, len(values), N)):
        poly = values[at : at + N]
        machine.free_buffers()
        source = put(machine, "H", poly)
        for out in (machine.put(bytes(POLY_P_BYTES), number % 8), source):
            call(machine, "round_row", out, source)
            assert machine.get(out, POLY_P_BYTES) == oracle.pack([oracle.rounded(poly)], EP)


def test_every_byte_and_bit_of_a_row_is_compared(machine):
    row = random.Random(0).randbytes(POLY_P_BYTES)
    changed = [flipped(row, bit) for bit in range(0, 8 * len(row), 7)]
    for other in (row, bytes(byte ^ 0x80 for byte in row), *changed):
        machine.free_buffers()
        rows = machine.put_readonly(other, 1), machine.put(row)
        assert bool(machine.call(ENTRIES[-1], *rows, len(row)).result) == (other != row)


def test_the_bound_calculation_refuses_an_overflow():
    with pytest.raises(OverflowError):
        design.forward_bound(4096, reduce=False)
    with pytest.raises(OverflowError):
        design.NTT.inverse_bound(2 * SUM_BOUND)
