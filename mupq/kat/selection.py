"""Turns --kat and --kat-file into checks, each for one parameter set and one image."""

import functools
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from mupq.errors import WrongCall
from mupq.files import opened, parse_json, require_writable
from mupq.kat import checks, remote, rsp, suites
from mupq.kat.checks import Progress
from mupq.kat.examiner import Examiner
from mupq.rig import Rig
from mupq.sets import kem_sets, optional_tool, owners
from mupq.text import visible


@dataclass(frozen=True)
class Check:
    set_name: str
    image: str
    run: Callable[[Rig, Path, Progress], str]  # returns what passed, or raises Failure


def known_answers(name: str) -> Check:
    """A scheme's tools/vectors.py has the digests of NIST's .rsp files, or a test of its own."""
    tool = optional_tool(owners()[name], "vectors")
    if tool and hasattr(tool, "RSP_DIGESTS"):
        return Check(name, "kat", functools.partial(checks.official, kem_sets()[name]))
    if not (tool and hasattr(tool, "known_answers")):
        raise WrongCall(f"{name} has no known answers for --kat: use --kat-file")

    def run(rig: Rig, elf: Path, progress: Progress) -> str:
        with remote.connect(rig, elf, name) as device:
            return str(tool.known_answers(device, name, progress))

    return Check(name, "call", run)


def read(path: Path) -> rsp.KatFile | Examiner:
    """Content decides the format, not the name."""
    with opened(path) as file:
        is_json = re.search(r"^[ \t\[]*\{", file.read(4096), re.MULTILINE)
        file.seek(0)
        if is_json:
            return Examiner(suites.parse(path, parse_json(path, file)))
        return rsp.parse(path, file)


def of_file(file: rsp.KatFile | Examiner, chosen: Collection[str], named: bool) -> list[Check]:
    """A file brings its own sets, among the `chosen` ones if the user has `named` any."""
    if isinstance(file, Examiner):
        return _of_suite(file, chosen if named else owners())
    if file.params and named and file.params.name not in chosen:
        raise WrongCall(
            f"{visible(file.path)}, line {file.params_line}: the file is for another parameter "
            f"set, {file.params.name}, not {' or '.join(chosen)}"
        )
    sets = [file.params] if file.params else [s for s in kem_sets().values() if s.name in chosen]
    if not sets:
        raise WrongCall(f"{visible(file.path)} is for a KEM, not {' or '.join(chosen)}")
    for target in (checks.response_path(file, params) for params in sets if file.is_request):
        if not target.exists():
            require_writable(target)
    run = checks.respond if file.is_request else checks.compare
    return [Check(params.name, "kat", functools.partial(run, file, params)) for params in sets]


def _of_suite(examiner: Examiner, allowed: Collection[str]) -> list[Check]:
    suite = examiner.suite
    if not (names := [name for name in suite.tasks if name in allowed]):
        raise WrongCall(
            f"{visible(suite.path)} is for {', '.join(suite.tasks)}, not {' or '.join(allowed)}"
        )
    if suite.response:
        require_writable(suite.response)
    return [Check(name, "call", functools.partial(examiner.run, name)) for name in names]


def left_out(examiner: Examiner, ran: Collection[str]) -> str | None:
    """Accounts for the cases that no check counts."""
    suite, reasons = examiner.suite, examiner.suite.skipped[""].copy()
    for name in {*suite.tasks, *suite.skipped} - {"", *ran}:
        reasons += suite.skipped[name]
        reasons[f"{name} was not chosen"] += len(suite.tasks.get(name, ()))
    return f"{visible(suite.path)}: {suites.describe(+reasons)}" if +reasons else None
