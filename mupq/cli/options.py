"""The flags that test.py and benchmarks.py share, and the jobs that they select."""

import argparse
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from mupq.catalogue import DEFAULT_SCHEME, Variant, cores, schemes, variants
from mupq.errors import WrongCall
from mupq.images import Settings
from mupq.kinds import kind_of
from mupq.links import linux
from mupq.links.flashers import PACKAGES
from mupq.links.probes import serial_number
from mupq.platforms import F207, PLATFORMS, Kind, Platform, emulator_for
from mupq.rig import TIMEOUT, Rig
from mupq.sets import as_prefix, owners

HOST_ITERATIONS = 200  # Real time varies, and the first calls find the caches cold.


@dataclass(frozen=True)
class Job:
    rig: Rig
    variant: Variant
    settings: Settings
    sets: list[str]


def within(low: float, high: float, kind: type[float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low} and {high}")
        return value

    return number


def parser(description: str, default_platform: str) -> argparse.ArgumentParser:
    flags = argparse.ArgumentParser(
        description=description, epilog="docs/measure/runner.md says more."
    )
    add = flags.add_argument
    default = schemes()[DEFAULT_SCHEME].title
    add("sets", nargs="*", metavar="SET", help=f"{', '.join(owners())}; {default}'s by default")
    add("--exclude", action="store_true", help="run the other sets of the same schemes")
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
        type=within(1, 100_000, int),
        metavar="N",
        help="runs of each timed call; by default 1, and 8 for signatures",
    )
    add(
        "--stack-limit",
        type=within(1, 100_000, int),
        metavar="BYTES",
        help="have the MPU stop an image whose stack grows beyond this",
    )
    add("--ram-code", action="store_true", help="run the hot code from RAM (docs/use/building.md)")
    add("-u", "--uart", metavar="PORT", help="a board's serial port; found if exactly one fits")
    add("--flasher", choices=PACKAGES, help="for a board; openocd by default")
    add("--probe", metavar="SERIAL", help="a board's ST-LINK, where several are plugged in")
    add(
        "--timeout",
        type=within(0.1, 86_400, float),
        metavar="SECONDS",
        help=f"how long a device may be silent; {TIMEOUT:g} by default, more for big integers",
    )
    return flags


def _sets_named(word: str) -> list[str]:
    """A set by its prefix or its title, or else all the sets of a scheme."""
    name = as_prefix(word)
    if name in owners():
        return [name]
    if name in schemes():
        return list(schemes()[name].sets)
    is_variant = any(word in variants(scheme) for scheme in schemes())
    hint = " (a variant goes after --variant)" * is_variant
    raise WrongCall(f"{word!r} is no parameter set{hint}: choose from {', '.join(owners())}")


def sets(options: argparse.Namespace) -> list[str]:
    named = {name for word in options.sets for name in _sets_named(word)}
    if not named:
        return list(schemes()[DEFAULT_SCHEME].sets)
    meant = {owners()[name] for name in named}
    among = [name for name, scheme in owners().items() if scheme in meant]
    if not (chosen := [name for name in among if (name in named) != options.exclude]):
        raise WrongCall("--exclude leaves no parameter set")
    return chosen


def _variants(named: list[str], scheme_names: Iterable[str]) -> list[Variant]:
    """A name need not fit every scheme of the run, but each scheme needs one that does."""
    offered = {scheme: variants(scheme) for scheme in scheme_names}
    valid = list(dict.fromkeys(name for some in offered.values() for name in some))
    if unknown := [name for name in named if name not in valid]:
        raise WrongCall(f"{unknown[0]!r} is no variant: choose from {', '.join(valid)}")
    chosen = []
    for scheme, some in offered.items():
        if not (found := [some[name] for name in dict.fromkeys(named or some) if name in some]):
            raise WrongCall(f"{scheme} has none of these variants: add one of {', '.join(some)}")
        chosen += found
    return chosen


def _misfit(variant: Variant, place: Platform) -> WrongCall:
    fitting = [v.name for v in variants(variant.scheme).values() if v.runs_on(place.chip.core)]
    return WrongCall(
        f"{variant.name} is for the {cores()[variant.default_core].title}, and {place.name} has a "
        f"{cores()[place.chip.core].title}: choose from {', '.join(fitting)}"
    )


def _places(
    variant: Variant, names: list[str], named: Platform | None, default: Kind
) -> list[tuple[Platform, list[str]]]:
    """Where these sets run. Unless a platform is named, none goes to a RAM that is too small."""
    home = named or emulator_for(variant.core, default)
    is_small = not named and "HARNESS_SMALL_RAM" in home.chip.words("HAL_HARNESS_DEFINES")
    large = schemes()[variant.scheme].words("SCHEME_LARGE_SETS") * is_small
    places = [(home, [name for name in names if name not in large])]
    if moved := [name for name in names if name in large]:
        places.append((emulator_for(F207.core, default), moved))
    return [(place, its) for place, its in places if its]


def jobs(options: argparse.Namespace, default: Kind, set_names: Iterable[str]) -> list[Job]:
    """A job for each variant, on the platform named or else on the `default` kind of emulator."""
    by_scheme: dict[str, list[str]] = {}
    for name in dict.fromkeys(set_names):
        by_scheme.setdefault(owners()[name].name, []).append(name)
    platform = PLATFORMS.get(options.platform)
    probe = None if options.probe is None else serial_number(options.probe)
    if (options.uart or options.flasher or probe) and not (platform and platform.wiring):
        boards = " or ".join(name for name, board in PLATFORMS.items() if board.wiring)
        raise WrongCall(f"--uart, --flasher and --probe are for a board: add -p {boards}")
    if platform and platform.kind == "host" and not linux.runs_natively():
        others = " or ".join(name for name in platform.chip.platforms if name != platform.name)
        raise WrongCall(f"{platform.name} needs this machine to be AArch64 Linux: use -p {others}")
    clock = getattr(options, "clock", "benchmark")
    chosen = []
    for variant in _variants(options.variant or [], by_scheme):
        if not (platform or options.variant or variant.on_cortex_m):
            continue  # It needs tools that a set-up for the runner does not install.
        for place, names in _places(variant, by_scheme[variant.scheme], platform, default):
            if options.variant and not variant.runs_on(place.chip.core):
                raise _misfit(variant, place)
            if options.variant or not platform or place.chip.takes_by_default(variant):
                kind = kind_of(schemes()[variant.scheme])
                timeout = options.timeout or max(TIMEOUT, kind.silence)
                rig = Rig(place, options.uart, options.flasher or "openocd", timeout, probe)
                usual = HOST_ITERATIONS if place.kind == "host" else kind.iterations
                iterations = options.iterations or usual
                settings = Settings(
                    options.opt,
                    options.lto,
                    iterations,
                    clock,
                    options.stack_limit,
                    options.ram_code,
                )
                chosen.append(Job(rig, variant, settings, names))
    without_mpu = {job.rig.platform.chip.core for job in chosen} & {"m0", "a72"}
    if options.stack_limit and without_mpu:
        title = cores()[min(without_mpu)].title
        raise WrongCall(f"--stack-limit needs an MPU, which the {title} lacks")
    if options.ram_code and not all(job.rig.platform.runs_ram_code for job in chosen):
        fitting = " or ".join(name for name, one in PLATFORMS.items() if one.runs_ram_code)
        raise WrongCall(f"--ram-code needs -p {fitting}")
    return chosen
