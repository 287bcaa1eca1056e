"""Measures variants on the model into docs/measure/*.csv, and rewrites the pages from those."""

import argparse
import itertools
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from mupq import images
from mupq.catalogue import ROOT, schemes, variants
from mupq.cli.command import guarded
from mupq.kinds import kind_of
from mupq.saving import write_whole
from scripts.figures import chart, lines, page, store
from scripts.figures.survey import survey


def figures() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.figures", description=__doc__)
    parser.add_argument("--scheme", action="append", choices=schemes(), help="all by default")
    parser.add_argument("--variant", action="append", help="all by default")
    parser.add_argument("--pages-only", action="store_true", help="measure nothing")
    parser.add_argument("--jobs", type=int, help="variants at a time; one a processor by default")
    parser.add_argument("--root", type=Path, default=ROOT, help="where docs/ and README.md are")
    chosen = parser.parse_args()
    names, folder = chosen.scheme or list(schemes()), chosen.root / store.FOLDER
    timed = [one for name in names for one in variants(name).values() if one.modelled]
    if unknown := {*(chosen.variant or ())} - {one.name for one in timed}:
        parser.error(f"the model times no variant {min(unknown)} of these schemes")
    wanted = [one for one in timed if one.name in (chosen.variant or [one.name])]
    if not chosen.pages_only:
        with ProcessPoolExecutor(chosen.jobs) as pool:
            for taken in pool.map(survey, wanted, itertools.repeat(images.commit())):
                store.save(folder, taken)  # at once, so that a later failure loses nothing
                print(f"measured {taken.variant.scheme} {taken.variant.name}", flush=True)
    for path, text in page.pages(chosen.root).items():
        write_whole(path, text)
    for scheme in (schemes()[name] for name in names):
        if kind_of(scheme).text("KIND_CHARTED"):
            drawn = chart.draw(scheme, page.shown(scheme, lines.read(store.path(folder, scheme))))
            write_whole(folder / f"{scheme.name}.svg", chart.svg(drawn))
    return 0


if __name__ == "__main__":
    sys.exit(guarded(figures))
