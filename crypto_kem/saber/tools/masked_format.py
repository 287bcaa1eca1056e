"""The first eight bytes of a stored masked key, as docs/security/masking.md states them."""

from common.masking.checksum import checksum
from crypto_kem.saber.tools.sets import ParameterSet


def header(params: ParameterSet, body: bytes, version: int = 2) -> bytes:
    """What stands before `body`: the shares, the public key and its hash."""
    start = b"SABE" if version == 1 else checksum(body)
    return start + b"RM" + bytes([version, params.rank])
