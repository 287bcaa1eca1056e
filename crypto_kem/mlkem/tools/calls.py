"""Calls the KEM of one build and parameter set on the cycle model, as mlkem.h defines it."""

from __future__ import annotations

import random
from collections.abc import Callable
from contextlib import AbstractContextManager

from crypto_kem.mlkem.tools.sets import SEED_BYTES, ParameterSet
from mupq.calls import Calls, Linker, Outcome
from mupq.catalogue import schemes
from mupq.model.machine import PAINT, RNG, Run

OK, ERR_RNG, ERR_KEY, ERR_SELF_TEST = 0, -1, -2, -3
KEY_OBJECT_BYTES = 10_000


class Kem(Calls):
    """The calls of `api`, and those of `extra`."""

    def __init__(
        self, build: Linker, params: ParameterSet, api: str = "plain", extra: tuple[str, ...] = ()
    ) -> None:
        super().__init__(build, params.name, (*schemes()["mlkem"].entries[api], *extra))
        self.params, self.api, self.key_object = params, api, 0
        self.is_masked = api.startswith("masked")

    def keypair(self, coins: bytes) -> Outcome:
        return self.run("keypair", (self.params.pk_bytes, self.params.sk_bytes), coins=coins)

    def encaps(self, pk: bytes, coins: bytes) -> Outcome:
        sizes = self.params.ct_bytes, SEED_BYTES
        if self.api == "plain":
            return self.run("encaps", sizes, pk, coins=coins)
        key = self.expand("public", pk)
        self.machine.rng = lambda size: coins if size == len(coins) else None
        return self._run_expanded("encaps_expanded", sizes, key, self.key_object, RNG | 1, 0)

    def decaps(self, sk: bytes, ct: bytes) -> Outcome:
        if self.api == "plain":
            return self.run("decaps", (SEED_BYTES,), ct, sk)
        if self.is_masked:
            return self._masked_decaps(sk, ct)
        key = self.expand("secret", sk)
        inputs = self.input(ct), self.key_object
        return self._run_expanded("decaps_expanded", (SEED_BYTES,), key, *inputs)

    def expand(self, kind: str, key: bytes) -> Run:
        """Leaves the object at `key_object`."""
        self.machine.free_buffers()
        self.key_object = self.machine.put(PAINT * KEY_OBJECT_BYTES)
        return self.call(f"expand_{kind}", self.key_object, self.input(key))

    def _masked_decaps(self, sk: bytes, ct: bytes) -> Outcome:
        self.machine.free_buffers()
        self.machine.rng = random.Random(sk).randbytes
        objects = [self.machine.put(PAINT * KEY_OBJECT_BYTES)]
        name = "masked_decaps"
        key = self.call("masked_import", objects[0], self.input(sk), RNG | 1, 0)
        if self.api == "masked-expanded":
            objects.append(self.machine.put(PAINT * KEY_OBJECT_BYTES))
            name, key = f"{name}_expanded", self.call("masked_expand", *reversed(objects))
        return self._run_expanded(name, (SEED_BYTES,), key, self.input(ct), *objects, RNG | 1, 0)

    def _run_expanded(self, name: str, sizes: tuple[int, ...], key: Run, *words: int) -> Outcome:
        outputs = [self.output(size) for size in sizes]
        run = self.call(name, *outputs, *words)
        return Outcome(run, tuple(map(self.machine.get, outputs, sizes)), key)

    def meddling(self, routine: str, action: Callable[[], None]) -> AbstractContextManager[None]:
        """Runs `action` whenever the routine is entered."""
        symbols = self.machine.symbols.items()
        at = next(at & ~1 for name, at in symbols if name.split(".")[0] == routine)
        return self.machine.watching({at: action})
