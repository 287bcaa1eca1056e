"""Operands that drive a product to its limits, which random inputs never come near."""

import random

from crypto_kem.saber.tools.sets import N


def matched(poly, at, magnitude):
    """The secret whose every term adds to coefficient `at` of its product with `poly`."""
    signs = [1 if c >= 0 else -1 for c in poly]
    return [magnitude * (signs[at - i] if i <= at else -signs[N + at - i]) for i in range(N)]


def operand_pairs(params, bits):
    """(name, public polynomial, secret polynomial); a sum takes l copies of the product."""
    top, most = 1 << (bits - 1), params.mu // 2
    for a in (top - 1, -top, -1):
        for s in (most, -most):
            yield f"a={a} s={s}", [a] * N, [s] * N
    for a, s in ((0, most), (top - 1, 0), (1, 1), (18, 1), (19, 3)):
        yield f"a={a} s={s}", [a] * N, [s] * N
    for run in (1 << k for k in range(8)):
        high = [i // run % 2 for i in range(N)]
        yield (
            f"runs of {run}",
            [top - 1 if h else -top for h in high],
            [most if h else -most for h in high],
        )
    for a in ((top - 1, -1), (-1, top - 1)):  # the worst, were one half read as unsigned
        yield f"halves {a}", [c for c in a for _ in range(N // 2)], [most] * N
    generator = random.Random(bits)
    for at in (0, 1, 128, 255):
        a = [generator.choice((top - 1, -top)) for _ in range(N)]
        for sign in (1, -1):
            yield f"matched at {at}, sign {sign}", a, matched(a, at, sign * most)
