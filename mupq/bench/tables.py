"""Arranges results as pqm4's four tables, and those of kernels and profiles."""

import itertools
import statistics
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from crypto_kem.saber.tools.sets import SETS
from mupq.bench.results import KINDS, Result, Setup

OPERATIONS = ("Key Generation", "Encapsulation", "Decapsulation")
# A row for each way to use the library: what follows the variant's name, and the call a column.
CALL_ROWS = {
    "": ("keypair", "encaps", "decaps"),
    " (masked)": ("", "", "masked_decaps"),
    " (masked key import)": ("", "", "masked_import"),
    " (expanded keys)": ("", "encaps_expanded", "decaps_expanded"),
    " (key expansion)": ("", "expand_public", "expand_secret"),
}
API_SUFFIXES = {"plain": "", "masked": " (masked)", "expanded": " (expanded keys)"}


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


def hash_share(metrics: Metrics) -> float:
    return 100 * sum(metrics["hash_cycles"]) / max(sum(metrics["cycles"]), 1)


def _call_rows(cell: Callable[[Metrics], Cell]) -> Callable[[Result], Iterator[Row]]:
    def rows(result: Result) -> Iterator[Row]:
        for suffix, calls in CALL_ROWS.items():
            if any(call in result.figures for call in calls):
                cells = [cell(result.figures[c]) if c in result.figures else None for c in calls]
                yield [result.scheme, result.variant + suffix, *cells]

    return rows


def _size_rows(result: Result) -> Iterator[Row]:
    for subject, metrics in result.figures.items():
        sizes = [metrics[section][0] for section in ("text", "data", "bss")]
        yield [
            result.scheme,
            result.variant + API_SUFFIXES.get(subject, subject),
            *sizes,
            sum(sizes),
        ]


def _kernel_rows(result: Result) -> Iterator[Row]:
    for kernel, metrics in result.figures.items():
        yield [result.scheme, result.variant, kernel, Spread.of(metrics["cycles"]).mean]


def _profile_rows(result: Result) -> Iterator[Row]:
    for call, functions in result.figures.items():
        total = max(sum(cycles[0] for cycles in functions.values()), 1)
        for function, (cycles, *_) in sorted(functions.items(), key=lambda item: -item[1][0]):
            yield [result.scheme, result.variant, call, function, cycles, 100 * cycles / total]


def _columns(unit: str) -> list[str]:
    return [f"{operation} [{unit}]" for operation in OPERATIONS]


LAYOUTS: dict[str, tuple[str, list[str], Callable[[Result], Iterator[Row]]]] = {
    "speed": ("Speed Evaluation", _columns("cycles"), _call_rows(lambda m: Spread.of(m["cycles"]))),
    "stack": ("Memory Evaluation", _columns("bytes"), _call_rows(lambda m: max(m["stack"]))),
    "hashing": ("Hashing Evaluation", _columns("%"), _call_rows(hash_share)),
    "size": (
        "Size Evaluation",
        [".text [bytes]", ".data [bytes]", ".bss [bytes]", "Total [bytes]"],
        _size_rows,
    ),
    "kernels": ("Kernels", ["Kernel", "Cycles"], _kernel_rows),
    "profile": ("Profile", ["Call", "Function", "Cycles", "Share [%]"], _profile_rows),
}


def arrange(results: Iterable[Result]) -> Iterator[tuple[Setup, Table]]:
    """A table for each set-up and kind, so that no two set-ups ever share one."""
    schemes = {name: place for place, name in enumerate(SETS)}

    def order(result: Result) -> tuple[object, ...]:
        setup = result.setup
        table = (setup.platform, setup.build(), list(KINDS).index(result.kind), setup)
        return (*table, schemes.get(result.scheme, len(schemes)), result.variant)

    groups = itertools.groupby(sorted(results, key=order), lambda r: (r.setup, r.kind))
    for (setup, kind), group in groups:
        title, columns, rows = LAYOUTS[kind]
        body = [row for result in group for row in rows(result)]
        yield setup, Table(title, ["Scheme", "Implementation", *columns], body)
