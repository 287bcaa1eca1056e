"""test.py: the test image, or known answers."""

import argparse
import contextlib
import functools
from pathlib import Path

from rich.console import Console

from mupq import functional
from mupq.cli import options
from mupq.cli.command import console, guarded
from mupq.cli.tally import Tally
from mupq.kat import selection
from mupq.kat.examiner import Examiner
from mupq.kat.selection import Check
from mupq.kinds import kind_of
from mupq.sets import owners


def _parser() -> argparse.ArgumentParser:
    parser = options.parser("Tests the library on a board or an emulator.", "QEMU")
    parser.add_argument("--kat", action="store_true", help="run each set's 100 known answers")
    parser.add_argument(
        "--kat-file",
        action="append",
        type=Path,
        default=[],
        metavar="FILE",
        help="check or answer a .rsp, .req, ACVP, Wycheproof or CCTV file; may be repeated",
    )
    return parser


def _test_image(name: str) -> Check:
    kind = kind_of(owners()[name])
    return Check(name, "test", lambda rig, elf, progress: functional.run(rig, elf, kind))


def _conclude(out: Console, examiner: Examiner, checks: list[Check]) -> None:
    for line in (examiner.save(), examiner.suite.left_out([c.set_name for c in checks])):
        if line:
            out.print(line, soft_wrap=True)


def _run(tally: Tally, job: options.Job, checks: list[Check]) -> None:
    ours = [check for check in checks if check.set_name in job.sets]
    with tally.built(job, {(check.set_name, check.image) for check in ours}) as images:
        if images is None:
            return
        for check in ours:
            elf = images.elf(check.set_name, check.image)
            tally.run(job, check.set_name, functools.partial(check.run, job.rig, elf))


def test(arguments: list[str] | None = None) -> int:
    chosen = _parser().parse_intermixed_args(arguments)
    sets, tally = options.sets(chosen), Tally(console())
    checks = [selection.known_answers(name) for name in sets if chosen.kat]
    with contextlib.ExitStack() as at_the_end:
        for file in map(selection.read, dict.fromkeys(chosen.kat_file)):
            checks += (found := selection.of_file(file, sets, bool(chosen.sets)))
            if isinstance(file, Examiner):
                at_the_end.callback(_conclude, tally.console, file, found)
        checks = checks or [_test_image(name) for name in sets]
        for job in options.jobs(chosen, "qemu", [check.set_name for check in checks]):
            _run(tally, job, checks)
    return tally.finish()


def main() -> int:
    return guarded(test)
