"""The three parameter sets of ML-KEM (FIPS 203, section 8)."""

from __future__ import annotations

from dataclasses import dataclass

N, Q, ZETA = 256, 3329, 17
POLY_BYTES, SEED_BYTES = 384, 32


@dataclass(frozen=True)
class ParameterSet:
    """`name` is the prefix of the set's functions, and `rank` the standard's k."""

    name: str
    title: str
    rank: int
    eta1: int
    du: int
    dv: int

    @property
    def vector_bytes(self) -> int:
        """The encoded vector at the start of either key."""
        return self.rank * POLY_BYTES

    @property
    def pk_bytes(self) -> int:
        return self.vector_bytes + SEED_BYTES

    @property
    def sk_bytes(self) -> int:
        return self.vector_bytes + self.pk_bytes + 2 * SEED_BYTES

    @property
    def ct_bytes(self) -> int:
        return N * (self.rank * self.du + self.dv) // 8


SETS = {
    one.name: one
    for one in (
        ParameterSet("mlkem512", "ML-KEM-512", rank=2, eta1=3, du=10, dv=4),
        ParameterSet("mlkem768", "ML-KEM-768", rank=3, eta1=2, du=10, dv=4),
        ParameterSet("mlkem1024", "ML-KEM-1024", rank=4, eta1=2, du=11, dv=5),
    )
}
