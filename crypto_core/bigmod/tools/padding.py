"""RFC 8017's encodings, for vector files and a modulus of whole bytes. None is in constant time."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from mupq.kat.digests import Hash

Mask = Callable[[bytes, int], bytes]  # so many bytes from a seed


def mgf1(function: Hash) -> Mask:
    def mask(seed: bytes, size: int) -> bytes:
        blocks = range(size // function.size + 1)
        return b"".join(function(seed + count.to_bytes(4)) for count in blocks)[:size]

    return mask


def _masked(data: bytes, mask: Mask, seed: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, mask(seed, len(data)), strict=True))


def _without_top_bit(data: bytes) -> bytes:
    return bytes([data[0] & 127]) + data[1:]


@dataclass(frozen=True)
class Pkcs1:
    """Section 9.2."""

    function: Hash

    def encode(self, message: bytes, size: int) -> bytes:
        def tagged(tag: int, content: bytes) -> bytes:
            return bytes([tag, len(content)]) + content

        algorithm = tagged(0x30, self.function.identifier + tagged(5, b""))
        info = tagged(0x30, algorithm + tagged(4, self.function(message)))
        return b"\0\1" + (b"\0" + info).rjust(size - 2, b"\xff")

    def holds(self, block: bytes, message: bytes) -> bool:
        return block == self.encode(message, len(block))


@dataclass(frozen=True)
class Pss:
    """Section 9.1."""

    function: Hash
    mask: Mask
    salt_size: int

    def encode(self, message: bytes, size: int, salt: bytes | None = None) -> bytes:
        """The result is too long if the salt does not fit."""
        salt = os.urandom(min(self.salt_size, size)) if salt is None else salt
        seed = self.function(bytes(8) + self.function(message) + salt)
        data = (b"\1" + salt).rjust(size - len(seed) - 1, b"\0")
        return _without_top_bit(_masked(data, self.mask, seed)) + seed + b"\xbc"

    def holds(self, block: bytes, message: bytes) -> bool:
        end = len(block) - self.function.size - 1
        salt = _masked(block[:end], self.mask, block[end:-1])[max(0, end - self.salt_size) :]
        return block == self.encode(message, len(block), salt)


Signature = Pkcs1 | Pss


def from_oaep(block: bytes, label_hash: bytes, mask: Mask) -> bytes | None:
    """The message, by section 7.1.2."""
    size = len(label_hash)
    seed = _masked(block[1 : 1 + size], mask, block[1 + size :])
    data = _masked(block[1 + size :], mask, seed)
    rest = data[size:].lstrip(b"\0")
    return rest[1:] if (block[0], data[:size], rest[:1]) == (0, label_hash, b"\1") else None


def from_pkcs1(block: bytes) -> bytes | None:
    """The message, by section 7.2.2."""
    filling, zero, message = block[2:].partition(b"\0")
    return message if block[:2] == b"\0\2" and len(filling) >= 8 and zero else None
