"""Reads NIST's ACVP files and Wycheproof's, and writes ACVP's expectedResults.json."""

import json
from collections import ChainMap, Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

from mupq.catalogue import schemes
from mupq.errors import WrongCall
from mupq.files import read_json
from mupq.kat.cases import Answers, Case, Plan, Vectors
from mupq.kat.remote import Skipped
from mupq.sets import optional_tool
from mupq.text import visible

IDENTITY = ("vsId", "algorithm", "mode", "revision")
VERDICTS = ("valid", "invalid", "acceptable")


@dataclass(frozen=True)
class Task:
    number: int  # the tcId
    case: Case
    plan: Plan
    expected: Case | None  # None where the answer is yet to be written


@dataclass
class Suite:
    """A file's cases by parameter set. Those of no set here are skipped under the empty name."""

    path: Path
    document: Any
    response: Path | None = None  # where the answers go, if the file came without them
    tasks: dict[str, list[Task]] = field(default_factory=lambda: defaultdict(list))
    skipped: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def describe(skipped: Counter[str]) -> str:
    reasons = "; ".join(f"{visible(reason)} ({count})" for reason, count in skipped.most_common())
    return f"{skipped.total()} skipped" + f": {reasons}" * bool(reasons)


def parse(path: Path, document: Any) -> Suite:
    """Raises WrongCall, with the case and the cause, for a file that cannot be used."""
    suite, cases = Suite(path, document), _cases(path, document)
    is_acvp = any(case.is_acvp for case in cases.values())
    expected = _expected(suite) if is_acvp else cases
    tools = [optional_tool(scheme, "vectors") for scheme in schemes().values()]
    readers = [cast(Vectors, tool) for tool in tools if hasattr(tool, "plan")]
    for number, case in cases.items():
        if not is_acvp and (verdict := case.get("result", str)) not in VERDICTS:
            raise WrongCall(f"{case.where}: result is {verdict!r:.30}, not one of {VERDICTS}")
        claims = ((reader, name) for reader in readers if (name := reader.set_of(case)))
        reader, name = next(claims, (None, ""))
        try:
            if reader is None:
                raise Skipped(f"the library has no {_subject(case)}")
            task = Task(number, case, reader.plan(case, name), expected.get(number))
        except Skipped as reason:
            suite.skipped[name][str(reason)] += 1
            continue
        if task.expected:
            for answer in reader.HEX_ANSWERS:
                task.expected.data(answer, b"")
        elif not suite.response:
            raise WrongCall(f"{case.where}: the expected results beside it lack this case")
        suite.tasks[name].append(task)
    if not suite.tasks:
        reasons = describe(sum(suite.skipped.values(), Counter[str]()))
        raise WrongCall(f"{visible(path)} has no case that can run: {reasons}")
    return suite


def response_text(suite: Suite, answers: Mapping[int, Answers]) -> str:
    """In the shape of the prompt: bare, or in ACVP's envelope."""
    groups = defaultdict(list)
    for task in sorted((t for some in suite.tasks.values() for t in some), key=lambda t: t.number):
        if task.number in answers:
            pairs = answers[task.number].items()
            test = {name: v.hex().upper() if isinstance(v, bytes) else v for name, v in pairs}
            groups[task.case.get("tgId", int)].append({"tcId": task.number} | test)
    prompt = _body(suite.path, suite.document)
    body = {name: prompt[name] for name in (*IDENTITY, "isSample") if name in prompt}
    body["testGroups"] = [{"tgId": group, "tests": tests} for group, tests in groups.items()]
    wrapped = isinstance(suite.document, list)
    whole = [body if part is prompt else part for part in suite.document] if wrapped else body
    return json.dumps(whole, indent=2) + "\n"


def _subject(case: Case) -> str:
    return case.get("parameterSet", str, case.get("algorithm", str))[:60]


def _body(path: Path, document: Any) -> dict[str, Any]:
    """An ACVP server sends a list: its version, and then the vector set."""
    parts = document if isinstance(document, list) else [document]
    bodies = [part for part in parts if isinstance(part, dict) and "testGroups" in part]
    if len(bodies) > 1:
        raise WrongCall(f"{visible(path)} holds several vector sets: give each a file")
    if not bodies:
        raise WrongCall(f"{visible(path)} has no testGroups: it is no ACVP or Wycheproof file")
    return bodies[0]


def _objects(path: Path, parent: dict[str, Any], name: str) -> Iterator[dict[str, Any]]:
    found = parent.get(name)
    if not (isinstance(found, list) and all(isinstance(one, dict) for one in found)):
        raise WrongCall(f"{visible(path)} is damaged: {name} is not a list of objects")
    return iter(found)


def _cases(path: Path, document: Any) -> dict[int, Case]:
    body, cases, shown = _body(path, document), dict[int, Case](), visible(path)
    for group in _objects(path, body, "testGroups"):
        for test in _objects(path, group, "tests"):
            fields, is_acvp = ChainMap(test, group, body), "vsId" in body or "tgId" in group
            number = Case(f"{shown}, case {len(cases) + 1}", test, is_acvp).get("tcId", int)
            if number in cases:
                raise WrongCall(f"{shown} has two cases with tcId {number}")
            cases[number] = Case(f"{shown}, tcId {number}", fields, is_acvp)
            if is_acvp:
                cases[number].get("tgId", int)
    return cases


def _expected(suite: Suite) -> dict[int, Case]:
    """The results beside an ACVP prompt. Without any, the suite is told where to write them."""
    path, name = suite.path, suite.path.name.removesuffix(".gz")
    if "expectedResults" in name:
        raise WrongCall(f"{visible(path)} holds the answers: name the prompt.json beside it")
    sibling = name.replace("prompt", "expectedResults") if "prompt" in name else None
    plain = path.with_name(sibling or "expectedResults.json")
    source = next((p for p in (plain, path.with_name(f"{plain.name}.gz")) if p.exists()), None)
    if source is None:
        suite.response = plain
        return {}
    document = read_json(source)
    theirs, ours = _body(source, document), _body(path, suite.document)
    for key in IDENTITY:
        if key in theirs and theirs[key] != ours.get(key):
            raise WrongCall(
                f"{visible(source)} answers another prompt: its {key} is {theirs[key]!r:.40}, "
                f"not {ours.get(key)!r:.40}"
            )
    return _cases(source, document)
