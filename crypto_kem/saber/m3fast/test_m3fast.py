"""Each kernel of m3fast against big integers, up to the bounds in its header."""

import random

import pytest

from crypto_kem.saber.m3fast.tables import LIFT, POINTS, numerator
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import N
from scripts.tables.modular import WORD
from tests.support.arrays import from_bytes, halfwords, paired, words
from tests.support.builds import each_compiler, quick_build
from tests.support.machines import emptied_machine
from tests.support.residues import at_the_bound, largest, negacyclic_product

NUSSBAUMER = ["unpack13", "unpack10", "spread", "forward", "inverse", "round"]
TOEPLITZ = ["matrices", "mul", "mac", "combine"]
KERNELS = [f"saber_nussbaumer_{n}" for n in NUSSBAUMER] + [f"saber_toeplitz_{n}" for n in TOEPLITZ]
# The exponent of the point y^e of each residue, in the order of memory.
EXPONENTS = [r + 8 * t for r in range(8) for t in range(4)]

pytestmark = each_compiler


def run(compiler, kernel, out, *inputs, scratch=0, offset=0):
    m = emptied_machine(quick_build("m3fast", compiler), *KERNELS)
    arguments = [m.put(out), *(m.put_readonly(data, offset) for data in inputs)]
    m.call(f"saber_{kernel}", *arguments, m.put(bytes(scratch)))
    return m.get(arguments[0], len(out))


def pairs(poly):
    return words(paired(poly))


def laid_out(residues):
    return words(residue[m + 8 * h] for m in range(8) for residue in residues for h in (0, 1))


def turned(poly, exponent):
    """poly * w^exponent modulo w^n + 1."""
    n = len(poly)
    return [poly[(j - exponent) % n] * (-1) ** ((j - exponent) // n % 2) for j in range(n)]


def total(polys):
    return [sum(column) for column in zip(*polys, strict=True)]


def limbs(poly):
    return [poly[i::16] for i in range(16)]


def value_at(sequence, exponent):
    return total(turned(limb, exponent * i) for i, limb in enumerate(sequence))


def samples(low, high, size):
    return at_the_bound(size, high, low, seed=high)


def rows(values, size):
    return [values[at : at + size] for at in range(0, len(values), size)]


@pytest.mark.parametrize("bits", [13, 10])
def test_unpack(compiler, bits):
    for number, poly in enumerate(samples(0, (1 << bits) - 1, N)):
        packed = oracle.pack([poly], bits)
        got = run(compiler, f"nussbaumer_unpack{bits}", bytes(512), packed, offset=number % 4)
        assert got == halfwords(poly)


def test_spread(compiler):
    for s in samples(-5, 5, N):
        tail = turned(s, 16)
        for at in range(0, N, 16):
            tail[at] -= sum(s[at : at + 16] + tail[at : at + 16])
        wanted = pairs(total([s, tail])) + pairs(total([s, turned(tail, N)]))
        assert run(compiler, "nussbaumer_spread", bytes(1024), oracle.pack_small(s)) == wanted


@pytest.mark.parametrize("bounds", [(0, 8191), (-160, 160)])
def test_forward(compiler, bounds):
    for both in samples(*bounds, 2 * N):
        inputs = rows(both, N)
        lifted = [[c + LIFT * (n % 16 < 4) for n, c in enumerate(poly)] for poly in inputs]
        wanted = laid_out([value_at(limbs(lifted[e % 2]), e) for e in EXPONENTS])
        got = run(compiler, "nussbaumer_forward", bytes(2048), *map(pairs, inputs), scratch=1024)
        assert got == wanted


def test_inverse_keeps_15_bits_of_the_first_16_limbs(compiler):
    for values in samples(-WORD // 2, WORD // 2 - 1, 2 * N):
        sequence = rows(values, 16)
        residues = laid_out([[8 * c for c in value_at(sequence, e)] for e in EXPONENTS])
        got = run(compiler, "nussbaumer_inverse", bytes(512), residues, scratch=2048)
        assert got == halfwords(sequence[n % 16][n // 16] % 2**15 for n in range(N))


def test_round(compiler):
    for poly in samples(0, 2**15 - 1, N):
        got = run(compiler, "nussbaumer_round", halfwords(poly))
        assert got[:320] == oracle.pack([oracle.rounded(poly)], 10)


def test_matrices_fit_16_bits(compiler):
    reached = 0
    for values in samples(-320, 320, 2 * N):
        residues = rows(values, 16)
        wanted = [
            sum(c * turned(residue, 3 - k)[4 * column] for k, c in enumerate(numerator(point)))
            for residue in residues[1:]
            for point in POINTS
            for column in range(4)
        ]
        got = run(compiler, "toeplitz_matrices", bytes(1736), laid_out(residues))
        assert from_bytes("h", got) == wanted
        reached = max(reached, largest(wanted))
    assert reached == 9600


def test_products_are_exact_in_all_32_bits(compiler):
    garbage = random.Random(0).randbytes(3472)
    secrets, publics = samples(-320, 320, 2 * N), samples(0, WORD - 1, 2 * N)
    for secret, public in zip(secrets, publics, strict=True):
        s, a = rows(secret, 16), rows(public, 16)
        matrices = run(compiler, "toeplitz_matrices", bytes(1736), laid_out(s))
        once = run(compiler, "toeplitz_mul", garbage, matrices, laid_out(a))
        twice = run(compiler, "toeplitz_mac", once, matrices, laid_out(a))
        products = [[0] * 16, *map(negacyclic_product, s[1:], a[1:])]
        for scale, running in ((8, once), (16, twice)):
            wanted = laid_out([[scale * c for c in poly] for poly in products])
            assert run(compiler, "toeplitz_combine", garbage[:2048], running) == wanted
