"""One line of figures for each implementation and parameter set: ours, and the published ones."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from mupq.bench.tables import Row, Table
from mupq.catalogue import Scheme
from mupq.kinds import kind_of
from mupq.sets import owners, parameters

SIZES = {"stack": "Stack", "flash": "Flash"}


@dataclass(frozen=True)
class Line:
    code: str
    core: str
    source: str  # model, or board
    api: str
    set_name: str
    cycles: dict[str, int] = field(compare=False)  # by operation
    sizes: dict[str, int] = field(compare=False)  # of SIZES; stack is the operations' largest
    wait_states: int = 0
    build: str = ""  # what sets it apart from the default build
    peer_of: tuple[str, ...] = ()  # the variants for which this is the best published code

    def record(self) -> dict[str, object]:
        head = {"core": self.core, "source": self.source, "api": self.api, "set": self.set_name}
        setting = {"wait_states": self.wait_states, "build": self.build}
        return {**head, **setting, **self.sizes, **self.cycles}

    def cells(self, names: Iterable[str]) -> Row:
        return [(self.cycles | self.sizes).get(name) for name in names]


def operations(scheme: Scheme, lines: Iterable[Line]) -> dict[str, str]:
    """The columns for these lines, by operation."""
    found = {name: name for line in lines for name in line.cycles}
    named = {name: title for name, title in kind_of(scheme).operations.items() if name in found}
    return named | {name: name for name in found if name not in named}


def records(path: Path) -> list[dict[str, str]]:
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return list(csv.DictReader(text.splitlines()))


def read(path: Path) -> list[Line]:
    """Any column that is no field of a line is an operation."""
    lines = []
    for row in records(path):
        code, core, source, api, name = map(row.pop, ("code", "core", "source", "api", "set"))
        waits, build, peers = (row.pop(key, "") for key in ("wait_states", "build", "peer_of"))
        cycles = {column: int(cell) for column, cell in row.items() if cell.isdigit()}
        sizes = {column: cycles.pop(column) for column in SIZES if column in cycles}
        rest = int(waits), build, tuple(peers.split())
        lines.append(Line(code, core, source, api, name, cycles, sizes, *rest))
    return lines


@cache
def published(scheme: Scheme) -> list[Line]:
    """docs/measure/figures.md says where they come from."""
    return read(scheme.folder / "tools" / "published.csv")


def peer_of(line: Line) -> Line | None:
    """The best published code of the same kind, behind the same flash."""
    alike = (line.set_name, line.api, line.wait_states)
    peers = published(owners()[line.set_name])
    fitting = (p for p in peers if (p.set_name, p.api, p.wait_states) == alike)
    return next((peer for peer in fitting if line.code in peer.peer_of), None)


def change(line: Line, names: Iterable[str]) -> str | None:
    """How the sum of these figures differs from the peer's, such as "-12%"."""
    peer = peer_of(line)
    mine, theirs = line.cycles | line.sizes, peer.cycles | peer.sizes if peer else {}
    if not (known := [name for name in names if name in mine and name in theirs]):
        return None
    return f"{sum(mine[name] for name in known) / sum(theirs[name] for name in known) - 1:+.0%}"


def beside_peers(scheme: Scheme, lines: list[Line]) -> Table:
    """Each line with the best published code under it, and the difference."""
    columns = operations(scheme, lines) | SIZES
    rows: list[Row] = []
    for line in lines:
        rows.append([parameters(line.set_name).title, line.code, *line.cells(columns)])
        if peer := peer_of(line):
            rows.append(["", "best published", *peer.cells(columns)])
            rows.append(["", "difference", *(change(line, [name]) for name in columns)])
    return Table("Cycles, and bytes of stack and flash", ["Set", "Code", *columns.values()], rows)
