"""Tells what an input of the command is, and refuses one that the operation cannot take."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from . import der, dsa, files, kem, keys
from .errors import CorruptKeyError, SaberError
from .files import Refusal
from .keys import Key
from .library import ParameterSet

PUBLIC, SECRET, SEED = "public key", "secret key", "seed"
CIPHERTEXT, SHARED, SIGNATURE = "ciphertext", "shared secret", "signature"


class _Raw(NamedTuple):
    """One thing that raw bytes may be."""

    params: ParameterSet
    kind: str
    size: int

    def __str__(self) -> str:
        return self.params.a(self.kind)

    def key(self, data: bytes) -> Key:
        return (Key.from_secret if self.kind == SECRET else Key.from_public)(self.params, data)


# Where two have one length, Saber's comes first.
_RAW = [
    *(_Raw(one, PUBLIC, one.public_key_bytes) for one in keys.SETS.values()),
    *(_Raw(one, SECRET, one.secret_key_bytes) for one in keys.SETS.values()),
    *(_Raw(one, CIPHERTEXT, one.ciphertext_bytes) for one in kem.SETS.values()),
    *(_Raw(one, SIGNATURE, one.signature_bytes) for one in dsa.SETS.values()),
]
_RAW.sort(key=lambda one: one.params.scheme != "saber")
_MOST_NAMED = 6
_SEED_LENGTHS = {one.seed_bytes for one in keys.SETS.values() if one.oid}
_LENGTHS = {one.size for one in _RAW} | _SEED_LENGTHS


def kind_of(key: Key) -> str:
    return SECRET if key.is_secret else PUBLIC


def key(path: Path, kinds: Sequence[str], sets: Sequence[ParameterSet]) -> Key:
    """A checked key of one of the kinds and sets."""
    data = files.read(path, _LENGTHS)
    with files.naming(path):
        if not der.is_der(data):
            return _raw_key(path, data, kinds, sets)
        found = keys.from_der(data)
    if found.params not in sets or kind_of(found) not in kinds:
        raise Refusal(path, _unwanted(found, kinds, sets))
    return found


def seeded_key(path: Path, params: ParameterSet) -> Key:
    data = _raw(path, _Raw(params, SEED, params.seed_bytes))
    with files.naming(path):
        return Key.from_raw_seed(params, data)


def ciphertext(path: Path, params: kem.Kem) -> bytes:
    return _raw(path, _Raw(params, CIPHERTEXT, params.ciphertext_bytes))


def signature(path: Path, params: dsa.Dsa) -> bytes:
    return _raw(path, _Raw(params, SIGNATURE, params.signature_bytes))


def _raw(path: Path, wanted: _Raw) -> bytes:
    data = files.read(path, _LENGTHS)
    if der.is_der(data):
        raise Refusal(path, f"is a key or a certificate, not the raw bytes of {wanted}")
    if len(data) != wanted.size:
        raise Refusal(path, _wrong_length(len(data), [wanted]))
    return data


def _raw_key(path: Path, data: bytes, kinds: Sequence[str], sets: Sequence[ParameterSet]) -> Key:
    """Its length tells the set. The library's checks tell what else it could be."""
    wanted = [one for one in _RAW if one.kind in kinds and one.params in sets]
    alike = [one for one in _RAW if one.size == len(data) and one.kind in (PUBLIC, SECRET)]
    if (taken := next((one for one in alike if one in wanted), None)) is None:
        advice = "; for a seed, see convert --from-seed" * (len(data) in _SEED_LENGTHS)
        raise Refusal(path, _wrong_length(len(data), wanted) + advice)
    rival = next((one for one in alike if one != taken and _passes(one, data)), None)
    try:
        found = taken.key(data)
    except CorruptKeyError as error:
        if rival is None:
            raise
        advice = f": add --set {rival.params.name}" * (rival in wanted)
        raise Refusal(path, f"is {rival}, not {taken}{advice}") from error
    if rival and len(sets) > 1 and taken.params.scheme == "saber":
        text = f"is taken for {taken}, though {rival} looks the same: --set says which it is"
        files.remark(files.about(path, text))
    return found


def _passes(raw: _Raw, data: bytes) -> bool:
    with contextlib.suppress(SaberError):
        return bool(raw.key(data))
    return False


def _wrong_length(size: int, wanted: list[_Raw]) -> str:
    alike = " or ".join(str(one) for one in _RAW if one.size == size)
    nearest = sorted(wanted, key=lambda one: abs(one.size - size))[:_MOST_NAMED]
    sizes = ", ".join(f"{one} has {one.size}" for one in wanted if one in nearest)
    return f"wrong length: it has {size} bytes{f', as {alike} has' * bool(alike)}; {sizes}"


def _unwanted(found: Key, kinds: Sequence[str], sets: Sequence[ParameterSet]) -> str:
    what = f"is {found.params.a(kind_of(found))}"
    if found.params not in sets:
        return f"{what}; this takes a key of {', '.join(one.title for one in sets)}"
    return f"{what}, not a {kinds[0]}" + ": convert --public gives that" * found.is_secret
