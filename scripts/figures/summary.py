"""One line of figures for each implementation and parameter set: ours, and the published ones."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from crypto_kem.saber.tools.sets import SETS
from mupq.bench.results import Result
from mupq.bench.rows import row_of
from mupq.bench.tables import Row, Spread, Table
from mupq.catalogue import schemes, variants
from mupq.platforms import PLATFORMS

FIGURES = ("keypair", "encaps", "decaps", "stack", "flash")
COLUMNS = ["Key generation", "Encapsulation", "Decapsulation", "Stack", "Flash"]


@dataclass(frozen=True)
class Line:
    """Cycles of the three operations, the largest of their stacks, and flash; None if not known."""

    code: str
    core: str
    source: str
    scheme: str
    figures: dict[str, int | None]
    peer_of: tuple[str, ...] = ()  # the variants for which this is the best published code

    def cells(self) -> Row:
        return [self.figures[name] for name in FIGURES]


def published() -> list[Line]:
    """docs/benchmarks.md says where these come from."""
    with Path(__file__).with_name("published.csv").open(newline="") as file:
        return [
            Line(
                *(row["code"], row["core"], row["source"], row["scheme"]),
                {name: int(row[name]) if row[name] else None for name in FIGURES},
                tuple(row["peer_of"].split()),
            )
            for row in csv.DictReader(file)
        ]


def ours(results: Iterable[Result], expanded: bool = False) -> list[Line]:
    """From speed, stack and size results. A masked variant stands for its masked calls."""
    by_key = {(result.variant, result.set_name, result.kind): result for result in results}
    lines = []
    for (variant, scheme, kind), speed in by_key.items():
        masked = variants()[variant].masked
        api = "expanded" if expanded else "masked" if masked else "plain"
        calls = row_of(schemes()["saber"], api).calls
        if kind != "speed" or calls[-1] not in speed.figures or (masked and expanded):
            continue
        stacks, sizes = (by_key[variant, scheme, other].figures for other in ("stack", "size"))
        cycles = [Spread.of(speed.figures[call]["cycles"]).mean if call else None for call in calls]
        stack = max(max(stacks[call]["stack"]) for call in calls if call)
        flash = sizes[api]["text"][0] + sizes[api]["data"][0]
        figures = dict(zip(FIGURES, [*cycles, stack, flash], strict=True))
        core = PLATFORMS[speed.setup.platform].chip.core
        lines.append(Line(variant, core, speed.setup.source, scheme, figures))
    return lines


def peer_of(line: Line) -> Line | None:
    peers = (p for p in published() if line.code in p.peer_of and p.scheme == line.scheme)
    return next(peers, None)


def change(line: Line, peer: Line, names: Iterable[str]) -> str | None:
    """How the sum of these figures differs from the peer's, such as "-12%"."""
    pairs = [(line.figures[name], peer.figures[name]) for name in names]
    known = [(mine, theirs) for mine, theirs in pairs if mine and theirs]
    if not known:
        return None
    return f"{sum(mine for mine, _ in known) / sum(theirs for _, theirs in known) - 1:+.0%}"


def beside_peers(lines: Iterable[Line]) -> Table:
    """Each line with the best published code under it, and the difference."""
    rows: list[Row] = []
    for line in lines:
        rows.append([SETS[line.scheme].title, line.code, *line.cells()])
        if peer := peer_of(line):
            rows.append(["", "best published", *peer.cells()])
            rows.append(["", "difference", *(change(line, peer, [name]) for name in FIGURES)])
    return Table("Cycles, and bytes of stack and flash", ["Set", "Code", *COLUMNS], rows)
