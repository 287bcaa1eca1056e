"""Calls the KEM of one build and parameter set on the cycle model, as saber.h defines it."""

from __future__ import annotations

import random
from collections.abc import Callable

from crypto_kem.saber.tools.sets import SEED_BYTES, ParameterSet
from mupq.calls import Calls, Linker, Outcome
from mupq.catalogue import schemes, variants
from mupq.model.machine import PAINT, RNG, Run

OK, ERR_RNG, ERR_KEY = 0, -1, -2
KEY_OBJECT_BYTES = 40_000

ENTRIES = schemes()["saber"].entries
OPERATIONS = {
    "plain": ["keypair", "encaps", "decaps"],
    "expanded": ["encaps", "decaps"],
    "masked": ["decaps"],
    "masked-expanded": ["decaps"],
}


def apis(variant: str) -> list[str]:
    """The families of calls that a variant offers."""
    return variants()[variant].apis


def coin_source(coins: bytes) -> Callable[[int], bytes | None]:
    """A generator that hands out `coins` in draws of 32 bytes, and fails on any other draw."""
    draws = [coins[at : at + SEED_BYTES] for at in range(0, len(coins), SEED_BYTES)]
    return lambda size: draws.pop(0) if draws and size == SEED_BYTES else None


class Kem(Calls):
    """The calls of `api`, and those of `extra`."""

    def __init__(
        self, build: Linker, params: ParameterSet, api: str = "plain", extra: tuple[str, ...] = ()
    ) -> None:
        super().__init__(build, params.name, [*ENTRIES[api], *extra])
        self.params, self.api = params, api

    def key_object(self, name: str, key: bytes, *rest: int) -> tuple[Run, int]:
        """Run the call that turns a packed key into an opaque object; also give its address."""
        target = self.machine.put(PAINT * KEY_OBJECT_BYTES)
        return self.call(name, target, self.input(key), *rest), target

    def keypair(self, coins: bytes) -> Outcome:
        self.machine.free_buffers()
        self.machine.rng = coin_source(coins)
        pk, sk = self.output(self.params.pk_bytes), self.output(self.params.sk_bytes)
        run = self.call("keypair", pk, sk, RNG | 1, 0)
        get = self.machine.get
        return Outcome(run, (get(pk, self.params.pk_bytes), get(sk, self.params.sk_bytes)))

    def encaps(self, pk: bytes, coins: bytes) -> Outcome:
        self.machine.free_buffers()
        self.machine.rng = coin_source(coins)
        ct, ss = self.output(self.params.ct_bytes), self.output(SEED_BYTES)
        if self.api == "expanded":
            preparation, key = self.key_object("expand_public", pk)
            run = self.call("encaps_expanded", ct, ss, key, RNG | 1, 0)
        else:
            preparation, run = None, self.call("encaps", ct, ss, self.input(pk), RNG | 1, 0)
        get = self.machine.get
        return Outcome(run, (get(ct, self.params.ct_bytes), get(ss, SEED_BYTES)), preparation)

    def decaps(self, sk: bytes, ct: bytes) -> Outcome:
        self.machine.free_buffers()
        ss, received = self.output(SEED_BYTES), self.input(ct)
        if self.api in ("masked", "masked-expanded"):
            self.machine.rng = random.Random(sk).randbytes
            preparation, key = self.key_object("masked_import", sk, RNG | 1, 0)
            if self.api == "masked":
                run = self.call("masked_decaps", ss, received, key, RNG | 1, 0)
            else:
                cache = self.machine.put(PAINT * KEY_OBJECT_BYTES)
                preparation = self.call("masked_expand", cache, key)
                run = self.call("masked_decaps_expanded", ss, received, key, cache, RNG | 1, 0)
        elif self.api == "expanded":
            preparation, key = self.key_object("expand_secret", sk)
            run = self.call("decaps_expanded", ss, received, key)
        else:
            preparation, run = None, self.call("decaps", ss, received, self.input(sk))
        return Outcome(run, (self.machine.get(ss, SEED_BYTES),), preparation)
