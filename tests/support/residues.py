"""What the tests of single kernels share: operands at a bound, and the algebra by definition."""

import random


def at_the_bound(count, high, low=None, seed=0):
    """Vectors within [low, high]: each end throughout, the ends mixed, and anything between."""
    low, generator = -high if low is None else low, random.Random(seed)
    mixed = [[generator.choice((low, high)) for _ in range(count)] for _ in range(3)]
    between = [generator.randint(low, high) for _ in range(count)]
    return [[high] * count, [low] * count, *mixed, between]


def by_quarters(count, low, high):
    """Each end in every pattern of quarters, which drives the first layers to their limits."""
    patterns = [
        [high if signs >> (4 * i // count) & 1 else low for i in range(count)]
        for signs in range(16)
    ]
    return patterns + at_the_bound(count, high, low)[2:]


def remainders(poly, size, roots, modulus):
    """The coefficients of `poly` modulo x^size - root, for one root after the other."""

    def value(coefficients, root):
        total = 0
        for c in reversed(coefficients):
            total = (total * root + c) % modulus
        return total

    return [value(poly[k::size], root) for root in roots for k in range(size)]


def block_products(a, s, roots):
    """Of each two blocks, modulo x^size - root, for one root after the other."""
    size = len(a) // len(roots)
    return [
        sum(a[at + j] * s[at + (k - j) % size] * (root if j > k else 1) for j in range(size))
        for at, root in zip(range(0, len(a), size), roots, strict=True)
        for k in range(size)
    ]


def negacyclic_product(a, s):
    """Over the integers, modulo x^n + 1."""
    return block_products(a, s, [-1])


def furthest(value, sign, bound, modulus):
    """The representative within `bound` that is nearest to sign * bound."""
    return sign * (bound - (bound - sign * value) % modulus)


def congruent(left, right, modulus):
    return all((a - b) % modulus == 0 for a, b in zip(left, right, strict=True))


def largest(values):
    return max(map(abs, values))


def check_residues(got, wanted, modulus, bound, factor=1):
    assert [c % modulus for c in got] == [c * factor % modulus for c in wanted]
    assert largest(got) <= bound
