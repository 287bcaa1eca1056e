"""The flags that test.py and benchmarks.py share, and the jobs that they select."""

import argparse
from collections.abc import Callable, Collection
from dataclasses import dataclass

from crypto_kem.saber.tools.sets import SETS, ParameterSet
from mupq.catalogue import Variant, variants
from mupq.errors import WrongCall
from mupq.images import Settings
from mupq.links.flashers import PACKAGES
from mupq.platforms import PLATFORMS, Kind, emulator_for
from mupq.rig import TIMEOUT, Rig


@dataclass(frozen=True)
class Job:
    rig: Rig
    variant: Variant
    settings: Settings


def _within(low: float, high: float, kind: type[float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low} and {high}")
        return value

    return number


def parser(description: str, default_platform: str) -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser(description=description, epilog="docs/runner.md says more.")
    add = flags.add_argument
    add("schemes", nargs="*", metavar="SET", help=f"{', '.join(SETS)}; all by default")
    add("--exclude", action="store_true", help="run the sets that are not named")
    add(
        "-p",
        "--platform",
        choices=PLATFORMS,
        metavar="PLATFORM",
        help=f"{', '.join(PLATFORMS)}; by default {default_platform}, for each variant's core",
    )
    add(
        "--variant",
        action="append",
        metavar="NAME",
        help="may be repeated; by default all that fit the platform",
    )
    add("-o", "--opt", choices=("speed", "size", "debug"), default="speed", help="optimisation")
    add("-l", "--lto", action="store_true", help="link-time optimisation")
    add("--no-aio", action="store_true", help="as in pqm4; files are always compiled one by one")
    add(
        "-i",
        "--iterations",
        type=_within(1, 100_000, int),
        default=1,
        metavar="N",
        help="runs of each timed call",
    )
    add(
        "--stack-limit",
        type=_within(1, 100_000, int),
        metavar="BYTES",
        help="have the MPU stop an image whose stack grows beyond this",
    )
    add("-u", "--uart", metavar="PORT", help="a board's serial port; found if exactly one fits")
    add("--flasher", choices=PACKAGES, help="for a board; openocd by default")
    add(
        "--timeout",
        type=_within(0.1, 86_400, float),
        default=TIMEOUT,
        metavar="SECONDS",
        help=f"how long a device may be silent; {TIMEOUT:g} by default",
    )
    return flags


def _check_names(what: str, names: list[str], valid: Collection[str]) -> None:
    if unknown := [name for name in names if name not in valid]:
        hint = " (a variant goes after --variant)" if unknown[0] in variants() else ""
        raise WrongCall(f"{unknown[0]!r} is no {what}{hint}: choose from {', '.join(valid)}")


def schemes(options: argparse.Namespace) -> list[ParameterSet]:
    named = [name.lower() for name in options.schemes]
    _check_names("parameter set", named, SETS)
    chosen = [s for name, s in SETS.items() if not named or (name in named) != options.exclude]
    if not chosen:
        raise WrongCall("--exclude leaves no parameter set")
    return chosen


def jobs(options: argparse.Namespace, default: Kind) -> list[Job]:
    """A job for each variant, on the platform named or else on the `default` kind of emulator."""
    _check_names("variant", options.variant or [], variants())
    platform = PLATFORMS.get(options.platform)
    if (options.uart or options.flasher) and not (platform and platform.wiring):
        boards = " or ".join(name for name, board in PLATFORMS.items() if board.wiring)
        raise WrongCall(f"--uart and --flasher are for a board: add -p {boards}")
    clock = getattr(options, "clock", "benchmark")
    settings = Settings(options.opt, options.lto, options.iterations, clock, options.stack_limit)
    chosen = []
    for variant in (variants()[name] for name in dict.fromkeys(options.variant or variants())):
        place = platform or emulator_for(variant.core, default)
        if variant.core in ("any", place.chip.core):
            rig = Rig(place, options.uart, options.flasher or "openocd", options.timeout)
            chosen.append(Job(rig, variant, settings))
        elif options.variant:
            fitting = [v.name for v in variants().values() if v.core in ("any", place.chip.core)]
            raise WrongCall(
                f"{variant.name} is for the Cortex-{variant.core.upper()}, and {place.name} has a "
                f"Cortex-{place.chip.core.upper()}: choose from {', '.join(fitting)}"
            )
    if options.stack_limit and any(job.rig.platform.chip.core == "m0" for job in chosen):
        raise WrongCall("--stack-limit needs an MPU, which the Cortex-M0 lacks")
    return chosen
