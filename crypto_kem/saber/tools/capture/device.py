"""The three sets of test vectors, and their way through capture.c."""

from __future__ import annotations

from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.capture.stages import STAGES, Stage
from crypto_kem.saber.tools.sets import EQ, SEED_BYTES, ParameterSet
from mupq.errors import Failure
from scripts.capture.link import Link
from scripts.capture.plan import Inputs, coins
from scripts.capture.rig import Rig, Trace

STATUSES = {
    0x10: "a piece or a step before it is missing",
    0x11: "it has no such stage or option",
    0x12: "the library refuses the key",
    0x13: "its random generator failed, or gave too few masks",
    0x14: "the decapsulation did not pass through the stage",
}


class Vectors:
    """As in the simulated assessment, every key has the same public part, since only its secrets
    are under test, and every ciphertext is valid for the fixed key."""

    def __init__(self, params: ParameterSet, seed: int) -> None:
        self.params, self._seed = params, seed
        self._pk, self._sk = oracle.keypair(params, coins(seed, "key", 3 * SEED_BYTES))
        self._ct = self._ciphertext("ciphertext")

    def of(self, inputs: Inputs, index: int) -> tuple[bytes, bytes]:
        """(sk, ct). Both random ones are made each time, so the host's pauses tell no set apart."""
        secret, z = (coins(self._seed, f"{part} {index}", SEED_BYTES) for part in "sz")
        public = self._sk[self.params.secret_bytes : -SEED_BYTES]
        sk = oracle.pack(oracle.secret(self.params, secret), EQ) + public + z
        ct = self._ciphertext(f"ciphertext {index}")
        return (
            sk if inputs is Inputs.RANDOM_KEY else self._sk,
            ct if inputs is Inputs.RANDOM_CIPHERTEXT else self._ct,
        )

    def _ciphertext(self, purpose: str) -> bytes:
        return oracle.encaps(self.params, self._pk, coins(self._seed, purpose, SEED_BYTES))[0]


def choose(link: Link, stage: Stage, masks_on: bool, cached: bool) -> None:
    link.ask("S", bytes([STAGES.index(stage), masks_on | cached << 1]))


def load(link: Link, sk: bytes, ct: bytes) -> None:
    """Both are sent for every trace, so that the board has done the same before each."""
    link.put("K", sk)
    link.put("C", ct)
    link.ask("P")


def joined(shares: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(shares[:SEED_BYTES], shares[SEED_BYTES:], strict=False))


def measure(rig: Rig, vectors: Vectors, inputs: Inputs, index: int) -> Trace:
    """A trace counts only if its decapsulation was right."""
    sk, ct = vectors.of(inputs, index)
    load(rig.link, sk, ct)
    trace, shares = rig.capture("D")
    if joined(shares) != oracle.decaps(vectors.params, sk, ct):
        raise Failure(f"the board's shared secret is wrong in trace {index:,}: check its supply")
    return trace
