"""The three parameter sets of FIPS 204."""

from __future__ import annotations

from dataclasses import dataclass

N, Q, D = 256, 8380417, 13
ZETA = 1753  # the standard's root of order 512
T0_BYTES, T1_BYTES = N * D // 8, N * 10 // 8
SECRETS_AT = 128  # in a secret key, behind rho, K and tr


@dataclass(frozen=True)
class ParameterSet:
    """`rows` and `columns` are the standard's k and l."""

    level: int
    rows: int
    columns: int
    eta: int
    tau: int
    omega: int
    z_bits: int
    w1_values: int

    @property
    def name(self) -> str:
        return f"mldsa{self.level}"

    @property
    def title(self) -> str:
        return f"ML-DSA-{self.level}"

    @property
    def gamma2(self) -> int:
        return (Q - 1) // (2 * self.w1_values)

    @property
    def gamma1(self) -> int:
        return 1 << self.z_bits - 1

    @property
    def beta(self) -> int:
        return self.tau * self.eta

    @property
    def s_bits(self) -> int:
        return (2 * self.eta).bit_length()

    @property
    def t0_at(self) -> int:
        return SECRETS_AT + (self.rows + self.columns) * N * self.s_bits // 8

    @property
    def pk_bytes(self) -> int:
        return 32 + self.rows * T1_BYTES

    @property
    def sk_bytes(self) -> int:
        return self.t0_at + self.rows * T0_BYTES

    @property
    def expanded_bytes(self) -> dict[str, int]:
        """Of the public and of the secret object."""
        polynomials = self.rows * (self.columns + 1)
        pairs = (self.rows + self.columns + 1) // 2
        return {"public": 72 + 4 * N * polynomials, "secret": 104 + 4 * N * (polynomials + pairs)}

    @property
    def z_at(self) -> int:
        """In a signature, behind the commitment hash."""
        return 8 * self.rows

    @property
    def hint_at(self) -> int:
        return self.z_at + self.columns * N * self.z_bits // 8

    @property
    def sig_bytes(self) -> int:
        return self.hint_at + self.omega + self.rows


SETS = {
    one.name: one
    for one in (
        ParameterSet(44, rows=4, columns=4, eta=2, tau=39, omega=80, z_bits=18, w1_values=44),
        ParameterSet(65, rows=6, columns=5, eta=4, tau=49, omega=55, z_bits=20, w1_values=16),
        ParameterSet(87, rows=8, columns=7, eta=2, tau=60, omega=75, z_bits=20, w1_values=16),
    )
}
