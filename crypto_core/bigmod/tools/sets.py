"""The five sizes."""

from __future__ import annotations

from dataclasses import dataclass

from mupq.catalogue import schemes


@dataclass(frozen=True)
class ParameterSet:
    """`name` is the prefix of the set's functions."""

    name: str
    bits: int

    @property
    def title(self) -> str:
        return f"{self.bits} bits"

    @property
    def size(self) -> int:
        """Of a number, in bytes."""
        return self.bits // 8

    @property
    def has_rsa(self) -> bool:
        return self.bits >= 2048

    @property
    def context_bytes(self) -> int:
        return 27 * self.size + 64

    @property
    def value_bytes(self) -> int:
        return 5 * self.size // 2 + 32


SETS = {name: ParameterSet(name, bits) for name, bits in schemes()["bigmod"].sets.items()}
