"""`make demo`: known answers over an emulated UART, then figures from the cycle model."""

import sys

from mupq.bench import render
from mupq.catalogue import DEFAULT_SCHEME, DEFAULT_VARIANT, schemes, variants
from mupq.cli.benchmarks import benchmarks
from mupq.cli.command import console, guarded
from mupq.cli.test import test
from mupq.library import Build
from scripts.figures import lines, survey


def demo() -> int:
    name, variant = sys.argv[1:] or (DEFAULT_SCHEME, DEFAULT_VARIANT)
    scheme, out = schemes()[name], console()
    choice = [name] * (name != DEFAULT_SCHEME) + ["--variant", variant]
    out.print(f"./test.py {' '.join(choice)} --kat", style="bold")
    out.print("Known answers, computed in QEMU and sent over its UART.")
    if status := test([*choice, "--kat"]):
        return status
    out.print(f"\n./benchmarks.py {' '.join(choice)} --nohashing", style="bold")
    out.print("The firmware times itself on a cycle model of the chip.")
    if status := benchmarks([*choice, "--nohashing"]):
        return status
    build, api = Build(variant, scheme=name), variants(name)[variant].own_apis[0]
    table = lines.beside_peers(scheme, [survey.line(build, one, api) for one in scheme.sets])
    out.print(f"\n{table.title}: the library alone, without wait states", style="bold")
    out.print(render.grid(table))
    out.print("\nAll cycles are modelled, not measured on a board: see docs/measure/figures.md.")
    return 0


if __name__ == "__main__":
    sys.exit(guarded(demo))
