"""The kernels of m4fspeed against big integers, up to the bounds that they state."""

import random

import pytest

from crypto_kem.saber.m4fspeed import tables as design
from crypto_kem.saber.m4fspeed.tables import NTT, NTT_BOUNDS, NTT_SMALL_BOUND, Q
from crypto_kem.saber.tests.exchanges import PROBES, each_set
from crypto_kem.saber.tests.extremes import operand_pairs
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EP, EQ, POLY_P_BYTES, POLY_Q_BYTES, N
from scripts.tables.modular import WORD, centred
from tests.support.arrays import get, put
from tests.support.machines import emptied_machine, machine_for
from tests.support.residues import block_products, check_residues, congruent, furthest, remainders

KERNELS = [
    *("ntt_packed13", "ntt_packed10", "ntt_small", "ntt_small_half"),
    *("multiply", "multiply_add", "dot2", "dot3", "dot4"),
    *("inverse_begin", "inverse_store", "inverse_add", "inverse_row"),
]
UNSCALE = pow(WORD, -1, Q)

each_width = pytest.mark.parametrize("bits", [EQ, EP])


@pytest.fixture
def machine():
    return emptied_machine("m4fspeed", *(f"saber_m4fspeed_{name}" for name in KERNELS))


def call(machine, name, *arguments):
    machine.call(f"saber_m4fspeed_{name}", *arguments)


def transform(poly):
    return remainders(poly, 4, NTT.zetas, Q)


def product(a, s):
    return [c * UNSCALE for c in block_products(a, s, NTT.zetas)]


def vectors(low, high, seed=0):
    """Constant, in runs that drive the first layers to their limits, and random."""
    generator = random.Random(seed)
    for signs in (0b0000, 0b1111, 0b0101, 0b1010, 0b0011, 0b1100, 0b0110, 0b1001):
        yield [high if signs >> (i // 64) & 1 else low for i in range(N)]
    for _ in range(2):
        yield [generator.choice((low, high)) for _ in range(N)]
        yield [generator.randint(low, high) for _ in range(N)]


def check(machine, address, wanted, bound):
    check_residues(get(machine, "i", address, len(wanted)), wanted, Q, bound)


@each_width
def test_packed_transform_at_any_address(machine, bits):
    top = 1 << (bits - 1)
    for number, poly in enumerate(vectors(-top, top - 1)):
        out = put(machine, "i", [0] * N)
        packed = machine.put_readonly(oracle.pack([poly], bits), number % 4)
        call(machine, f"ntt_packed{bits}", out, packed)
        check(machine, out, transform(poly), NTT_BOUNDS[bits])


def test_packed_input_may_start_inside_the_output(machine):
    *_, poly = vectors(-4096, 4095)
    start = 4 * N - POLY_Q_BYTES // 4
    out = machine.put(bytes(start) + oracle.pack([poly], EQ))
    call(machine, "ntt_packed13", out, out + start)
    check(machine, out, transform(poly), NTT_BOUNDS[EQ])


def test_secret_transform_whole_and_in_halves(machine):
    for poly in vectors(-8, 7):
        small, wanted = machine.put_readonly(oracle.pack_small(poly)), transform(poly)
        out = put(machine, "i", [0] * N)
        call(machine, "ntt_small", out, small)
        check(machine, out, wanted, NTT_SMALL_BOUND)
        for half in (0, 1):
            out = put(machine, "i", [0] * (N // 2))
            call(machine, "ntt_small_half", out, small, half)
            check(machine, out, wanted[half * N // 2 :][: N // 2], NTT_SMALL_BOUND)


def operands(bits):
    most = NTT_BOUNDS[bits]
    secrets = vectors(-NTT_SMALL_BOUND, NTT_SMALL_BOUND, seed=1)
    return list(zip(vectors(-most, most), secrets, strict=True))


@each_width
@pytest.mark.parametrize(("first", "count"), [(0, N), (0, N // 2), (N // 2, N // 2), (48, 16)])
def test_multiply_in_place_then_add(machine, bits, first, count):
    span, bound = slice(first, first + count), design.product_bound(bits)
    for a, s in operands(bits):
        wanted = product(a, s)[span]
        total, secret = put(machine, "i", a[span]), put(machine, "i", s[span])
        call(machine, "multiply", total, total, secret, first, count)
        check(machine, total, wanted, bound)
        call(machine, "multiply_add", total, put(machine, "i", a[span]), secret, first, count)
        check(machine, total, [2 * c for c in wanted], 2 * bound)


@each_width
@pytest.mark.parametrize("terms", [2, 3, 4])
def test_dot_one_block_behind_its_input(machine, bits, terms):
    pairs = operands(bits)
    for row in ([pairs[0]] * terms, [pairs[1]] * terms, pairs[2:][:terms], pairs[-terms:]):
        out = put(machine, "i", [0] * 4 + [c for a, _ in row for c in a])
        secrets = put(machine, "i", [c for _, s in row for c in s])
        call(machine, f"dot{terms}", out, out + 16, secrets)
        wanted = [sum(column) for column in zip(*(product(a, s) for a, s in row), strict=True)]
        check(machine, out, wanted, terms * design.product_bound(bits))


@each_width
def test_inverse_is_exact_for_the_largest_representatives(machine, bits):
    largest, bound = 12_582_912 >> (EQ - bits), 4 * design.product_bound(bits)
    for number, poly in enumerate(vectors(-largest, largest)):
        sign = (-1) ** (number // 2)
        words = [furthest(c * UNSCALE, sign, bound, Q) for c in transform(poly)]
        begun, out = put(machine, "i", words), machine.put(bytes(2 * N))
        call(machine, "inverse_begin", begun)
        for times, name in enumerate(("inverse_store", "inverse_add"), 1):
            call(machine, name, out, begun)
            got = get(machine, "H", out)
            assert congruent(got, [times * c for c in poly], oracle.Q)
        row = machine.put(bytes(POLY_P_BYTES))
        call(machine, "inverse_row", row, begun)
        assert machine.get(row, POLY_P_BYTES) == oracle.pack([oracle.rounded(poly)], EP)


@each_set
def test_whole_rows_are_exact_in_the_worst_case(params):
    source = PROBES / "whole_row_probe.c"
    flags = [f"-DSABER_RANK={params.rank}"]
    machine = machine_for("m4fspeed", "probe_whole_row", sources=[source], flags=flags)
    for bits in (EQ, EP):
        for name, a, s in operand_pairs(params, bits):
            public, secret = [a] * params.rank, [s] * params.rank
            machine.free_buffers()
            out, packed = machine.put(bytes(2 * N)), machine.put(oracle.pack(public, bits))
            smalls = machine.put(oracle.pack_small(s) * params.rank)
            machine.call("probe_whole_row", out, packed, bits, smalls)
            got = get(machine, "H", out)
            wanted = oracle.inner_product(public, secret)
            assert oracle.pack([got], bits) == oracle.pack([wanted], bits), name


def test_a_barrett_product_stays_within_its_bound():
    factor = design.twist(8)
    for x in (WORD // 2 - 1, 1 - WORD // 2, *range(10**9, 10**9 + 5000)):
        result = x * factor.w - ((x * factor.w_q + WORD // 2) >> 32) * Q
        assert abs(centred(x * factor.w, Q)) <= abs(result) <= factor.bound(abs(x))


def test_the_bound_calculation_refuses_an_overflow():
    with pytest.raises(OverflowError):
        design.forward_bound(4096, reduce=False)
