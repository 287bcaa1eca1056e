"""Reads users' files as text or JSON, gzipped or not, within a limit."""

import contextlib
import gzip
import io
import json
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from mupq.errors import WrongCall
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
