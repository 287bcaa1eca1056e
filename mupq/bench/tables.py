"""Arranges results as pqm4's four tables, and those of kernels and profiles."""

import itertools
import statistics
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from mupq.bench.results import KINDS, Result, Setup
from mupq.bench.rows import call_rows, row_of
from mupq.catalogue import DEFAULT_SCHEME, Scheme, schemes
from mupq.kinds import Kind, kind_of
from mupq.sets import owners

TITLES = {
    "speed": "Speed Evaluation",
    "stack": "Memory Evaluation",
    "hashing": "Hashing Evaluation",
    "size": "Size Evaluation",
    "kernels": "Kernels",
    "profile": "Profile",
}


@dataclass(frozen=True)
class Spread:
    mean: int
    minimum: int
    maximum: int
    executions: int

    @staticmethod
    def of(values: list[int]) -> "Spread":
        return Spread(round(statistics.fmean(values)), min(values), max(values), len(values))


Cell = str | int | float | Spread | None  # a float is a percentage
Row = list[Cell]
Metrics = dict[str, list[int]]


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: list[Row]
    heading: str = ""  # the kind of its schemes


def hash_share(metrics: Metrics) -> float:
    return 100 * sum(metrics["hash_cycles"]) / max(sum(metrics["cycles"]), 1)


def _scheme(result: Result) -> Scheme:
    return owners().get(result.set_name, schemes()[DEFAULT_SCHEME])


def _size_rows(result: Result) -> Iterator[Row]:
    for api, metrics in result.figures.items():
        sizes = [metrics[section][0] for section in ("text", "data", "bss")]
        name = row_of(_scheme(result), api).name(result.variant)
        yield [result.set_name, name, *sizes, sum(sizes)]


def _kernel_rows(result: Result) -> Iterator[Row]:
    for kernel, metrics in result.figures.items():
        yield [result.set_name, result.variant, kernel, Spread.of(metrics["cycles"]).mean]


def _profile_rows(result: Result) -> Iterator[Row]:
    for call, functions in result.figures.items():
        total = max(sum(cycles[0] for cycles in functions.values()), 1)
        for function, (cycles, *_) in sorted(functions.items(), key=lambda item: -item[1][0]):
            yield [result.set_name, result.variant, call, function, cycles, 100 * cycles / total]


# The measurements of calls: their unit, and their cell.
CALL_CELLS: dict[str, tuple[str, Callable[[Metrics], Cell]]] = {
    "speed": ("cycles", lambda metrics: Spread.of(metrics["cycles"])),
    "stack": ("bytes", lambda metrics: max(metrics["stack"])),
    "hashing": ("%", hash_share),
}
LISTINGS: dict[str, tuple[list[str], Callable[[Result], Iterator[Row]]]] = {
    "size": ([".text [bytes]", ".data [bytes]", ".bss [bytes]", "Total [bytes]"], _size_rows),
    "kernels": (["Kernel", "Cycles"], _kernel_rows),
    "profile": (["Call", "Function", "Cycles", "Share [%]"], _profile_rows),
}


def _bodies(measured: str, kind: Kind, results: list[Result]) -> list[tuple[list[str], list[Row]]]:
    """Columns and rows. A call that has no place in pqm4's columns gets a row in a second table."""
    if measured in LISTINGS:
        columns, rows_of = LISTINGS[measured]
        return [(columns, [row for result in results for row in rows_of(result)])]
    unit, cell = CALL_CELLS[measured]
    placed: list[Row] = []
    others: list[Row] = []
    for result in results:
        cells = {call: cell(metrics) for call, metrics in result.figures.items()}
        for row in call_rows(_scheme(result)):
            if cells.keys() & row.calls:
                found = [cells.pop(call, None) for call in row.calls]
                placed.append([result.set_name, row.name(result.variant), *found])
        others += [[result.set_name, result.variant, *pair] for pair in cells.items()]
    operations = [f"{title} [{unit}]" for title in kind.operations.values()]
    return [(operations, placed), (["Call", f"Value [{unit}]"], others)]


def arrange(results: Iterable[Result]) -> Iterator[tuple[Setup, Table]]:
    """A table for each set-up, measurement and kind of scheme: no two set-ups ever share one."""
    places = {name: place for place, name in enumerate(owners())}

    def order(result: Result) -> tuple[object, ...]:
        setup = result.setup
        table = (setup.platform, setup.build(), list(KINDS).index(result.kind), setup)
        row = (places.get(result.set_name, len(places)), result.variant)
        return (*table, _scheme(result).kind, *row)

    ordered = sorted(results, key=order)
    groups = itertools.groupby(ordered, lambda r: (r.setup, r.kind, kind_of(_scheme(r))))
    for (setup, measured, kind), group in groups:
        for columns, rows in _bodies(measured, kind, list(group)):
            if rows:
                head = ["Scheme", "Implementation", *columns]
                if setup.counts_nanoseconds:
                    head = [
                        one.replace("[cycles]", "[ns]").replace("Cycles", "Time [ns]")
                        for one in head
                    ]
                yield setup, Table(TITLES[measured], head, rows, kind.heading)
