"""What each verb of `saber-kem` does."""

from __future__ import annotations

import argparse
import resource
import signal
from collections.abc import Mapping, Sequence
from pathlib import Path

from . import files, inputs, keys, outputs
from .arguments import parse
from .errors import SaberError, SignatureError
from .files import Refusal
from .inputs import CIPHERTEXT, PUBLIC, SECRET, SHARED, SIGNATURE
from .keys import Key
from .library import ParameterSet


def _key(options: argparse.Namespace, path: Path, *kinds: str) -> Key:
    sets: Mapping[str, ParameterSet] = options.sets
    return inputs.key(path, kinds, [sets[options.set]] if options.set else list(sets.values()))


def _save(options: argparse.Namespace, key: Key, results: dict[str, bytes]) -> None:
    made = [
        outputs.raw(getattr(options, kind.replace(" ", "_")), data, key.params, kind, options)
        for kind, data in results.items()
    ]
    files.write(made, options.inputs, options.force)


def _keygen(options: argparse.Namespace) -> None:
    key = Key.generate(keys.SETS[options.set or "saber"])
    pair = (options.public_key, key.public_only()), (options.secret_key, key)
    made = [outputs.key(*one, options, strict=bool(options.format)) for one in pair]
    files.write(made, [], options.force)


def _encaps(options: argparse.Namespace) -> None:
    key = _key(options, options.public_key, PUBLIC)
    ct, ss = key.kem.encaps(key.public)
    _save(options, key, {CIPHERTEXT: ct, SHARED: ss})


def _decaps(options: argparse.Namespace) -> None:
    key = _key(options, options.secret_key, SECRET)
    ct = inputs.ciphertext(options.ciphertext, key.kem)
    _save(options, key, {SHARED: key.kem.decaps(ct, key.secret)})


def _sign(options: argparse.Namespace) -> None:
    key, fixed = _key(options, options.secret_key, SECRET), options.deterministic
    files.require_writable(options.signature, options.inputs, options.force)
    with files.opened(options.message) as file:
        signature = key.dsa.sign_file(file, key.secret, options.context, deterministic=fixed)
    _save(options, key, {SIGNATURE: signature})


def _verify(options: argparse.Namespace) -> None:
    key = _key(options, options.public_key, PUBLIC)
    signature = inputs.signature(options.signature, key.dsa)
    with files.opened(options.message) as file:
        try:
            key.dsa.verify_file(signature, file, key.public, options.context)
        except SignatureError as error:
            raise Refusal(options.signature, str(error)) from error
    files.show(f"The {key.params.title} signature is good.\n".encode())


def _check(options: argparse.Namespace) -> None:
    key = _key(options, options.key, SECRET, *[PUBLIC] * (not options.public_key))
    verdict = "it passes its check" if key.is_secret else "only its secret key can show damage"
    if options.public_key:
        if inputs.key(options.public_key, [PUBLIC], [key.params]) != key.public_only():
            raise Refusal(options.public_key, "is not the public key of that secret key")
        verdict += ", and the public key is its own"
    files.show(f"A{key.params.a(inputs.kind_of(key))[1:]}: {verdict}.\n".encode())


def _convert(options: argparse.Namespace) -> None:
    if options.from_seed:
        key = inputs.seeded_key(options.key, keys.SETS[options.set])
    else:
        key = _key(options, options.key, SECRET, *[PUBLIC] * (not options.form))
    key = key.public_only() if options.public else key
    made = outputs.key(options.output, key, options, strict=True)
    files.write([made], options.inputs, options.force)


_VERBS = {
    one.__name__[1:]: one for one in (_keygen, _encaps, _decaps, _sign, _verify, _check, _convert)
}


def main(arguments: Sequence[str] | None = None) -> int:
    # A signal ends the command without a traceback, and without a core file full of secrets.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    options = parse(arguments)
    try:
        files.require_distinct(options.inputs)
        _VERBS[options.command](options)
    except (Refusal, SaberError) as refusal:
        files.remark(str(refusal))
        return 1
    return 0
