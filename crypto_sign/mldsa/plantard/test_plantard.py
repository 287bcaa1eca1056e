"""The kernels of m0, m3speed and m3stack where their estimates are worst, and their proof."""

import numpy as np
import pytest

from crypto_sign.mldsa.plantard.tables import NTT_BOUND, PRODUCT_BOUND
from crypto_sign.mldsa.tests.cases import build_of
from crypto_sign.mldsa.tests.test_kernels import NTT, call, extremes, words
from crypto_sign.mldsa.tools.sets import N, Q
from scripts.bounds import plan
from scripts.bounds.forms import ProofError
from scripts.bounds.memory import Memory
from tests.support.machines import emptied_machine
from tests.support.proofs import patch, prove, remove, spoil

FACTOR = pow(2, -32, Q)
each_core = pytest.mark.parametrize("variant", ["m0", "m3speed"])


def worst_operands(least, seed):
    """Near the ends of their ranges. The low bits that an estimate drops are all or none set."""
    chance = np.random.default_rng(seed)

    def near(lo, hi, bits):
        tops = chance.choice([(lo >> bits) + 4, (hi >> bits) - 4], N) + chance.integers(-3, 4, N)
        return (tops << bits) + chance.choice([0, 2**bits - 1], N)

    return near(least, Q - 1, 8), near(-NTT_BOUND, NTT_BOUND, 11)


@each_core
def test_a_transform_is_small_enough_for_the_products(variant):
    for poly in extremes(Q):
        assert abs(call(variant, "ntt", poly)).max() <= NTT_BOUND


@each_core
def test_the_inverse_of_any_sums(variant):
    for sums in extremes(2**23):
        poly = call(variant, "inverse_ntt", sums)
        assert np.array_equal(poly * FACTOR % Q, NTT.inverse @ sums % Q)
        assert abs(poly).max() <= Q // 2 + 2


@each_core
def test_products_whose_estimates_are_worst(variant):
    a, b = worst_operands(-NTT_BOUND, 0)
    product = call(variant, "multiply", [0] * N, a, b)
    assert np.array_equal(product % Q, a * b % Q * FACTOR % Q)
    assert abs(product).max() <= PRODUCT_BOUND


@pytest.mark.parametrize("count", [4, 5, 6, 7, 8])
def test_rows_whose_estimates_are_worst(count):
    """With the same operands in each term, their errors add up."""
    for seeds in ([0] * count, range(count)):
        a, b = np.array([worst_operands(-NTT_BOUND, seed) for seed in seeds]).swapaxes(0, 1)
        row = call("m3speed", f"dot{count}", [0] * N, a, b)
        assert np.array_equal(row % Q, (a * b).sum(0) % Q * FACTOR % Q)
        assert abs(row).max() <= PRODUCT_BOUND


@pytest.mark.parametrize("variant", ["m0", "m3stack"])
def test_sums_in_pieces_at_any_address(variant):
    machine = emptied_machine(build_of(variant), "mldsa_multiply_add24")
    for seed, all_old in enumerate(extremes(2**23 - 1)):
        for count in (0, 1, 2, 3, 4, 7, 56):
            old, a, b = (one[:count] for one in (all_old, *worst_operands(0, seed)))
            packed = b"".join(int(one).to_bytes(3, "little", signed=True) for one in old)
            sums, operands = machine.put(packed, seed % 4), map(machine.put, map(words, (a, b)))
            machine.call("mldsa_multiply_add24", sums, *operands, count)
            new = [machine.get(sums + 3 * n, 3) for n in range(count)]
            new = np.array([int.from_bytes(one, "little", signed=True) for one in new], np.int64)
            assert not any((new - old - a * b % Q * FACTOR) % Q)
            assert all(abs(new) <= NTT_BOUND)


def coarsen_a_twiddle(image, offset):
    """By 2^-46. That spoils only some products of large operands."""
    at = image.symbols["mldsa_twiddles"] + offset
    part = int.from_bytes(Memory(image).constant(at, 4), "little", signed=True)
    patch(image, at, (part + 4).to_bytes(4, "little", signed=True))


FAULTS = [
    ("m0 transforms", coarsen_a_twiddle, [4]),
    ("m0 sums", remove, ["mldsa_multiply_add24", [r"adds r4, #0x91"]]),
    ("m3stack sums", remove, ["mldsa_multiply_add24", [r"add.w r4, r4, r6, asr #24"]]),
]


@pytest.mark.parametrize(("name", "change", "arguments"), FAULTS)
def test_an_estimate_that_may_be_off_fails_the_proof(name, change, arguments, monkeypatch):
    spoil(monkeypatch, change, *arguments)
    with pytest.raises(ProofError, match=r"may have lost its residues|states `out: "):
        prove(next(proof for proof in plan.proofs("mldsa") if proof.name == name))
