"""Each kernel of the two transforms against big integers, up to its stated bounds."""

import random
from pathlib import Path

import numpy as np
import pytest

from crypto_core.bigmod.m3ntt.rings import FERMAT, PARTS, Q, fermat_roots, prime_roots
from crypto_core.bigmod.tests.limbs import machine_with, number, signed_limbs
from crypto_core.bigmod.tools.proof import HALVES, WORDS, proofs
from scripts.bounds.forms import ProofError
from scripts.bounds.headers import read_constants
from tests.support.arrays import call_on, get, put
from tests.support.proofs import prove, remove, spoil
from tests.support.residues import (
    at_the_bound,
    block_products,
    check_residues,
    congruent,
    furthest,
    largest,
    remainders,
)

BOUND = read_constants([Path(__file__).with_name("bigmod_ntt_constants.inc")])
STEPS = ("forward", "inverse", "multiply", "square")
SHARED = ("fix", "widen", "crt", "carry_low", "carry_round")
KERNELS = (
    *(f"{kind}_{step}" for kind in ("ntt", "fnt") for step in STEPS),
    *(f"ntt_{step}_{half}" for step in ("split", "crt") for half in HALVES),
    *(f"ntt_{step}" for step in SHARED),
)
PRIME = {"ntt": Q, "fnt": FERMAT}
ROOTS = {"ntt": prime_roots, "fnt": fermat_roots}
SCALE = {"ntt": -pow(2, -32, Q), "fnt": 1}
INPUT = {"ntt": 1024 + BOUND["NTT_HALF"], "fnt": BOUND["FNT_SPLIT"]}
FORWARD = {"ntt": BOUND["NTT_FORWARD"], "fnt": BOUND["FNT_FORWARD"]}
PRODUCT = {"ntt": BOUND["NTT_HALF"], "fnt": BOUND["FNT_PRODUCT"]}
INVERSE = {"ntt": BOUND["NTT_INVERSE"], "fnt": BOUND["FNT_INVERSE"]}

each_part = pytest.mark.parametrize("part", range(PARTS))
each_kind = pytest.mark.parametrize("kind", PRIME)


def kernels():
    return machine_with("m3ntt", *(f"bigmod_{name}" for name in KERNELS))


def run(kernel, *arguments):
    return call_on(kernels(), f"bigmod_{kernel}", "i", *arguments)


def transforms_at_the_bound(kind):
    """Also those that are largest once they are reduced."""
    bound, prime = FORWARD[kind], PRIME[kind]
    halfway = [[furthest(sign * (prime // 2), sign, bound, prime)] * WORDS for sign in (1, -1)]
    return [*at_the_bound(WORDS, bound), *halfway, [32768 - bound] * WORDS, [bound - 32769] * WORDS]


@each_part
@each_kind
def test_forward(kind, part):
    for a in at_the_bound(WORDS, INPUT[kind]):
        wanted = remainders(a, 3, ROOTS[kind](part), PRIME[kind])
        check_residues(run(f"{kind}_forward", a, part), wanted, PRIME[kind], FORWARD[kind])


@each_part
@each_kind
def test_inverse(kind, part):
    prime, roots = PRIME[kind], ROOTS[kind](part if kind == "fnt" else 0)
    factor = 64 if kind == "ntt" else pow(2, -1, prime)
    for a in at_the_bound(WORDS, PRODUCT[kind], seed=part):
        got = run(f"{kind}_inverse", a, part)
        assert congruent(remainders(got, 3, roots, prime), [factor * x for x in a], prime)
        assert largest(got) <= INVERSE[kind]


@each_part
@each_kind
def test_products_and_squares(kind, part):
    limits = PRIME[kind], PRODUCT[kind], SCALE[kind]
    roots, vectors = ROOTS[kind](part), transforms_at_the_bound(kind)
    other = [0] * WORDS
    for b in vectors:
        check_residues(run(f"{kind}_square", b, part), block_products(b, b, roots), *limits)
        fixed = run("ntt_fix", other, *((b, other) if kind == "ntt" else (other, b)))
        for a in vectors:
            got = run(f"{kind}_multiply", a, fixed, part)
            check_residues(got, block_products(a, b, roots), *limits)


def half_square(limbs, half):
    machine, count = kernels(), len(limbs) // WORDS
    pieces = put(machine, "i", [0] * 2 * len(limbs))
    start = f"split_{HALVES[half]}" if count > 1 else "widen"
    machine.call(f"bigmod_ntt_{start}", pieces, put(machine, "h", limbs))
    for i in range(count):
        for j, kind in enumerate(PRIME):
            for step in ("forward", "square", "inverse"):
                at = pieces + 4 * WORDS * (2 * i + j)
                machine.call(f"bigmod_{kind}_{step}", at, half * count + i)
    machine.call("bigmod_ntt_crt" + f"_{HALVES[half]}" * (count > 1), pieces, pieces, half)
    return get(machine, "i", pieces, len(limbs))


@pytest.mark.parametrize("half", [0, 1], ids=HALVES)
@pytest.mark.parametrize("count", [WORDS, 2 * WORDS])
def test_the_largest_coefficients_are_exact(count, half):
    for a in [*at_the_bound(count, 1024), [1024, -1024] * (count // 2)]:
        whole = np.append(np.convolve(a, a), 0)
        assert half_square(a, half) == list(whole[:count] + (-1) ** half * whole[count:])


def carried(kernel, x, y):
    machine = kernels()
    r = put(machine, "h", [0] * len(x))
    machine.call(f"bigmod_ntt_{kernel}", r, put(machine, "i", x), put(machine, "i", y), len(x))
    return get(machine, "h", r, len(x))


def test_carries_of_the_low_half():
    vectors = [[c & -2 for c in one] for one in at_the_bound(WORDS, BOUND["CRT_RESULT"])]
    for x in vectors:
        for y in vectors:
            wanted = (number(x, 11) + number(y, 11)) // 2
            assert carried("carry_low", x, y) == signed_limbs(wanted, 11, WORDS)


def test_the_carry_that_goes_round():
    """The sums are made from the result, and from carries that are as large as may be."""
    most, chance = 2 * BOUND["CRT_RESULT"] // 2049 - 1, random.Random(0)
    for carries in at_the_bound(WORDS, most):
        r = [chance.choice((-1024, 1023)) for _ in range(WORDS - 2)] + [0, 0]
        sums = [r[i] + 2048 * carries[i] - carries[i - 1] for i in range(WORDS)]
        assert carried("carry_round", [s // 2 for s in sums], [s - s // 2 for s in sums]) == r


@pytest.mark.evidence
@pytest.mark.whole
@pytest.mark.parametrize(
    ("routine", "patterns"),
    [
        ("bigmod_fnt_forward", [r"sxth.*"]),
        ("bigmod_ntt_crt_negacyclic", [r"uxth.*", r"sub.*asr #16"]),
        ("bigmod_ntt_inverse", [r"add.* lr, .*asr #16"]),
    ],
)
def test_the_proof_misses_no_reduction(monkeypatch, routine, patterns):
    spoil(monkeypatch, remove, routine, patterns)
    with pytest.raises(ProofError, match=r"states|coefficient"):
        prove(next(proof for proof in proofs() if proof.quick))
