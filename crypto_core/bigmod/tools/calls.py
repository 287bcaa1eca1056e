"""Calls one size of one build on the cycle model, as bigmod.h defines it, on Python's integers."""

from __future__ import annotations

from crypto_core.bigmod.tools.keys import QuickKey
from crypto_core.bigmod.tools.sets import ParameterSet
from mupq.calls import Calls, Linker
from mupq.catalogue import schemes
from mupq.model.machine import PAINT, RNG, Run

OK, ERR_RNG, ERR_KEY, ERR_SELF_TEST, ERR_SIGNATURE, ERR_INPUT = 0, -1, -2, -3, -4, -5
RSA_CALLS = ("rsa_public", "rsa_private", "rsa_private_sized", "rsa_verify_sha256")
SEAL_HEAD_BYTES = 8  # before the content of a context or a value
CYCLE_LIMIT = 1 << 33


class Numbers(Calls):
    """`init` frees all buffers; the context and the values last until the next one."""

    def __init__(self, build: Linker, params: ParameterSet, extra: tuple[str, ...] = ()) -> None:
        extra = tuple(name for name in extra if params.has_rsa or not name.startswith("rsa_"))
        super().__init__(build, params.name, [*schemes()["bigmod"].entries["plain"], *extra])
        self.params, self.context = params, 0
        self.machine.cycle_limit = CYCLE_LIMIT

    def number(self, value: int) -> int:
        return self.input(value.to_bytes(self.params.size))

    def value(self) -> int:
        return self.machine.put(PAINT * self.params.value_bytes)

    def init(self, modulus: int) -> Run:
        self.machine.free_buffers()
        self.context = self.machine.put(PAINT * self.params.context_bytes)
        return self.call("init", self.context, self.number(modulus))

    def use(self, name: str, *arguments: int) -> Run:
        return self.call(name, *arguments, self.context)

    def result(self, name: str, *arguments: int) -> tuple[Run, int]:
        """Runs a call whose first argument is the number that it gives."""
        out = self.output(self.params.size)
        run = self.call(name, out, *arguments)
        return run, int.from_bytes(self.machine.get(out, self.params.size))

    def expmod_public(self, base: int, e: int) -> tuple[Run, int]:
        return self.result("expmod_public", self.number(base), e, self.context)

    def expmod_sized(self, base: int, exponent: bytes) -> tuple[Run, int]:
        given = self.number(base), self.input(exponent), len(exponent)
        return self.result("expmod_sized", *given, self.context)

    def rsa_private(self, number: int, key: bytes, rng: int = RNG | 1) -> tuple[Run, int]:
        self.machine.free_buffers()
        return self.result(
            "rsa_private", self.number(number), self.machine.put_readonly(key), rng, 0
        )

    def rsa_private_quickly(self, number: int, key: QuickKey, factor: int) -> tuple[Run, int]:
        """With that blinding factor."""
        size = self.params.size
        self.machine.free_buffers()
        self.machine.rng = lambda _: factor.to_bytes(size, "little")
        given = self.number(number), self.machine.put_readonly(key.packed(size))
        return self.result("rsa_private_sized", *given, key.EXPONENT_BYTES, RNG | 1, 0)

    def rsa_verify(self, signature: bytes, digest: bytes, n: int, e: int) -> Run:
        self.machine.free_buffers()
        given = self.input(signature), len(signature), self.input(digest), self.number(n), e
        return self.call("rsa_verify_sha256", *given)
