"""The hash functions that vector files name for a signature, computed on the host."""

import hashlib
from dataclasses import dataclass

from mupq.kat.remote import Skipped
from mupq.sets import as_prefix

_NIST_ARC = bytes.fromhex("06096086480165030402")


@dataclass(frozen=True)
class Hash:
    function: str  # hashlib's name
    identifier: bytes  # its object identifier, in DER
    size: int

    @property
    def is_shake(self) -> bool:
        return self.function.startswith("shake")

    def __call__(self, data: bytes) -> bytes:
        return self.stream(data, self.size)

    def stream(self, data: bytes, size: int) -> bytes:
        """Only SHAKE takes the size."""
        state = hashlib.new(self.function, data)
        return state.digest(*[size] * self.is_shake)


# By ACVP's names, in the order of their numbers under NIST's arc.
NIST_HASHES = {
    name: Hash(function, _NIST_ARC + bytes([number]), size)
    for number, (name, function, size) in enumerate(
        [
            ("SHA2-256", "sha256", 32),
            ("SHA2-384", "sha384", 48),
            ("SHA2-512", "sha512", 64),
            ("SHA2-224", "sha224", 28),
            ("SHA2-512/224", "sha512_224", 28),
            ("SHA2-512/256", "sha512_256", 32),
            ("SHA3-224", "sha3_224", 28),
            ("SHA3-256", "sha3_256", 32),
            ("SHA3-384", "sha3_384", 48),
            ("SHA3-512", "sha3_512", 64),
            ("SHAKE-128", "shake_128", 32),
            ("SHAKE-256", "shake_256", 64),
        ],
        1,
    )
}
_SHA1 = Hash("sha1", bytes.fromhex("06052b0e03021a"), 20)


def hash_named(name: str) -> Hash:
    """ACVP writes SHA2-256, and Wycheproof SHA-256."""
    wanted = as_prefix(name.upper().replace("SHA2-", "SHA-"))
    for one in (*NIST_HASHES.values(), _SHA1):
        if as_prefix(one.function) == wanted and one.function in hashlib.algorithms_available:
            return one
    raise Skipped(f"the runner has no hash {name:.40}")
