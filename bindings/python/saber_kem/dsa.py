"""The parameter sets of ML-DSA."""

from __future__ import annotations

import errno
import os
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from .errors import LengthError
from .library import BytesLike, ExpandedPublicKey, ExpandedSecretKey, ParameterSet, as_bytes

MOST_CONTEXT_BYTES, RND_BYTES, MU_BYTES = 255, 32, 64
_PIECE_BYTES = 1 << 16


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | None: ...


def _counted(data: BytesLike) -> tuple[bytes, int]:
    given = as_bytes(data)
    return given, len(given)


def _context(context: BytesLike) -> tuple[bytes, int]:
    given, size = _counted(context)
    if size > MOST_CONTEXT_BYTES:
        raise LengthError(f"a context has at most {MOST_CONTEXT_BYTES} bytes, not {size}")
    return given, size


@dataclass(frozen=True)
class Dsa(ParameterSet):
    """A signature scheme. A signature is good only under the context that it was made with."""

    signature_bytes: int

    def sign(
        self,
        message: BytesLike,
        sk: BytesLike | ExpandedSecretKey,
        context: BytesLike = b"",
        *,
        deterministic: bool = False,
    ) -> bytes:
        """Hedged by the system's generator, unless it is `deterministic`."""
        given = *_counted(message), *_context(context)
        if isinstance(sk, ExpandedSecretKey):
            return self._sign("sign_expanded", deterministic, *given, self._object_of(sk))
        return self._sign("sign", deterministic, *given, self._secret(sk))

    def verify(
        self,
        signature: BytesLike,
        message: BytesLike,
        pk: BytesLike | ExpandedPublicKey,
        context: BytesLike = b"",
    ) -> None:
        """Raises SignatureError unless the signature is good."""
        given = *_counted(signature), *_counted(message), *_context(context)
        if isinstance(pk, ExpandedPublicKey):
            self._call("verify_expanded", (), *given, self._object_of(pk))
        else:
            self._call("verify", (), *given, self._public(pk))

    def sign_file(
        self,
        file: Readable,
        sk: BytesLike,
        context: BytesLike = b"",
        *,
        deterministic: bool = False,
    ) -> bytes:
        """As `sign`, for the rest of a binary file of any size, in constant memory."""
        key = self._secret(sk)
        mu = self._mu("mu_start_from_secret_key", file, key, context)
        return self._sign("sign_mu", deterministic, mu, key)

    def verify_file(
        self, signature: BytesLike, file: Readable, pk: BytesLike, context: BytesLike = b""
    ) -> None:
        """As `verify`, for the rest of a binary file of any size, in constant memory."""
        given, key = _counted(signature), self._public(pk)
        self._call("verify_mu", (), *given, self._mu("mu_start", file, key, context), key)

    def public_key(self, sk: BytesLike) -> bytes:
        return self._call("public_from_secret", (self.public_key_bytes,), self._secret(sk))[0]

    def _sign(self, call: str, deterministic: bool, *given: object) -> bytes:
        sizes = (self.signature_bytes,)
        if deterministic:
            return self._call(f"{call}_derand", sizes, *given, bytes(RND_BYTES))[0]
        return self._call(call, sizes, *given, *self._generator(None, RND_BYTES))[0]

    def _mu(self, start: str, file: Readable, key: bytes, context: BytesLike) -> bytes:
        state = self._opaque("mldsa_mu_state")
        self._call(start, (), state, *_context(context), key)
        while piece := file.read(_PIECE_BYTES):
            self._call("mu_update", (), state, *_counted(piece))
        if piece is None:  # A stream that does not wait has more to come.
            raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
        return self._call("mu_finish", (MU_BYTES,), state)[0]


_mldsa = partial(Dsa, scheme="mldsa", seed_bytes=32)
mldsa44 = _mldsa("mldsa44", "ML-DSA-44", 1312, 2560, 2420, oid="2.16.840.1.101.3.4.3.17")
mldsa65 = _mldsa("mldsa65", "ML-DSA-65", 1952, 4032, 3309, oid="2.16.840.1.101.3.4.3.18")
mldsa87 = _mldsa("mldsa87", "ML-DSA-87", 2592, 4896, 4627, oid="2.16.840.1.101.3.4.3.19")

SETS = {one.name: one for one in (mldsa44, mldsa65, mldsa87)}
