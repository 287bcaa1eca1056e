"""Prints a variant's modelled cycles, stack and flash in a few seconds, for tuning."""

from __future__ import annotations

import argparse
import sys

from mupq.catalogue import DEFAULT_SCHEME, cores, keccaks, schemes, variants
from mupq.library import Build, BuildError
from mupq.measure import measure
from mupq.model.flash import MOST_WAIT_STATES, Flash
from mupq.model.machine import RAM, Fault

# Where the hot code may run from, as flags for the compiler and the linker.
_IN_RAM = "-DSABER_RAM_CODE=1"
_ON_SYSTEM_BUS = f"-Wl,--section-start=.ramfunc={RAM:#x} -Wno-unused-command-line-argument"
PLACES = {"flash": "", "mapped-ram": _IN_RAM, "system-ram": f"{_IN_RAM} {_ON_SYSTEM_BUS}"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("set", nargs="?", help="all of the scheme's by default")
    parser.add_argument("--scheme", choices=schemes(), default=DEFAULT_SCHEME)
    modelled = [core.name for core in cores().values() if core.timing]
    parser.add_argument("--core", choices=modelled, default="", help="the variant's own by default")
    parser.add_argument("--keccak", choices=keccaks(), default="", help="the core's by default")
    parser.add_argument("--api", default="plain")
    parser.add_argument("--compiler", choices=["gcc", "clang"], default="gcc")
    parser.add_argument("-O", choices=list("0s23"), default="2", dest="level")
    parser.add_argument("--lto", action="store_true")
    waits = range(MOST_WAIT_STATES + 1)
    parser.add_argument("--wait-states", type=int, choices=waits, default=0, help="of the flash")
    parser.add_argument("--no-prefetch", action="store_true")
    parser.add_argument("--no-caches", action="store_true", help="of the flash")
    parser.add_argument(
        "--hot-code", choices=PLACES, default="flash", help="see docs/use/building.md"
    )
    parser.add_argument("--profile", action="store_true", help="add cycles by function")
    options = parser.parse_args()
    known = variants(options.scheme)
    if options.variant not in known:
        parser.error(f"{options.variant} is not one of: {' '.join(known)}")
    variant = known[options.variant]
    if options.api not in variant.apis:
        parser.error(f"{options.variant} has no {options.api} calls")
    if options.set not in (None, *variant.sets):
        parser.error(f"{options.set} is not one of: {' '.join(variant.sets)}")
    toolchain = (options.compiler, f"-O{options.level}", options.lto)
    build = Build(
        options.variant,
        *toolchain,
        core=options.core,
        keccak=options.keccak,
        cflags=PLACES[options.hot_code],
        scheme=options.scheme,
    )
    if options.wait_states and build.model_core not in ("m3", "m4"):
        parser.error("the model has wait states for the Cortex-M3 and M4 alone")
    caches = not options.no_caches
    flash = Flash(options.wait_states, not options.no_prefetch, caches, caches)
    for name in [options.set] if options.set else variant.sets:
        try:
            result = measure(build, name, options.api, flash)
        except (BuildError, Fault) as error:
            print(error, file=sys.stderr)
            return 1
        print(f"{name}: flash {result.flash:,}")
        for operation, run in result.runs.items():
            print(f"  {operation:8}{run.cycles:>10,} modelled cycles, stack {run.stack:,}")
            for function, cycles in run.by_function.most_common(20 if options.profile else 0):
                print(f"    {cycles:>16,} {cycles / run.cycles:6.1%}  {function}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
