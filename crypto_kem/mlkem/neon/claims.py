"""The claims about the Neon transforms and products."""

from __future__ import annotations

from crypto_kem.mlkem.tools.claims import ETA2, LEFT, NOISE, NTT, ONE, RIGHT, SUM, Claims, Pairs
from crypto_kem.mlkem.tools.sets import SETS, N, ParameterSet, Q
from scripts.bounds.identity import Linear, Operand, Product


class NeonClaims(Claims):
    prefix = "mlkem_neon_"
    packed_dot = "mlkem_neon_packed_dot"
    operand_bytes = 3 * N
    order = tuple(n - n % 16 + n % 8 * 2 + n // 8 % 2 for n in range(N))

    def put_small(self, at: int, name: str, eta: int) -> Operand:
        return self.put(at, name, (-eta, eta), left=False)

    def put_noise(self) -> Operand:
        return self.put_small(NOISE, "noise", ETA2)

    def twist(self, at: int) -> None:
        self.call("mlkem_neon_twist", at + 2 * N, at)

    def transform(self, at: int) -> None:
        self.call("mlkem_neon_ntt", at)
        self.twist(at)

    def transforms(self) -> str:
        poly = self.put_allowed(SUM, "mlkem_neon_ntt", "poly")
        self.call("mlkem_neon_ntt", SUM)
        self.claim_transform(Linear(NTT.forward, poly))
        poly = self.put_transform(SUM, "poly", self.prover.allowed("mlkem_neon_inverse", "poly"))
        self.call("mlkem_neon_inverse", SUM)
        self.claim(Linear(NTT.inverse, poly))
        return "algorithms 9 and 10"

    def products(self) -> str:
        rule, limits = NTT.product(1), self.prover.allowed("mlkem_neon_twist", "poly")
        for rank in sorted(params.rank for params in SETS.values()):
            secrets = [
                self.put_transform(self.place(j), f"s{j}", limits, False) for j in range(rank)
            ]
            for j in range(rank):
                self.twist(self.place(j))
            for multiply in (self.multiply_row, self.dot):
                self.claim_transform(*(Product(a, s, rule) for a, s in multiply(secrets)))
        first = self.put_allowed(SUM, "mlkem_neon_add", "sum")
        second = self.put_allowed(NOISE, "mlkem_neon_add", "poly")
        self.call("mlkem_neon_add", SUM, NOISE)
        self.claim(Linear(ONE, first), Linear(ONE, second))
        return "algorithm 11"

    def sample_vector(self, params: ParameterSet) -> list[Operand]:
        secrets = [self.put_small(self.place(j), f"s{j}", params.eta1) for j in range(params.rank)]
        for j in range(params.rank):
            self.transform(self.place(j))
        return secrets

    def multiply_row(self, rights: list[Operand]) -> Pairs:
        lefts = [self.put(LEFT + 2 * N * j, f"a{j}", (0, Q - 1)) for j in range(len(rights))]
        self.call(f"mlkem_neon_dot{len(rights)}", SUM, LEFT, RIGHT)
        return list(zip(lefts, rights, strict=True))

    def key_row(self, params: ParameterSet) -> tuple[Pairs, Operand]:
        pairs = self.multiply_row(self.sample_vector(params))
        error = self.put_small(NOISE, "e", params.eta1)
        self.call("mlkem_neon_ntt", NOISE)
        self.call("mlkem_neon_add", SUM, NOISE)
        return pairs, error
