"""Each gadget against its plain function, the uniformity of its shares, and its simulated leakage.

The gadgets are bitsliced, so an exhaustive test gives each case one bit position of some word.
"""

import hashlib
import itertools
import random
import struct
from collections import Counter
from pathlib import Path

import pytest

from common.masking.leakage import gadgets as leakage
from common.masking.leakage.gadgets import KECCAK_STATE_BYTES, SHARE_1
from common.masking.tests.shares import ALL, BUILD, SOURCE, gadget, joined, split, words
from scripts.leakage.assess import ROUND, assess
from tests.support.machines import machine_for

PROBE = Path(__file__).with_name("probe.S")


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


def test_a_buffer_is_cleared_and_nothing_beside_it():
    machine = machine_for(BUILD, "saber_share_clear")
    buffer = machine.put(b"\xff" * 392)
    machine.call("saber_share_clear", buffer + 4, 384)
    assert machine.get(buffer, 392) == b"\xff" * 4 + bytes(384) + b"\xff" * 4


def test_one_cleared_bit_clears_the_whole_verdict():
    generator = random.Random(0)
    for value in (ALL, 0, *(ALL ^ 1 << bit for bit in range(32))):
        verdict = split(words(value), generator)
        made, _ = gadget("saber_masked_conclude")(verdict, generator.randbytes(40))
        assert joined(made) == words(ALL if value == ALL else 0)


@pytest.mark.parametrize(
    ("rate", "suffix", "size", "reference"),
    [
        (9, True, 64, lambda data, _: hashlib.sha3_512(data).digest()),
        (17, True, 32, lambda data, _: hashlib.sha3_256(data).digest()),
        (21, False, 1280, lambda data, size: hashlib.shake_128(data).digest(size)),
    ],
    ids=["sha3-512", "sha3-256", "shake128"],
)
def test_hashes(rate, suffix, size, reference):
    machine = machine_for(BUILD, "saber_masked_sponge_start", "saber_masked_sponge_squeeze")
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


def test_shake256_with_a_suffix_that_ends_anywhere_in_a_lane_or_block():
    machine = machine_for(BUILD, "saber_masked_shake256", "saber_masked_sponge_squeeze")
    generator = random.Random(0)
    for size in (*range(10), *range(95, 106), 239, 240, 241):
        machine.free_buffers()
        secret, public = generator.randbytes(32), generator.randbytes(size)
        sponge, out = machine.put(bytes(KECCAK_STATE_BYTES + 8)), machine.put(bytes(2 * 192))
        inputs = machine.put(split(secret, generator)), machine.put(public or b"-", 1), size
        machine.call("saber_masked_shake256", sponge, *inputs, machine.put(SOURCE))
        machine.call("saber_masked_sponge_squeeze", sponge, out, 192 // 4)
        assert joined(machine.get(out, 2 * 192)) == hashlib.shake_256(secret + public).digest(192)


@pytest.mark.parametrize("name", leakage.calls())
def test_a_gadget_leaks_with_the_masks_off_alone(name):
    experiment = leakage.experiment(name, leakage.calls()[name], BUILD)
    assert assess(experiment, 20_000).culprits == []
    assert assess(experiment, ROUND, masks_on=False).leaks > 0


def test_a_planted_overwrite_is_found_and_named():
    source = leakage.OVERWRITE.source(BUILD)
    faulty = leakage.experiment("select", leakage.calls()["select"], BUILD, [source])
    assert leakage.OVERWRITE.is_named(assess(faulty, ROUND).culprits)
