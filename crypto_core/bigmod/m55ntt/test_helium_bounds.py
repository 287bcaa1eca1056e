"""No word of a Montgomery product overflows, and its digits come out within their bound again."""

import re
from pathlib import Path

import pytest

from crypto_core.bigmod.m55ntt import tables
from crypto_core.bigmod.m55ntt.dataflow import Bounds, parts, word
from crypto_core.bigmod.m55ntt.tables import COEFFICIENT_BOUND, DIGIT_BITS, DIGIT_BOUND, Q0

pytestmark = pytest.mark.evidence
each_size = pytest.mark.parametrize("size", [96, 192])


def stages(size, digit_bound=DIGIT_BOUND):
    """By kernel, the bounds of each part's words. The factor 2 is for the doubled modulus."""
    every = parts(Bounds)
    found = {"forward": [part.forward([2 * digit_bound] * size) for part in every]}
    found["expand"] = [p.expand(x) for p, x in zip(every, found["forward"], strict=True)]
    operands = zip(every, found["forward"], found["expand"], strict=True)
    found["multiply"] = [part.multiply(x, by) for part, x, by in operands]
    found["inverse"] = [p.inverse(x) for p, x in zip(every, found["multiply"], strict=True)]
    return found


def carry(bound):
    return word(bound + 2 ** (DIGIT_BITS - 1)) >> DIGIT_BITS


def digits_after_crt(inverse, coefficient_bound=COEFFICIENT_BOUND):
    cyclic, largest = parts(Bounds)[:2], 0
    for others, weights in ((inverse[2:], tables.low_half_rows()), (inverse, tables.twice_rows())):
        x0, x1 = (max(cyclic[n].fold(inverse[n], others[n], weights)) for n in (0, 1))
        word(x0 + x1)
        v = (coefficient_bound + x0) // Q0
        if v > tables.Refined(tables.primes()[1]).exact_up_to:
            raise OverflowError("the primes are too small for a coefficient")
        up = carry(x0 + (abs(tables.Q0_LOW) + tables.Q0_HIGH) * v)
        digit = 2 ** (DIGIT_BITS - 1) + up
        assert up <= 2**9
        largest = max(largest, digit + 1, digit + carry(digit + tables.Q0_HIGH * v + up))
    return largest


@each_size
def test_digits_within_the_bound_give_such_digits_again(size):
    assert 2 * size * DIGIT_BOUND**2 <= COEFFICIENT_BOUND
    assert digits_after_crt(stages(size)["inverse"]) <= DIGIT_BOUND


@each_size
def test_the_contracts_state_true_bounds(size):
    text = "".join(path.read_text() for path in Path(__file__).parent.glob("*.S"))
    for kernel, bounds in stages(size).items():
        contract = re.search(rf"@ void helium_{kernel}\(.*?\| < (\d+)q(?:/(\d+))?\n", text, re.S)
        times, over = int(contract[1]), int(contract[2] or 1)
        for part, words in zip(parts(Bounds), bounds, strict=True):
            assert max(words) * over < times * part.words.prime, kernel


@pytest.mark.parametrize(("bits", "size"), [(2048, 96), (4096, 192)])
def test_the_result_is_in_range_and_alone_with_its_residue(bits, size):
    """From operands below 2^(bits + 1); and from one that is at most n, with n = 1 the tightest."""
    r, limit = 1 << DIGIT_BITS * size, 2 << bits
    most = DIGIT_BOUND * (r - 1) // (2**DIGIT_BITS - 1)  # what any digits can stand for
    assert most < r and most + limit < r - 1
    assert limit * limit + (most + r) * (limit // 2) < limit * r
    assert limit + most + r < 2 * r


def test_larger_digits_or_coefficients_are_found_out():
    with pytest.raises(OverflowError, match="a word may reach"):
        stages(192, 64 * DIGIT_BOUND)
    with pytest.raises(OverflowError, match="too small"):
        digits_after_crt(stages(192)["inverse"], COEFFICIENT_BOUND * 101 // 100)


def test_the_moduli_are_primes_with_the_roots_that_the_transform_needs():
    for prime in tables.primes():
        assert tables.is_prime(prime)
        assert [k for k in range(1, 49) if pow(tables.zeta(prime), k, prime) == 1] == [48]
