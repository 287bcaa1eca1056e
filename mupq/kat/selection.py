"""Turns --kat and --kat-file into checks, each for one parameter set and one image."""

import functools
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from mupq.errors import WrongCall
from mupq.kat import checks, json_files, remote, rsp, text_files
from mupq.kat.examiner import Examiner
from mupq.kat.sha3 import ANY_SET
from mupq.kat.vectors import Progress, vectors_of
from mupq.reading import opened, parse_json
from mupq.rig import Rig
from mupq.saving import require_writable
from mupq.sets import KemSet, kem_sets, owners
from mupq.text import visible

HEAD_CHARACTERS = 1 << 15
Run = Callable[[Rig, Path, Progress], str]  # returns what passed, or raises Failure


@dataclass(frozen=True)
class Check:
    set_name: str
    image: str
    run: Run


def known_answers(name: str) -> Check:
    vectors = vectors_of(owners()[name])
    if vectors.rsp_digests:
        return Check(name, "kat", functools.partial(checks.official, kem_sets()[name]))

    def run(rig: Rig, elf: Path, progress: Progress) -> str:
        with remote.connect(rig, elf, name) as device:
            return vectors.known_answers(device, name, progress)

    return Check(name, "call", run)


def read(path: Path) -> rsp.KatFile | Examiner:
    """Content decides the format, not the name."""
    with opened(path) as file:
        head = file.read(HEAD_CHARACTERS)
        file.seek(0)
        if re.search(r"^[ \t\[]*\{", head, re.MULTILINE):
            return Examiner(json_files.parse(path, parse_json(path, file)))
        suite = text_files.parse(path, file, head)
        return Examiner(suite) if suite else rsp.parse(path, file)


def of_file(file: rsp.KatFile | Examiner, chosen: Collection[str], named: bool) -> list[Check]:
    """A file brings its own sets, among the `chosen` ones if the user has `named` any."""
    if isinstance(file, Examiner):
        return _of_suite(file, chosen, named)
    if file.params and named and file.params.name not in chosen:
        raise WrongCall(
            f"{visible(file.path)}, line {file.params_line}: the file is for another parameter "
            f"set, {file.params.name}, not {' or '.join(chosen)}"
        )
    sets = [file.params] if file.params else [s for s in kem_sets().values() if s.name in chosen]
    if not sets:
        raise WrongCall(f"{visible(file.path)} is for a KEM, not {' or '.join(chosen)}")
    return [Check(params.name, "kat", _of_rsp(file, params)) for params in sets]


def _of_rsp(file: rsp.KatFile, params: KemSet) -> Run:
    if not file.is_request:
        return functools.partial(checks.compare, file, params)
    if not (exists := (target := checks.response_path(file, params)).exists()):
        require_writable(target)
    return functools.partial(checks.respond, file, params, exists)


def _of_suite(examiner: Examiner, chosen: Collection[str], named: bool) -> list[Check]:
    suite = examiner.suite
    if ANY_SET in suite.tasks:  # The sets of one archive share its hash functions.
        names = list({owners()[name]: name for name in reversed(list(chosen))}.values())
    elif not (names := [name for name in suite.tasks if name in chosen or not named]):
        raise WrongCall(
            f"{visible(suite.path)} is for {', '.join(suite.tasks)}, not {' or '.join(chosen)}"
        )
    if suite.response:
        require_writable(suite.response)
    return [Check(name, "call", functools.partial(examiner.run, name)) for name in names]
