"""Every variant's inner product, under each of its strategies, against big integers."""

import random
from functools import lru_cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crypto_kem.saber.tests.exchanges import PROBES, each_set
from crypto_kem.saber.tests.extremes import operand_pairs
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EP, EQ, POLY_P_BYTES, N
from mupq.catalogue import variants
from tests.support.arrays import get, low_bits
from tests.support.machines import machine_for

pytestmark = pytest.mark.evidence
each_strategy = pytest.mark.parametrize(
    ("variant", "strategy"),
    sorted(
        {
            (name, define.partition("=")[2])
            for name, variant in variants().items()
            for define in variant.words("LIB_DEFINES")
            if "_STRATEGY=" in define and not variant.masked
        }
    ),
)


@lru_cache(maxsize=2)
def probe(variant, strategy, params):
    flags = (f"-DSABER_RANK={params.rank}", f"-DARITH_STRATEGY={strategy}")
    source = PROBES / "arith_probe.c"
    return machine_for(variant, "probe_inner_product", sources=[source], flags=flags)


def check_product(machine, public, secret, bits, name="", offset=0):
    machine.free_buffers()
    out = machine.put(bytes(2 * N))
    packed = machine.put_readonly(oracle.pack(public, bits), offset)
    smalls = machine.put_readonly(b"".join(map(oracle.pack_small, secret)))
    wanted = oracle.inner_product(public, secret)

    machine.call("probe_inner_product", out, packed, bits, smalls, 0)
    assert low_bits(get(machine, "H", out), bits) == low_bits(wanted, bits), name
    if bits == EQ:
        machine.call("probe_inner_product", out, packed, bits, smalls, 1)
        assert machine.get(out, POLY_P_BYTES) == oracle.pack([oracle.rounded(wanted)], EP), name


@each_set
@each_strategy
def test_worst_cases_are_exact(variant, strategy, params):
    machine = probe(variant, strategy, params)
    for bits in (EQ, EP):
        for number, (name, a, s) in enumerate(operand_pairs(params, bits)):
            check_product(machine, [a] * params.rank, [s] * params.rank, bits, name, number % 4)


@each_set
@each_strategy
@settings(max_examples=8)
@given(seed=st.integers(0, 2**32), extreme=st.floats(0, 1), bits=st.sampled_from([EQ, EP]))
def test_operands_between_random_and_extreme_are_exact(
    variant, strategy, params, seed, extreme, bits
):
    generator = random.Random(seed)

    def vector(low, high):
        def coefficient():
            at_limit = generator.random() < extreme
            return generator.choice((low, high)) if at_limit else generator.randint(low, high)

        return [[coefficient() for _ in range(N)] for _ in range(params.rank)]

    top, most = 1 << (bits - 1), params.mu // 2
    public, secret = vector(-top, top - 1), vector(-most, most)
    check_product(probe(variant, strategy, params), public, secret, bits, offset=seed % 4)


@each_set
def test_the_cases_reach_the_exact_worst_case(params):
    def last_coefficient(a, s):
        return params.rank * sum(x * y for x, y in zip(a, reversed(s), strict=True))

    reached = [last_coefficient(a, s) for _, a, s in operand_pairs(params, EQ)]
    worst = params.rank * N * 4096 * params.mu // 2
    assert (min(reached), max(reached)) == (-worst, worst)
