"""The parameter sets of Saber and of ML-KEM."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from .library import BytesLike, ExpandedPublicKey, ExpandedSecretKey, ParameterSet

ENCAPS_COIN_BYTES = 32


@dataclass(frozen=True)
class Kem(ParameterSet):
    """A key-encapsulation mechanism."""

    ciphertext_bytes: int
    shared_secret_bytes: int = 32

    def encaps(
        self, pk: BytesLike | ExpandedPublicKey, coins: BytesLike | None = None
    ) -> tuple[bytes, bytes]:
        """(ciphertext, shared secret). Never use the same 32 bytes of `coins` twice."""
        sizes = (self.ciphertext_bytes, self.shared_secret_bytes)
        generator, coins = self._generator(coins, ENCAPS_COIN_BYTES)
        if isinstance(pk, ExpandedPublicKey):
            ct, ss = self._call("encaps_expanded", sizes, self._object_of(pk), generator, coins)
        else:  # The bare algorithm takes any coins, and any key that is well formed.
            self.check_public_key(key := self._public(pk))
            ct, ss = self._call("encaps_derand", sizes, key, coins)
        return ct, ss

    def decaps(self, ct: BytesLike, sk: BytesLike | ExpandedSecretKey) -> bytes:
        """The shared secret. A damaged ciphertext gives one that its sender cannot know."""
        given = (self.shared_secret_bytes,), self._sized("ciphertext", ct, self.ciphertext_bytes)
        if isinstance(sk, ExpandedSecretKey):
            return self._call("decaps_expanded", *given, self._object_of(sk))[0]
        return self._call("decaps", *given, self._secret(sk))[0]

    def public_key(self, sk: BytesLike) -> bytes:
        self.check_secret_key(key := self._secret(sk))
        return key[-self.public_key_bytes - 64 : -64]


_saber = partial(Kem, scheme="saber", seed_bytes=96)
lightsaber = _saber("lightsaber", "LightSaber", 672, 1568, 736)
saber = _saber("saber", "Saber", 992, 2304, 1088)
firesaber = _saber("firesaber", "FireSaber", 1312, 3040, 1472)

_mlkem = partial(Kem, scheme="mlkem", seed_bytes=64)
mlkem512 = _mlkem("mlkem512", "ML-KEM-512", 800, 1632, 768, oid="2.16.840.1.101.3.4.4.1")
mlkem768 = _mlkem("mlkem768", "ML-KEM-768", 1184, 2400, 1088, oid="2.16.840.1.101.3.4.4.2")
mlkem1024 = _mlkem("mlkem1024", "ML-KEM-1024", 1568, 3168, 1568, oid="2.16.840.1.101.3.4.4.3")

SETS = {one.name: one for one in (lightsaber, saber, firesaber, mlkem512, mlkem768, mlkem1024)}
