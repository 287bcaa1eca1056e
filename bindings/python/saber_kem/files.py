"""Reads the command's inputs, and writes its outputs: all of them or none."""

from __future__ import annotations

import contextlib
import os
import select
import signal
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from . import formats
from .errors import SaberError

MAX_BYTES = 1 << 16
STREAM = Path("-")
# What an output's name ends with while --force replaces it: the new file, and the old one.
_DRAFT, _ASIDE = ".unfinished", ".replaced"
# These pause a process, or do nothing. Every other signal ends it.
_HARMLESS = {
    signal.SIGCHLD,
    signal.SIGCONT,
    signal.SIGTSTP,
    signal.SIGTTIN,
    signal.SIGTTOU,
    signal.SIGURG,
    signal.SIGWINCH,
}


def about(path: Path, text: str) -> str:
    name = str(path)
    return f"{name if name.isprintable() else ascii(name)}: {text}"


class Refusal(Exception):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(about(path, reason))


@dataclass(frozen=True)
class Output:
    path: Path
    content: bytes
    secret: bool


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(path, error.strerror or str(error)) from error
    except SaberError as error:
        raise Refusal(path, str(error)) from error


@contextlib.contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    with naming(path), open(0 if path == STREAM else path, "rb", closefd=path != STREAM) as file:
        yield file


def read(path: Path, lengths: Container[int]) -> bytes:
    with opened(path) as file:
        content = file.read(MAX_BYTES + 1) or b""  # None from a stream that does not wait
        if len(content) > MAX_BYTES:
            cause = f"is over {MAX_BYTES >> 10} KB, which no key, ciphertext or signature is"
            raise Refusal(path, cause)
        return formats.parse(content, lengths)


def require_distinct(inputs: list[Path]) -> None:
    """A stream that is read twice would give an empty message the second time."""
    seen: list[os.stat_result] = []
    for path in inputs:
        with naming(path):
            found = os.stat(0 if path == STREAM else path)
        if any(os.path.samestat(found, one) for one in seen):
            raise Refusal(path, "is named twice")
        seen.append(found)


def remark(text: str) -> None:
    with contextlib.suppress(OSError):
        os.write(2, os.fsencode(f"saber-kem: {text}\n"))


def show(content: bytes) -> None:
    """Writes to standard output. It gives up waiting for a reader once a signal is held."""
    with naming(STREAM):
        while content:
            if select.select([], [1], [], 0.1)[1]:
                content = content[os.write(1, content[: select.PIPE_BUF]) :]
            elif signal.sigpending():
                raise Refusal(STREAM, "interrupted")


def write(outputs: list[Output], inputs: list[Path], force: bool) -> None:
    """An old file is replaced only once all the new ones are whole, and its mode is not kept.

    A signal takes effect when all are written, or none is. SIGKILL and a power cut cannot be held,
    so the order is such that no file ever stands beside a secret that is not its own.
    """
    files = sorted((one for one in outputs if one.path != STREAM), key=lambda one: not one.secret)
    targets = _targets(files, inputs, force)
    with _signals_held(), contextlib.ExitStack() as undo:
        for target, output in targets.items():
            with naming(output.path):
                _create(Path(f"{target}{_DRAFT}") if force else target, output, undo)
        show(b"".join(one.content for one in outputs if one.path == STREAM))
        if force:
            _replace(list(targets), undo)
        undo.pop_all()
        for folder in {target.parent for target in targets}:
            _flush(folder)


def require_writable(output: Path, inputs: list[Path], force: bool) -> None:
    """What `write` would refuse, ahead of a long wait for an input."""
    _targets([Output(output, b"", False)] * (output != STREAM), inputs, force)


@contextlib.contextmanager
def _signals_held() -> Iterator[None]:
    fatal = signal.valid_signals() - _HARMLESS
    held = {one for one in fatal if signal.getsignal(one) != signal.SIG_IGN}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, held)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _targets(outputs: list[Output], inputs: list[Path], force: bool) -> dict[Path, Output]:
    """The outputs by their places, with links followed, if each may be written."""
    targets: dict[Path, Output] = {}
    for output in outputs:
        path = output.path
        with naming(path):
            target = Path(os.path.realpath(path))
            if target in targets or str(target) in map(os.path.realpath, inputs):
                raise Refusal(path, "is named twice")
            for left in (Path(f"{target}{_DRAFT}"), Path(f"{target}{_ASIDE}")):
                if os.path.lexists(left):
                    raise Refusal(left, "is from a run that was killed; rename or delete it")
            if os.path.lexists(path) and not path.is_file():
                raise Refusal(path, "exists, and is not a plain file")
            if path.exists() and not force:
                raise Refusal(path, "exists; choose another name, or add --force")
            targets[target] = output
    return targets


def _create(path: Path, output: Output, undo: contextlib.ExitStack) -> None:
    descriptor = os.open(
        path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if output.secret else 0o666
    )
    undo.callback(path.unlink, missing_ok=True)
    with open(descriptor, "wb") as file:
        file.write(output.content)
        file.flush()
        os.fsync(descriptor)


def _replace(targets: list[Path], undo: contextlib.ExitStack) -> None:
    """The first move cannot be undone. So the other old files go aside before it, which shows that
    they can be replaced."""
    for target in targets[1:]:
        with naming(target), contextlib.suppress(FileNotFoundError):
            undo.callback(target.rename(f"{target}{_ASIDE}").rename, target)
    for target in targets:
        with naming(target):
            os.replace(f"{target}{_DRAFT}", target)
            undo.pop_all()
            Path(f"{target}{_ASIDE}").unlink(missing_ok=True)


def _flush(folder: Path) -> None:
    """Makes the new names last, where the file system allows it."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
