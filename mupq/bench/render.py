"""Prints tables for a terminal, as Markdown, or as CSV."""

import csv
import dataclasses
import io
import itertools
from collections.abc import Callable, Iterable

import rich.box
import rich.table
from rich.console import Console, JustifyMethod

from mupq.bench.results import Setup
from mupq.bench.tables import Cell, Row, Spread, Table
from mupq.text import in_markdown, in_spreadsheet, visible

Tables = Iterable[tuple[Setup, Table]]
SHORT_HEADS = {"key generation": "Keygen", "encapsulation": "Encaps", "decapsulation": "Decaps"}
SETUP_COLUMNS = ["Platform", "Source", "Clock [Hz]", "Compiler", "Flags", "Commit"]


def text(cell: Cell, escape: Callable[[str], str]) -> str:
    match cell:
        case None:
            return "-"
        case float():
            return f"{cell:.1f}%"
        case int():
            return f"{cell:,}"
        case Spread(mean, minimum, maximum):
            return f"AVG: {mean:,} <br /> MIN: {minimum:,} <br /> MAX: {maximum:,}"
    return escape(cell)


def _is_text(table: Table, column: int) -> bool:
    """Text goes to the left; numbers, and changes such as -12%, to the right."""
    cells = (row[column] for row in table.rows)
    return any(isinstance(cell, str) and not cell.endswith("%") for cell in cells)


def markdown_table(table: Table) -> str:
    rule = ["---" if _is_text(table, n) else "--:" for n in range(len(table.columns))]
    rows = ([text(cell, in_markdown) for cell in _with_executions(row)] for row in table.rows)
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (table.columns, rule, *rows))


def _with_executions(row: Row) -> Row:
    spread = next((cell for cell in row if isinstance(cell, Spread)), None)
    return [f"{row[0]} ({spread.executions} executions)", *row[1:]] if spread else row


def markdown(tables: Tables) -> str:
    return "\n".join(
        f"# {table.title}\n\n{table.heading} on {in_markdown(setup.title())}. "
        f"{in_markdown(setup.build())}\n\n{markdown_table(table)}"
        for setup, table in tables
    )


def comma_separated(tables: Tables) -> str:
    """pqm4's columns, and after them the set-up, which a row thus keeps wherever it is pasted."""
    lines: list[list[object]] = []
    for setup, table in tables:
        wide = [
            any(isinstance(c, Spread) for c in cells) for cells in zip(*table.rows, strict=True)
        ]
        head = [
            f"{column}{part}"
            for column, spread in zip(table.columns, wide, strict=False)
            for part in ((" (mean)", " (min)", " (max)") if spread else ("",))
        ]
        lines += [[table.title], [table.heading], [*head, *SETUP_COLUMNS]]
        for row in table.rows:
            cells = itertools.chain.from_iterable(map(_csv_cells, row, wide))
            whole = [*cells, *dataclasses.astuple(setup)]
            lines.append([in_spreadsheet(c) if isinstance(c, str) else c for c in whole])
    width = max(map(len, lines), default=0)
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(r + [""] * (width - len(r)) for r in lines)
    return out.getvalue()


def _csv_cells(cell: Cell, wide: bool) -> list[object]:
    if isinstance(cell, Spread):
        return [cell.mean, cell.minimum, cell.maximum]
    return [f"{cell:.1f}" if isinstance(cell, float) else cell] * (3 if wide else 1)


def _terminal_head(column: str) -> str:
    """Short enough for 80 columns."""
    name, bracket, unit = column.partition(" [")
    return SHORT_HEADS.get(name.lower(), name) + (f"\n[{unit}" if bracket else "")


def _terminal_text(cell: Cell) -> str:
    if not isinstance(cell, Spread):
        return text(cell, visible)
    if cell.minimum == cell.maximum:
        return text(cell.mean, visible)
    return f"{cell.mean:,}\nmin {cell.minimum:,}\nmax {cell.maximum:,}"


def grid(table: Table) -> rich.table.Table:
    laid_out = rich.table.Table(
        box=rich.box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True
    )
    for n, column in enumerate(table.columns):
        side: JustifyMethod = "left" if _is_text(table, n) else "right"
        laid_out.add_column(_terminal_head(column), justify=side, overflow="fold")
    for row in table.rows:
        laid_out.add_row(*map(_terminal_text, row))
    return laid_out


def show(console: Console, tables: Tables) -> None:
    """The build is named where it changes."""
    build = None
    for setup, table in tables:
        if build != (build := setup.build()):
            console.print(f"\n{visible(build)}", style="dim", soft_wrap=True)
        console.print(f"\n{table.title}: {visible(setup.title())}", style="bold", soft_wrap=True)
        console.print(grid(table))
    if build:
        console.print()
