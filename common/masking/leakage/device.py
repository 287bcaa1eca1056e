"""Whole public calls on a masked key, above all decapsulation from the refresh to the last hash."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar

from mupq.library import Build
from mupq.sets import KemSet
from scripts.leakage.assess import Experiment, Inputs
from scripts.leakage.tracer import LANES, MASK_SOURCE, Bytes, Tracer

SEED_BYTES, COIN_BYTES, CACHE_BYTES = 32, 96, 40_000
DECAPSULATIONS = ("key", "ciphertext", "validity")

_CALLS = "keypair_derand encaps_derand masked_import masked_expand check_masked_key"
_CALLS += " masked_decaps_shares masked_decaps_shares_expanded"


class MaskedDevice:
    """The inputs. Every key has the same public part, since only its secrets are under test.

    The library makes the keys and the ciphertexts itself, in calls that give no samples. `sources`
    take the place of its own files. `stages` and `mixed` are as `Experiment` has them.
    """

    stages: ClassVar[dict[str, str]]
    mixed: ClassVar[dict[str, str | None]]
    key_calls: ClassVar[tuple[str, ...]] = ("check", "expand")

    def __init__(self, build: Build, params: KemSet, sources: Sequence[Path] = ()) -> None:
        self.params, self.title = params, f"{build.variant}-{params.name}"
        symbols = [f"{params.name}_{name}" for name in _CALLS.split()]
        self.tracer = tracer = Tracer(build.link(symbols, sources), LANES)
        sizes = (2 * SEED_BYTES, COIN_BYTES, params.ct_bytes, params.pk_bytes, params.sk_bytes)
        self.shares, self.coins, self.ct, self.pk, self.sk = map(tracer.allocate, sizes)
        self.key, self.cache = map(tracer.allocate, (3 * params.sk_bytes, CACHE_BYTES))
        self.fixed_sk = self._secret_keys(random.Random(0).randbytes(COIN_BYTES))[0].tobytes()
        self.fixed_pk = tracer.read(self.pk, params.pk_bytes)
        self.fixed_ct = self._valid_ciphertexts(random.Random(1).randbytes(SEED_BYTES))[0].tobytes()
        self._load(self.fixed_sk, self.fixed_ct)
        self._call("masked_expand", self.cache, self.key)

    def decapsulation(self, name: str, cached: bool = False) -> Experiment:
        """Fixed against random key or ciphertext, or valid against invalid ciphertexts."""
        prepare = {"key": self._by_key, "ciphertext": self._by_ct, "validity": self._by_validity}
        arguments = [self.shares, self.ct, self.key, *[self.cache] * cached, MASK_SOURCE, 0]
        call = "masked_decaps_shares" + "_expanded" * cached
        experiment = self._experiment("cached-" * cached + name, call, arguments, prepare[name])
        experiment.stages = self.stages
        if name == "ciphertext":
            experiment.control = lambda inputs: self._by_key(1, inputs)
            experiment.mixed = self.mixed
        return experiment

    def key_call(self, name: str) -> Experiment:
        """A fixed key against random ones. None fits its public key: a check's result is public."""
        if name == "expand":
            arguments = [self.cache, self.key]
            return self._experiment(name, "masked_expand", arguments, self._by_misfit)
        arguments = [self.key, MASK_SOURCE, 0]
        return self._experiment(name, "check_masked_key", arguments, self._by_misfit)

    def _experiment(
        self, name: str, call: str, arguments: list[int], prepare: Callable[[int, Inputs], None]
    ) -> Experiment:
        symbol = f"{self.params.name}_{call}"
        return Experiment(f"{self.title}-{name}", self.tracer, symbol, arguments, prepare)

    def _call(self, name: str, *arguments: int) -> None:
        self.tracer.call(f"{self.params.name}_{name}", *arguments)

    def _secret_keys(self, coins: bytes | Bytes) -> Bytes:
        self.tracer.write(self.coins, coins)
        self._call("keypair_derand", self.pk, self.sk, self.coins)
        return self.tracer.read_lanes(self.sk, self.params.sk_bytes)

    def _other_secrets(self, coins: bytes | Bytes) -> Bytes:
        keys = self._secret_keys(coins)
        public = slice(-self.params.pk_bytes - 2 * SEED_BYTES, -SEED_BYTES)
        keys[:, public] = memoryview(self.fixed_sk[public])
        return keys

    def _valid_ciphertexts(self, coins: bytes | Bytes) -> Bytes:
        self.tracer.write(self.coins, coins)
        self.tracer.write(self.pk, self.fixed_pk)
        self._call("encaps_derand", self.ct, self.shares, self.pk, self.coins)
        return self.tracer.read_lanes(self.ct, self.params.ct_bytes)

    def _load(self, sk: bytes | Bytes, ct: bytes | Bytes) -> None:
        self.tracer.write(self.sk, sk)
        self.tracer.write(self.ct, ct)
        self.tracer.write(self.shares, bytes(2 * SEED_BYTES))
        self._call("masked_import", self.key, self.sk, MASK_SOURCE, 0)

    def _by_key(self, group: int, inputs: Inputs) -> None:
        self._load(
            self._other_secrets(inputs.secrets(COIN_BYTES)) if group else self.fixed_sk,
            self.fixed_ct,
        )

    def _by_ct(self, group: int, inputs: Inputs) -> None:
        ct = self._valid_ciphertexts(inputs.secrets(SEED_BYTES)) if group else self.fixed_ct
        self._load(self.fixed_sk, ct)

    def _by_validity(self, group: int, inputs: Inputs) -> None:
        """Both classes are random, so that they look alike in public."""
        ct = self._valid_ciphertexts(inputs.secrets(SEED_BYTES))
        if group:
            self.spoil(ct)
        self._load(self.fixed_sk, ct)

    def spoil(self, ct: Bytes) -> None:
        """Moves the first coefficient of each lane a little, which the comparison meets first and
        the message survives. It must keep that coefficient's distribution."""
        ct[:, 0] ^= 1

    def _by_misfit(self, group: int, inputs: Inputs) -> None:
        coins = inputs.secrets(COIN_BYTES) if group else random.Random(2).randbytes(COIN_BYTES)
        self._load(self._other_secrets(coins), self.fixed_ct)
