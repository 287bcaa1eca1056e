"""The claims about the Neon kernels, whose transforms are split and twisted."""

from __future__ import annotations

from crypto_kem.mlkem.tools.sets import N
from crypto_kem.mlkem.tools.vector_claims import VectorClaims


class NeonClaims(VectorClaims):
    prefix = "mlkem_neon_"
    packed_dot = "mlkem_neon_packed_dot"
    operand_bytes = 3 * N
    order = tuple(n - n % 16 + n % 8 * 2 + n // 8 % 2 for n in range(N))

    def twist(self, at: int) -> None:
        self.call("mlkem_neon_twist", at + 2 * N, at)
