"""Calls one build and parameter set on the cycle model, as mldsa.h defines it."""

from __future__ import annotations

from crypto_sign.mldsa.tools.sets import ParameterSet
from mupq.calls import Calls, Linker, Outcome
from mupq.catalogue import schemes
from mupq.model.machine import PAINT, RNG, Run

OK, ERR_RNG, ERR_KEY, ERR_SELF_TEST, ERR_SIGNATURE, ERR_INPUT = 0, -1, -2, -3, -4, -5
MU_BYTES, STATE_BYTES = 64, 216
RND = bytes(range(32))


class Signer(Calls):
    """The calls of `api`, and those of `extra`."""

    def __init__(
        self, build: Linker, params: ParameterSet, api: str = "plain", extra: tuple[str, ...] = ()
    ) -> None:
        super().__init__(build, params.name, (*schemes()["mldsa"].entries[api], *extra))
        self.params, self.api = params, api

    def advance(self, name: str, state: bytes, *inputs: bytes | int) -> Outcome:
        """A call on a mldsa_mu_state, which is the last output. mu_finish gives mu before it."""
        self.machine.free_buffers()
        sizes = (MU_BYTES,) * (name == "mu_finish")
        outputs = [*map(self.output, sizes), self.machine.put(state)]
        words = [one if isinstance(one, int) else self.input(one) for one in inputs]
        run = self.call(name, *outputs, *words)
        return Outcome(run, tuple(map(self.machine.get, outputs, (*sizes, STATE_BYTES))))

    def keypair(self, coins: bytes, hedged: bool = True) -> Outcome:
        sizes = self.params.pk_bytes, self.params.sk_bytes
        if hedged:
            return self.run("keypair", sizes, coins=coins)
        return self.run("keypair_derand", sizes, coins)

    def _key(self, half: str, key: bytes) -> tuple[Run | None, int]:
        """Starts a call: the address of the key as this API takes it, and the run that made it."""
        self.machine.free_buffers()
        if self.api == "plain":
            return None, self.input(key)
        target = self.machine.put(PAINT * self.params.expanded_bytes[half])
        return self.call(f"expand_{half}", target, self.input(key)), target

    def _name(self, operation: str) -> str:
        return operation if self.api == "plain" else f"{operation}_{self.api}"

    def sign(
        self, sk: bytes, m: bytes, ctx: bytes = b"", coins: bytes = RND, hedged: bool = True
    ) -> Outcome:
        """Without coins, the generator fails."""
        preparation, key = self._key("secret", sk)
        self.machine.rng = lambda size: coins if size == len(coins) else None
        sig, text = self.output(self.params.sig_bytes), self._text(m, ctx)
        name, last = (self._name("sign"), (RNG | 1, 0))
        if not hedged:
            name, last = f"{name}_derand", (self.input(coins), 0)
        run = self.call(name, sig, *text, key, *last)
        return Outcome(run, (self.machine.get(sig, self.params.sig_bytes),), preparation)

    def verify(self, pk: bytes, m: bytes, sig: bytes, ctx: bytes = b"") -> Outcome:
        preparation, key = self._key("public", pk)
        run = self.call(self._name("verify"), self.input(sig), len(sig), *self._text(m, ctx), key)
        return Outcome(run, (), preparation)

    def _text(self, m: bytes, ctx: bytes) -> tuple[int, ...]:
        return self.input(m), len(m), self.input(ctx), len(ctx)
