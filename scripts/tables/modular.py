"""The number theory that the table generators share."""

from __future__ import annotations


def centred(value: int, modulus: int) -> int:
    """The representative of least absolute value; -modulus/2 where there are two."""
    return (value + modulus // 2) % modulus - modulus // 2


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


def negacyclic_twiddles(root: int, layers: int, modulus: int) -> list[int]:
    """The Cooley-Tukey twiddles that split x^n + 1, for a root of order 2^(layers + 1).

    They form a heap: entry 1 serves the first layer, and the halves of entry k's block use entries
    2k and 2k + 1.
    """
    powers = (pow(root, bit_reverse(k, layers), modulus) for k in range(1 << layers))
    return [centred(power, modulus) for power in powers]
