"""Reads the command's inputs, and writes its outputs: all of them or none."""

from __future__ import annotations

import contextlib
import os
import secrets
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from . import formats

MAX_BYTES = 1 << 16
STREAM = Path("-")


class Refusal(Exception):
    def __init__(self, path: Path, reason: str) -> None:
        name = str(path)
        super().__init__(f"{name if name.isprintable() else ascii(name)}: {reason}")


@dataclass(frozen=True)
class Output:
    path: Path
    content: bytes
    secret: bool


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(path, error.strerror or str(error)) from error
    except formats.FormatError as error:
        raise Refusal(path, str(error)) from error


def read(path: Path) -> bytes:
    with _naming(path):
        with (
            contextlib.nullcontext(sys.stdin.buffer) if path == STREAM else path.open("rb") as file
        ):
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise Refusal(path, f"is over {MAX_BYTES >> 10} KB, which no key or ciphertext is")
        return formats.parse(content)


def _check_places(outputs: list[Output], inputs: list[Path], force: bool) -> None:
    taken = [os.path.realpath(path) for path in inputs]
    for path in (one.path for one in outputs):
        with _naming(path):
            if os.path.realpath(path) in taken:
                raise Refusal(path, "is named twice")
            taken.append(os.path.realpath(path))
            if os.path.lexists(path) and not path.is_file():
                raise Refusal(path, "exists, and is not a plain file")
            if path.exists() and not force:
                raise Refusal(path, "exists; choose another name, or add --force")


def _create(path: Path, output: Output, made: list[Path]) -> None:
    descriptor = os.open(
        path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if output.secret else 0o666
    )
    made.append(path)
    with open(descriptor, "wb") as file:
        file.write(output.content)
        file.flush()
        os.fsync(descriptor)


def write(outputs: list[Output], inputs: list[Path], force: bool) -> None:
    """An old file is replaced only once all the new ones are whole, and its mode is not kept."""
    files = [one for one in outputs if one.path != STREAM]
    _check_places(files, inputs, force)
    made: list[Path] = []
    moves = []
    try:
        for output in files:
            with _naming(output.path):
                place = target = output.path.resolve()
                if force:
                    place = target.with_name(f".saber-kem-{secrets.token_hex(8)}")
                    moves.append((place, target))
                _create(place, output, made)
        with _naming(STREAM):
            sys.stdout.buffer.writelines(one.content for one in outputs if one.path == STREAM)
            sys.stdout.buffer.flush()
        for place, target in moves:
            with _naming(target):
                place.replace(target)
    except BaseException:
        for path in made:
            path.unlink(missing_ok=True)
        raise
