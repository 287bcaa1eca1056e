"""What the tests of single NTT kernels share: operands at a bound, and remainders by definition."""

import random
import struct


def at_the_bound(count, high, low=None, seed=0):
    """Vectors within [low, high]: each end throughout, the ends mixed, and anything between."""
    low, generator = -high if low is None else low, random.Random(seed)
    mixed = [[generator.choice((low, high)) for _ in range(count)] for _ in range(3)]
    between = [generator.randint(low, high) for _ in range(count)]
    return [[high] * count, [low] * count, *mixed, between]


def remainders(poly, size, roots, modulus):
    """The coefficients of `poly` modulo x^size - root, for one root after the other."""

    def value(coefficients, root):
        total = 0
        for c in reversed(coefficients):
            total = (total * root + c) % modulus
        return total

    return [value(poly[k::size], root) for root in roots for k in range(size)]


def congruent(left, right, modulus):
    return all((a - b) % modulus == 0 for a, b in zip(left, right, strict=True))


def largest(values):
    return max(map(abs, values))


def call_on(machine, symbol, code, *arguments):
    """Pass lists as arrays of the struct type `code`; return the first as the kernel left it."""

    def place(values):
        return machine.put(struct.pack(f"<{len(values)}{code}", *values))

    placed = [place(one) if isinstance(one, list) else one for one in arguments]
    machine.call(symbol, *placed)
    layout = struct.Struct(f"<{len(arguments[0])}{code}")
    result = layout.unpack(machine.get(placed[0], layout.size))
    machine.free_buffers()
    return list(result)
