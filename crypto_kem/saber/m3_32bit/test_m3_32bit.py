"""Each kernel of the complete 32-bit NTT against big integers, up to its stated bounds."""

from functools import cache

import pytest

from crypto_kem.saber.m3_32bit import tables as design
from crypto_kem.saber.m3_32bit.tables import ROOT, TWIDDLES, Q
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EP, EQ, N
from mupq.library import Build
from tests.support.arrays import call_on, put
from tests.support.disassembly import variable_time_uses
from tests.support.machines import machine_for
from tests.support.residues import at_the_bound, congruent, furthest, largest, remainders

KERNELS = ("split13", "split10", "split_small", "ntt_leak", "ntt", "basemul", "basemul_add", "intt")
QUARTER_ROOTS = [ROOT, -ROOT, ROOT**3, -(ROOT**3)]
LEAF_ROOTS = [sign * root for root in TWIDDLES[128:] for sign in (1, -1)]


@cache
def machine():
    return machine_for("m3_32bit", *(f"saber_m3_32_{name}" for name in KERNELS))


def run(kernel, *arguments):
    return call_on(machine(), f"saber_m3_32_{kernel}", "i", *arguments)


def test_the_transform_is_complete():
    assert len({root % Q for root in LEAF_ROOTS}) == N
    assert {pow(root, N, Q) for root in LEAF_ROOTS} == {Q - 1}


@pytest.mark.parametrize("bits", [EQ, EP])
def test_split_takes_every_coefficient_as_signed(bits):
    top = 1 << (bits - 1)
    for offset, poly in enumerate(at_the_bound(N, top - 1, -top)):
        packed = machine().put_readonly(oracle.pack([poly], bits), offset % 4)
        out = run(f"split{bits}", [0] * N, packed)
        assert congruent(out, remainders(poly, 64, QUARTER_ROOTS, Q), Q)
        assert largest(out) < design.SPLIT_PUBLIC


def test_split_of_a_secret():
    for poly in at_the_bound(N, 7, -8):
        out = run("split_small", [0] * N, machine().put(oracle.pack_small(poly)))
        assert congruent(out, remainders(poly, 64, QUARTER_ROOTS, Q), Q)
        assert largest(out) < design.SPLIT_SECRET


@pytest.mark.parametrize(
    ("kernel", "before", "after"),
    [("ntt_leak", design.SPLIT_PUBLIC, design.PUBLIC), ("ntt", design.SPLIT_SECRET, design.SECRET)],
)
def test_forward(kernel, before, after):
    for quarters in at_the_bound(N, before):
        wanted = [
            value
            for at in range(0, N, 64)
            for value in remainders(quarters[at : at + 64], 1, LEAF_ROOTS[at : at + 64], Q)
        ]
        out = run(kernel, quarters)
        assert congruent(out, wanted, Q)
        assert largest(out) < after


def test_only_the_public_transform_shows_its_operand():
    def traces(kernel):
        for value in (1, Q):
            machine().free_buffers()
            poly = put(machine(), "i", [value // 10] * N)
            yield machine().call(f"saber_m3_32_{kernel}", poly, trace=True).trace

    assert machine().first_difference(*traces("ntt")) is None
    leak = machine().first_difference(*traces("ntt_leak"))
    assert leak == "variable-time operand in saber_m3_32_ntt_leak"


def test_base_multiplication():
    bounds = (design.PUBLIC, design.SECRET, 3 * design.PRODUCT)
    cases = [at_the_bound(N, bound, seed=bound) for bound in bounds]
    full_low_halves = [[(c - 2**16) | 0xFFFF for c in case[0]] for case in cases]
    for a, s, old in [*zip(*cases, strict=True), full_low_halves]:
        out = run("basemul", old, a, s)
        assert congruent([c << 32 for c in out], [x * y for x, y in zip(a, s, strict=True)], Q)
        assert largest(out) < design.PRODUCT
        assert run("basemul_add", old, a, s) == [x + y for x, y in zip(old, out, strict=True)]


@pytest.mark.parametrize("signs", [(1,), (-1,), (1, -1), (1, 1, -1, -1)], ids=str)
def test_inverse_is_exact_up_to_the_largest_result(signs):
    near = [(-1) ** k * (design.LARGEST_RESULT - 13 * k) for k in range(N)]
    scale, most = pow(2, -32, Q), design.SUM
    for poly in [*at_the_bound(N, design.LARGEST_RESULT), near, [0] * N]:
        residues = zip(signs * N, remainders(poly, 1, LEAF_ROOTS, Q), strict=False)
        pushed_out = [furthest(scale * c, sign, most, Q) for sign, c in residues]
        words = run("intt", [0] * (N // 2), pushed_out)
        assert congruent([half for word in words for half in (word, word >> 16)], poly, 2**16)


def test_the_public_transform_alone_takes_variable_time():
    uses = variable_time_uses(Build("m3_32bit").library())
    assert {name: found for name, found in uses.items() if found} == {
        "saber_m3_32_ntt_leak": {"smull"}
    }
