"""The claims about the transforms and products of `neon` and `helium`."""

from __future__ import annotations

from crypto_kem.mlkem.tools.claims import ETA2, LEFT, NOISE, NTT, ONE, RIGHT, SUM, Claims, Pairs
from crypto_kem.mlkem.tools.sets import SETS, N, ParameterSet, Q
from scripts.bounds.identity import Linear, Operand, Product


class VectorClaims(Claims):
    def twist(self, at: int) -> None:
        """Completes a transform as a right operand, where that takes a kernel."""

    def put_small(self, at: int, name: str, eta: int) -> Operand:
        return self.put(at, name, (-eta, eta), left=False)

    def put_noise(self) -> Operand:
        return self.put_small(NOISE, "noise", ETA2)

    def transform(self, at: int) -> None:
        self.call(f"{self.prefix}ntt", at)
        self.twist(at)

    def transforms(self) -> str:
        poly = self.put_allowed(SUM, f"{self.prefix}ntt", "poly")
        self.call(f"{self.prefix}ntt", SUM)
        self.claim_transform(Linear(NTT.forward, poly))
        poly = self.put_transform(SUM, "poly", self.prover.allowed(f"{self.prefix}inverse", "poly"))
        self.call(f"{self.prefix}inverse", SUM)
        self.claim(Linear(NTT.inverse, poly))
        return "algorithms 9 and 10"

    def products(self) -> str:
        rule, limits = NTT.product(1), self.prover.allowed(f"{self.prefix}ntt", "poly", "out")
        for rank in sorted(params.rank for params in SETS.values()):
            secrets = [
                self.put_transform(self.place(j), f"s{j}", limits, False) for j in range(rank)
            ]
            for j in range(rank):
                self.twist(self.place(j))
            for multiply in (self.multiply_row, self.dot):
                self.claim_transform(*(Product(a, s, rule) for a, s in multiply(secrets)))
        first = self.put_allowed(SUM, f"{self.prefix}add", "sum")
        second = self.put_allowed(NOISE, f"{self.prefix}add", "poly")
        self.call(f"{self.prefix}add", SUM, NOISE)
        self.claim(Linear(ONE, first), Linear(ONE, second))
        return "algorithm 11"

    def sample_vector(self, params: ParameterSet) -> list[Operand]:
        secrets = [self.put_small(self.place(j), f"s{j}", params.eta1) for j in range(params.rank)]
        for j in range(params.rank):
            self.transform(self.place(j))
        return secrets

    def multiply_row(self, rights: list[Operand]) -> Pairs:
        lefts = [self.put(LEFT + 2 * N * j, f"a{j}", (0, Q - 1)) for j in range(len(rights))]
        self.call(f"{self.prefix}dot{len(rights)}", SUM, LEFT, RIGHT)
        return list(zip(lefts, rights, strict=True))

    def key_row(self, params: ParameterSet) -> tuple[Pairs, Operand]:
        pairs = self.multiply_row(self.sample_vector(params))
        error = self.put_small(NOISE, "e", params.eta1)
        self.call(f"{self.prefix}ntt", NOISE)
        self.call(f"{self.prefix}add", SUM, NOISE)
        return pairs, error
