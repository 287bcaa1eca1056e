"""Calls the KEM of one build and parameter set on the cycle model, as mlkem.h defines it."""

from __future__ import annotations

from dataclasses import dataclass

from crypto_kem.mlkem.tools.sets import SEED_BYTES, ParameterSet
from mupq.calls import Calls, Linker
from mupq.model.machine import RNG, Run

OK, ERR_RNG, ERR_KEY, ERR_SELF_TEST = 0, -1, -2, -3


@dataclass(frozen=True)
class Outcome:
    run: Run
    outputs: tuple[bytes, ...]

    @property
    def status(self) -> int:
        return self.run.result


class Kem(Calls):
    """The generator gives `coins` to a draw of just their size, and fails on any other."""

    def __init__(self, build: Linker, params: ParameterSet, extra: tuple[str, ...] = ()) -> None:
        super().__init__(build, params.name, ("keypair", "encaps", "decaps", *extra))
        self.params = params
        self.outputs: list[int] = []

    def run(
        self, name: str, sizes: tuple[int, ...], *inputs: bytes, coins: bytes | None = None
    ) -> Outcome:
        """A call with outputs of `sizes`, then inputs, and a generator if there are coins."""
        self.machine.free_buffers()
        self.machine.rng = lambda size: coins if coins and size == len(coins) else None
        self.outputs = [self.output(size) for size in sizes]
        generator = () if coins is None else (RNG | 1, 0)
        run = self.call(name, *self.outputs, *map(self.input, inputs), *generator)
        return Outcome(run, tuple(map(self.machine.get, self.outputs, sizes)))

    def keypair(self, coins: bytes) -> Outcome:
        return self.run("keypair", (self.params.pk_bytes, self.params.sk_bytes), coins=coins)

    def encaps(self, pk: bytes, coins: bytes) -> Outcome:
        return self.run("encaps", (self.params.ct_bytes, SEED_BYTES), pk, coins=coins)

    def decaps(self, sk: bytes, ct: bytes) -> Outcome:
        return self.run("decaps", (SEED_BYTES,), ct, sk)
