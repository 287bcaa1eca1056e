"""Reads users' files within a limit, and writes so that no work is lost, and no file torn."""

import contextlib
import gzip
import io
import itertools
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from mupq.errors import Failure, WrongCall
from mupq.text import visible

LARGEST_FILE = 64 << 20
GZIP_MARK = b"\x1f\x8b"


@contextlib.contextmanager
def opened(path: Path) -> Iterator[TextIO]:
    """The file's text, unpacked if it is gzipped. A pipe too can be read more than once."""
    with tempfile.TemporaryFile() as copy:
        try:
            with path.open("rb") as file:
                packed = file.peek(2).startswith(GZIP_MARK)
                source = gzip.GzipFile(fileobj=file) if packed else file
                while copy.tell() <= LARGEST_FILE and (piece := source.read(1 << 20)):
                    copy.write(piece)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise WrongCall(f"{visible(path)} is a damaged gzip file: {error}") from error
        except OSError as error:
            raise WrongCall(f"cannot read {visible(path)}: {error.strerror}") from error
        if copy.tell() > LARGEST_FILE:
            state = " once unpacked" * packed
            raise WrongCall(f"{visible(path)} is over {LARGEST_FILE >> 20} MB{state}: split it")
        copy.seek(0)
        encoding = json.detect_encoding(copy.peek(4))
        yield io.TextIOWrapper(copy, encoding, errors="replace")


def parse_json(path: Path, file: TextIO) -> Any:
    text = file.read()
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        at_end = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "empty" if not text.strip() else "cut short" if at_end else "not valid JSON"
        raise WrongCall(f"{visible(path)} is {cause}: {error}") from error
    except (ValueError, RecursionError) as error:
        raise WrongCall(f"{visible(path)} is not valid JSON: {error}") from error


def read_json(path: Path) -> Any:
    with opened(path) as file:
        return parse_json(path, file)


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
