"""Measures the stack bounds of a scheme, and rewrites its stack.csv and docs/stack.md."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from dataclasses import replace

from mupq.catalogue import DEFAULT_SCHEME, Variant, schemes
from mupq.library import Build
from scripts.stack import bounds, page
from tests.support import stack_builds, stacks
from tests.support.builds import set_of

STEP = 32
HEADROOM = {"optimised": 32, "other": 64, "debug": 64}


def _depths(build: Build, name: str) -> dict[str, int]:
    return dict(stacks.depths(stacks.watch(build, name, seeds=1)))


def measure(variant: Variant, columns: Sequence[str], all_sets: bool) -> bounds.Bounds:
    default = Build(variant.name, scheme=variant.scheme)
    base = {name: _depths(default, name) for name in variant.sets}
    released = bounds.read(variant.scheme, bounds.RELEASED)
    builds = stack_builds.measured_builds(variant)
    found: bounds.Bounds = {}
    for column in columns:
        runs = [(name, base[name]) for name in base]
        for build in (one for one in builds if stack_builds.column_of(one) == column):
            for name in variant.sets if all_sets else [set_of(build)]:
                runs.append((name, _depths(replace(build, rank=0) if all_sets else build, name)))
                print(f"{build} {name}: {runs[-1][1]}", flush=True)
        for name in base:
            for calls, depth in base[name].items():
                row = bounds.Row(variant.name, calls, name)
                seen = max(run[calls] for where, run in runs if where == name)
                beyond = max(run[calls] - base[where][calls] for where, run in runs if calls in run)
                bound = -(-(depth + beyond + HEADROOM[column]) // STEP) * STEP
                promised = released.get(row, {}).get(column, bound)
                found.setdefault(row, {})[column] = (
                    min(bound, promised) if seen <= promised else bound
                )
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="all by default")
    parser.add_argument("--scheme", choices=list(schemes()), default=DEFAULT_SCHEME)
    parser.add_argument("--column", action="append", choices=bounds.COLUMNS, help="all by default")
    parser.add_argument("--all-sets", action="store_true", help="every build in every set")
    parser.add_argument("--page-only", action="store_true", help="measure nothing")
    chosen = parser.parse_args()

    known = {variant.name: variant for variant in stack_builds.on_cortex_m(chosen.scheme)}
    if unknown := [name for name in chosen.variants if name not in known]:
        parser.error(f"{unknown[0]} is not one of: {' '.join(known)}")
    if not stacks.every_call(chosen.scheme).exists():
        parser.error(f"{stacks.every_call(chosen.scheme)} is missing: see tests/firmware/rig.h")
    for name in [] if chosen.page_only else chosen.variants or known:
        found = measure(known[name], chosen.column or bounds.COLUMNS, chosen.all_sets)
        old = bounds.read(chosen.scheme)
        kept = {row: old[row] for row in old if row.variant in known and row.variant != name}
        bounds.write(chosen.scheme, kept | {row: old.get(row, {}) | found[row] for row in found})
    page.PAGE.write_text(page.text())


if __name__ == "__main__":
    main()
