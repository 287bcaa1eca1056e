"""Each schoolbook kernel against big integers, with every limb at its bound.

No sum is larger than where all limbs are -2^13, and a band's length alone decides where its carries
fall. So the longest numbers, which have bands of every length, check the bound on a sum.
"""

from itertools import pairwise

import pytest

from crypto_core.bigmod.tests.limbs import machine_with, number, signed_limbs, unsigned_limbs
from tests.support.arrays import get, put
from tests.support.residues import at_the_bound

BITS, HALF = 14, 1 << 13
each_length = pytest.mark.parametrize("blocks", [2, 3, 6, 7, 15, 59, 60])


def kernels():
    return machine_with("m3fast", *(f"bigmod_mla_{n}" for n in ("multiply", "square", "reduce")))


def run(kernel, blocks, *operands):
    machine = kernels()
    t = put(machine, "h", [-1] * 10 * blocks)
    machine.call(f"bigmod_mla_{kernel}", t, *(put(machine, "h", x) for x in operands), blocks)
    return get(machine, "h", t, 10 * blocks)


@each_length
def test_products(blocks):
    vectors = at_the_bound(5 * blocks, HALF)
    for a, b in [(vectors[1], vectors[1]), *pairwise(vectors)]:
        wanted = number(a, BITS) * number(b, BITS)
        assert run("multiply", blocks, a, b) == unsigned_limbs(wanted, BITS, 10 * blocks)


@each_length
def test_squares(blocks):
    count = 5 * blocks
    for a in [*at_the_bound(count, HALF), [HALF, -HALF] * (count // 2) + [HALF] * (count % 2)]:
        assert run("square", blocks, a) == unsigned_limbs(number(a, BITS) ** 2, BITS, 2 * count)


@each_length
def test_reductions_with_a_chosen_quotient(blocks):
    count, radix = 5 * blocks, 1 << 70 * blocks
    vectors = at_the_bound(count, HALF - 1, -HALF)
    for m, limbs in [(vectors[1], vectors[1]), *pairwise(vectors)]:
        n = [limbs[0] | 1, *limbs[1:]]
        multiple = number(m, BITS) * number(n, BITS)
        t = -multiple % radix + (radix - 1) * radix
        inverse = signed_limbs(-pow(n[0], -1, 1 << BITS), BITS, 1)
        machine = kernels()
        low = put(machine, "h", unsigned_limbs(t, BITS, 2 * count))
        r = put(machine, "h", [0] * count)
        machine.call("bigmod_mla_reduce", low, put(machine, "h", inverse + n), r, blocks)
        assert get(machine, "h", low, count) == m
        assert get(machine, "h", r, count) == signed_limbs((t + multiple) // radix, BITS, count)
