"""Each kernel of the hybrid multiplier against big integers, up to its stated bounds."""

import random
import struct

import oracle
import pytest
from extremes import operand_pairs
from support import machine_for

from mupq.sets import EP, EQ, SETS, N
from scripts.tables import m4fstack as tables
from scripts.tables.m4fstack import PRIMES, ZETAS, Q
from scripts.tables.modular import centred

KERNELS = ["ntt32", "ntt_3329", "ntt_7681", "basemul_3329", "basemul_7681_crt"]
KERNELS += ["inverse_begin", "inverse_store", "inverse_add"]
WIDEST = SETS["lightsaber"]


@pytest.fixture
def machine():
    loaded = machine_for("m4fstack", *(f"saber_hybrid_{name}" for name in KERNELS))
    loaded.free_buffers()
    return loaded


def put(machine, code, values):
    return machine.put(struct.pack(f"<{N}{code}", *values))


def get(machine, code, address):
    layout = struct.Struct(f"<{N}{code}")
    return list(layout.unpack(machine.get(address, layout.size)))


def transform(poly, scale, modulus):
    """The remainders modulo each x^4 - zeta, by Horner's rule."""
    out = []
    for zeta in ZETAS:
        for k in range(4):
            value = 0
            for coefficient in reversed(poly[k::4]):
                value = (value * zeta + coefficient) % modulus
            out.append(value * scale % modulus)
    return out


def exchanged(values):
    """Each block in the order 0, 2, 1, 3."""
    return [values[at + k] for at in range(0, N, 4) for k in (0, 2, 1, 3)]


def block_products(a, s):
    return [
        sum(a[4 * b + j] * s[4 * b + (k - j) % 4] * (zeta if j > k else 1) for j in range(4))
        for b, zeta in enumerate(ZETAS)
        for k in range(4)
    ]


def at_limits(generator, bound):
    """Vectors of all one limit, of both, and of anything between."""
    yield [bound] * N
    yield [-bound] * N
    yield [generator.choice((bound, -bound)) for _ in range(N)]
    yield [generator.randint(-bound, bound) for _ in range(N)]


def test_the_blocks_are_the_factors_of_the_ring():
    for prime in PRIMES:
        assert len({zeta % prime.p for zeta in ZETAS}) == N // 4
        assert {pow(zeta, N // 4, prime.p) for zeta in ZETAS} == {prime.p - 1}


@pytest.mark.parametrize("bits", [EQ, EP])
def test_32_bit_transform(machine, bits):
    top = 1 << (bits - 1)
    for offset, poly in enumerate([[-top] * N, *at_limits(random.Random(bits), top - 1)]):
        out = put(machine, "i", [0] * N)
        packed = machine.put_readonly(oracle.pack([poly], bits), offset)
        machine.call("saber_hybrid_ntt32", out, packed, bits)
        got = get(machine, "i", out)
        assert [c % Q for c in got] == transform(poly, tables.SCALE, Q)
        assert max(map(abs, got)) <= tables.NTT32_BOUND


@pytest.mark.parametrize("prime", PRIMES, ids=lambda prime: prime.p)
def test_16_bit_transform(machine, prime):
    most = tables.MOST_SECRET
    # Column i takes the signs of the bits of i + start: all 256 patterns of its eight inputs.
    patterns = [
        [most if start + n % 32 >> n // 32 & 1 else -most for n in range(N)]
        for start in range(0, 256, 32)
    ]
    for poly in [*patterns, *at_limits(random.Random(prime.p), most)]:
        out = put(machine, "h", [0] * N)
        machine.call(f"saber_hybrid_ntt_{prime.p}", out, machine.put(oracle.pack_small(poly)))
        got = exchanged(get(machine, "h", out))
        assert [c % prime.p for c in got] == transform(poly, prime.scale, prime.p)
        assert max(map(abs, got)) <= prime.ntt_bound


def test_base_multiplications_and_crt(machine):
    generator = random.Random(0)
    for a in at_limits(generator, tables.NTT32_BOUND):
        for secrets in zip(*(at_limits(generator, one.ntt_bound) for one in PRIMES), strict=True):
            poly = put(machine, "i", a)
            for kernel, s in zip(("3329", "7681_crt"), secrets, strict=True):
                machine.call(
                    f"saber_hybrid_basemul_{kernel}", poly, put(machine, "h", exchanged(s))
                )
            got = get(machine, "i", poly)
            assert max(map(abs, got)) <= tables.CRT_BOUND
            for p, s in zip((3329, 7681), secrets, strict=True):
                scale = Q // p * pow(2, -32, p)
                assert [c % p for c in got] == [c * scale % p for c in block_products(a, s)]


def furthest(value, sign):
    """The representative modulo Q that is nearest one end of the inverse's input range."""
    return sign * (tables.CRT_BOUND - (tables.CRT_BOUND - sign * value) % Q)


@pytest.mark.parametrize("ending", ["store", "add"])
def test_inverse_gives_the_centred_product(machine, ending):
    generator = random.Random(1)
    for name, a, s in operand_pairs(WIDEST, EQ):
        product = [sum(a[j] * s[k - j] * (-1 if j > k else 1) for j in range(N)) for k in range(N)]
        values = transform(product, tables.PRODUCT_SCALE, Q)
        signs = generator.choice([[1] * N, [-1] * N, generator.choices((1, -1), k=N)])
        before = [generator.getrandbits(16) for _ in range(N)]
        poly, total = put(machine, "i", map(furthest, values, signs)), put(machine, "H", before)

        machine.call("saber_hybrid_inverse_begin", poly)
        assert max(map(abs, get(machine, "i", poly))) <= tables.INVERSE_BOUND
        machine.call(f"saber_hybrid_inverse_{ending}", poly, total)
        wanted = [c + old * (ending == "add") for c, old in zip(product, before, strict=True)]
        assert get(machine, "h", total) == [centred(c, 1 << 16) for c in wanted], name


def test_the_table_script_refuses_a_transform_that_overflows():
    with pytest.raises(OverflowError, match="7681"):
        _ = tables.Prime(7681).ntt_bound
