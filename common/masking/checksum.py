"""The checksum of a stored masked key, as docs/security/masking.md states it."""

import struct

_FACTOR = 0x9E3779B1


def checksum(body: bytes) -> bytes:
    total = _FACTOR
    for first, second in struct.iter_unpack("<II", body):
        total = ((first ^ (total >> 15 | total << 17)) * _FACTOR + second) % 2**32
    return total.to_bytes(4, "little")
