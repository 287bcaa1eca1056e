"""`make demo`: known answers over an emulated UART, then figures from the cycle model."""

import sys
import tempfile
from pathlib import Path

from mupq.bench import render, results
from mupq.catalogue import DEFAULT_VARIANT
from mupq.cli.benchmarks import benchmarks
from mupq.cli.command import console, guarded
from mupq.cli.test import test
from scripts.figures import summary


def demo() -> int:
    variant = ["--variant", sys.argv[1] if sys.argv[1:] else DEFAULT_VARIANT]
    out = console()
    out.print(f"./test.py {' '.join(variant)} --kat", style="bold")
    out.print("NIST's known answers, computed in QEMU and sent over its UART.")
    if status := test([*variant, "--kat"]):
        return status
    out.print(f"\n./benchmarks.py {' '.join(variant)} --nohashing", style="bold")
    out.print("The firmware times itself on a cycle model of the chip.")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "results.json")
        if status := benchmarks([*variant, "--nohashing", "--json", str(file)]):
            return status
        taken = results.load(file)
    render.show(out, [(taken[0].setup, summary.beside_peers(summary.ours(taken)))])
    out.print("All cycles are modelled, not measured on a board: see docs/benchmarks.md.")
    return 0


if __name__ == "__main__":
    sys.exit(guarded(demo))
