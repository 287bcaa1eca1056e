"""The vendor's side, with nothing but `cryptography`.

A signed image is a header of 4 KB, and then the application. The header holds the application's
size in four little-endian bytes, and its ML-DSA-65 signature.
"""

import argparse
import os
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA65PrivateKey

CONTEXT = b"boot"
HEADER_BYTES = 4096
LEAST_BYTES, MOST_BYTES = 8, 384 * 1024 - HEADER_BYTES


def keygen(key: Path) -> None:
    pem = MLDSA65PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    with open(key, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(pem)


def load(key: Path) -> MLDSA65PrivateKey:
    try:
        loaded = serialization.load_pem_private_key(key.read_bytes(), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm) as error:
        raise ValueError(f"{key} is no private key in PEM without a password") from error
    if not isinstance(loaded, MLDSA65PrivateKey):
        raise ValueError(f"{key} is not a key of ML-DSA-65")
    return loaded


def embed(key: Path, output: Path) -> None:
    numbers = ", ".join(map(str, load(key).public_key().public_bytes_raw()))
    output.write_text(f"#include <stdint.h>\nconst uint8_t vendor_key[] = {{{numbers}}};\n")


def sign(key: Path, application: Path, output: Path) -> None:
    if not LEAST_BYTES <= (size := application.stat().st_size) <= MOST_BYTES:
        raise ValueError(f"{application} has {size:,} bytes, not {LEAST_BYTES} to {MOST_BYTES:,}")
    image = application.read_bytes()
    header = len(image).to_bytes(4, "little") + load(key).sign(image, CONTEXT)
    output.write_bytes(header.ljust(HEADER_BYTES, b"\xff") + image)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for run, files, summary in (
        (keygen, ["key"], "make a private key; an existing file is kept"),
        (embed, ["key", "output"], "write its public key as C"),
        (sign, ["key", "application", "output"], "write a signed image"),
    ):
        command = commands.add_parser(run.__name__, help=summary)
        command.set_defaults(run=run)
        for name in files:
            command.add_argument(name, type=Path)
    paths = vars(parser.parse_args())
    chosen = paths.pop("run")
    try:
        output = paths.get("output")
        if output and output.exists() and output.samefile(paths["key"]):
            raise ValueError(f"{output} is the private key, and would be lost")
        chosen(**paths)
    except (OSError, ValueError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
