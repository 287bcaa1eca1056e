"""Reads a KEM's .rsp and .req files as people save them, and writes .rsp files as NIST does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from mupq.errors import WrongCall
from mupq.kat.drbg import SEED_BYTES
from mupq.kat.lines import BadLine, Field, fields
from mupq.reading import opened
from mupq.sets import KemSet, kem_sets
from mupq.text import visible

ANSWERS = ("pk", "sk", "ct", "ss")
FIELDS = ("count", "seed", *ANSWERS)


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
        entries = list(_entries(fields(file, FIELDS, titled)))
        if not entries:
            raise BadLine(1, "no entry has `count =`: it is empty, or no known-answer file")
        is_request = not any(e.values.get(name) for e in entries for name in ANSWERS)
        if is_request and not path.name.lower().endswith((".req", ".req.gz")):
            cause = "the file has no answers to check: it is cut short, or should be named *.req"
            raise BadLine(max(entries[0].lines.values()), cause)
        params, line = _set_of(path, titled, entries[0])
        if not (params or is_request):
            titles = ", ".join(one.title for one in kem_sets().values())
            cause = f"pk has the size of no parameter set: it is cut short, or not for {titles}"
            raise BadLine(line, cause)
        wanted = {"seed": SEED_BYTES} | (sizes(params) if params and not is_request else {})
        for entry in entries:
            _check_entry(entry, wanted, params)
    except BadLine as error:
        raise WrongCall(f"{visible(path)}, {error}") from None
    return KatFile(path, entries, params, line, is_request)


def _entries(found: Iterable[Field]) -> Iterator[Entry]:
    entry = None
    for one in found:
        line, name = one.line, one.name
        if name == "count":
            count = one.count()
            if entry:
                _check_entry(entry, {"seed": SEED_BYTES}, None)
                yield entry
            entry = Entry(count)
        elif entry is None or name in entry.values:
            raise BadLine(line, f"{name} has no `count =` line of its own before it")
        else:
            entry.values[name] = one.data()
        entry.lines[name] = line
    if entry:
        yield entry


def _set_of(path: Path, titled: dict[str, int], first: Entry) -> tuple[KemSet | None, int]:
    """By the title, else by the size of the first key, else by the official file name."""
    known = kem_sets()
    if name := next((name for name in titled if name in known), None):
        return known[name], titled[name]
    if pk := first.values.get("pk"):
        return next((s for s in known.values() if s.pk_bytes == len(pk)), None), first.lines["pk"]
    return next((s for s in known.values() if official_name(s) == stem(path)), None), 1


def _check_entry(entry: Entry, wanted: dict[str, int], params: KemSet | None) -> None:
    for name, size in wanted.items():
        if name not in entry.values:
            cause = f"entry {entry.count} is cut short: it has no {name}"
            raise BadLine(max(entry.lines.values()), cause)
        if (found := len(entry.values[name])) == size:
            continue
        others = [s for s in kem_sets().values() if sizes(s).get(name) == found]
        if others and params:
            cause = f"is for {others[0].title}, not {params.title}"
        else:
            cause = "is cut short" if found < size else "is too long"
        cause = f"{name} of entry {entry.count} {cause}: it has {found} bytes in place of {size}"
        raise BadLine(entry.lines[name], cause)
