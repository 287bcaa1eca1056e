"""Reads lines of `name = value` as people save them: wrapped, spaced, with titles and comments."""

import itertools
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TextIO

from mupq.sets import as_prefix, owners

LONGEST_LINE = 1 << 20
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


@dataclass(slots=True)
class Field:
    line: int
    name: str  # in lower case
    pieces: list[str]  # one for each line that the value is wrapped over

    def count(self) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", value := "".join(self.pieces)):
            cause = f"is {value[:30]!r}, not a number" if value else "is cut short"
            raise BadLine(self.line, f"{self.name} {cause}")
        return int(value)

    def data(self) -> bytes:
        value = "".join(self.pieces)
        if wrong := re.search(r"[^0-9a-fA-F]", value):
            advice = ": save the file as UTF-8" * (wrong[0] == "\N{REPLACEMENT CHARACTER}")
            cause = f"holds {wrong[0]!r}, which is no hex digit{advice}"
        elif len(value) % 2:
            cause = f"has an odd number of digits, {len(value)}: it is cut short, or mistyped"
        else:
            return bytes.fromhex(value)
        raise BadLine(self.line, f"{self.name} {cause}")


class BadLine(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def is_count(name: str) -> bool:
    """Every other field is in hex."""
    return name == "count" or name.endswith("len")


def names_in(text: str) -> set[str]:
    lines = text.translate(INVISIBLE).lower().splitlines()
    return {line.partition("=")[0].strip() for line in lines if "=" in line}


def lines(file: TextIO) -> Iterator[tuple[int, str]]:
    """Those that are not blank."""
    for number in itertools.count(1):
        if not (line := file.readline(LONGEST_LINE)):
            return
        if len(line) == LONGEST_LINE:
            raise BadLine(number, "the line is over 1 MB long: this is no known-answer file")
        if line := line.translate(INVISIBLE).strip():
            yield number, line


def fields(file: TextIO, names: Collection[str], titled: dict[str, int]) -> Iterator[Field]:
    """What stands above the first field is a title. The sets that it names go into `titled`."""
    known, last = owners(), None
    for number, line in lines(file):
        left, equals, right = line.partition("#")[0].partition("=")
        name, digits = left.strip().lower(), "".join(left.split())
        if equals and name in names:
            if last:
                yield last
            last = Field(number, name, ["".join(right.split())])
        elif last is None:
            if as_prefix(line) in known:
                titled.setdefault(as_prefix(line), number)
        elif line.startswith("#") or re.match(r"\[.*\]\s*(#|$)", line):
            continue
        elif not equals and not is_count(last.name) and re.fullmatch(r"[0-9a-fA-F]+", digits):
            last.pieces.append(digits)
        elif not equals and any(one.startswith(name) for one in names):
            raise BadLine(number, f"{line[:30]!r} is cut short: it has no `=`")
        else:
            listed = ", ".join(f"`{one} =`" for one in names)
            cause = f"{line[:30]!r} is neither hex digits, nor a `#` comment, nor one of {listed}"
            raise BadLine(number, cause)
    if last:
        yield last
