"""RSA keys for the checks. They follow from a seed, so they are no secret and need no file."""

from __future__ import annotations

import hashlib
import itertools
import random
import struct
from dataclasses import dataclass
from functools import cache
from math import gcd, isqrt, prod

E = 65537
DIGEST = hashlib.sha256(b"image").digest()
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

    def signature(self, digest: bytes, size: int) -> int:
        """Of a SHA-256 digest."""
        return pow(int.from_bytes(encoded(digest, 1, size)), self.d, self.n)


@cache
def prime(bits: int, seed: int, e: int = E) -> int:
    """One that suits the exponent. Fermat's test is enough for candidates that nobody chose."""
    candidate = random.Random(seed).getrandbits(bits) | 3 << bits - 2 | 1
    while (
        gcd(candidate, _SMALL_PRIMES) > 1
        or gcd(candidate - 1, e) > 1
        or pow(2, candidate - 1, candidate) != 1
    ):
        candidate += 2
    return candidate


def seeded_key(bits: int, swapped: bool = False) -> Key:
    """Swapping the primes gives other secrets beside the same public key."""
    return Key(prime(bits // 2, int(swapped)), prime(bits // 2, int(not swapped)))


_PERIOD_FACTORS = {2: 5, 3: 3, 5: 2, 7: 1, 11: 1, 13: 1, 17: 1}
_PERIOD = prod(base**power for base, power in _PERIOD_FACTORS.items())


@dataclass(frozen=True)
class QuickKey(Key):
    """p and q are products of small primes, whose powers all repeat with one short period. So dp
    and dq have `EXPONENT_BYTES`. A blinding factor must share no prime with n."""

    EXPONENT_BYTES = 4
    e: int = 19
    turns: int = 0

    @property
    def d(self) -> int:
        return pow(self.e, -1, _PERIOD) + self.turns * _PERIOD


@cache
def _smooth_halves(bits: int) -> tuple[int, int]:
    powers = ([base**n for n in range(most + 1)] for base, most in _PERIOD_FACTORS.items())
    candidates = (prod(chosen) + 1 for chosen in itertools.product(*powers))
    primes = [r for r in candidates if r % 2 and all(r % d for d in range(3, isqrt(r) + 1, 2))]
    halves = [1, 1]
    for factor in sorted(primes, reverse=True):
        if (min(halves) * factor).bit_length() <= bits // 2:
            halves = [min(halves) * factor, max(halves)]
    return halves[0], halves[1]


def quick_key(bits: int, seed: int) -> QuickKey:
    """The public key is the same for every seed."""
    p, q = _smooth_halves(bits)[:: 1 if seed % 2 else -1]
    return QuickKey(p, q, turns=seed % 10)


def encoded(digest: bytes, algorithm: int, size: int) -> bytes:
    """EMSA-PKCS1-v1_5 (RFC 8017, section 9.2). `algorithm` is the last arc of a SHA-2's name."""
    name = bytes.fromhex("300d06096086480165030402") + bytes([algorithm, 5, 0])
    info = bytes([0x30, len(name) + 2 + len(digest)]) + name + bytes([4, len(digest)]) + digest
    return b"\0\1" + (b"\0" + info).rjust(size - 2, b"\xff")
