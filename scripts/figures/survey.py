"""Takes all the figures of one variant, on the cycle model."""

from dataclasses import dataclass, replace

from mupq import images
from mupq.bench.measure import Meter
from mupq.bench.results import Result
from mupq.catalogue import Scheme, Variant, cores, schemes
from mupq.errors import Failure
from mupq.library import Build
from mupq.measure import measure
from mupq.model.flash import Flash
from mupq.model.machine import Fault
from mupq.platforms import CHIPS, emulator_for
from mupq.rig import Rig
from mupq.sets import optional_tool
from scripts.figures.lines import Line


@dataclass(frozen=True)
class Survey:
    variant: Variant
    lines: list[Line]
    kernels: list[Result]


def main_set(scheme: Scheme) -> str:
    """The middle one, which stands for all where a table has room for one."""
    return list(scheme.sets)[len(scheme.sets) // 2]


def fast_clock(core: str) -> tuple[int, int]:
    """The hertz and the flash's wait states of the core's fastest chip; zeros if it has none."""
    chips = (
        one for one in CHIPS.values() if one.core == core and "thumb1" in cores()[core].features
    )
    keys = "HAL_FAST_HZ", "HAL_FAST_WAIT_STATES"
    hertz, waits = max(([int(one.text(key) or 0) for key in keys] for one in chips), default=(0, 0))
    return hertz, waits


def line(build: Build, set_name: str, api: str, wait_states: int = 0) -> Line:
    taken = measure(build, set_name, api, Flash(wait_states))
    cycles = {name: run.cycles for name, run in taken.runs.items()}
    sizes = {name: taken.figures[name] for name in ("stack", "flash")}
    return Line(build.variant, build.model_core, "model", api, set_name, cycles, sizes, wait_states)


def _lines(variant: Variant) -> list[Line]:
    """The library alone, which spares building and booting an image for each figure."""
    scheme, core = schemes()[variant.scheme], variant.default_core
    build, (_, waits) = Build(variant.name, scheme=scheme.name), fast_clock(core)
    name, first = main_set(scheme), variant.own_apis[0]
    if own := optional_tool(scheme, "figures"):
        lines: list[Line] = own.lines(build)
    else:
        lines = [
            line(build, set_name, api, wait_states)
            for set_name in variant.sets
            for api in variant.own_apis
            for wait_states in sorted({0, waits})
        ]
    # Each of these takes a build of its own, so few variants have them.
    small = build if own else replace(build, only=name)
    for other in (one.name for one in cores().values() if one.timing):
        if not scheme.stands_for(variant.name, other):
            continue
        if other != core:
            lines.append(line(replace(small, core=other), name, first))
        elif not own and emulator_for(core, "model").chip.text("HAL_RAM_CODE_LDSCRIPT"):
            flag = "-DSABER_RAM_CODE=1"
            moved = line(replace(small, cflags=flag), name, first, waits)
            compact = line(replace(small, keccak="compact"), name, first, waits)
            lines += [replace(moved, build="RAM_CODE=1"), replace(compact, build="KECCAK=compact")]
    return lines


def _kernels(variant: Variant, commit: str) -> list[Result]:
    scheme, rig = schemes()[variant.scheme], Rig(emulator_for(variant.core, "model"))
    further = scheme.words("SCHEME_KERNEL_SETS")
    sets = dict.fromkeys([main_set(scheme), *further * ("plain" in variant.own_apis)])
    results: list[Result] = []
    wanted = [(name, "kernels") for name in sets]
    with images.build(rig.platform.chip, variant.name, wanted, images.Settings()) as built:
        for name in sets:
            Meter(rig, variant, built, commit, 1, results.append).measure("kernels", name)
    return results


def survey(variant: Variant, commit: str) -> Survey:
    try:
        return Survey(variant, _lines(variant), _kernels(variant, commit))
    except (Failure, Fault) as error:
        raise Failure(f"{variant.scheme} {variant.name}: {error}") from error
