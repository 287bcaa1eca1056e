"""Takes all the figures of one variant, on the cycle model."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from mupq import images
from mupq.bench.measure import Meter
from mupq.bench.results import Result
from mupq.catalogue import Scheme, Variant, schemes
from mupq.errors import Failure
from mupq.library import Build
from mupq.measure import measure
from mupq.model.flash import Flash
from mupq.model.machine import Fault
from mupq.platforms import Chip, emulator_for
from mupq.rig import Rig
from mupq.sets import optional_tool
from scripts.figures.lines import Line


@dataclass(frozen=True)
class Survey:
    lines: list[Line]
    kernels: list[Result]


def main_set(scheme: Scheme) -> str:
    """The middle one, which stands for all where a table has room for one."""
    return list(scheme.sets)[len(scheme.sets) // 2]


def per_set_kernels(scheme: Scheme) -> list[str]:
    """The kernels whose cycles depend on the set."""
    return list(getattr(optional_tool(scheme, "benchmark"), "PER_SET_KERNELS", []))


def chip_of(core: str) -> Chip:
    return emulator_for(core, "model").chip


def line(build: Build, set_name: str, api: str, wait_states: int = 0) -> Line:
    taken = measure(build, set_name, api, Flash(wait_states))
    cycles = {name: run.cycles for name, run in taken.runs.items()}
    sizes = {name: taken.figures[name] for name in ("stack", "flash")}
    return Line(build.variant, build.model_core, "model", api, set_name, cycles, sizes, wait_states)


def _lines(variant: Variant) -> list[Line]:
    """The library alone, which spares building and booting an image for each figure."""
    scheme, chip = schemes()[variant.scheme], chip_of(variant.core)
    build, waits = Build(variant.name, scheme=scheme.name), int(chip.text("HAL_FAST_WAIT_STATES"))
    lines = [
        line(build, set_name, api, wait_states)
        for set_name in variant.sets
        for api in variant.own_apis
        for wait_states in sorted({0, waits})
    ]
    if chip.text("HAL_RAM_CODE_LDSCRIPT") and variant.core != "any":
        name = main_set(scheme)
        moved = dataclasses.replace(build, rank=scheme.sets[name], cflags="-DSABER_RAM_CODE=1")
        taken = line(moved, name, variant.own_apis[0], waits)
        lines.append(dataclasses.replace(taken, in_ram=True))
    return lines


def kernels(variant: Variant, sets: Sequence[str], commit: str) -> list[Result]:
    rig = Rig(emulator_for(variant.core, "model"))
    results: list[Result] = []
    wanted = [(name, "kernels") for name in sets]
    with images.build(rig.platform.chip, variant.name, wanted, images.Settings()) as built:
        for name in sets:
            Meter(rig, variant, built, commit, 1, results.append).measure("kernels", name)
    return results


def survey(variant: Variant, commit: str) -> Survey:
    scheme = schemes()[variant.scheme]
    every_set = per_set_kernels(scheme) and "plain" in variant.own_apis
    sets = variant.sets if every_set else [main_set(scheme)]
    try:
        taken = Survey(_lines(variant), kernels(variant, sets, commit))
    except (Failure, Fault) as error:
        raise Failure(f"{variant.scheme} {variant.name}: {error}") from error
    print(f"measured {variant.scheme} {variant.name}", flush=True)
    return taken
