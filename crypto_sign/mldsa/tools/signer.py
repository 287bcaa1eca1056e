"""Calls one build and parameter set on the cycle model, as mldsa.h defines it."""

from __future__ import annotations

from crypto_sign.mldsa.tools.sets import ParameterSet
from mupq.calls import Calls, Linker, Outcome

OK, ERR_RNG, ERR_KEY, ERR_SELF_TEST, ERR_SIGNATURE, ERR_INPUT = 0, -1, -2, -3, -4, -5
MU_BYTES, STATE_BYTES = 64, 216


class Signer(Calls):
    def __init__(self, build: Linker, params: ParameterSet, extra: tuple[str, ...] = ()) -> None:
        super().__init__(build, params.name, ("keypair", "sign", "verify", *extra))
        self.params = params

    def advance(self, name: str, state: bytes, *inputs: bytes | int) -> Outcome:
        """A call on a mldsa_mu_state, which is the last output. mu_finish gives mu before it."""
        self.machine.free_buffers()
        sizes = (MU_BYTES,) * (name == "mu_finish")
        outputs = [*map(self.output, sizes), self.machine.put(state)]
        words = [one if isinstance(one, int) else self.input(one) for one in inputs]
        run = self.call(name, *outputs, *words)
        return Outcome(run, tuple(map(self.machine.get, outputs, (*sizes, STATE_BYTES))))

    def keypair(self, coins: bytes) -> Outcome:
        return self.run("keypair", (self.params.pk_bytes, self.params.sk_bytes), coins=coins)

    def sign(self, sk: bytes, m: bytes, ctx: bytes = b"", coins: bytes = bytes(32)) -> Outcome:
        return self.run("sign", (self.params.sig_bytes,), m, len(m), ctx, len(ctx), sk, coins=coins)

    def verify(self, pk: bytes, m: bytes, sig: bytes, ctx: bytes = b"") -> Outcome:
        return self.run("verify", (), sig, len(sig), m, len(m), ctx, len(ctx), pk)
