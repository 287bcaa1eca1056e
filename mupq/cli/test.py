"""test.py: the test image, or known answers."""

import argparse
import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from crypto_kem.saber.tools.sets import ParameterSet
from mupq import selftest
from mupq.cli import options
from mupq.cli.command import console, guarded
from mupq.cli.tally import Advance, Tally
from mupq.errors import WrongCall
from mupq.kat import checks, rsp
from mupq.rig import Rig


@dataclass(frozen=True)
class Check:
    scheme: ParameterSet
    image: str
    run: Callable[[Rig, Path, ParameterSet, Advance], str]


def _self_test(rig: Rig, elf: Path, scheme: ParameterSet, advance: Advance) -> str:
    return selftest.run(rig, elf)


def _file_checks(path: Path, schemes: list[ParameterSet]) -> list[Check]:
    file = rsp.read(path)
    if file.scheme and file.scheme not in schemes:
        raise WrongCall(
            f"{path}, line {file.scheme_line}: the file is for another parameter set, "
            f"{file.scheme.name}, not {' or '.join(scheme.name for scheme in schemes)}"
        )
    run = functools.partial(checks.respond if file.is_request else checks.compare, file)
    return [Check(scheme, "kat", run) for scheme in ([file.scheme] if file.scheme else schemes)]


def _checks(chosen: argparse.Namespace) -> list[Check]:
    schemes = options.schemes(chosen)
    found = [Check(scheme, "kat", checks.official) for scheme in schemes if chosen.kat]
    found += [check for path in chosen.kat_file for check in _file_checks(path, schemes)]
    return found or [Check(scheme, "test", _self_test) for scheme in schemes]


def test(arguments: list[str] | None = None) -> int:
    parser = options.parser("Tests the library on a board or an emulator.", "QEMU")
    parser.add_argument("--kat", action="store_true", help="run the 100 official known answers")
    parser.add_argument(
        "--kat-file",
        action="append",
        type=Path,
        default=[],
        metavar="FILE",
        help="check a .rsp file, or answer a .req file; may be repeated",
    )
    chosen = parser.parse_intermixed_args(arguments)
    jobs, wanted = options.jobs(chosen, "qemu"), _checks(chosen)
    tally = Tally(console())
    for job in jobs:
        with tally.built(job, {(check.scheme.name, check.image) for check in wanted}) as images:
            if images is None:
                continue
            for check in wanted:
                elf = images.elf(check.scheme.name, check.image)
                step = functools.partial(check.run, job.rig, elf, check.scheme)
                tally.run(job, check.scheme.name, step)
    return tally.finish()


def main() -> int:
    return guarded(test)
