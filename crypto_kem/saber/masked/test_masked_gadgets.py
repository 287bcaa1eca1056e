"""Each gadget against its plain function, and the uniformity of the shares of the small ones.

The gadgets are bitsliced, so an exhaustive test gives each case one bit position of some word.
"""

import hashlib
import itertools
import random
import struct
from collections import Counter
from functools import cache

import pytest

from crypto_kem.saber.tests.exchanges import each_set
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.leakage.gadgets import KECCAK_STATE_BYTES, SCRATCH_BYTES, SHARE_1
from crypto_kem.saber.tools.sets import EP, EQ, N
from mupq.model.machine import RNG
from tests.support.machines import TESTS, machine_for

VARIANT, ALL = "m4fspeed-masked", 2**32 - 1
PROBE = TESTS / "probes" / "masked_probe.S"


class Gadget:
    """Calls a routine on copies of its `bytes` arguments, and returns what it made of them."""

    def __init__(self, *symbols, sources=()):
        self.symbol, self.machine = symbols[0], machine_for(VARIANT, *symbols, sources=sources)

    def __call__(self, *arguments):
        self.machine.free_buffers()
        placed = [self.machine.put(one) if isinstance(one, bytes) else one for one in arguments]
        self.machine.call(self.symbol, *placed)
        pairs = zip(placed, arguments, strict=True)
        return [self.machine.get(at, len(one)) for at, one in pairs if isinstance(one, bytes)]


gadget = cache(Gadget)
SOURCE = struct.pack("<II", RNG | 1, 0)


def xor(a, b):
    return bytes(x ^ y for x, y in zip(a, b, strict=True))


def split(data, generator):
    mask = generator.randbytes(len(data))
    return xor(data, mask) + mask


def joined(shares):
    return xor(shares[: len(shares) // 2], shares[len(shares) // 2 :])


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)


def halves(poly):
    return struct.pack(f"<{N}H", *(c % 2**16 for c in poly))


def two_shares(first, second):
    return first.ljust(SHARE_1, b"\0") + second.ljust(SHARE_1, b"\0")


def exhaust(width, run):
    """(input bits, output bits) of all cases. `run` maps a list of words to a list of words."""
    cases = list(itertools.product((0, 1), repeat=width))
    for start in range(0, len(cases), 32):
        some = cases[start : start + 32]
        out = run([sum(bit << i for i, bit in enumerate(bits)) for bits in zip(*some, strict=True)])
        yield from ((case, tuple(word >> i & 1 for word in out)) for i, case in enumerate(some))


def assert_uniform(pairs):
    """Of (secret, masks): for each secret, every value of the masks occurs equally often."""
    counts = Counter(pairs)
    secrets, width = {secret for secret, _ in counts}, len(next(iter(counts))[1])
    assert len(counts) == len(secrets) * 2**width
    assert len(set(counts.values())) == 1


def first_words(data, *offsets):
    return [struct.unpack_from("<I", data, at)[0] for at in offsets]


def test_chi_is_right_and_permutes_the_masks():
    chi = gadget("masked_probe_chi", sources=(PROBE,))
    cases = list(exhaust(11, lambda bits: struct.unpack("<11I", chi(words(*bits))[0])))
    for given, made in cases:
        x = [a ^ b for a, b in zip(given[:5], given[5:10], strict=True)]
        wanted = [x[i] ^ (1 - x[(i + 1) % 5]) & x[(i + 2) % 5] for i in range(5)]
        assert [a ^ b for a, b in zip(made[:5], made[5:10], strict=True)] == wanted
    assert len({made for _, made in cases}) == 2**11


@pytest.mark.parametrize("inputs", [2, 3])
def test_adder_is_right_and_uniform(inputs):
    def run(bits):
        """The case is in word 0, and the guard that it leaves shows in the carry of word 1."""
        guard, *shares = [*bits, 0, 0]
        planes = [two_shares(words(shares[at]), words(shares[at + 1])) for at in (0, 2, 4)]
        low, high, _, _ = gadget("saber_masked_full_add")(*planes, words(guard))
        return first_words(low, 0, SHARE_1) + first_words(high, 0, SHARE_1, SHARE_1 + 4)

    seen = []
    for (_, *shares), (low0, low1, high0, high1, guard) in exhaust(1 + 2 * inputs, run):
        secret = tuple(a ^ b for a, b in zip(shares[::2], shares[1::2], strict=True))
        assert (low0 ^ low1) + 2 * (high0 ^ high1) == sum(secret)
        seen.append((secret, (low1, high1, guard)))
    assert_uniform(seen)


def test_conversion_to_boolean_is_right_and_uniform_for_any_arithmetic_shares():
    def run(bits):
        a, b = (b"".join(words(word) + bytes(28) for word in bits[at : at + 4]) for at in (0, 4))
        planes, _ = gadget("saber_masked_to_boolean")(two_shares(a, b), words(*bits[8:]) * 8, 4)
        return first_words(planes, *(share + 32 * n for share in (0, SHARE_1) for n in range(4)))

    def number(bits):
        return sum(bit << n for n, bit in enumerate(bits))

    cases = list(exhaust(11, run))
    for given, made in cases:
        assert number(made[:4]) ^ number(made[4:]) == (number(given[:4]) + number(given[4:8])) % 16
    for plane in range(3):  # Three masks cannot cover all planes at once; neighbours must be apart.
        assert_uniform((given[:8], made[4 + plane : 6 + plane]) for given, made in cases)


def test_requiring_zero_is_right_and_uniform():
    def run(bits):
        planes = two_shares(words(*bits[3:5]), words(*bits[5:]))
        verdict, *_ = gadget("saber_masked_require_zero")(
            words(*bits[:2]), planes, 2, words(bits[2])
        )
        return first_words(verdict, 0, 4)

    cases = list(exhaust(7, run))
    for (v0, v1, _, x0, y0, x1, y1), (w0, w1) in cases:
        assert w0 ^ w1 == (v0 != v1 and x0 == x1 and y0 == y1)
    assert_uniform(((given[0] ^ given[1], *given[3:]), made[1:]) for given, made in cases)


def test_selection_is_right_and_uniform():
    def run(bits):
        key, z = (words(bits[at]) * 8 + words(bits[at + 1]) * 8 for at in (2, 4))
        return first_words(gadget("saber_masked_select")(words(*bits[:2]), key, z)[1], 28, 60)

    cases = list(exhaust(6, run))
    for (v0, v1, k0, k1, z0, z1), (a, b) in cases:
        assert a ^ b == (k0 ^ k1 if v0 ^ v1 else z0 ^ z1)
    assert_uniform(((*given[:4], given[4] ^ given[5]), made[1:]) for given, made in cases)


def test_one_cleared_bit_clears_the_whole_verdict():
    generator = random.Random(0)
    for value in (ALL, 0, *(ALL ^ 1 << bit for bit in range(32))):
        verdict = split(words(value), generator)
        made, _ = gadget("saber_masked_conclude")(verdict, generator.randbytes(40))
        assert joined(made) == words(ALL if value == ALL else 0)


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


@pytest.mark.parametrize(
    ("rate", "suffix", "size", "reference"),
    [
        (9, True, 64, lambda data, _: hashlib.sha3_512(data).digest()),
        (17, True, 32, lambda data, _: hashlib.sha3_256(data).digest()),
        (21, False, 1280, oracle.shake128),
    ],
    ids=["sha3-512", "sha3-256", "shake128"],
)
def test_hashes(rate, suffix, size, reference):
    machine = machine_for(VARIANT, "saber_masked_sponge_start", "saber_masked_sponge_squeeze")
    generator = random.Random(rate)
    for piece in (8, 32, size):
        secret, public = generator.randbytes(32), generator.randbytes(32 * suffix)
        sponge, out = machine.put(bytes(KECCAK_STATE_BYTES + 8)), machine.put(bytes(2 * piece))
        inputs = machine.put(split(secret, generator)), machine.put(public, 1) * suffix
        machine.call("saber_masked_sponge_start", sponge, rate, *inputs, machine.put(SOURCE))
        stream = b""
        while len(stream) < size:
            machine.call("saber_masked_sponge_squeeze", sponge, out, piece // 4)
            stream += joined(machine.get(out, 2 * piece))
        assert stream == reference(secret + public, size)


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
