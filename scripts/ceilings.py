"""Measures and writes the regression ceilings: the ceilings.csv in each scheme's folder."""

from __future__ import annotations

import argparse
import csv
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from mupq.catalogue import DEFAULT_SCHEME, Variant, cores, schemes, variants
from mupq.library import Build
from mupq.measure import measure
from mupq.model.flash import Flash
from mupq.platforms import CHIPS

# What another version of the compiler may cost, in percent.
SLACK = {"cycles": 1, "stack": 2, "flash": 3}
_KEY = ("variant", "api", "set")

Ceilings = dict[tuple[str, ...], dict[str, int]]


def _path(scheme: str) -> Path:
    return schemes()[scheme].folder / "ceilings.csv"


def ceilings(scheme: str) -> Ceilings:
    """By variant, calls and set, then by figure."""
    with _path(scheme).open() as table:
        return {
            tuple(map(row.pop, _KEY)): {name: int(value) for name, value in row.items() if value}
            for row in csv.DictReader(table)
        }


def figures(build: Build, name: str, api: str) -> dict[str, int]:
    """All that a ceiling holds: also the cycles at the fast clock of the core's slowest flash."""
    found = measure(build, name, api, average=False).figures
    chips = (chip for chip in CHIPS.values() if chip.core == build.model_core)
    if waits := max((int(chip.text("HAL_FAST_WAIT_STATES") or 0) for chip in chips), default=0):
        for operation, run in measure(build, name, api, Flash(waits), average=False).runs.items():
            found[f"{operation}_full_clock_cycles"] = run.cycles
    return found


def on_later_cores(variant: Variant) -> list[tuple[Build, str]]:
    """The builds, each in one set, that guard the variant's plain calls on the traced cores."""
    scheme, name = schemes()[variant.scheme], variant.sets[0]
    return [
        (Build(variant.name, core=core.name, scheme=scheme.name, only=name), name)
        for core in cores().values()
        if core.is_traced and core.name != variant.default_core
        if scheme.default_variant(core.name) == variant.name
    ]


def row_name(build: Build) -> str:
    return f"{build.variant} on {build.core}" if build.core else build.variant


def _measured(home: Build) -> Ceilings:
    variant = variants(home.scheme)[home.variant]
    cases = [(home, api, name) for api in variant.apis for name in variant.sets]
    cases += [(build, "plain", name) for build, name in on_later_cores(variant)]
    return {
        (row_name(build), api, name): {
            figure: value + value * SLACK[figure.rpartition("_")[2]] // 100
            for figure, value in figures(build, name, api).items()
        }
        for build, api, name in cases
    }


def _write(scheme: str, rows: Ceilings) -> None:
    columns = dict.fromkeys(figure for row in rows.values() for figure in row)
    with _path(scheme).open("w") as table:
        writer = csv.DictWriter(table, [*_KEY, *columns], lineterminator="\n")
        writer.writeheader()
        for key in sorted(rows, key=lambda one: one[0]):
            writer.writerow(dict(zip(_KEY, key, strict=True)) | rows[key])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheme", choices=schemes(), default=DEFAULT_SCHEME)
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="all by default")
    options = parser.parse_args()
    known = [name for name, variant in variants(options.scheme).items() if variant.modelled]
    if unknown := [name for name in options.variants if name not in known]:
        parser.error(f"{unknown[0]} is not one of: {' '.join(known)}")
    rows = ceilings(options.scheme) if options.variants and _path(options.scheme).exists() else {}
    builds = [Build(name, scheme=options.scheme) for name in options.variants or known]
    with ProcessPoolExecutor() as pool:
        for measured in pool.map(_measured, builds):
            rows |= measured
    _write(options.scheme, rows)


if __name__ == "__main__":
    main()
