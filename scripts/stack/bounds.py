"""Reads and writes the stack bounds in a scheme's folder."""

from __future__ import annotations

import csv
from typing import NamedTuple

from mupq.catalogue import schemes

TODAY, RELEASED = "stack.csv", "released_stack.csv"
COLUMNS = ("optimised", "other", "debug")
# What the wipe's margin for interrupts may add to the bounds of the release, which had none.
MARGIN = 288


class Row(NamedTuple):
    variant: str
    calls: str
    set: str


Bounds = dict[Row, dict[str, int]]


def read(scheme: str, file: str = TODAY) -> Bounds:
    """Bytes by row and column; nothing, if the scheme has no such file."""
    path = schemes()[scheme].folder / file
    if not path.exists():
        return {}
    with path.open(newline="", encoding="utf-8-sig") as table:
        return {
            Row(*(line[key] for key in Row._fields)): {
                column: int(line[column]) for column in COLUMNS if line.get(column)
            }
            for line in csv.DictReader(table)
        }


def write(scheme: str, bounds: Bounds) -> None:
    order = list(schemes()[scheme].sets)
    rows = sorted(
        bounds, key=lambda row: (row.variant, row.calls != "plain", row.calls, order.index(row.set))
    )
    with (schemes()[scheme].folder / TODAY).open("w", newline="") as table:
        writer = csv.writer(table, lineterminator="\n")
        writer.writerow([*Row._fields, *COLUMNS])
        writer.writerows([*row, *(bounds[row].get(one, "") for one in COLUMNS)] for row in rows)
