"""Each Helium routine on the M55's model, which also holds it to its buffers and to the ABI."""

import random
import struct

import pytest

from crypto_core.bigmod.m55ntt import tables
from crypto_core.bigmod.m55ntt.dataflow import Numbers, parts
from crypto_core.bigmod.m55ntt.tables import COEFFICIENT_BOUND, DIGIT_BITS, DIGIT_BOUND
from mupq import elf
from mupq.library import Build
from scripts.tables.modular import centred
from tests.support.machines import emptied_machine

pytestmark = pytest.mark.evidence
BUILD = Build("m55ntt", scheme="bigmod")
BY_CLANG = Build("m55ntt", "clang", scheme="bigmod", only="bigmod4096")
ASSEMBLY = ("forward", "inverse", "expand", "multiply", "crt", "lookup")
IN_C = ("prepare", "montgomery", "load", "store")
PARTS = parts(Numbers)


class Kernels:
    def __init__(self, build, bits):
        self.bits, self.size, self.prefix = bits, 96 * bits // 2048, f"bigmod{bits}_helium_"
        self.machine = emptied_machine(build, *(self.prefix + name for name in ASSEMBLY + IN_C))
        self.chance = random.Random(bits)

    def put(self, *polynomials):
        words = [one for polynomial in polynomials for one in polynomial]
        return self.machine.put(struct.pack(f"<{len(words)}i", *words))

    def room(self, polynomials):
        return self.put([-1] * self.size * polynomials)

    def get(self, address, count, size=None):
        size = size or self.size
        data = self.machine.get(address, 4 * size * count)
        return [list(one) for one in struct.iter_unpack(f"<{size}i", data)]

    def call(self, name, *arguments, trace=False):
        return self.machine.call(self.prefix + name, *arguments, trace=trace)

    def extremes(self, bound, size=None):
        """All at either end, at both ends by turns of blocks and at random, and anywhere."""
        size, width = size or self.size, self.size // tables.BLOCKS
        yield from ([sign * bound] * size for sign in (1, -1))
        yield [bound * (-1) ** (at // width) for at in range(size)]
        yield self.chance.choices((bound, -bound), k=size)
        yield [self.chance.randint(-bound, bound) for _ in range(size)]


@pytest.fixture(
    params=[
        pytest.param((BUILD, 2048), id="2048"),
        pytest.param((BUILD, 4096), id="4096"),
        pytest.param((BY_CLANG, 4096), id="4096-clang", marks=pytest.mark.whole),
    ]
)
def kernels(request):
    return Kernels(*request.param)


def value(digits):
    return sum(digit << DIGIT_BITS * at for at, digit in enumerate(digits))


def each(step, *operands):
    return [getattr(part, step)(*one) for part, *one in zip(PARTS, *operands, strict=False)]


@pytest.mark.parametrize("count", [2, 4])
def test_the_words_are_those_that_the_bounds_speak_of(kernels, count):
    for digits in kernels.extremes(2 * DIGIT_BOUND):
        x, by = kernels.room(count), kernels.room(2 * count)
        spectrum = each("forward", [digits] * count)
        expanded = each("expand", spectrum)
        product = each("multiply", spectrum, expanded)
        kernels.call("forward", x, kernels.put(digits), count)
        assert kernels.get(x, count) == spectrum
        kernels.call("expand", by, x, count)
        assert kernels.get(by, count, 2 * kernels.size) == expanded
        kernels.call("multiply", x, by, count)
        assert kernels.get(x, count) == product
        kernels.call("inverse", x, count)
        assert kernels.get(x, count) == each("inverse", product)


def test_the_crt_is_exact_for_the_largest_coefficients_and_residues(kernels):
    twos, primes = kernels.machine.symbols["bigmod_helium_twos"], tables.primes()
    for coefficients in kernels.extremes(COEFFICIENT_BOUND):
        for sign in (1, -1):  # the two residues lie as far apart as they can
            b = [kernels.chance.choices((-12 * q, 12 * q - 1), k=kernels.size) for q in primes]
            a = [
                [
                    centred(c - 2 * w, q) + 11 * q * side
                    for c, w in zip(coefficients, ws, strict=True)
                ]
                for q, ws, side in zip(primes, b, (sign, -sign), strict=True)
            ]
            out = kernels.room(1)
            carry = kernels.call("crt", out, kernels.put(*a), kernels.put(*b), twos).result
            (digits,) = kernels.get(out, 1)
            assert value([*digits, carry]) == value(coefficients)
            assert max(map(abs, digits)) <= 2**21 + 2**9


def test_products_of_the_largest_digits(kernels):
    """Also with a modulus, and then with an inverse, whose digits are all at their lower end."""
    bits, size, r = kernels.bits, kernels.size, 1 << DIGIT_BITS * kernels.size
    full = bits // DIGIT_BITS
    lowest = value([-(2**21) + 1] * full + [1])
    half = value([-(2**21) + 1] * size)
    modulus, work, result = kernels.room(12), kernels.room(12), kernels.room(1)
    for n in (2**bits - 1, lowest, -pow(half, -1, r) % 2**bits, 1):
        kernels.call("prepare", modulus, kernels.machine.put(n.to_bytes(bits // 8, "little")), work)
        operands = [
            [*one, 1] + [0] * (size - full - 1) for one in kernels.extremes(DIGIT_BOUND, full)
        ]
        for a, b in zip(operands, operands[:2] + operands[:1:-1], strict=True):
            kernels.call("montgomery", result, kernels.put(a), kernels.put(b), modulus, work)
            (digits,) = kernels.get(result, 1)
            assert (value(digits) * r - value(a) * value(b)) % n == 0
            assert 0 < value(digits) <= 2 * n + value(a) * value(b) // r
            assert max(map(abs, digits)) <= DIGIT_BOUND


def test_into_digits_and_back(kernels):
    size, top = kernels.bits // 8, 1 << kernels.bits
    halves = value([2**21] * kernels.size) % top
    for number in (0, 1, top - 1, halves, halves - 1, kernels.chance.randrange(top)):
        out, words = kernels.room(1), kernels.machine.put(number.to_bytes(size, "little"))
        kernels.call("load", out, words)
        (digits,) = kernels.get(out, 1)
        assert value(digits) == number and max(map(abs, digits)) <= 2**21
        for above in (0, 1):
            assert kernels.call("store", words, kernels.put(digits)).result == above
            assert kernels.machine.get(words, size) == number.to_bytes(size, "little")
            digits[kernels.bits // DIGIT_BITS] += 1 << kernels.bits % DIGIT_BITS


def test_the_lookup_finds_each_entry_by_the_same_path(kernels):
    entries = [kernels.chance.choices(range(-(2**31), 2**31), k=kernels.size) for _ in range(32)]
    out, table, traces = kernels.room(1), kernels.put(*entries), set()
    for index, entry in enumerate(entries):
        traces.add(kernels.call("lookup", out, table, index, trace=True).trace)
        assert kernels.get(out, 1) == [entry]
    (trace,) = traces
    read = {address for _, address in struct.iter_unpack("<II", trace)}
    assert read >= set(range(table, table + 32 * 4 * kernels.size, 4))


def test_no_routine_in_assembly_is_left_out_here():
    """The shared test of the calling convention needs Unicorn, so these direct calls replace it."""
    found = elf.symbols(BUILD.library(), lambda member: member.startswith("bigmod_helium_"))
    names = {one.name for one in found if one.is_function and one.is_global}
    assert names == {f"bigmod{bits}_helium_{name}" for bits in (2048, 4096) for name in ASSEMBLY}
