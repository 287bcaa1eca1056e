"""The whole of a masked decapsulation, from the refresh of the key to the secret in shares."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from pathlib import Path

from crypto_kem.saber.tools.kem import KEY_OBJECT_BYTES, Kem
from crypto_kem.saber.tools.sets import SEED_BYTES, ParameterSet
from mupq.library import Build
from scripts.leakage.assess import Experiment, Inputs
from scripts.leakage.tracer import MASK_SOURCE, Tracer

STAGES = {
    "refresh": "*_masked_key_refresh",
    "multiply": "*_masked_decrypt",
    "decode": "*_masked_decode",
    "G": "*_masked_encrypt",
    "encrypt and compare": "*_masked_sample",
    "select, H": "saber_masked_conclude",
}
CIPHERTEXT_WITH_A_SHARE = {"saber_sharemul_*": "multiply", "saber_share_add_public": None}


class _Classes:
    """The inputs. Every key has the same public part, since only its secrets are under test."""

    def __init__(
        self, build: Build, params: ParameterSet, sources: Sequence[Path], cached: bool
    ) -> None:
        self.params, self.plain = params, Kem(build, params)
        names = ("import", "expand", "decaps_shares" + "_expanded" * cached)
        self.split, expand, self.symbol = (f"{params.name}_masked_{name}" for name in names)
        self.tracer = Tracer(build.link([self.split, expand, self.symbol], sources))
        sizes = (2 * SEED_BYTES, params.ct_bytes, 3 * params.sk_bytes, params.sk_bytes)
        self.shares, self.ct, self.key, self.sk = map(self.tracer.allocate, sizes)
        fixed = Inputs(random.Random(0), masks_on=False)
        self.pk, self.fixed_sk = self.plain.keypair(fixed.secrets.randbytes(96)).outputs
        self.fixed_ct = self.valid_ct(fixed)
        self.keys = [self.key]
        if cached:
            self.keys.append(self.tracer.allocate(KEY_OBJECT_BYTES))
            self.load(self.fixed_sk, self.fixed_ct)
            self.tracer.trace(expand, self.keys[1], self.key)

    def load(self, sk: bytes, ct: bytes) -> None:
        self.tracer.write(self.sk, sk)
        self.tracer.write(self.ct, ct)
        self.tracer.trace(self.split, self.key, self.sk, MASK_SOURCE, 0)

    def valid_ct(self, inputs: Inputs) -> bytes:
        return self.plain.encaps(self.pk, inputs.secrets.randbytes(SEED_BYTES)).outputs[0]

    def other_key(self, inputs: Inputs) -> None:
        _, other = self.plain.keypair(inputs.secrets.randbytes(96)).outputs
        size = self.params.secret_bytes
        public = self.fixed_sk[size:-SEED_BYTES]
        self.load(other[:size] + public + other[-SEED_BYTES:], self.fixed_ct)

    def by_key(self, group: int, inputs: Inputs) -> None:
        if group:
            self.other_key(inputs)
        else:
            self.load(self.fixed_sk, self.fixed_ct)

    def by_ciphertext(self, group: int, inputs: Inputs) -> None:
        self.load(self.fixed_sk, self.valid_ct(inputs) if group else self.fixed_ct)

    def by_validity(self, group: int, inputs: Inputs) -> None:
        """Both classes are random, so that they look alike in public. In class 1 the lowest bit of
        b' is flipped, which the comparison meets first and the message survives."""
        ct = self.valid_ct(inputs)
        self.load(self.fixed_sk, bytes([ct[0] ^ group]) + ct[1:])


def experiments(
    build: Build, params: ParameterSet, sources: Sequence[Path] = (), cached: bool = False
) -> dict[str, Experiment]:
    """Fixed against random key and ciphertext, and valid against invalid ciphertexts."""
    classes = _Classes(build, params, sources, cached)

    def experiment(name: str, prepare: Callable[[int, Inputs], None]) -> Experiment:
        arguments = [classes.shares, classes.ct, *classes.keys, MASK_SOURCE, 0]
        title = f"{build.variant}-{params.name}-{name}"
        return Experiment(title, classes.tracer, classes.symbol, arguments, prepare, STAGES)

    ciphertext = experiment("ciphertext", classes.by_ciphertext)
    ciphertext.control, ciphertext.mixed = classes.other_key, CIPHERTEXT_WITH_A_SHARE
    return {
        "key": experiment("key", classes.by_key),
        "ciphertext": ciphertext,
        "validity": experiment("validity", classes.by_validity),
    }
