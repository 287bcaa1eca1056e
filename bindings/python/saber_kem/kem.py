"""The three parameter sets, as calls into the shared library."""

from __future__ import annotations

import ctypes
import secrets
from dataclasses import dataclass
from pathlib import Path

BytesLike = bytes | bytearray | memoryview

SHARED_SECRET_BYTES, KEYPAIR_COIN_BYTES, ENCAPS_COIN_BYTES = 32, 96, 32
_ERR_KEY = -2
_LIBRARY = ctypes.CDLL(str(Path(__file__).with_name("libsaber.so")))


class SaberError(Exception):
    """What this package raises."""


class LengthError(SaberError, ValueError):
    """A key, a ciphertext or coins of the wrong length."""


class CorruptKeyError(SaberError, ValueError):
    """A secret key that is wiped, erased, half written or damaged."""


@dataclass(frozen=True)
class Kem:
    """One parameter set. Calls release the interpreter's lock, and any thread may make them."""

    name: str
    title: str
    public_key_bytes: int
    secret_key_bytes: int
    ciphertext_bytes: int
    shared_secret_bytes: int = SHARED_SECRET_BYTES

    def keypair(self, coins: BytesLike | None = None) -> tuple[bytes, bytes]:
        """(public key, secret key), from the system's generator or from 96 bytes of `coins`."""
        sizes = (self.public_key_bytes, self.secret_key_bytes)
        pk, sk = self._call("keypair_derand", sizes, self._coins(coins, KEYPAIR_COIN_BYTES))
        return pk, sk

    def encaps(self, pk: BytesLike, coins: BytesLike | None = None) -> tuple[bytes, bytes]:
        """(ciphertext, shared secret). Never use the same 32 bytes of `coins` twice."""
        key = self._sized("public key", pk, self.public_key_bytes)
        sizes = (self.ciphertext_bytes, self.shared_secret_bytes)
        ct, ss = self._call("encaps_derand", sizes, key, self._coins(coins, ENCAPS_COIN_BYTES))
        return ct, ss

    def decaps(self, ct: BytesLike, sk: BytesLike) -> bytes:
        """The shared secret. A damaged ciphertext gives one that its sender cannot know."""
        received = self._sized("ciphertext", ct, self.ciphertext_bytes)
        key = self._sized("secret key", sk, self.secret_key_bytes)
        return self._call("decaps", (self.shared_secret_bytes,), received, key)[0]

    def check_secret_key(self, sk: BytesLike) -> None:
        """Raises CorruptKeyError for a key that storage has damaged."""
        self._call("check_secret_key", (), self._sized("secret key", sk, self.secret_key_bytes))

    def public_key(self, sk: BytesLike) -> bytes:
        """The public key that a secret key holds, once that has passed its check."""
        self.check_secret_key(sk)
        return bytes(sk)[-self.public_key_bytes - 64 : -64]

    def self_test(self) -> None:
        """Raises SaberError unless the library gives its known answer."""
        self._call("self_test", ())

    def _sized(self, what: str, data: BytesLike, size: int) -> bytes:
        given = bytes(memoryview(data))
        if len(given) != size:
            raise LengthError(f"a {self.title} {what} has {size} bytes, not {len(given)}")
        return given

    def _coins(self, coins: BytesLike | None, size: int) -> bytes:
        return secrets.token_bytes(size) if coins is None else self._sized("seed", coins, size)

    def _call(self, function: str, sizes: tuple[int, ...], *inputs: bytes) -> list[bytes]:
        outputs = [ctypes.create_string_buffer(size) for size in sizes]
        status = getattr(_LIBRARY, f"{self.name}_{function}")(*outputs, *inputs)
        results = [buffer.raw for buffer in outputs]
        for buffer in outputs:
            ctypes.memset(buffer, 0, len(buffer))
        if status == _ERR_KEY:
            raise CorruptKeyError(f"the {self.title} key is corrupt: wiped, cut short or damaged")
        if status:
            raise SaberError(f"{self.name}_{function} fails with status {status}")
        return results


lightsaber = Kem("lightsaber", "LightSaber", 672, 1568, 736)
saber = Kem("saber", "Saber", 992, 2304, 1088)
firesaber = Kem("firesaber", "FireSaber", 1312, 3040, 1472)
SETS = {one.name: one for one in (lightsaber, saber, firesaber)}
