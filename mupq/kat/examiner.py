"""Puts the cases of a file to devices, and judges or keeps the answers."""

from pathlib import Path

from mupq.errors import Failure, WrongCall
from mupq.kat import json_files, remote
from mupq.kat.cases import Answers, Case, Number, WrongAnswer
from mupq.kat.checks import Uncompared, difference
from mupq.kat.suites import Suite, Task, describe
from mupq.kat.vectors import Progress
from mupq.rig import Rig
from mupq.saving import save_beside
from mupq.text import visible

MOST_NAMED = 5


class Examiner:
    """Where the file has no answers, the first device's are kept, and the others must agree."""

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self._answers: dict[int, Answers] = {}

    def run(self, set_name: str, rig: Rig, elf: Path, progress: Progress) -> str:
        """Returns what passed, or raises Failure with the failing cases."""
        suite, key = self.suite, self.suite.key_of(set_name)
        tasks, skipped = suite.tasks[key], suite.skipped[key].copy()
        faults: list[str] = []
        ran = 0
        with remote.connect(rig, elf, set_name) as device:
            for done, task in enumerate(tasks, 1):
                try:
                    fault = self._fault(task, device)
                except remote.Skipped as reason:
                    skipped[str(reason)] += 1
                except Failure as error:
                    raise Failure("\n".join([*faults, f"{_name(task)}: {error}"])) from error
                else:
                    ran += 1
                    faults += [f"{_name(task)}: {fault}"] * bool(fault)
                progress(done, len(tasks))
        report = f"{ran} cases of {visible(suite.path)}, {describe(skipped)}"
        report += "".join(f"; {count} {remark}" for remark, count in device.remarks.items())
        report += f"; compared with {visible(suite.against.name)}" if suite.against else ""
        if faults:
            raise Failure("\n".join([f"{len(faults)} fail among {report}", *faults[:MOST_NAMED]]))
        if not ran:
            raise Failure(f"nothing ran: {report}")
        return Uncompared(f"answered {report}") if suite.response else report

    def save(self) -> str | None:
        """Write the answers so far, and say where. Only whole ones get the expected name."""
        if not (self.suite.response and self._answers):
            return None
        count, total = len(self._answers), len(list(self.suite.all_tasks()))
        path = self.suite.response
        path = path if count == total else path.with_suffix(".partial.json")
        kept = save_beside(path, json_files.response_text(self.suite, self._answers))
        return f"The answers to {count} of {total} cases are in {kept}"

    def _fault(self, task: Task, device: remote.Remote) -> str:
        """Empty for a right answer."""
        verdict = task.case.verdict
        try:
            answers = task.plan.run(device)
            if verdict == "invalid":
                return "the device accepts it, though the case is invalid"
            if task.expected is None:
                agrees = self._answers.setdefault(task.number, answers) == answers
                return "" if agrees else "the answer differs from that of the variant before"
            if task.plan.judge:
                task.plan.judge(device, task.expected)
            else:
                _compare(answers, task.expected)
        except remote.Refused as refusal:
            return f"{refusal}, though the case is valid" if verdict == "valid" else ""
        except (WrongAnswer, WrongCall) as fault:
            return str(fault)
        return ""


def _name(task: Task) -> str:
    comment = task.case.fields.get("comment")
    return task.case.label + f" ({visible(comment):.80})" * bool(comment)


def _compare(answers: Answers, expected: Case, within: str = "") -> None:
    for name, ours in answers.items():
        how = ""
        if isinstance(ours, list):
            parts = expected.parts(name)
            for at, (one, part) in enumerate(zip(ours, parts, strict=False)):
                _compare(one, part, f"{name}[{at}].")
            if len(parts) != len(ours):
                how = f"has {len(ours)} items on the device, and {len(parts)} in the file"
        elif isinstance(ours, bytes):
            if not (isinstance(ours, Number) and int.from_bytes(ours) == expected.number(name)):
                how = difference(ours, expected.data(name))
        # Beside a result, which is compared too, a file may leave out that there is one.
        elif ours is not True or len(answers) == 1 or expected.has(name):
            theirs = expected.get(name, type(ours))
            how = f"is {ours} on the device, and {theirs} in the file" * (ours != theirs)
        if how:
            raise WrongAnswer(f"{within}{name} {how}")
