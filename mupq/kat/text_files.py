"""Reads a scheme's own text files: entries of `name = value` lines, or a key on each line."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from mupq.catalogue import schemes
from mupq.errors import WrongCall
from mupq.kat.cases import Case
from mupq.kat.lines import BadLine, Field, fields, is_count, lines, names_in
from mupq.kat.suites import Suite
from mupq.kat.vectors import vectors_of
from mupq.text import visible

BAD_KEY = "key"  # the field of a line in a list of keys, which must all be refused
_KEY_LINE = re.compile(r"[0-9a-fA-F]{1000}")

Entry = dict[str, Field]


def parse(path: Path, file: TextIO, head: str) -> Suite | None:
    """None if the `head` of the file shows no scheme's marks. Raises WrongCall for damage."""
    names, readers = names_in(head), [vectors_of(scheme) for scheme in schemes().values()]
    entries: Iterable[Entry]
    if marked := [reader for reader in readers if names.intersection(reader.text_marks)]:
        readers, verdict = marked[:1], "valid"
        entries = _entries(fields(file, ("count", *marked[0].text_fields), {}))
    elif not names and _KEY_LINE.search(head):
        readers, verdict = [one for one in readers if BAD_KEY in one.text_marks], "invalid"
        keys = ((number, line) for number, line in lines(file) if not line.startswith("#"))
        entries = ({BAD_KEY: Field(number, BAD_KEY, line.split())} for number, line in keys)
    else:
        return None
    try:
        cases = dict(_case(path, entry, verdict) for entry in entries)
    except BadLine as error:
        raise WrongCall(f"{visible(path)}, {error}") from None
    suite = Suite.of(path, cases, readers)
    suite.expect(cases)
    return suite


def _entries(found: Iterable[Field]) -> Iterator[Entry]:
    """An entry starts at `count`, or where a name comes again. All must have the same fields."""
    entries: list[Entry] = []
    for one in found:
        if not entries or one.name == "count" or one.name in entries[-1]:
            entries.append({})
        entries[-1][one.name] = one
    names = dict.fromkeys(name for entry in entries for name in entry)
    for entry in entries:
        if missing := [name for name in names if name not in entry]:
            line = max(one.line for one in entry.values())
            raise BadLine(line, f"the entry is cut short: it has no {missing[0]}")
        yield entry


def _case(path: Path, entry: Entry, verdict: str) -> tuple[int, Case]:
    values = {n: one.count() if is_count(n) else one.data().hex() for n, one in entry.items()}
    line = min(one.line for one in entry.values())
    label = f"line {line}" + (f" (count = {values['count']})" if "count" in values else "")
    return line, Case(visible(path), label, values | {"result": verdict}, "text")
