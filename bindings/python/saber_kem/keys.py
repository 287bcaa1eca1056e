"""Keys of ML-KEM and ML-DSA as other programs store them: in PEM or DER.

key = keys.load(Path("vendor.pem").read_bytes())
signature = key.dsa.sign(b"message", key.secret)
Path("vendor.pub.pem").write_bytes(key.public_only().pem())
"""

from __future__ import annotations

import hmac
import secrets
from dataclasses import dataclass, field
from typing import Literal

from . import der, dsa, formats, kem, pem
from .dsa import Dsa
from .errors import CorruptKeyError, FormatError
from .kem import Kem
from .library import BytesLike, ParameterSet, as_bytes

Form = Literal["seed", "expanded", "both"]
FORMS: tuple[Form, ...] = ("seed", "expanded", "both")
SETS: dict[str, ParameterSet] = {**kem.SETS, **dsa.SETS}
_BY_OID = {one.oid: one for one in SETS.values() if one.oid}


@dataclass(frozen=True)
class Key:
    """A public key or a pair, which has passed the library's check. Its bytes are the device's."""

    params: ParameterSet
    public: bytes = field(repr=False)
    _secret: bytes | None = field(default=None, repr=False)
    _seed: bytes | None = field(default=None, repr=False)

    @classmethod
    def generate(cls, params: ParameterSet) -> Key:
        return cls.from_seed(params, secrets.token_bytes(params.seed_bytes))

    @classmethod
    def from_seed(cls, params: ParameterSet, seed: BytesLike) -> Key:
        given = as_bytes(seed)
        return cls(params, *params.keypair(given), given)

    @classmethod
    def from_raw_seed(cls, params: ParameterSet, seed: BytesLike) -> Key:
        """The same, but the library refuses a seed that is wiped or erased, as it does a draw."""
        if not params.oid:  # Saber's takes three draws.
            raise FormatError(f"no standard stores {params.a('key')} as its seed")
        sizes = params.public_key_bytes, params.secret_key_bytes
        generator, given = params._generator(seed, params.seed_bytes)
        pk, sk = params._call("keypair", sizes, generator, given)
        return cls(params, pk, sk, given)

    @classmethod
    def from_secret(cls, params: ParameterSet, sk: BytesLike) -> Key:
        given = as_bytes(sk)
        return cls(params, params.public_key(given), given)

    @classmethod
    def from_public(cls, params: ParameterSet, pk: BytesLike) -> Key:
        params.check_public_key(given := as_bytes(pk))
        return cls(params, given)

    @property
    def is_secret(self) -> bool:
        return self._secret is not None

    @property
    def secret(self) -> bytes:
        if self._secret is None:
            raise FormatError(f"{self.params.a('public key')} holds no secret key")
        return self._secret

    @property
    def seed(self) -> bytes:
        if self._seed is None:
            raise FormatError("the key holds no seed, and none can be computed from it")
        return self._seed

    @property
    def kem(self) -> Kem:
        if not isinstance(self.params, Kem):
            raise FormatError(f"{self.params.a('key')} is for signatures")
        return self.params

    @property
    def dsa(self) -> Dsa:
        if not isinstance(self.params, Dsa):
            raise FormatError(f"{self.params.a('key')} is not for signatures")
        return self.params

    def public_only(self) -> Key:
        return Key(self.params, self.public)

    def der(self, form: Form | None = None) -> bytes:
        """SubjectPublicKeyInfo or PKCS#8. By default a secret key is its seed, if it has one."""
        if not (oid := self.params.oid):
            raise FormatError(f"no standard puts {self.params.a('key')} in PEM or DER")
        if form not in (None, *FORMS):
            raise ValueError(f"{form!r} is none of {FORMS}")
        if not (self.is_secret or form):
            return der.encode(der.Parts(oid, self.public))
        form = form or ("seed" if self._seed else "expanded")
        seed = None if form == "expanded" else self.seed
        return der.encode(der.Parts(oid, None, seed, None if form == "seed" else self.secret))

    def pem(self, form: Form | None = None) -> bytes:
        """The same in PEM."""
        return pem.encode(self.der(form), pem.SECRET if self.is_secret else pem.PUBLIC)


def load(content: BytesLike) -> Key:
    """From PEM or DER. Raises FormatError, LengthError or CorruptKeyError, with the cause."""
    if not der.is_der(data := formats.parse(as_bytes(content), ())):
        raise FormatError("is neither PEM nor DER")
    return from_der(data)


def from_der(data: bytes) -> Key:
    parts = der.decode(data, set(_BY_OID))
    params = _BY_OID[parts.oid]
    if parts.seed is not None:
        key = Key.from_seed(params, parts.seed)
    elif parts.expanded is not None:
        key = Key.from_secret(params, parts.expanded)
    else:
        return Key.from_public(params, parts.public or b"")
    if parts.expanded is not None and not hmac.compare_digest(parts.expanded, key.secret):
        raise CorruptKeyError(f"the seed and the expanded {params.title} key disagree")
    if parts.public not in (None, key.public):
        raise CorruptKeyError(f"the secret and the public {params.title} key disagree")
    return key
