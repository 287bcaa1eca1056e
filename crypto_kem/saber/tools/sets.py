"""The three parameter sets of Saber, round 3."""

from __future__ import annotations

from dataclasses import dataclass

N = 256
EQ, EP = 13, 10
POLY_Q_BYTES, POLY_P_BYTES = N * EQ // 8, N * EP // 8
SEED_BYTES = 32


@dataclass(frozen=True)
class ParameterSet:
    """`name` is the prefix of the set's functions, and `rank` the specification's l."""

    name: str
    title: str
    rank: int
    mu: int
    et: int

    @property
    def secret_bytes(self) -> int:
        """The packed secret vector at the start of a secret key."""
        return self.rank * POLY_Q_BYTES

    @property
    def vector_bytes(self) -> int:
        """The rounded vector at the start of a public key or ciphertext."""
        return self.rank * POLY_P_BYTES

    @property
    def pk_bytes(self) -> int:
        return self.vector_bytes + SEED_BYTES

    @property
    def sk_bytes(self) -> int:
        return self.secret_bytes + self.pk_bytes + 2 * SEED_BYTES

    @property
    def ct_bytes(self) -> int:
        return self.vector_bytes + N * self.et // 8


SETS = {
    one.name: one
    for one in (
        ParameterSet("lightsaber", "LightSaber", rank=2, mu=10, et=3),
        ParameterSet("saber", "Saber", rank=3, mu=8, et=4),
        ParameterSet("firesaber", "FireSaber", rank=4, mu=6, et=6),
    )
}
