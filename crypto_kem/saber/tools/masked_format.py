"""The first eight bytes of a stored masked key, as docs/masking.md states them."""

import struct

from crypto_kem.saber.tools.sets import ParameterSet

_FACTOR = 0x9E3779B1


def header(params: ParameterSet, body: bytes, version: int = 2) -> bytes:
    """What stands before `body`: the shares, the public key and its hash."""
    total = _FACTOR
    for first, second in struct.iter_unpack("<II", body):
        total = ((first ^ (total >> 15 | total << 17)) * _FACTOR + second) % 2**32
    start = b"SABE" if version == 1 else total.to_bytes(4, "little")
    return start + b"RM" + bytes([version, params.rank])
