"""The kernels of m0 against big integers, and what its code asks of a Cortex-M0."""

import random
import re
import struct
from functools import cache

import oracle
import pytest
from support import check_exchange, exchange, kem_for, machine_for

from mupq.library import Build, run_tool
from mupq.sets import SETS, N
from mupq.variants import ROOT
from scripts import multiplies

NAMES = ["mac", "128", "add", "subtract", "unpack13", "unpack10"]
KERNELS = [f"saber_karatsuba_{name}" for name in NAMES]
MULTIPLIES_A_PRODUCT = 15_552
each_compiler = pytest.mark.parametrize("compiler", ["gcc", "clang"])


@cache
def _machine(compiler):
    return machine_for(Build("m0", compiler, rank=2), *KERNELS)


def machine(compiler):
    _machine(compiler).free_buffers()
    return _machine(compiler)


def lanes(values):
    return struct.pack(f"<{len(values)}H", *values)


def read_lanes(m, address, count):
    return struct.unpack(f"<{count}H", m.get(address, 2 * count))


def low(values, bits):
    return [value % (1 << bits) for value in values]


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
        assert low([*read_lanes(m, out, N), total], bits) == low([*poly, sum(poly)], bits)


@each_compiler
@pytest.mark.parametrize(("name", "sign"), [("add", 1), ("subtract", -1)])
def test_no_lane_disturbs_its_neighbour(compiler, name, sign):
    m = machine(compiler)
    edges = [0, 1, 0x7FFF, 0x8000, 0x8001, 0xFFFF]
    left, right = (random.Random(seed).choices(edges, k=1024) for seed in (0, 1))
    target = m.put(lanes(left))
    m.call(f"saber_karatsuba_{name}", target, m.put_readonly(lanes(right)), 2048)
    wanted = [a + sign * b for a, b in zip(left, right, strict=True)]
    assert low(read_lanes(m, target, 1024), 15) == low(wanted, 15)


@each_compiler
def test_size_128_keeps_15_bits_and_restores_its_operands(compiler):
    generator = random.Random(0)
    for _ in range(24):
        m = machine(compiler)
        matrix = draw(generator, 256, (0, 31))
        before, vector = (draw(generator, 128, (0, 0xFFFF)) for _ in range(2))
        at = [m.put(lanes(before)), m.put(bytes(matrix)), m.put(lanes(vector))]
        m.call("saber_karatsuba_128", *at)
        wanted = [
            old + sum(matrix[128 + i - j] * v for j, v in enumerate(vector))
            for i, old in enumerate(before)
        ]
        assert low(read_lanes(m, at[0], 128), 15) == low(wanted, 15)
        assert m.get(at[1], 256) == bytes(matrix)
        assert low(read_lanes(m, at[2], 128), 15) == low(vector, 15)


@each_compiler
@pytest.mark.parametrize("first", [0, 1])
def test_product_ignores_the_high_bits_of_its_lanes(compiler, first):
    generator = random.Random(first)
    for _ in range(24):
        m = machine(compiler)
        secret = draw(generator, N, (-5, 5))
        before, public = (draw(generator, N, (0, 0xFFFF)) for _ in range(2))
        total = m.put(lanes(before))
        work = m.put(lanes(public) + generator.randbytes(256) + struct.pack("<I", sum(public)))
        m.call("saber_karatsuba_mac", total, work, m.put_readonly(oracle.pack_small(secret)), first)
        product = oracle.inner_product([public], [secret])
        wanted = [new + (0 if first else old) for new, old in zip(product, before, strict=True)]
        assert low(read_lanes(m, total, N), 13) == low(wanted, 13)


def test_the_page_gives_the_executed_multiplications():
    params = SETS["lightsaber"]
    products = {"keypair": 4, "encaps": 6, "decaps": 8}
    for operation, (count, _) in multiplies.count(params).items():
        assert count == products[operation] * MULTIPLIES_A_PRODUCT
    assert f"{MULTIPLIES_A_PRODUCT:,}" in (ROOT / "docs" / "variants" / "m0.md").read_text()


def test_the_second_half_of_a_wide_instruction_is_no_multiplication():
    muls, wide = struct.pack("<H", 0x4348), struct.pack("<H", 0xF000)
    assert multiplies.multiplies_in(muls + wide + muls + muls) == 2


@pytest.mark.parametrize(
    "build",
    [
        Build("m0"),
        Build("m0", level="-O0", rank=2),
        Build("m0", level="-Os", rank=3),
        Build("m0", "clang", rank=2),
    ],
    ids=str,
)
def test_no_arithmetic_helper_is_called(build):
    needed = re.findall(r" U (\S+)", run_tool(["arm-none-eabi-nm", build.library()]))
    assert "saber_karatsuba_128" in needed
    assert [name for name in needed if not re.search("saber_|mem(set|cpy|clr)", name)] == []


@pytest.mark.parametrize("core", ["m0plus", "m4"])
def test_other_cores(core):
    params = SETS["lightsaber"]
    kem = kem_for(Build("m0", core=core, rank=params.rank), params, offset=1)
    check_exchange(kem, exchange(params))
