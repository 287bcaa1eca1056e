"""The three sets of test vectors, and their way through capture.c."""

from __future__ import annotations

from mupq.errors import Failure
from mupq.sets import KemSet, owners
from scripts.capture.link import Link
from scripts.capture.plan import Inputs, coins
from scripts.capture.rig import Rig, Trace
from scripts.capture.stages import Stage, cases

SEED_BYTES = 32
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

    def __init__(self, params: KemSet, seed: int) -> None:
        self.params, self._seed = params, seed
        self.oracle = owners()[params.name].tool("oracle")
        key_coins = coins(seed, "key", cases(params).KEYPAIR_COIN_BYTES)
        self._pk, self._sk = self.oracle.keypair(params, key_coins)
        self._ct = self._ciphertext("ciphertext")

    def of(self, inputs: Inputs, index: int) -> tuple[bytes, bytes]:
        """(sk, ct). Both random ones are made each time, so the host's pauses tell no set apart."""
        secret, z = (coins(self._seed, f"{part} {index}", SEED_BYTES) for part in "sz")
        sk = cases(self.params).with_secrets(self.params, self._sk, secret, z)
        ct = self._ciphertext(f"ciphertext {index}")
        return (
            sk if inputs is Inputs.RANDOM_KEY else self._sk,
            ct if inputs is Inputs.RANDOM_CIPHERTEXT else self._ct,
        )

    def _ciphertext(self, purpose: str) -> bytes:
        message = coins(self._seed, purpose, SEED_BYTES)
        return bytes(self.oracle.encaps(self.params, self._pk, message)[0])


def choose(link: Link, params: KemSet, stage: Stage, masks_on: bool, cached: bool) -> None:
    link.ask("S", bytes([cases(params).STAGES.index(stage), masks_on | cached << 1]))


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
    if joined(shares) != vectors.oracle.decaps(vectors.params, sk, ct):
        raise Failure(f"the board's shared secret is wrong in trace {index:,}: check its supply")
    return trace
