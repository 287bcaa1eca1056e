"""Writes results so that no work is lost, and no file torn."""

import itertools
import os
import tempfile
from pathlib import Path

from mupq.errors import Failure, WrongCall
from mupq.text import visible


def require_writable(path: Path) -> None:
    """Ask before a long run, so that it does not end without a place for its result."""
    try:
        if not _is_special(path):
            folder = next(parent for parent in path.absolute().parents if parent.exists())
            tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise WrongCall(
            f"cannot write {visible(path)}: {error.strerror}. Use a folder that you may write to"
        ) from error


def write_whole(path: Path, text: str) -> None:
    draft = path.with_name(f".draft.{os.getpid()}")
    try:
        if _is_special(path):
            path.write_text(text, encoding="utf-8")
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_text(text, encoding="utf-8", newline="\n")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Failure(f"cannot write {visible(path)}: {error.strerror}") from error


def save_work(path: Path, text: str) -> None:
    """Write the result of a run. If its place has gone meanwhile, the failure names another."""
    try:
        write_whole(path, text)
    except Failure as error:
        refuge = Path(tempfile.mkdtemp(prefix="saber-"), path.name)
        write_whole(refuge, text)
        error.add_note(f"It is in {visible(refuge)} instead")
        raise


def save_beside(near: Path, text: str) -> str:
    """The same, under the first name that is still free, which it returns."""
    numbered = (near.with_suffix(f".{n}{near.suffix}") for n in itertools.count(1))
    path = next(path for path in itertools.chain([near], numbered) if not os.path.lexists(path))
    save_work(path, text)
    return visible(path)


def _is_special(path: Path) -> bool:
    """Such as /dev/stdout."""
    return path.exists() and not path.is_file()
