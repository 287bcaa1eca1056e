"""Reads a KEM's .rsp and .req files as people save them, and writes .rsp files as NIST does."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from mupq.errors import WrongCall
from mupq.files import opened
from mupq.kat.drbg import SEED_BYTES
from mupq.sets import KemSet, as_prefix, kem_sets
from mupq.text import visible

ANSWERS = ("pk", "sk", "ct", "ss")
FIELDS = ("count", "seed", *ANSWERS)
LONGEST_LINE = 1 << 20
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


@dataclass(slots=True)
class Entry:
    count: int
    values: dict[str, bytes] = field(default_factory=dict)  # the seed, and any of ANSWERS
    lines: dict[str, int] = field(default_factory=dict, compare=False)  # where each stands


@dataclass(frozen=True)
class KatFile:
    path: Path
    entries: list[Entry]
    params: KemSet | None  # a request need not say
    params_line: int
    is_request: bool


@dataclass(slots=True)
class _Field:
    line: int
    name: str
    pieces: list[str]  # one for each line that the value is wrapped over


class _BadLine(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def sizes(params: KemSet) -> dict[str, int]:
    return {"pk": params.pk_bytes, "sk": params.sk_bytes, "ct": params.ct_bytes, "ss": 32}


def official_name(params: KemSet) -> str:
    return f"PQCkemKAT_{params.sk_bytes}"


def stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def write(params: KemSet, entries: Iterable[Entry]) -> str:
    text = [f"# {params.title}\n\n"]
    for entry in entries:
        text.append(f"count = {entry.count}\n")
        text += [f"{name} = {entry.values[name].hex().upper()}\n" for name in ("seed", *ANSWERS)]
        text.append("\n")
    return "".join(text)


def read(path: Path) -> KatFile:
    with opened(path) as file:
        return parse(path, file)


def parse(path: Path, file: TextIO) -> KatFile:
    """Raises WrongCall, with the line and the cause, for a file that cannot be used."""
    titled: dict[str, int] = {}
    try:
        entries = list(_entries(_fields(file, titled)))
        if not entries:
            raise _BadLine(1, "no entry has `count =`: it is empty, or no known-answer file")
        is_request = not any(e.values.get(name) for e in entries for name in ANSWERS)
        if is_request and not path.name.lower().endswith((".req", ".req.gz")):
            cause = "the file has no answers to check: it is cut short, or should be named *.req"
            raise _BadLine(max(entries[0].lines.values()), cause)
        params, line = _set_of(path, titled, entries[0])
        if not (params or is_request):
            titles = ", ".join(one.title for one in kem_sets().values())
            cause = f"pk has the size of no parameter set: it is cut short, or not for {titles}"
            raise _BadLine(line, cause)
        wanted = {"seed": SEED_BYTES} | (sizes(params) if params and not is_request else {})
        for entry in entries:
            _check_entry(entry, wanted, params)
    except _BadLine as error:
        raise WrongCall(f"{visible(path)}, {error}") from None
    return KatFile(path, entries, params, line, is_request)


def _lines(file: TextIO) -> Iterator[tuple[int, str]]:
    """Those that are not blank."""
    for number in itertools.count(1):
        if not (line := file.readline(LONGEST_LINE)):
            return
        if len(line) == LONGEST_LINE:
            raise _BadLine(number, "the line is over 1 MB long: this is no known-answer file")
        if line := line.translate(INVISIBLE).strip():
            yield number, line


def _fields(file: TextIO, titled: dict[str, int]) -> Iterator[_Field]:
    """What stands above the first field is a title. The sets that it names go into `titled`."""
    known, last = kem_sets(), None
    for number, line in _lines(file):
        left, equals, right = line.partition("#")[0].partition("=")
        name, digits = left.strip().lower(), "".join(left.split())
        if equals and name in FIELDS:
            if last:
                yield last
            last = _Field(number, name, ["".join(right.split())])
        elif last is None:
            if as_prefix(line) in known:
                titled.setdefault(as_prefix(line), number)
        elif line.startswith("#") or re.match(r"\[.*\]\s*(#|$)", line):
            continue
        elif not equals and last.name != "count" and re.fullmatch(r"[0-9a-fA-F]+", digits):
            last.pieces.append(digits)
        elif not equals and any(one.startswith(name) for one in FIELDS):
            raise _BadLine(number, f"{line[:30]!r} is cut short: it has no `=`")
        else:
            fields = ", ".join(f"`{one} =`" for one in FIELDS)
            cause = f"{line[:30]!r} is neither hex digits, nor a `#` comment, nor one of {fields}"
            raise _BadLine(number, cause)
    if last:
        yield last


def _entries(fields: Iterable[_Field]) -> Iterator[Entry]:
    entry = None
    for one in fields:
        line, name, value = one.line, one.name, "".join(one.pieces)
        if name == "count":
            if not re.fullmatch(r"[0-9]{1,9}", value):
                cause = f"is {value[:30]!r}, not a number" if value else "is cut short"
                raise _BadLine(line, f"count {cause}")
            if entry:
                _check_entry(entry, {"seed": SEED_BYTES}, None)
                yield entry
            entry = Entry(int(value))
        elif entry is None or name in entry.values:
            raise _BadLine(line, f"{name} has no `count =` line of its own before it")
        else:
            entry.values[name] = _hex(line, name, value)
        entry.lines[name] = line
    if entry:
        yield entry


def _hex(line: int, name: str, value: str) -> bytes:
    if wrong := re.search(r"[^0-9a-fA-F]", value):
        advice = ": save the file as UTF-8" * (wrong[0] == "\N{REPLACEMENT CHARACTER}")
        raise _BadLine(line, f"{name} holds {wrong[0]!r}, which is no hex digit{advice}")
    if len(value) % 2:
        cause = f"has an odd number of digits, {len(value)}: it is cut short, or mistyped"
        raise _BadLine(line, f"{name} {cause}")
    return bytes.fromhex(value)


def _set_of(path: Path, titled: dict[str, int], first: Entry) -> tuple[KemSet | None, int]:
    """By the title, else by the size of the first key, else by the official file name."""
    known = kem_sets()
    if name := next(iter(titled), None):
        return known[name], titled[name]
    if pk := first.values.get("pk"):
        return next((s for s in known.values() if s.pk_bytes == len(pk)), None), first.lines["pk"]
    return next((s for s in known.values() if official_name(s) == stem(path)), None), 1


def _check_entry(entry: Entry, wanted: dict[str, int], params: KemSet | None) -> None:
    for name, size in wanted.items():
        if name not in entry.values:
            cause = f"entry {entry.count} is cut short: it has no {name}"
            raise _BadLine(max(entry.lines.values()), cause)
        if (found := len(entry.values[name])) == size:
            continue
        others = [s for s in kem_sets().values() if sizes(s).get(name) == found]
        if others and params:
            cause = f"is for {others[0].title}, not {params.title}"
        else:
            cause = "is cut short" if found < size else "is too long"
        cause = f"{name} of entry {entry.count} {cause}: it has {found} bytes in place of {size}"
        raise _BadLine(entry.lines[name], cause)
