"""The claims about the transforms and products of mlkem_kernels.h."""

from __future__ import annotations

from crypto_kem.mlkem.tools.claims import ETA2, LEFT, NOISE, NTT, ONE, RIGHT, SUM, Claims, Pairs
from crypto_kem.mlkem.tools.sets import SETS, N, ParameterSet, Q
from scripts.bounds.forms import constant
from scripts.bounds.identity import Linear, Operand, Product

_PIECE = 8  # the fewest values that a product takes


class StreamClaims(Claims):
    prefix = "mlkem_"
    packed_dot = "mlkem_dot"
    operand_bytes = 2 * N
    order = tuple(range(N))

    def put_small(self, name: str, eta: int) -> Operand:
        operand = self.prover.operand(name, -eta, eta, count=N, left=False)
        self.prover.memory.store_fields(NOISE, 4, [x.plus(constant(eta)) for x in operand.forms])
        return operand

    def put_noise(self) -> Operand:
        return self.put_small("noise", ETA2)

    def transform(self, at: int) -> None:
        self.call("mlkem_ntt", at)

    def transform_small(self, at: int, name: str, eta: int) -> Operand:
        operand = self.put_small(name, eta)
        self.call("mlkem_ntt_small", at, NOISE, eta)
        return operand

    def transforms(self) -> str:
        unscale = pow(self.factor, -1, Q)
        maps = {"mlkem_ntt": NTT.forward, "mlkem_inverse": NTT.inverse * unscale % Q}
        if self.factor != 1:
            maps["mlkem_unscale"] = ONE * unscale
        for routine, matrix in maps.items():
            poly = self.put_allowed(SUM, routine, "poly")
            self.call(routine, SUM)
            self.claim(Linear(matrix, poly))
        for eta in sorted({params.eta1 for params in SETS.values()}):
            self.claim(Linear(NTT.forward, self.transform_small(SUM, "small", eta)))
        return "algorithms 9 and 10"

    def products(self) -> str:
        rule = NTT.product(self.factor)
        for routine in ("mlkem_multiply", "mlkem_multiply_add"):
            for count in (N, _PIECE):
                a = self.put_allowed(LEFT, routine, "a")
                s = self.put(RIGHT, "s", self.prover.allowed(routine, "s"), left=False)
                adds = routine.endswith("add")
                earlier = [Linear(ONE, self.put_allowed(SUM, routine, "sum"))] if adds else []
                for at in range(0, N, count):
                    self.call(routine, SUM + 2 * at, LEFT + 2 * at, RIGHT + 2 * at, count, at)
                self.claim(Product(a, s, rule), *earlier)
        for rank in sorted(params.rank for params in SETS.values()):
            limits = self.prover.allowed(f"mlkem_dot{rank}", "s")
            secrets = [self.put(self.place(j), f"s{j}", limits, left=False) for j in range(rank)]
            self.claim(*(Product(a, s, rule) for a, s in self.dot(secrets)))
        return "algorithm 11"

    def sample_vector(self, params: ParameterSet) -> list[Operand]:
        places = range(params.rank)
        return [self.transform_small(self.place(j), f"s{j}", params.eta1) for j in places]

    def multiply_row(self, rights: list[Operand], adds: bool = False) -> Pairs:
        lefts = []
        for j in range(len(rights)):
            lefts.append(self.put(LEFT, f"a{j}", (0, Q - 1)))
            routine = "mlkem_multiply_add" if j or adds else "mlkem_multiply"
            self.call(routine, SUM, LEFT, self.place(j), N, 0)
        return list(zip(lefts, rights, strict=True))

    def key_row(self, params: ParameterSet) -> tuple[Pairs, Operand]:
        secrets = self.sample_vector(params)
        for j in range(params.rank if self.factor != 1 else 0):
            self.call("mlkem_unscale", self.place(j))
        error = self.transform_small(SUM, "e", params.eta1)
        return self.multiply_row(secrets, adds=True), error
