"""Keeps the figures as CSV. Those of a variant replace its earlier ones, and no others."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from mupq.catalogue import Scheme, Variant, schemes, variants
from mupq.saving import write_whole
from scripts.figures.lines import records
from scripts.figures.survey import Survey

FOLDER = Path("docs/measure")

Record = Mapping[str, object]


def path(folder: Path, scheme: Scheme) -> Path:
    return folder / f"{scheme.name}.csv"


def _replace(file: Path, variant: Variant, fresh: Sequence[Record]) -> None:
    """Rows of a variant that is gone go too."""
    order = [(scheme, name) for scheme in schemes() for name in variants(scheme)]
    own = variant.scheme, variant.name
    groups: dict[tuple[str, str], list[Record]] = {key: [] for key in order}
    for row in records(file):
        groups.get((row["scheme"], row["code"]), []).append(row)
    groups[own] = [{"scheme": variant.scheme, "code": variant.name, **row} for row in fresh]
    rows, text = [row for group in groups.values() for row in group], io.StringIO()
    columns = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    write_whole(file, text.getvalue())


def save(folder: Path, taken: Survey) -> None:
    variant, setup = taken.variant, taken.kernels[0].setup
    calls = [line.record() for line in taken.lines]
    kernels = [
        {"set": result.set_name, "kernel": name, "modelled_cycles": metrics["cycles"][0]}
        for result in taken.kernels
        for name, metrics in result.figures.items()
    ]
    # The flags come after the compiler, so that no spreadsheet takes them for a formula.
    build = {"compiler": f"{setup.compiler} {setup.flags}", "commit": setup.commit}
    _replace(path(folder, schemes()[variant.scheme]), variant, calls)
    _replace(folder / "kernels.csv", variant, kernels)
    _replace(folder / "builds.csv", variant, [build])
