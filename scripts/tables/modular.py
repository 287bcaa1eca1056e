"""The number theory that the table generators share."""

from __future__ import annotations

WORD = 1 << 32
Row = list[int]


def centred(value: int, modulus: int) -> int:
    """The representative of least absolute value; -modulus/2 where there are two."""
    return (value + modulus // 2) % modulus - modulus // 2


def nearest(numerator: int, denominator: int) -> int:
    """The quotient, rounded; upwards from a half."""
    return (2 * numerator + denominator) // (2 * denominator)


def fits(bound: int) -> int:
    if bound >= WORD // 2:
        raise OverflowError(f"{bound} does not fit a signed word")
    return bound


def bit_reverse(value: int, bits: int) -> int:
    return sum((value >> bit & 1) << (bits - 1 - bit) for bit in range(bits))


def crt(residues: dict[int, int]) -> int:
    """The number with the given residue modulo each of the coprime keys."""
    value, product = 0, 1
    for modulus, residue in residues.items():
        value += product * ((residue - value) * pow(product, -1, modulus) % modulus)
        product *= modulus
    return value


def root_of_unity(order: int, *primes: int) -> int:
    """A principal root modulo the product of `primes`, for an order that is a power of two."""

    def modulo(prime: int) -> int:
        if (prime - 1) % order:
            raise ValueError(f"no root of unity of order {order} exists modulo {prime}")
        candidates = (pow(base, (prime - 1) // order, prime) for base in range(2, prime))
        return next(root for root in candidates if pow(root, order // 2, prime) == prime - 1)

    return crt({prime: modulo(prime) for prime in primes})


def primitive_roots(order: int, prime: int) -> list[int]:
    """All roots of exactly that order, a power of two: the odd powers of `root_of_unity`."""
    root = root_of_unity(order, prime)
    return [pow(root, k, prime) for k in range(1, order, 2)]
