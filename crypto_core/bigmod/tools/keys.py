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
    def totient(self) -> int:
        return (self.p - 1) * (self.q - 1)

    @property
    def d(self) -> int:
        return pow(self.e, -1, self.totient)

    def members(self, size: int) -> list[bytes]:
        """The numbers in the rsa_key of a set whose modulus has `size` bytes."""
        p, q = self.p, self.q
        halves = (p, q, self.d % (p - 1), self.d % (q - 1), pow(q, -1, p))
        return [self.n.to_bytes(size), *(one.to_bytes(size // 2) for one in halves)]

    def packed(self, size: int) -> bytes:
        return b"".join(self.members(size)) + struct.pack("<I", self.e)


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


def encoded(digest: bytes, algorithm: int, size: int) -> bytes:
    """EMSA-PKCS1-v1_5 (RFC 8017, section 9.2). `algorithm` is the last arc of a SHA-2's name."""
    name = bytes.fromhex("300d06096086480165030402") + bytes([algorithm, 5, 0])
    info = bytes([0x30, len(name) + 2 + len(digest)]) + name + bytes([4, len(digest)]) + digest
    return b"\0\1" + (b"\0" + info).rjust(size - 2, b"\xff")
