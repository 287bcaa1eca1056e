"""Prints a variant's modelled cycles, stack and flash in a few seconds, for tuning."""

from __future__ import annotations

import argparse
import sys

from crypto_kem.saber.tools.kem import ENTRIES, apis
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.library import Build, BuildError
from mupq.measure import measure
from mupq.model.machine import Fault


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=variants())
    parser.add_argument("set", nargs="?", choices=SETS, help="all three by default")
    parser.add_argument("--api", choices=ENTRIES, default="plain")
    parser.add_argument("--compiler", choices=["gcc", "clang"], default="gcc")
    parser.add_argument("-O", choices=list("0s23"), default="2", dest="level")
    parser.add_argument("--lto", action="store_true")
    parser.add_argument("--profile", action="store_true", help="add cycles by function")
    options = parser.parse_args()
    if options.api not in apis(options.variant):
        parser.error(f"{options.variant} has no {options.api} calls")
    build = Build(options.variant, options.compiler, f"-O{options.level}", options.lto)
    for name in [options.set] if options.set else SETS:
        try:
            result = measure(build, SETS[name], options.api)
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
