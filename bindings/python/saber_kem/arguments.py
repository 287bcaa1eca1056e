"""Keys, shared secrets and signatures of ML-KEM, ML-DSA and Saber, on files.

A key may be PEM, DER, binary, hex or a C array, and its content or length tells the parameter set.
`-` stands for standard input or output.
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from . import dsa, formats, kem, keys
from .library import version

# The name, its sets, the files that it reads and those that it writes, and what it does.
_COMMANDS = (
    ("keygen", keys.SETS, "", "public_key secret_key", "write a new key pair"),
    ("encaps", kem.SETS, "public_key", "ciphertext shared_secret", "write a ciphertext and secret"),
    ("decaps", kem.SETS, "secret_key ciphertext", "shared_secret", "write a ciphertext's secret"),
    ("sign", dsa.SETS, "secret_key message", "signature", "sign a file of any size"),
    ("verify", dsa.SETS, "public_key message signature", "", "exit 1 unless a signature is good"),
    ("check", keys.SETS, "key public_key?", "", "check a key, and that a public key belongs to it"),
    ("convert", keys.SETS, "key", "output", "write a key in another format, or its public key"),
)


def _identifier(text: str) -> str:
    if not (text.isascii() and text.isidentifier()):
        raise argparse.ArgumentTypeError(f"{text!a} is no name in C")
    return text


def _set_name(text: str) -> str:
    return text.lower().replace("-", "").replace("_", "")


def _add_output_flags(command: argparse.ArgumentParser, has_keys: bool) -> None:
    command.add_argument(
        "--format",
        choices=formats.RAW_FORMATS + formats.KEY_FORMATS * has_keys,
        help="of the outputs; else hex for .hex, .txt and -, c for .c and .h, "
        + "pem for .pem, der for .der, " * has_keys
        + "or binary",
    )
    command.add_argument("--name", type=_identifier, help="the start of a C array's name")
    command.add_argument("--force", action="store_true", help="replace files that exist")


def _add_key_flags(command: argparse.ArgumentParser, converts: bool) -> None:
    either = command.add_mutually_exclusive_group()
    usual = "else its seed in PEM and DER, if it has one, and otherwise expanded"
    either.add_argument("--form", choices=keys.FORMS, help=f"of a secret key; {usual}")
    if converts:
        either.add_argument("--public", action="store_true", help="write the public key alone")
        command.add_argument("--from-seed", action="store_true", help="KEY is a raw seed of --set")


def _add_signature_flags(command: argparse.ArgumentParser, signs: bool) -> None:
    either = command.add_mutually_exclusive_group()
    either.add_argument("--context", type=os.fsencode, help="what the signature is for; else empty")
    either.add_argument(
        "--hex-context", dest="context", type=bytes.fromhex, metavar="HEX", help="the same in hex"
    )
    if signs:
        command.add_argument("--deterministic", action="store_true", help="sign without hedging")


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="saber-kem", description=__doc__)
    parser.add_argument("--version", action="version", version=version())
    commands = parser.add_subparsers(required=True, dest="command")
    for verb, sets, reads, writes, summary in _COMMANDS:
        command = commands.add_parser(verb, help=summary, description=summary)
        command.set_defaults(sets=sets, reads=reads.replace("?", "").split())
        command.set_defaults(context=b"", from_seed=False)
        for word in f"{reads} {writes}".split():
            name, count = word.rstrip("?"), "?" if word.endswith("?") else None
            command.add_argument(name, type=Path, nargs=count, metavar=name.upper())
        usual = "saber by default" if verb == "keygen" else "by default the key's own"
        command.add_argument("--set", type=_set_name, choices=sets, help=usual)
        if writes:
            _add_output_flags(command, has_keys=verb in ("keygen", "convert"))
        if verb in ("keygen", "convert"):
            _add_key_flags(command, converts=verb == "convert")
        if verb in ("sign", "verify"):
            _add_signature_flags(command, signs=verb == "sign")
    options = parser.parse_args(arguments)
    seeded = options.form == "seed" if options.command == "keygen" else options.from_seed
    if seeded and not keys.SETS[options.set or "saber"].oid:
        parser.error("a seed needs --set, with one of ML-KEM or ML-DSA")
    if len(options.context) > dsa.MOST_CONTEXT_BYTES:
        parser.error(f"a context has at most {dsa.MOST_CONTEXT_BYTES} bytes")
    options.inputs = [path for name in options.reads if (path := getattr(options, name))]
    return options
