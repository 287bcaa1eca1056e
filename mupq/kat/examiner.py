"""Puts the cases of an ACVP or Wycheproof file to devices, and judges or keeps the answers."""

from pathlib import Path

from mupq.errors import Failure, WrongCall
from mupq.files import save_beside
from mupq.kat import remote, suites
from mupq.kat.cases import Answers, Case
from mupq.kat.checks import Progress, difference
from mupq.rig import Rig
from mupq.text import visible

MOST_NAMED = 5


class Examiner:
    """Where the file has no answers, the first device's are kept, and the others must agree."""

    def __init__(self, suite: suites.Suite) -> None:
        self.suite = suite
        self._answers: dict[int, Answers] = {}

    def run(self, set_name: str, rig: Rig, elf: Path, progress: Progress) -> str:
        """Returns what passed, or raises Failure with the failing cases."""
        tasks, skipped = self.suite.tasks[set_name], self.suite.skipped[set_name].copy()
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
        counted = f"{ran} cases of {visible(self.suite.path)}, {suites.describe(skipped)}"
        if faults:
            raise Failure("\n".join([f"{len(faults)} fail among {counted}", *faults[:MOST_NAMED]]))
        if not ran:
            raise Failure(f"nothing ran: {counted}")
        return f"answered {counted}" if self.suite.response else counted

    def save(self) -> str | None:
        """Write the answers so far, and say where. Only whole ones get the expected name."""
        if not (self.suite.response and self._answers):
            return None
        count, total = len(self._answers), sum(map(len, self.suite.tasks.values()))
        path = self.suite.response
        path = path if count == total else path.with_suffix(".partial.json")
        kept = save_beside(path, suites.response_text(self.suite, self._answers))
        return f"The answers to {count} of {total} cases are in {kept}"

    def _fault(self, task: suites.Task, device: remote.Remote) -> str:
        """Empty for a right answer."""
        verdict = "valid" if task.case.is_acvp else task.case.get("result", str)
        try:
            answers = task.plan(device)
        except remote.Refused as refusal:
            return f"{refusal}, though the case is valid" if verdict == "valid" else ""
        if verdict == "invalid":
            return "the device accepts it, though the case is invalid"
        if task.expected:
            return _disagreement(answers, task.expected)
        agrees = self._answers.setdefault(task.number, answers) == answers
        return "" if agrees else "the answer differs from that of the variant before"


def _name(task: suites.Task) -> str:
    comment = task.case.fields.get("comment")
    return f"tcId {task.number}" + f" ({visible(comment):.80})" * bool(comment)


def _disagreement(answers: Answers, expected: Case) -> str:
    try:
        for name, ours in answers.items():
            if isinstance(ours, bytes):
                if how := difference(ours, expected.data(name)):
                    return f"{name} {how}"
            elif ours != expected.get(name, bool):
                return f"{name} is {ours} on the device, and {not ours} in the file"
    except WrongCall as damage:
        return str(damage)
    return ""
