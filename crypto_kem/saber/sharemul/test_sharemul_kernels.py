"""Each kernel of the masked multiplier against big integers, up to the bounds that it states."""

import random

import pytest

from crypto_kem.saber.sharemul import tables as design
from crypto_kem.saber.sharemul.tables import BLOCKS, NARROW, WIDE, P, Q
from crypto_kem.saber.tests.sharemul_rig import (
    DEFAULT_BUILD,
    OTHER_BUILDS,
    kernel_machine,
    multiplier,
)
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EP, EQ, N
from scripts.tables.modular import WORD, centred
from tests.support.arrays import get, lane_order, paired, put
from tests.support.residues import (
    at_the_bound,
    block_products,
    check_residues,
    congruent,
    largest,
    remainders,
)

KERNELS = (
    *("unpack13", "unpack10", "ntt32", "ntt32_in_place", "intt32", "ntt16", "intt16"),
    *("multiply32", "multiply_add32", "multiply16", "multiply_add16"),
    *("shorten16", "multiply16_short", "multiply_add16_short", "crt", "crt_add32", "crt_add16"),
)
TOP = design.OPERAND_BOUND


class Kernels:
    """Every call also checks the stack bound, and that the scratch registers come back zero."""

    def __init__(self, machine):
        self.machine = machine
        machine.free_buffers()

    def call(self, name, *arguments):
        run = self.machine.call(f"saber_sharemul_{name}", *arguments)
        assert run.stack <= multiplier("A", 2).stack_bytes
        assert (run.result, run.leftovers[run.stack :][:16]) == (0, bytes(16))

    def put(self, values, kind):
        return put(self.machine, kind, values, 4)

    def get(self, address, kind, count=N):
        return get(self.machine, kind, address, count)

    def put_lanes(self, values):
        return self.put(lane_order(values), "h")

    def get_lanes(self, address):
        return lane_order(self.get(address, "h"))

    def put_sums(self, values):
        """Lanes as words low + 2^16 high."""
        return self.put(paired(lane_order(values)), "i")

    def get_sums(self, address):
        words = self.get(address, "i", N // 2)
        return lane_order([c for w in words for c in (centred(w, 1 << 16), w + (1 << 15) >> 16)])


@pytest.fixture(params=[DEFAULT_BUILD, *OTHER_BUILDS], ids=str)
def kernels(request):
    return Kernels(kernel_machine(KERNELS, request.param))


def within(bound, seed=0):
    return at_the_bound(N, bound, seed=seed)


def within_ntt16(seed):
    return at_the_bound(N, design.NTT16_MOST, design.NTT16_LEAST, seed)


def transform(ring, poly):
    return remainders(poly, 4, ring.zetas, ring.modulus)


def check_inverse(ring, got, given, bound):
    """Without its twist, the result transforms back to what was given."""
    untwist = [ring.scale * pow(ring.twist(b), -1, ring.modulus) for b in range(BLOCKS)]
    again = transform(ring, [c * untwist[i // 4] for i, c in enumerate(got)])
    assert congruent(again, given, ring.modulus)
    assert largest(got) <= bound


@pytest.mark.parametrize("bits", [EQ, EP])
def test_unpack(kernels, bits):
    for offset, poly in enumerate(at_the_bound(N, (1 << bits - 1) - 1, -(1 << bits - 1))):
        out = kernels.put_lanes([1] * N)
        packed = kernels.machine.put_readonly(oracle.pack([poly], bits), offset)
        kernels.call(f"unpack{bits}", out, packed, 128)
        assert kernels.get_lanes(out) == poly


def test_forward_transforms(kernels):
    for poly in within(TOP):
        lanes, out = kernels.put_lanes(poly), kernels.put([0] * N, "i")
        kernels.call("ntt32", out, lanes)
        wide = kernels.get(out, "i")
        check_residues(wide, transform(WIDE, poly), Q, design.NTT32_BOUND, design.C)

        spread = kernels.put_lanes([c for i in range(0, N, 64) for c in [7] * 64 + poly[i:][:64]])
        kernels.call("ntt32_in_place", spread)
        assert kernels.get(spread, "i") == wide

        kernels.call("ntt16", lanes)
        narrow = kernels.get_lanes(lanes)
        check_residues(narrow, transform(NARROW, poly), P, design.NTT16_MOST)
        assert min(narrow) >= design.NTT16_LEAST


@pytest.mark.parametrize("terms", [1, 4])
def test_products_32(kernels, terms):
    bound = design.NTT32_BOUND
    for a, s in zip(within(bound), within(bound, 1), strict=True):
        total, operands = kernels.put([-1] * N, "i"), (kernels.put(a, "i"), kernels.put(s, "i"))
        for term in range(terms):
            kernels.call("multiply_add32" if term else "multiply32", total, *operands, 0, N)
        got, factor = kernels.get(total, "i"), terms * pow(WORD, -1, Q)
        wanted = block_products(a, s, WIDE.zetas)
        check_residues(got, wanted, Q, terms * design.PRODUCT32_BOUND, factor)


@pytest.mark.parametrize("terms", [1, 4])
@pytest.mark.parametrize("form", ["", "_short"])
def test_products_16(kernels, terms, form):
    for a, s in zip(within_ntt16(0), within_ntt16(1), strict=True):
        total, public, secret = (kernels.put_lanes(one) for one in ([-1] * N, a, s))
        if form:
            whole, secret = secret, kernels.put([0] * 192, "h")
            kernels.call("shorten16", secret, whole)
            assert largest(kernels.get(secret, "h", 192)) <= design.SHORT16_BOUND
        for term in range(terms):
            kernels.call(f"multiply{'_add' * (term > 0)}16{form}", total, public, secret)
        got, factor = kernels.get_sums(total), terms * NARROW.scale
        wanted = block_products(a, s, NARROW.zetas)
        check_residues(got, wanted, P, terms * design.PRODUCT16_BOUND, factor)


def test_short_form_carries_every_value(kernels):
    values = range(design.NTT16_LEAST, design.NTT16_MOST + 1)
    generator, short = random.Random(0), kernels.put([0] * 192, "h")
    for start in range(0, len(values), 64):
        groups = [[*generator.choices(values, k=6), *pair] for pair in _pairs(values, start)]
        kernels.call("shorten16", short, kernels.put([c for one in groups for c in one], "h"))
        got = kernels.get(short, "h", 192)
        for i, group in enumerate(groups):
            kept = got[6 * i :][:6]
            carried = [kept[lane] % 32 + 32 * (kept[4 + lane] % 32) for lane in (0, 1)]
            assert [c % P for c in kept + carried] == [c % P for c in group]


def _pairs(values, start):
    return [[values[(start + i + lane) % len(values)] for lane in (0, 1)] for i in range(0, 64, 2)]


def test_inverse_transforms(kernels):
    for given in within(4 * design.PRODUCT32_BOUND):
        poly = kernels.put(given, "i")
        kernels.call("intt32", poly)
        check_inverse(WIDE, kernels.get(poly, "i"), given, design.INTT32_BOUND)
    most = 4 * design.PRODUCT16_BOUND
    # Signs that drive each sum of the first three layers to its limits.
    signs = [[(-1) ** (i // 4 & mask).bit_count() for i in range(N)] for mask in range(8)]
    for given in within(most) + [[s * top for s in one] for one in signs for top in (most, -most)]:
        poly = kernels.put_sums(given)
        kernels.call("intt16", poly)
        check_inverse(NARROW, kernels.get_lanes(poly), given, design.INTT16_BOUND)


def twisted(ring, xs, limit, generator):
    """What an inverse could leave of them, near either end of a word or lane of any size."""
    modulus = ring.modulus
    far = (limit - modulus // 2 - 1) // modulus * modulus
    residues = (centred(x * ring.twist(i // 4), modulus) for i, x in enumerate(xs))
    return [residue + generator.choice((-far, 0, far)) for residue in residues]


def test_crt(kernels):
    generator = random.Random(0)
    for xs in 4 * within(design.LARGEST):
        u, v = twisted(WIDE, xs, 1 << 31, generator), twisted(NARROW, xs, 1 << 15, generator)
        out, wide = kernels.put_lanes(v), kernels.put(u, "i")
        kernels.call("crt", out, wide)
        assert kernels.get(out, "H") == [x % 2**16 for x in xs]

        before = [generator.getrandbits(16) for _ in xs]
        total = kernels.put(before, "H")
        kernels.call("crt_add32", total, wide)
        kernels.call("crt_add16", total, kernels.put(kernels.get(wide, "h") + lane_order(v), "h"))
        assert kernels.get(total, "H") == [(x + c) % 2**16 for x, c in zip(xs, before, strict=True)]
