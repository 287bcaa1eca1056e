"""The kernels of m0 against big integers, and what its code asks of a Cortex-M0."""

import random
import re

import pytest

from crypto_kem.saber.tests.exchanges import check_exchange, exchange, kem_for
from crypto_kem.saber.tools import multiplies, oracle
from crypto_kem.saber.tools.sets import SETS, N
from mupq import elf
from mupq.catalogue import ROOT
from mupq.library import Build
from tests.support.arrays import get, halfwords, low_bits, put, words
from tests.support.builds import each_compiler, quick_build
from tests.support.machines import emptied_machine

NAMES = ["mac", "128", "add", "subtract", "unpack13", "unpack10"]
KERNELS = [f"saber_karatsuba_{name}" for name in NAMES]
MULTIPLIES_A_PRODUCT = 15_552


def machine(compiler):
    return emptied_machine(quick_build("m0", compiler), *KERNELS)


def draw(generator, size, ends):
    """All at one end, at either, or anywhere between."""
    pools = [ends[:1], ends[1:], ends, range(ends[0], ends[1] + 1)]
    return generator.choices(generator.choice(pools), k=size)


@each_compiler
@pytest.mark.parametrize("bits", [13, 10])
def test_unpack_from_inside_its_output(compiler, bits):
    generator = random.Random(bits)
    for _ in range(12):
        m = machine(compiler)
        poly = draw(generator, N, (0, (1 << bits) - 1))
        out = m.put(bytes(256) + oracle.pack([poly], bits))
        total = m.call(f"saber_karatsuba_unpack{bits}", out, out + 256).result
        assert low_bits([*get(m, "H", out, N), total], bits) == low_bits([*poly, sum(poly)], bits)


@each_compiler
@pytest.mark.parametrize(("name", "sign"), [("add", 1), ("subtract", -1)])
def test_no_lane_disturbs_its_neighbour(compiler, name, sign):
    m = machine(compiler)
    edges = [0, 1, 0x7FFF, 0x8000, 0x8001, 0xFFFF]
    left, right = (random.Random(seed).choices(edges, k=1024) for seed in (0, 1))
    target = put(m, "H", left)
    m.call(f"saber_karatsuba_{name}", target, m.put_readonly(halfwords(right)), 2048)
    wanted = [a + sign * b for a, b in zip(left, right, strict=True)]
    assert low_bits(get(m, "H", target, 1024), 15) == low_bits(wanted, 15)


@each_compiler
def test_size_128_keeps_15_bits_and_restores_its_operands(compiler):
    generator = random.Random(0)
    for _ in range(24):
        m = machine(compiler)
        matrix = draw(generator, 256, (0, 31))
        before, vector = (draw(generator, 128, (0, 0xFFFF)) for _ in range(2))
        at = [put(m, "H", before), m.put(bytes(matrix)), put(m, "H", vector)]
        m.call("saber_karatsuba_128", *at)
        wanted = [
            old + sum(matrix[128 + i - j] * v for j, v in enumerate(vector))
            for i, old in enumerate(before)
        ]
        assert low_bits(get(m, "H", at[0], 128), 15) == low_bits(wanted, 15)
        assert m.get(at[1], 256) == bytes(matrix)
        assert low_bits(get(m, "H", at[2], 128), 15) == low_bits(vector, 15)


@each_compiler
@pytest.mark.parametrize("first", [0, 1])
def test_product_ignores_the_high_bits_of_its_lanes(compiler, first):
    generator = random.Random(first)
    for _ in range(24):
        m = machine(compiler)
        secret = draw(generator, N, (-5, 5))
        before, public = (draw(generator, N, (0, 0xFFFF)) for _ in range(2))
        total = put(m, "H", before)
        work = m.put(halfwords(public) + generator.randbytes(256) + words([sum(public)]))
        m.call("saber_karatsuba_mac", total, work, m.put_readonly(oracle.pack_small(secret)), first)
        product = oracle.inner_product([public], [secret])
        wanted = [new + (0 if first else old) for new, old in zip(product, before, strict=True)]
        assert low_bits(get(m, "H", total, N), 13) == low_bits(wanted, 13)


def test_the_page_gives_the_executed_multiplications():
    params = SETS["lightsaber"]
    products = {"keypair": 4, "encaps": 6, "decaps": 8}
    for operation, (count, _) in multiplies.count(params).items():
        assert count == products[operation] * MULTIPLIES_A_PRODUCT
    assert f"{MULTIPLIES_A_PRODUCT:,}" in (ROOT / "crypto_kem/saber/m0/README.md").read_text()


def test_the_second_half_of_a_wide_instruction_is_no_multiplication():
    muls, wide = halfwords([0x4348]), halfwords([0xF000])
    assert multiplies.multiplies_in(muls + wide + muls + muls) == 2


@pytest.mark.parametrize(
    "build",
    [
        Build("m0"),
        quick_build("m0", "gcc", "-O0"),
        quick_build("m0", "gcc", "-Os"),
        quick_build("m0", "clang"),
    ],
    ids=str,
)
def test_no_arithmetic_helper_is_called(build):
    needed = [one.name for one in elf.symbols(build.library()) if not one.is_defined]
    assert "saber_karatsuba_128" in needed
    assert [name for name in needed if not re.search("saber_|mem(set|cpy|clr)", name)] == []


@pytest.mark.parametrize("core", ["m0plus", "m4"])
def test_other_cores(core):
    params = SETS["lightsaber"]
    kem = kem_for(Build("m0", core=core, only=params.name), params, offset=1)
    check_exchange(kem, exchange(params))
