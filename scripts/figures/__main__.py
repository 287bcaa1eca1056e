"""Measures variants on the model, and writes the benchmark pages and the table in README.md."""

import argparse
import itertools
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from matplotlib.figure import Figure

from mupq import images
from mupq.catalogue import DEFAULT_SCHEME, ROOT, Scheme, Variant, schemes, variants
from mupq.cli.command import guarded
from mupq.files import write_whole
from mupq.sets import optional_tool
from scripts.figures import aarch64, chart, page
from scripts.figures.survey import Survey, survey


def _save(scheme: Scheme, text: str, figure: Figure, root: Path) -> None:
    name = "benchmarks.md" if scheme.name == DEFAULT_SCHEME else f"benchmarks-{scheme.name}.md"
    write_whole(path := root / "docs" / name, text)
    write_whole(path.with_suffix(".svg"), chart.svg(figure))
    print(f"wrote {path} and its chart")


def _write(scheme: Scheme, surveys: list[Survey], root: Path) -> None:
    filled = page.Page(scheme, surveys)
    _save(scheme, filled.text(), chart.draw(scheme, filled.main), root)
    if scheme.name == DEFAULT_SCHEME:
        readme = root / "README.md"
        before, after = page.split_at_marks(readme.read_text(encoding="utf-8"))
        write_whole(readme, before + filled.headline() + after)
        print(f"wrote the table in {readme}")


def _timed(scheme: str, named: list[str] | None) -> list[Variant]:
    modelled = (v for v in variants(scheme).values() if v.on_cortex_m and v.modelled)
    return [variant for variant in modelled if not named or variant.name in named]


def figures() -> int:
    paged = [n for n, one in schemes().items() if (one.folder / "tools/benchmarks.md").exists()]
    parser = argparse.ArgumentParser(prog="python -m scripts.figures", description=__doc__)
    parser.add_argument("--scheme", action="append", choices=paged, help="all by default")
    parser.add_argument("--variant", action="append", help="all by default")
    parser.add_argument("--root", type=Path, default=ROOT, help="where docs/ and README.md are")
    chosen = parser.parse_args()
    work = {name: some for name in chosen.scheme or paged if (some := _timed(name, chosen.variant))}
    hosted = [
        one
        for one in aarch64.every_variant()
        if one.scheme in (chosen.scheme or schemes()) and one.name in (chosen.variant or [one.name])
    ]
    timed = {one.name for some in (*work.values(), hosted) for one in some}
    if unknown := {*(chosen.variant or ())} - timed:
        parser.error(f"the model times no variant {min(unknown)} of these schemes")
    commits = itertools.repeat(images.commit())
    with ProcessPoolExecutor() as pool:
        for name, some in work.items():
            scheme = schemes()[name]
            if own := optional_tool(scheme, "figures"):
                taken = list(pool.map(own.take, some, commits))
                _save(scheme, own.text(taken), own.draw(taken), chosen.root)
            else:
                _write(scheme, list(pool.map(survey, some, commits)), chosen.root)
        if hosted:  # Their one page holds all schemes.
            every = list(pool.map(aarch64.take, aarch64.every_variant(), commits))
            write_whole(path := chosen.root / "docs" / aarch64.PAGE, aarch64.text(every))
            print(f"wrote {path}")
    return 0


if __name__ == "__main__":
    sys.exit(guarded(figures))
