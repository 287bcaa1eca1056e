"""Calls the KEM of one build and parameter set on the cycle model, as saber.h defines it."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from crypto_kem.saber.tools.sets import SEED_BYTES, ParameterSet
from mupq.catalogue import variants
from mupq.model.machine import PAINT, RNG, Machine, Run

OK, ERR_RNG, ERR_KEY = 0, -1, -2
KEY_OBJECT_BYTES = 40_000

ENTRIES = {
    "plain": ["keypair", "encaps", "decaps"],
    "expanded": ["expand_public", "encaps_expanded", "expand_secret", "decaps_expanded"],
    "masked": ["masked_import", "masked_decaps"],
}
OPERATIONS = {
    "plain": ["keypair", "encaps", "decaps"],
    "expanded": ["encaps", "decaps"],
    "masked": ["decaps"],
}


def apis(variant: str) -> list[str]:
    """The families of calls that a variant offers."""
    return [api for api in ENTRIES if api != "masked" or variants()[variant].masked]


@dataclass(frozen=True)
class Outcome:
    """A call and its outputs. `preparation` is the call that made its key object, if any."""

    run: Run
    outputs: tuple[bytes, ...]
    preparation: Run | None = None

    @property
    def status(self) -> int:
        return self.run.result


def coin_source(coins: bytes) -> Callable[[int], bytes | None]:
    """A generator that hands out `coins` in draws of 32 bytes, and fails on any other draw."""
    draws = [coins[at : at + SEED_BYTES] for at in range(0, len(coins), SEED_BYTES)]
    return lambda size: draws.pop(0) if draws and size == SEED_BYTES else None


class Linker(Protocol):
    """A library.Build, or whatever else gives an image of some functions."""

    @property
    def model_core(self) -> str: ...

    def link(self, entries: Sequence[str]) -> Path: ...


class Kem:
    """Inputs lie in read-only memory, and all byte buffers `offset` bytes past alignment.

    The image holds the calls of `api` and of `extra` alone, so `machine.flash_bytes` is their size.
    """

    def __init__(
        self, build: Linker, params: ParameterSet, api: str = "plain", extra: tuple[str, ...] = ()
    ) -> None:
        self.params, self.api = params, api
        self.offset, self.trace = 0, False
        entries = [f"{params.name}_{name}" for name in (*ENTRIES[api], *extra)]
        self.machine = Machine(build.link(entries), build.model_core)

    def call(self, name: str, *arguments: int) -> Run:
        return self.machine.call(f"{self.params.name}_{name}", *arguments, trace=self.trace)

    def input(self, data: bytes) -> int:
        return self.machine.put_readonly(data, self.offset)

    def output(self, size: int) -> int:
        return self.machine.put(PAINT * size, self.offset)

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
        if self.api == "masked":
            self.machine.rng = random.Random(sk).randbytes
            preparation, key = self.key_object("masked_import", sk, RNG | 1, 0)
            run = self.call("masked_decaps", ss, received, key, RNG | 1, 0)
        elif self.api == "expanded":
            preparation, key = self.key_object("expand_secret", sk)
            run = self.call("decaps_expanded", ss, received, key)
        else:
            preparation, run = None, self.call("decaps", ss, received, self.input(sk))
        return Outcome(run, (self.machine.get(ss, SEED_BYTES),), preparation)
