"""Runs steps one after another, shows each verdict at once, and goes on after a failure."""

import contextlib
from collections.abc import Callable, Collection, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text

from mupq import images
from mupq.cli.command import explain
from mupq.cli.options import Job
from mupq.errors import Failure, Unreachable
from mupq.kat import vectors
from mupq.kat.checks import Uncompared
from mupq.text import visible_lines


class Tally:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.passed = self.failed = self.uncompared = 0

    @contextlib.contextmanager
    def built(
        self, job: Job, wanted: Collection[tuple[str, str]]
    ) -> Iterator[images.Images | None]:
        """The job's images; None, and a failure counted, if they do not build."""
        platform, variant = job.rig.platform, job.variant.name
        with contextlib.ExitStack() as lasting:
            result = None
            with self._step(f"{platform.name} {variant}: build"):
                build = images.build(platform.chip, variant, wanted, job.settings)
                result = lasting.enter_context(build)
            yield result

    def run(self, job: Job, set_name: str, step: Callable[[vectors.Progress], str]) -> None:
        """`step` returns what passed, or raises Failure."""
        label = f"{job.rig.platform.name} {job.variant.name} {set_name}"
        with self._step(label) as advance:
            if isinstance(report := step(advance), Uncompared):
                self._verdict("DONE", "yellow", f"{label}: {report}")
                self.uncompared += 1
            else:
                self._verdict("PASS", "green", f"{label}: {report}")
                self.passed += 1

    def finish(self) -> int:
        counts = [f"{self.passed} passed"] * bool(self.passed or not self.uncompared)
        counts += [f"{self.uncompared} answered but not compared"] * bool(self.uncompared)
        self.console.print(", ".join([*counts, f"{self.failed} failed"]), style="bold")
        return 0 if (self.passed or self.uncompared) and not self.failed else 1

    @contextlib.contextmanager
    def _step(self, label: str) -> Iterator[vectors.Progress]:
        columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
        bar = Progress(*columns, console=self.console, transient=True)
        task = bar.add_task(label, total=None)
        try:
            with bar if self.console.is_terminal else contextlib.nullcontext():
                yield lambda done, total: bar.update(task, completed=done, total=total)
        except Unreachable:
            raise
        except Failure as error:
            self.failed += 1
            self._verdict("FAIL", "red", f"{label}: {explain(error)}")

    def _verdict(self, word: str, colour: str, text: str) -> None:
        line = Text.assemble((word, f"bold {colour}"), " ", visible_lines(text))
        self.console.print(line, soft_wrap=True)
