"""Measures every variant on the model, and writes docs/benchmarks.md, its chart and README.md."""

import argparse
import functools
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from crypto_kem.saber.tools.sets import SETS
from mupq import images
from mupq.bench.measure import Meter, wanted_images
from mupq.bench.results import Result
from mupq.catalogue import ROOT, variants
from mupq.cli.command import guarded
from mupq.errors import Failure
from mupq.files import write_whole
from mupq.platforms import emulator_for
from mupq.rig import Rig
from scripts.figures import chart, page, summary

KINDS = ("speed", "stack", "size", "kernels")


def _measure(commit: str, name: str) -> list[Result]:
    variant = variants()[name]
    rig = Rig(emulator_for(variant.core, "model"))
    wanted = wanted_images(KINDS, SETS, variant)
    results: list[Result] = []
    try:
        with images.build(rig.platform.chip, name, wanted, images.Settings()) as built:
            meter = Meter(rig, variant, built, commit, 1, results.append)
            for set_name in SETS:
                for kind in KINDS:
                    meter.measure(kind, set_name)
    except Failure as error:
        raise Failure(f"{name}: {error}") from error
    print(f"measured {name} on {rig.platform.name}", flush=True)
    return results


def figures() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.figures", description=__doc__)
    parser.add_argument("--variant", action="append", choices=variants(), help="all by default")
    parser.add_argument("--root", type=Path, default=ROOT, help="where docs/ and README.md are")
    chosen = parser.parse_args()
    measure = functools.partial(_measure, images.commit())
    with ProcessPoolExecutor() as pool:
        results = [one for some in pool.map(measure, chosen.variant or variants()) for one in some]
    docs, readme = chosen.root / "docs", chosen.root / "README.md"
    drawing = chart.draw(summary.ours(results), summary.published())
    write_whole(docs / "benchmarks.svg", chart.svg(drawing))
    write_whole(docs / "benchmarks.md", page.page(results))
    write_whole(readme, page.with_headline(readme.read_text(encoding="utf-8"), results))
    print(f"wrote {docs / 'benchmarks.md'}, its chart, and the table in {readme}")
    return 0


if __name__ == "__main__":
    sys.exit(guarded(figures))
