"""SubjectPublicKeyInfo and PKCS#8, as RFC 9935 has them for ML-KEM and RFC 9881 for ML-DSA."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from pyasn1.codec.der import decoder, encoder
from pyasn1.error import PyAsn1Error
from pyasn1.type import namedtype, tag, univ

from .errors import FormatError

ENCRYPTED = "an encrypted key: decrypt it with `openssl pkey`"
CERTIFICATE = "a certificate, not a key: `openssl x509 -pubkey -noout` prints its public key"
REQUEST = "a certificate request, not a key: `openssl req -pubkey -noout` prints its public key"
_DAMAGED = "is damaged or cut short"

# Other things that DER files hold, by the tags of their first two or three parts, in hex.
_OTHER_SHAPES = {
    "3004": ENCRYPTED,
    "303003": CERTIFICATE,
    "0202": "an RSA or DSA key",
    "020202": "an RSA or DSA key",
    "0204a0": "an elliptic-curve key",
    "0230": "a PKCS#12 bundle: take the key out with `openssl pkcs12`",
    "023030": "a PKCS#12 bundle: take the key out with `openssl pkcs12`",
    "06a0": "a PKCS#7 or CMS message, not a key",
}
_REQUEST_PARTS = 4  # in what is signed; a certificate has six or more
_OTHER_ALGORITHMS = {
    "1.2.840.113549.1.1.1": "RSA",
    "1.2.840.113549.1.1.10": "RSA-PSS",
    "1.2.840.10040.4.1": "DSA",
    "1.2.840.10045.2.1": "elliptic curves",
    "1.3.101.110": "X25519",
    "1.3.101.111": "X448",
    "1.3.101.112": "Ed25519",
    "1.3.101.113": "Ed448",
    **{f"2.16.840.1.101.3.4.3.{number}": "SLH-DSA" for number in range(20, 32)},
    **{f"2.16.840.1.101.3.4.3.{number}": "HashML-DSA alone" for number in range(32, 35)},
}
# How a key with an identifier of NIST's starts, which shows even where the rest is lost.
_NIST_KEY = re.compile(rb"\x30.{1,8}\x06\x09\x60\x86\x48\x01\x65\x03\x04", re.DOTALL)


@dataclass(frozen=True, repr=False)
class Parts:
    """A public key has neither `seed` nor `expanded`."""

    oid: str
    public: bytes | None = None
    seed: bytes | None = None
    expanded: bytes | None = None


def _fields(optional: tuple[str, ...] = (), **types: Any) -> Any:
    kinds = namedtype.NamedType, namedtype.OptionalNamedType
    return namedtype.NamedTypes(*(kinds[name in optional](name, types[name]) for name in types))


def _implicit(number: int, kind: Any) -> Any:
    return kind.subtype(implicitTag=tag.Tag(tag.tagClassContext, tag.tagFormatSimple, number))


_PARTS = univ.SequenceOf(componentType=univ.Any())
_ALGORITHM = univ.Sequence(
    componentType=_fields(("parameters",), oid=univ.ObjectIdentifier(), parameters=univ.Any())
)
_PUBLIC = univ.Sequence(componentType=_fields(algorithm=_ALGORITHM, public=univ.BitString()))
_SECRET = univ.Sequence(
    componentType=_fields(
        ("attributes", "public"),
        version=univ.Integer(),
        algorithm=_ALGORITHM,
        secret=univ.OctetString(),
        attributes=_implicit(0, univ.SetOf(componentType=univ.Any())),
        public=_implicit(1, univ.BitString()),
    )
)
_BOTH = univ.Sequence(componentType=_fields(seed=univ.OctetString(), expanded=univ.OctetString()))
_FORMS = univ.Choice(
    componentType=_fields(
        seed=_implicit(0, univ.OctetString()), expanded=univ.OctetString(), both=_BOTH
    )
)


def encode(parts: Parts) -> bytes:
    algorithm = _filled(_ALGORITHM, oid=parts.oid)
    given = {"seed": parts.seed, "expanded": parts.expanded}
    if not (secret := {name: data for name, data in given.items() if data}):
        public = univ.BitString.fromOctetString(parts.public)
        return _encoded(_PUBLIC, algorithm=algorithm, public=public)
    form = _encoded(_BOTH if len(secret) == 2 else _FORMS, **secret)
    return _encoded(_SECRET, version=0, algorithm=algorithm, secret=form)


def _filled(kind: Any, **fields: object) -> Any:
    value = kind.clone()
    for name, one in fields.items():
        value[name] = one
    return value


def _encoded(kind: Any, **fields: object) -> bytes:
    return bytes(encoder.encode(_filled(kind, **fields)))


def is_der(data: bytes) -> bool:
    """Whether these are no raw bytes of a key, whatever their length."""
    return bool(_NIST_KEY.match(data)) or _shape(data) in ("3003", "023004", *_OTHER_SHAPES)


def decode(data: bytes, known: set[str]) -> Parts:
    """A key with one of the `known` identifiers. Else FormatError says what the data is."""
    if other := _OTHER_SHAPES.get(shape := _shape(data)):
        is_request = other == CERTIFICATE and len(_parts(_parts(data)[0])) == _REQUEST_PARTS
        raise FormatError(f"is {REQUEST if is_request else other}")
    _decoded(data, _PARTS, _DAMAGED)
    is_secret = shape.startswith("02")
    key = _decoded(data, _SECRET if is_secret else _PUBLIC, _DAMAGED)
    if (oid := str(key["algorithm"]["oid"])) not in known:
        name = _OTHER_ALGORITHMS.get(oid, f"the algorithm {oid:.60}")
        raise FormatError(f"is a key for {name}, not for ML-KEM or ML-DSA")
    if key["algorithm"]["parameters"].isValue:
        raise FormatError("gives its algorithm parameters, which the standard forbids")
    bits = key["public"]
    if bits.isValue and len(bits) % 8:
        raise FormatError("is damaged: its public key ends within a byte")
    public = bits.asOctets() if bits.isValue else None
    if not is_secret:
        return Parts(oid, public)
    if int(key["version"]) not in (0, 1):
        raise FormatError("is damaged, or in an unknown version of PKCS#8")
    cause = "is damaged, or in a form from before the standard, which `openssl pkey` may renew"
    form = _decoded(bytes(key["secret"]), _FORMS, cause)
    found = form["both"] if form.getName() == "both" else {form.getName(): form.getComponent()}
    return Parts(oid, public, **{name: bytes(value) for name, value in found.items()})


def _decoded(data: bytes, kind: Any, cause: str) -> Any:
    try:
        value, rest = decoder.decode(data, asn1Spec=kind)
    except (PyAsn1Error, ValueError, OverflowError):
        raise FormatError(cause) from None  # The library's own message would quote the key.
    if rest:
        raise FormatError(f"{cause}: {len(rest)} bytes follow its end")
    return value


def _parts(data: bytes) -> list[bytes]:
    try:
        return [bytes(one) for one in _decoded(data, _PARTS, "")]
    except FormatError:
        return []


def _shape(data: bytes) -> str:
    return bytes(part[0] for part in _parts(data)[:3]).hex()
