"""The cases of one file by parameter set, each with its plan and its expected answers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mupq.errors import WrongCall
from mupq.kat.cases import Case, Plan
from mupq.kat.remote import Skipped
from mupq.kat.sha3 import ANY_SET
from mupq.kat.vectors import Vectors
from mupq.text import visible


@dataclass
class Task:
    number: int  # the tcId, or the line
    case: Case
    plan: Plan
    expected: Case | None = None  # None where the answer is yet to be written

    def is_answered_in(self, case: Case) -> bool:
        return any(map(case.has, self.plan.answers))


@dataclass
class Suite:
    """Cases of no set here are skipped under the empty name."""

    path: Path
    tasks: dict[str, list[Task]] = field(default_factory=lambda: defaultdict(list))
    skipped: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    against: Path | None = None  # where the answers come from, if not from the file itself
    response: Path | None = None  # where they go, if it came without any
    document: Any = None  # the prompt, whose shape the response takes

    @classmethod
    def of(cls, path: Path, cases: Mapping[int, Case], readers: Sequence[Vectors]) -> "Suite":
        suite = cls(path)
        for number, case in cases.items():
            claims = ((reader, name) for reader in readers if (name := reader.set_of(case)))
            reader, name = next(claims, (None, ""))
            try:
                if reader is None:
                    raise Skipped(f"the library has no {_subject(case)}")
                task = Task(number, case, reader.plan(case, name))
                suite.tasks[name].append(task)
            except Skipped as reason:
                suite.skipped[name][str(reason)] += 1
        if not suite.tasks:
            reasons = describe(sum(suite.skipped.values(), Counter[str]()))
            raise WrongCall(f"{visible(path)} has no case that can run: {reasons}")
        return suite

    def all_tasks(self) -> Iterator[Task]:
        return (task for some in self.tasks.values() for task in some)

    def expect(self, results: Mapping[int, Case]) -> None:
        """No case may run without the answers that it is to be held against."""
        for task in self.all_tasks():
            if task.number not in results:
                raise task.case.damage("the expected results beside it lack this case")
            task.expected = expected = results[task.number]
            if task.case.verdict == "invalid":
                continue
            if task.plan.answers and not task.is_answered_in(expected):
                raise expected.damage(f"its answer is missing: {', '.join(task.plan.answers)}")
            for name in task.plan.answers:
                if isinstance(expected.fields.get(name), str):
                    expected.number(name)

    def key_of(self, set_name: str) -> str:
        """Under which name the cases for a set's image are."""
        return ANY_SET if ANY_SET in self.tasks else set_name

    def left_out(self, set_names: Collection[str]) -> str | None:
        """Accounts for the cases that the runs for these sets do not count."""
        reasons = self.skipped[""].copy()
        for name in {*self.tasks, *self.skipped} - {"", *map(self.key_of, set_names)}:
            reasons += self.skipped[name]
            reasons[f"{name} was not chosen"] += len(self.tasks.get(name, ()))
        return f"{visible(self.path)}: {describe(+reasons)}" if +reasons else None


def describe(skipped: Counter[str]) -> str:
    reasons = "; ".join(f"{visible(reason)} ({count})" for reason, count in skipped.most_common())
    return f"{skipped.total()} skipped" + f": {reasons}" * bool(reasons)


def _subject(case: Case) -> str:
    bits = case.fields.get(case.first_of("modulo", "keySize"))
    name = case.get(case.first_of("algorithm", "parameterSet"), str)
    return f"{case.get('parameterSet', str, name):.60}" + f" of {bits!s:.9} bits" * bool(bits)
