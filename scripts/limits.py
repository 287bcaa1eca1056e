"""Measures stack bounds, and rewrites each scheme's stack.csv."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product

from mupq.catalogue import Variant, schemes
from mupq.library import Build
from scripts.stack import bounds, builds
from scripts.stack.watch import depths, watch

STEP = 32
HEADROOM = 96  # for the builds of a column that are not measured


def measure(variant: Variant, columns: Sequence[str]) -> bounds.Bounds:
    """The default build in every set. What another takes more in one set, it does in all."""
    default, outer = Build(variant.name, scheme=variant.scheme), builds.outer_sets(variant)
    base = {name: depths(watch(default, name, seeds=1)) for name in variant.sets}
    beyond = {column: dict.fromkeys(base[outer[0]], 0) for column in columns}
    for build, one_set in product(builds.deepest_builds(variant), outer):
        if (column := builds.column_of(build)) in columns:
            small = replace(build, only=one_set)
            more = depths(watch(small, one_set, seeds=1))
            more = {calls: more[calls] - base[one_set][calls] for calls in more}
            print(f"{small}: {more} beyond the default", flush=True)
            beyond[column] = {calls: max(more[calls], beyond[column][calls]) for calls in more}

    released = bounds.read(variant.scheme, bounds.RELEASED)
    found: bounds.Bounds = {}
    for name, families in base.items():
        for calls, depth in families.items():
            row, seen = bounds.Row(variant.name, calls, name), depth
            for column in (one for one in bounds.COLUMNS if one in columns):
                seen = max(seen, depth + beyond[column].get(calls, max(beyond[column].values())))
                bound = -(-(seen + HEADROOM) // STEP) * STEP
                promised = released.get(row, {}).get(column, bound) + bounds.MARGIN
                if seen > promised:
                    print(f"{' '.join(row)}, {column}: {seen} breaks the released {promised}")
                found.setdefault(row, {})[column] = (
                    bound if seen > promised else min(bound, promised)
                )
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="all by default")
    parser.add_argument("--scheme", choices=list(schemes()), help="all by default")
    parser.add_argument("--column", action="append", choices=bounds.COLUMNS, help="all by default")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="variants at a time")
    chosen = parser.parse_args()

    names = [chosen.scheme] if chosen.scheme else schemes()
    known = [variant for scheme in names for variant in builds.on_cortex_m(scheme)]
    if unknown := set(chosen.variants) - {one.name for one in known}:
        parser.error(f"{min(unknown)} is not one of: {' '.join(one.name for one in known)}")
    wanted = [one for one in known if one.name in (chosen.variants or [one.name])]
    with ThreadPoolExecutor(chosen.jobs) as pool:
        results = pool.map(lambda one: measure(one, chosen.column or bounds.COLUMNS), wanted)
        for variant, found in zip(wanted, results, strict=True):
            others = {one.name for one in builds.on_cortex_m(variant.scheme)} - {variant.name}
            old = bounds.read(variant.scheme)
            kept = {row: old[row] for row in old if row.variant in others}
            bounds.write(
                variant.scheme, kept | {row: old.get(row, {}) | found[row] for row in found}
            )


if __name__ == "__main__":
    main()
