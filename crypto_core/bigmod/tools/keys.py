"""RSA keys for the checks. They follow from a seed, so they are no secret and need no file."""

from __future__ import annotations

import random
import struct
from dataclasses import dataclass
from functools import cache
from math import gcd, prod

E = 65537
_SMALL_PRIMES = prod(n for n in range(3, 2000, 2) if all(n % d for d in range(3, min(n, 45), 2)))


@dataclass(frozen=True)
class Key:
    p: int
    q: int
    e: int = E

    @property
    def n(self) -> int:
        return self.p * self.q

    @property
    def d(self) -> int:
        return pow(self.e, -1, (self.p - 1) * (self.q - 1))

    def packed(self, size: int) -> bytes:
        """The rsa_key of a set whose numbers have `size` bytes."""
        p, q = self.p, self.q
        halves = (p, q, self.d % (p - 1), self.d % (q - 1), pow(q, -1, p))
        numbers = self.n.to_bytes(size) + b"".join(one.to_bytes(size // 2) for one in halves)
        return numbers + struct.pack("<I", self.e)


@cache
def _prime(bits: int, seed: int) -> int:
    """Fermat's test is enough for candidates that nobody chose."""
    candidate = random.Random(seed).getrandbits(bits) | 3 << bits - 2 | 1
    while (
        gcd(candidate, _SMALL_PRIMES) > 1
        or candidate % E == 1
        or pow(2, candidate - 1, candidate) != 1
    ):
        candidate += 2
    return candidate


def seeded_key(bits: int, swapped: bool = False) -> Key:
    """Swapping the primes gives other secrets beside the same public key."""
    return Key(_prime(bits // 2, int(swapped)), _prime(bits // 2, int(not swapped)))
