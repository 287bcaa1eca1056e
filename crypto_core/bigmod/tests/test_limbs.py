"""Words to signed limbs and back, and whole products of the values whose limbs are largest."""

import random

import pytest

from crypto_core.bigmod.tests.limbs import machine_with, number, signed_limbs, unsigned_limbs
from crypto_core.bigmod.tools.calls import SEAL_HEAD_BYTES, Numbers
from crypto_core.bigmod.tools.sets import SETS
from mupq.library import Build
from tests.support.arrays import get, put, to_bytes


@pytest.mark.parametrize("bits", [11, 14])
def test_words_become_limbs_and_words_again(bits):
    machine = machine_with("m3fast", "bigmod_to_limbs", "bigmod_from_limbs")
    for words in range(1, bits + 1):  # a word ends at every place in a limb
        top, count = 1 << 32 * words, (32 * words + 1) // bits + 1
        halves = number([1 << bits - 1] * count, bits) % top
        for value in (0, 1, top - 1, halves, halves - 1, random.Random(words).randrange(top)):
            given = put(machine, "I", unsigned_limbs(value, 32, words))
            limbs = put(machine, "h", [0] * count)
            for bias, limbs_of in ((0, unsigned_limbs), (1 << bits - 1, signed_limbs)):
                machine.call("bigmod_to_limbs", limbs, count, bits, bias, given, words)
                assert get(machine, "h", limbs, count) == limbs_of(value, bits, count)
            for signed in (value, -value):
                limbs = put(machine, "h", signed_limbs(signed, bits, count))
                sign = machine.call("bigmod_from_limbs", given, words, limbs, bits).result
                assert number(get(machine, "I", given, words), 32) - sign * top == signed
            machine.free_buffers()


@pytest.mark.parametrize(
    ("variant", "size", "bits", "count"),
    [
        ("m3fast", 1536, 14, 110),  # R has the fewest bits to spare
        ("m3ntt", 2048, 11, 192),
        ("m3ntt", 4096, 11, 384),
    ],
)
def test_a_product_of_extreme_values_is_a_value_again(variant, size, bits, count):
    calls = Numbers(
        Build(variant, scheme="bigmod"), SETS[f"bigmod{size}"], ("ring_multiply", "ring_square")
    )
    top, radix = 1 << size, 1 << bits * count
    lowest = number([-(1 << bits - 1)] * (size // bits), bits)
    for n in (top - 1, top + lowest + 1):
        calls.init(n)
        # The quotient of this one, times 1, has all its limbs at the lowest.
        steered = -number([-(1 << bits - 1)] * count, bits) * n % top
        for a, b in ((top, top), (top, -top), (lowest, lowest), (-lowest, None), (steered, 1)):
            r, operands = calls.value(), [one for one in (a, b) if one is not None]
            placed = [
                calls.machine.put(to_bytes("h", signed_limbs(x, bits, count))) for x in operands
            ]
            ring, work = calls.context + SEAL_HEAD_BYTES, calls.machine.put(bytes(2 * size))
            calls.call("ring_square" if b is None else "ring_multiply", r, *placed, ring, work)
            limbs = get(calls.machine, "h", r, count)
            result, product = number(limbs, bits), a * operands[-1]
            assert limbs == signed_limbs(result, bits, count)
            assert (result * radix - product) % n == 0
            assert 1000 * abs(result) <= 250 * abs(operands[-1]) + 501 * n
