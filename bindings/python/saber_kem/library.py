"""What all parameter sets have: calls into their shared library, key checks and expanded keys."""

from __future__ import annotations

import abc
import ctypes
import functools
import secrets
import weakref
from dataclasses import dataclass, field
from pathlib import Path

from .errors import CorruptKeyError, LengthError, SaberError, SignatureError

BytesLike = bytes | bytearray | memoryview

_ERR_RNG, _ERR_KEY, _ERR_SIGNATURE = -1, -2, -4


@functools.cache
def _library(scheme: str) -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(__file__).with_name(f"lib{scheme}.so")))


def version() -> str:
    text = ctypes.c_char.in_dll(_library("saber"), "glue_version")
    return ctypes.string_at(ctypes.addressof(text)).decode()


def as_bytes(data: BytesLike) -> bytes:
    """Unlike `bytes`, it takes no number for a count of zeros."""
    return data if type(data) is bytes else bytes(memoryview(data))


class _Expanded:
    def __init__(self, owner: ParameterSet, kind: str, key: bytes) -> None:
        self.owner = owner
        self._object = owner._opaque(f"{owner.name}_expanded_{kind}")
        owner._call(f"expand_{kind}", (), self._object, key)


class ExpandedPublicKey(_Expanded):
    """Stands in for the public key's bytes, and makes each use quicker."""

    def __init__(self, owner: ParameterSet, pk: BytesLike) -> None:
        super().__init__(owner, "public", owner._public(pk))


class ExpandedSecretKey(_Expanded):
    """The same for a secret key. It is wiped at the end of `with`, or else once it is dropped."""

    def __init__(self, owner: ParameterSet, sk: BytesLike) -> None:
        super().__init__(owner, "secret", owner._secret(sk))
        wipe = owner._function("wipe_expanded_secret")
        self._wipe = weakref.finalize(self, wipe, self._object)

    def wipe(self) -> None:
        """Every call refuses the key from then on."""
        self._wipe()

    def __enter__(self) -> ExpandedSecretKey:
        return self

    def __exit__(self, *_: object) -> None:
        self.wipe()


@dataclass(frozen=True)
class ParameterSet(abc.ABC):
    """Calls release the interpreter's lock, and any thread may make them."""

    name: str
    title: str
    public_key_bytes: int
    secret_key_bytes: int
    scheme: str = field(kw_only=True)
    seed_bytes: int = field(kw_only=True)
    oid: str | None = field(kw_only=True, default=None)  # what names its keys in PEM and DER

    def keypair(self, coins: BytesLike | None = None) -> tuple[bytes, bytes]:
        """(public key, secret key), from the system's generator or from a seed of `seed_bytes`."""
        sizes = (self.public_key_bytes, self.secret_key_bytes)
        pk, sk = self._call("keypair_derand", sizes, self._coins(coins, self.seed_bytes))
        return pk, sk

    @abc.abstractmethod
    def public_key(self, sk: BytesLike) -> bytes:
        """The public key of a secret key, once that has passed its check."""

    def check_public_key(self, pk: BytesLike) -> None:
        """Raises CorruptKeyError for a key that is malformed, or in part wiped or erased."""
        self._call("check_public_key", (), self._public(pk))

    def check_secret_key(self, sk: BytesLike) -> None:
        """Raises CorruptKeyError for a key that storage has damaged."""
        self._call("check_secret_key", (), self._secret(sk))

    def expand_public(self, pk: BytesLike) -> ExpandedPublicKey:
        """For a key that is used many times."""
        return ExpandedPublicKey(self, pk)

    def expand_secret(self, sk: BytesLike) -> ExpandedSecretKey:
        """For a key that is used many times."""
        return ExpandedSecretKey(self, sk)

    def self_test(self) -> None:
        """Raises SaberError unless the library gives its known answer."""
        self._call("self_test", ())

    def _sized(self, what: str, data: BytesLike, size: int) -> bytes:
        if len(given := as_bytes(data)) != size:
            raise LengthError(f"{self.a(what)} has {size} bytes, not {len(given)}")
        return given

    def a(self, what: str) -> str:
        """Such as "an ML-KEM-768 public key"."""
        return f"{'a' if self.scheme == 'saber' else 'an'} {self.title} {what}"

    def _public(self, pk: BytesLike) -> bytes:
        return self._sized("public key", pk, self.public_key_bytes)

    def _secret(self, sk: BytesLike) -> bytes:
        return self._sized("secret key", sk, self.secret_key_bytes)

    def _coins(self, coins: BytesLike | None, size: int) -> bytes:
        return secrets.token_bytes(size) if coins is None else self._sized("seed", coins, size)

    def _generator(self, coins: BytesLike | None, size: int) -> tuple[object, bytes]:
        """The last two arguments of a call that makes one draw of this size."""
        return _library(self.scheme).glue_given_bytes, self._coins(coins, size)

    def _opaque(self, c_type: str) -> ctypes.Array[ctypes.c_uint64]:
        size = ctypes.c_size_t.in_dll(_library(self.scheme), f"glue_size_of_{c_type}").value
        return (ctypes.c_uint64 * (size // 8))()

    def _object_of(self, key: _Expanded) -> object:
        if key.owner != self:
            raise TypeError(f"{key.owner.a('key')} is no {self.title} key")
        return key._object

    def _function(self, name: str) -> ctypes._NamedFuncPointer:
        return getattr(_library(self.scheme), f"{self.name}_{name}")  # type: ignore[no-any-return]

    def _call(self, function: str, sizes: tuple[int, ...], *inputs: object) -> list[bytes]:
        """The outputs, of these sizes, come first in C. Every number is a size_t."""
        outputs = [ctypes.create_string_buffer(size) for size in sizes]
        given = [ctypes.c_size_t(one) if isinstance(one, int) else one for one in inputs]
        status = self._function(function)(*outputs, *given)
        results = [buffer.raw for buffer in outputs]
        for buffer in outputs:
            ctypes.memset(buffer, 0, len(buffer))
        if status == _ERR_KEY:
            raise CorruptKeyError(f"the {self.title} key is corrupt: wiped, erased, cut or damaged")
        if status == _ERR_SIGNATURE:
            raise SignatureError("the signature is not good for this message, context and key")
        if status == _ERR_RNG:
            raise SaberError("the random bytes are blank: wiped, erased, or from a stuck generator")
        if status:
            raise SaberError(f"{self.name}_{function} fails with status {status}")
        return results
