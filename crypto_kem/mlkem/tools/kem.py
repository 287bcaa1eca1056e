"""Calls the KEM of one build and parameter set on the cycle model, as mlkem.h defines it."""

from __future__ import annotations

from crypto_kem.mlkem.tools.sets import SEED_BYTES, ParameterSet
from mupq.calls import Calls, Linker, Outcome

OK, ERR_RNG, ERR_KEY, ERR_SELF_TEST = 0, -1, -2, -3


class Kem(Calls):
    def __init__(self, build: Linker, params: ParameterSet, extra: tuple[str, ...] = ()) -> None:
        super().__init__(build, params.name, ("keypair", "encaps", "decaps", *extra))
        self.params = params

    def keypair(self, coins: bytes) -> Outcome:
        return self.run("keypair", (self.params.pk_bytes, self.params.sk_bytes), coins=coins)

    def encaps(self, pk: bytes, coins: bytes) -> Outcome:
        return self.run("encaps", (self.params.ct_bytes, SEED_BYTES), pk, coins=coins)

    def decaps(self, sk: bytes, ct: bytes) -> Outcome:
        return self.run("decaps", (SEED_BYTES,), ct, sk)
