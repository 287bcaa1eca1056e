"""The claims about the Helium kernels."""

from __future__ import annotations

from crypto_kem.mlkem.tools.claims import BYTES, ONE, SUM
from crypto_kem.mlkem.tools.sets import POLY_BYTES, SETS, N
from crypto_kem.mlkem.tools.vector_claims import VectorClaims
from scripts.bounds.identity import Linear


class HeliumClaims(VectorClaims):
    prefix = "mlkem_helium_"
    packed_dot = "mlkem_helium_packed_dot"
    operand_bytes = 2 * N
    order = tuple(range(N))

    def products(self) -> str:
        key = BYTES + 1
        for count in (1, *(params.rank for params in SETS.values())):
            terms = [self.put_packed(key + POLY_BYTES * j, f"key{j}", 12) for j in range(count)]
            self.call("mlkem_helium_packed_sum", SUM, key, count)
            self.claim(*(Linear(ONE, term) for term in terms))
        return super().products()
