"""Each of Saber's own gadgets against its plain function."""

import itertools
import random
import struct
from functools import partial

import pytest

from common.masking.tests.shares import ALL, SOURCE, joined, split, words
from common.masking.tests.shares import gadget as shared_gadget
from crypto_kem.saber.tests.exchanges import each_set
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.leakage.gadgets import SCRATCH_BYTES
from crypto_kem.saber.tools.sets import EP, EQ, N
from mupq.library import Build

gadget = partial(shared_gadget, build=Build("m4fspeed-masked"))


def halves(poly):
    return struct.pack(f"<{N}H", *(c % 2**16 for c in poly))


def test_conversion_to_arithmetic_of_every_sharing_of_every_nibble():
    generator = random.Random(0)
    shares = [[i % 16 for i in range(N)], [i // 16 for i in range(N)]]
    order = [32 * group + 4 * m + n for group in range(8) for n in range(4) for m in range(8)]
    nibbles = oracle.pack([[share[i] for i in order] for share in shares], 4)
    lanes = [32 * group + i + 16 * half for group in range(8) for i in range(16) for half in (0, 1)]
    for masks in (bytes(516), b"\xff" * 516, *(generator.randbytes(516) for _ in range(20))):
        out, _, kept = gadget("saber_masked_to_arithmetic")(bytes(512), nibbles, masks, 5)
        total = map(sum, zip(*oracle.unpack(out + kept[:512], 16), strict=True))
        assert kept == masks
        assert halves(total) == halves((i % 16 ^ i // 16) - 5 for i in lanes)


@pytest.mark.parametrize(("name", "sign"), [("add", 1), ("subtract", -1)])
def test_packed_arithmetic_keeps_its_fields_apart(name, sign):
    generator = random.Random(0)
    for values in (range(2**EQ), (0, 1, 4095, 4096, 8191), (8191,), (0, 8191)) * 4:
        a, b = ([generator.choice(values) for _ in range(N)] for _ in range(2))
        made, _ = gadget(f"saber_share_{name}_mask")(oracle.pack([a], EQ), oracle.pack([b], EQ))
        assert made == oracle.pack([[x + sign * y for x, y in zip(a, b, strict=True)]], EQ)


@each_set
def test_sampler_on_every_value_of_the_coins(params):
    generator = random.Random(0)
    fields = list(range(2**params.mu)) * (2048 >> params.mu)
    generator.shuffle(fields)
    for start in range(0, len(fields), N):
        coins = oracle.pack([fields[start : start + N]], params.mu)
        scratch = split(coins, generator).ljust(SCRATCH_BYTES, b"\xa5")
        out, left, _ = gadget(f"{params.name}_masked_sample")(bytes(832), scratch, SOURCE)
        first, second = oracle.unpack(out, EQ)
        total = [a + b for a, b in zip(first, second, strict=True)]
        assert oracle.pack([total], EQ) == oracle.pack(oracle.binomial(params, coins), EQ)
        assert len(set(second)) > 230
        assert left == bytes(SCRATCH_BYTES)


def arithmetic(poly, generator):
    mask = [generator.getrandbits(16) for _ in poly]
    return halves(a - b for a, b in zip(poly, mask, strict=True)), halves(mask)


@each_set
def test_decoding_of_every_coefficient(params):
    generator, dropped = random.Random(0), EP - params.et
    h2 = oracle.P // 4 - (1 << dropped - 1) + oracle.H1
    for start, value in itertools.product(range(0, oracle.P, N), range(2**params.et)):
        v, c = range(start, start + N), oracle.pack([[value] * N], params.et)
        message, *_ = gadget(f"{params.name}_masked_decode")(
            bytes(64), *arithmetic(v, generator), c, bytes(SCRATCH_BYTES), SOURCE
        )
        bits = [(x + h2 - (value << dropped)) >> EP - 1 for x in v]
        assert joined(message) == oracle.pack([bits], 1)


def verdict_of(symbol, ct, argument, poly, generator):
    """Bit i is clear if a coefficient 32k + i differs."""
    machine = gadget(symbol).machine
    machine.free_buffers()
    sink = machine.put(SOURCE + words(machine.put_readonly(ct, 1)) + split(words(ALL), generator))
    argument = machine.put(argument) if isinstance(argument, bytes) else argument
    buffers = map(machine.put, (*arithmetic(poly, generator), bytes(SCRATCH_BYTES)))
    machine.call(symbol, sink, argument, *buffers)
    return int.from_bytes(joined(machine.get(sink + 12, 8)), "little")


def changes(width):
    """No change, and then each bit of one coefficient, in every group of 32."""
    return [(0, 0), *((37 * n % N, 1 << n % width) for n in range(8 * width))]


@each_set
def test_comparison_of_a_row(params):
    generator, row = random.Random(0), params.rank - 1
    every = generator.sample(range(oracle.Q), oracle.Q)
    polys = [every[start : start + N] for start in range(0, oracle.Q, N)]
    for u, (index, change) in [
        *((u, (0, 0)) for u in polys),
        *zip(polys * 3, changes(EP), strict=False),
    ]:
        expected = oracle.rounded(u)
        expected[index] ^= change
        ct = oracle.pack([[0] * N] * row + [expected], EP)
        verdict = verdict_of(f"{params.name}_masked_compare_row", ct, row, u, generator)
        assert verdict == ALL ^ bool(change) << index % 32


@each_set
def test_comparison_of_the_message(params):
    generator = random.Random(0)
    for index, change in changes(params.et):
        v, message = generator.sample(range(oracle.P), N), generator.randbytes(32)
        pairs = zip(v, oracle.unpack(message, 1)[0], strict=True)
        expected = [(x + oracle.H1 - bit * oracle.P // 2) >> EP - params.et for x, bit in pairs]
        expected[index] ^= change
        ct = bytes(params.vector_bytes) + oracle.pack([expected], params.et)
        symbol, shares = f"{params.name}_masked_compare_message", split(message, generator)
        assert verdict_of(symbol, ct, shares, v, generator) == ALL ^ bool(change) << index % 32
