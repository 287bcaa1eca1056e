"""Saber key generation, encapsulation, decapsulation and key checks, on files.

Inputs may be binary, hex or a C array, and their length tells the parameter set. `-` stands for
standard input or output.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from . import files, formats
from .files import Refusal
from .kem import SETS, CorruptKeyError, Kem

PUBLIC, SECRET, CIPHERTEXT, SHARED = "public key", "secret key", "ciphertext", "shared secret"
_BY_LENGTH = {
    size: (kem, kind)
    for kem in SETS.values()
    for kind, size in (
        (PUBLIC, kem.public_key_bytes),
        (SECRET, kem.secret_key_bytes),
        (CIPHERTEXT, kem.ciphertext_bytes),
    )
}
# No real public key has such a run, and encapsulating to a blank one hides nothing.
_BLANK = re.compile(rb"\x00{16}|\xff{16}")


def _load(path: Path, kinds: Sequence[str], name: str | None) -> tuple[Kem, str, bytes]:
    """A checked input of one of the kinds, and of the set `name` if that is given."""
    data = files.read(path)
    fitting = {
        size: (kem, kind)
        for size, (kem, kind) in _BY_LENGTH.items()
        if kind in kinds and name in (None, kem.name)
    }
    if len(data) not in fitting:
        found = f"has {len(data)} bytes"
        if other := _BY_LENGTH.get(len(data)):
            found += f", as a {other[0].title} {other[1]} has"
        wanted = (f"a {kem.title} {kind} has {size}" for size, (kem, kind) in fitting.items())
        raise Refusal(path, f"wrong length: it {found}; {', '.join(wanted)}")
    kem, kind = fitting[len(data)]
    if kind == PUBLIC and _BLANK.search(data):
        raise Refusal(path, f"the {kem.title} key is corrupt: a part of it is wiped or erased")
    if kind == SECRET:
        try:
            kem.check_secret_key(data)
        except CorruptKeyError as error:
            raise Refusal(path, str(error)) from error
    return kem, kind, data


def _save(
    options: argparse.Namespace, kem: Kem, results: dict[str, bytes], inputs: list[Path]
) -> None:
    outputs = []
    for kind, data in results.items():
        word = kind.replace(" ", "_")
        path: Path = getattr(options, word)
        by_name = "hex" if path == files.STREAM else formats.SUFFIXES.get(path.suffix.lower())
        form = options.format or by_name or "binary"
        content = formats.render(data, form, f"{options.name or kem.name}_{word}")
        outputs.append(files.Output(path, content, secret=kind in (SECRET, SHARED)))
    files.write(outputs, inputs, options.force)


def _keygen(options: argparse.Namespace) -> None:
    kem = SETS[options.set or "saber"]
    pk, sk = kem.keypair()
    _save(options, kem, {PUBLIC: pk, SECRET: sk}, [])


def _encaps(options: argparse.Namespace) -> None:
    kem, _, pk = _load(options.public_key, [PUBLIC], options.set)
    ct, ss = kem.encaps(pk)
    _save(options, kem, {CIPHERTEXT: ct, SHARED: ss}, [options.public_key])


def _decaps(options: argparse.Namespace) -> None:
    kem, _, sk = _load(options.secret_key, [SECRET], options.set)
    _, _, ct = _load(options.ciphertext, [CIPHERTEXT], kem.name)
    _save(options, kem, {SHARED: kem.decaps(ct, sk)}, [options.secret_key, options.ciphertext])


def _check(options: argparse.Namespace) -> None:
    kinds = [SECRET] if options.public_key else [SECRET, PUBLIC]
    kem, kind, key = _load(options.key, kinds, options.set)
    verdict = "it passes its check" if kind == SECRET else "only its secret key can show damage"
    if options.public_key:
        if _load(options.public_key, [PUBLIC], kem.name)[2] != kem.public_key(key):
            raise Refusal(options.public_key, "is not the public key of that secret key")
        verdict += ", and the public key is its own"
    print(f"A {kem.title} {kind}: {verdict}.")


def _identifier(text: str) -> str:
    if not (text.isascii() and text.isidentifier()):
        raise argparse.ArgumentTypeError(f"{text!a} is no name in C")
    return text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="saber-kem", description=__doc__)
    parser.add_argument("--version", action="version", version=metadata.version("saber-kem"))
    commands = parser.add_subparsers(required=True, dest="command")
    for run, paths, summary in (
        (_keygen, "public_key secret_key", "write a new key pair"),
        (_encaps, "public_key ciphertext shared_secret", "write a ciphertext and its secret"),
        (_decaps, "secret_key ciphertext shared_secret", "write the secret of a ciphertext"),
        (_check, "key", "check a key, and that a public key belongs to it"),
    ):
        command = commands.add_parser(run.__name__[1:], help=summary, description=summary)
        command.set_defaults(run=run)
        for name in paths.split():
            command.add_argument(name, type=Path, metavar=name.upper())
        command.add_argument(
            "--set", type=str.lower, choices=SETS, help="saber for a new key; else the key's own"
        )
        if run is _check:
            command.add_argument("public_key", type=Path, nargs="?", metavar="PUBLIC_KEY")
            continue
        command.add_argument(
            "--format",
            choices=formats.FORMATS,
            help="of the outputs; else hex for .hex, .txt and -, c for .c and .h, or binary",
        )
        command.add_argument("--name", type=_identifier, help="the start of a C array's name")
        command.add_argument("--force", action="store_true", help="replace files that exist")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except Refusal as refusal:
        print(f"saber-kem: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
