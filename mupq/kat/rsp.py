"""Reads NIST's .rsp and .req files as people save them, and writes .rsp files as NIST does."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from crypto_kem.saber.tools.sets import SETS, ParameterSet
from mupq.errors import WrongCall
from mupq.kat.drbg import SEED_BYTES

LARGEST_FILE = 64 << 20
ANSWERS = ("pk", "sk", "ct", "ss")
MARKS = (  # the longer ones first: UTF-32's begins like UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


@dataclass
class Entry:
    count: int
    values: dict[str, bytes] = field(default_factory=dict)  # the seed, and any of ANSWERS
    lines: dict[str, int] = field(default_factory=dict)  # where each stands in its file


@dataclass(frozen=True)
class KatFile:
    path: Path
    entries: list[Entry]
    scheme: ParameterSet | None  # a request need not say
    scheme_line: int
    is_request: bool


class _BadLine(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def sizes(scheme: ParameterSet) -> dict[str, int]:
    return {"pk": scheme.pk_bytes, "sk": scheme.sk_bytes, "ct": scheme.ct_bytes, "ss": 32}


def official_name(scheme: ParameterSet) -> str:
    return f"PQCkemKAT_{scheme.sk_bytes}"


def write(scheme: ParameterSet, entries: Iterable[Entry]) -> str:
    text = [f"# {scheme.title}\n\n"]
    for entry in entries:
        text.append(f"count = {entry.count}\n")
        text += [f"{name} = {entry.values[name].hex().upper()}\n" for name in ("seed", *ANSWERS)]
        text.append("\n")
    return "".join(text)


def read(path: Path) -> KatFile:
    """Raises WrongCall, with the line and the cause, for a file that cannot be used."""
    lines = [line.strip() for line in re.split(r"\r*\n|\r", _decode(_content(path)))]
    try:
        entries = list(_entries(lines))
        if not entries:
            raise _BadLine(1, "the file is empty: it has no `count =` entry")
        is_request = not any(e.values.get(name) for e in entries for name in ANSWERS)
        if is_request and path.suffix.lower() != ".req":
            cause = "the file has no answers to check: it is cut short, or should be named *.req"
            raise _BadLine(max(entries[0].lines.values()), cause)
        scheme, line = _scheme(path, lines, entries[0])
        if not (scheme or is_request):
            raise _BadLine(
                line,
                "pk has the size of no parameter set: the file is cut short, or "
                "not for LightSaber, Saber or FireSaber",
            )
        wanted = {"seed": SEED_BYTES} | (sizes(scheme) if scheme and not is_request else {})
        for entry in entries:
            _check_entry(entry, wanted, scheme)
    except _BadLine as error:
        raise WrongCall(f"{path}, {error}") from None
    return KatFile(path, entries, scheme, line, is_request)


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > LARGEST_FILE
            data = b"" if too_large else file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise WrongCall(f"cannot read {path}: {error.strerror}") from error
    if too_large or len(data) > LARGEST_FILE:
        raise WrongCall(f"{path} is over 64 MB, which is too large for a known-answer file")
    return data


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:  # UTF-16 without its mark
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    return text.translate(INVISIBLE)


def _entries(lines: list[str]) -> Iterator[Entry]:
    entry = None
    for number, line in enumerate(lines, 1):
        if not line or line.startswith("#"):
            continue
        left, equals, right = line.partition("=")
        name, value = left.strip().lower(), "".join(right.partition("#")[0].split())
        if not equals or name not in ("count", "seed", *ANSWERS):
            raise _BadLine(
                number,
                f"{line[:30]!r} is not `count =`, `seed =`, `pk =`, `sk =`, "
                "`ct =` or `ss =`: the file is cut short, or no known-answer file",
            )
        if name == "count":
            if not re.fullmatch(r"[0-9]{1,9}", value):
                raise _BadLine(number, f"count is {value[:30]!r}, not a number: is it cut short?")
            if entry:
                yield entry
            entry = Entry(int(value))
        elif entry is None or name in entry.values:
            raise _BadLine(number, f"{name} has no `count =` line of its own before it")
        else:
            entry.values[name] = _hex(number, name, value)
        entry.lines[name] = number
    if entry:
        yield entry


def _hex(line: int, name: str, value: str) -> bytes:
    if wrong := re.search(r"[^0-9a-fA-F]", value):
        raise _BadLine(line, f"{name} holds {wrong[0]!r}, which is no hex digit")
    if len(value) % 2:
        raise _BadLine(line, f"{name} is cut short: it has an odd number of digits, {len(value)}")
    return bytes.fromhex(value)


def _scheme(path: Path, lines: list[str], first: Entry) -> tuple[ParameterSet | None, int]:
    """By the title, else by the size of the first key, else by the official file name."""
    for number, line in enumerate(lines[: first.lines["count"]], 1):
        if line.startswith("#") and (title := line.strip("# \t").lower()) in SETS:
            return SETS[title], number
    if pk := first.values.get("pk"):
        return next((s for s in SETS.values() if s.pk_bytes == len(pk)), None), first.lines["pk"]
    return next((s for s in SETS.values() if official_name(s) == path.stem), None), 1


def _check_entry(entry: Entry, wanted: dict[str, int], scheme: ParameterSet | None) -> None:
    for name, size in wanted.items():
        if name not in entry.values:
            cause = f"entry {entry.count} is cut short: it has no {name}"
            raise _BadLine(max(entry.lines.values()), cause)
        if (found := len(entry.values[name])) == size:
            continue
        others = [s for s in SETS.values() if sizes(s).get(name) == found]
        if others and scheme:
            cause = f"is for {others[0].title}, not {scheme.title}"
        else:
            cause = "is cut short" if found < size else "is too long"
        cause = f"{name} of entry {entry.count} {cause}: it has {found} bytes in place of {size}"
        raise _BadLine(entry.lines[name], cause)
