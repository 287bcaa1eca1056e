"""The armour of RFC 7468 around a key in DER."""

from __future__ import annotations

import base64
import re
import textwrap

from . import der
from .errors import FormatError

PUBLIC, SECRET = "PUBLIC KEY", "PRIVATE KEY"

_BEGIN = re.compile(r"-----BEGIN\s([A-Z0-9 ]{1,40})-----")
# Blocks that may stand beside a key, or in its place.
_OTHER_LABELS = {
    "ENCRYPTED PRIVATE KEY": der.ENCRYPTED,
    "RSA PRIVATE KEY": "a key for RSA",
    "RSA PUBLIC KEY": "a key for RSA",
    "EC PRIVATE KEY": "a key for elliptic curves",
    "OPENSSH PRIVATE KEY": "a key of OpenSSH",
    "CERTIFICATE": der.CERTIFICATE,
    "CERTIFICATE REQUEST": der.REQUEST,
}


def encode(data: bytes, label: str) -> bytes:
    rows = textwrap.fill(base64.b64encode(data).decode(), 64)
    return f"-----BEGIN {label}-----\n{rows}\n-----END {label}-----\n".encode()


def is_pem(text: str) -> bool:
    return "-----BEGIN" in text or "-----END" in text


def decode(text: str) -> bytes:
    """The one key of a file. Text and certificates around it are passed over."""
    pieces = _BEGIN.split(text)[1:]
    blocks = list(zip(pieces[::2], pieces[1::2], strict=True))
    if not blocks:
        raise FormatError("is PEM whose BEGIN line is damaged or missing")
    keys = [block for block in blocks if block[0].endswith("KEY")]
    if len(keys) > 1:
        raise FormatError(f"holds {len(keys)} keys: give each a file")
    label, rest = (keys or blocks)[0]
    if label not in (PUBLIC, SECRET):
        raise FormatError(f"is {_OTHER_LABELS.get(label, f'a PEM block of the type {label}')}")
    body, end, _ = rest.partition("-----END")
    if not end:
        raise FormatError("is cut short: it has no END line")
    digits = "".join(body.split())
    if stray := re.search(r"[^A-Za-z0-9+/=]", digits):
        raise FormatError(f"is damaged PEM: {stray[0]!a} after {stray.start()} characters")
    try:
        data = base64.b64decode(digits, validate=True)
    except ValueError:
        raise FormatError("is damaged PEM: its base64 has lost or gained characters") from None
    if not der.is_der(data):
        raise FormatError("is PEM, but what it holds is damaged, or no key in DER")
    return data
