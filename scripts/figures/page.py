"""Fills the tables of figures.md and README.md, from the stored figures and the catalogue."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from mupq.bench.render import markdown_table
from mupq.bench.tables import Row, Table
from mupq.catalogue import DEFAULT_SCHEME, Scheme, cores, schemes, variants
from mupq.errors import Failure
from mupq.kinds import kind_of
from mupq.sets import parameters
from mupq.text import Markup
from scripts.figures import store
from scripts.figures.lines import SIZES, Line, change, operations, read
from scripts.figures.survey import fast_clock, main_set

README_CORES = ("m0", "m3", "m4", "m33", "m55", "a72")


def _table(columns: Iterable[str], rows: list[Row]) -> str:
    return markdown_table(Table("", list(columns), rows))


def _code(text: str) -> Markup:
    return Markup(f"`{text}`")


def _plain(scheme: Scheme, lines: list[Line]) -> list[Line]:
    """The main set in the default build: the larger core first, and then the fastest."""
    name, known = main_set(scheme), variants(scheme.name)
    found = [x for x in lines if (x.set_name, x.wait_states, x.build) == (name, 0, "")]
    found = [x for x in found if x.code in known and x.core == known[x.code].default_core]
    apis = [*scheme.entries, *(line.api for line in found)]

    def place(line: Line) -> tuple[bool, int, str, int, int]:
        size, hosted = len(cores()[line.core].features), not known[line.code].on_cortex_m
        return hosted, -size, line.core, apis.index(line.api), sum(line.cycles.values())

    return sorted(found, key=place)


def shown(scheme: Scheme, lines: list[Line]) -> list[Line]:
    """A variant stands for the first way to use it that is its own, such as the masked one."""
    known = variants(scheme.name)
    return [x for x in _plain(scheme, lines) if x.api == known[x.code].own_apis[0]]


def _full_clock(slow: Line, lines: list[Line]) -> str | None:
    hertz, waits = fast_clock(slow.core)
    wanted = replace(slow, wait_states=waits)
    fast = next((line for line in lines if line == wanted), None)
    return f"{[*fast.cycles.values()][-1] / hertz * 1000:,.1f} ms" if fast and hertz else None


def _elsewhere(scheme: Scheme, lines: list[Line], names: dict[str, str]) -> list[str]:
    """The table of variants on a later core than their own, if any was measured there."""
    known = variants(scheme.name)
    rows: list[Row] = [
        [_code(x.code), x.core.upper(), *x.cells(names)]
        for x in sorted(lines, key=lambda x: (x.core, x.code))
        if x.code in known and x.core != known[x.code].default_core and cores()[x.core].is_traced
        if x.set_name == main_set(scheme) and not x.build
    ]
    return [_table(["On a later core", "Core", *names.values()], rows)] * bool(rows)


def _section(scheme: Scheme, lines: list[Line]) -> str:
    main = shown(scheme, lines)
    names = operations(scheme, main) | SIZES
    rows: list[Row] = [
        [_code(x.code), x.core.upper(), *x.cells(names), _full_clock(x, lines), change(x, x.cycles)]
        for x in main
    ]
    title = parameters(main_set(scheme)).title
    links = f"For {title}. [All figures]({scheme.name}.csv)"
    if kind_of(scheme).text("KIND_CHARTED"):
        links += f", and [a chart of cycles against stack]({scheme.name}.svg)"
    parts = [f"## {scheme.title}\n", f"{links}.\n"]
    parts.append(_table(["Variant", "Core", *names.values(), "Full clock", "Against best"], rows))
    others = [x for x in _plain(scheme, lines) if x not in main and x.core == "m4"]
    fastest = [
        next(x for x in others if x.api == api) for api in dict.fromkeys(x.api for x in others)
    ]
    further: list[Row] = [
        [x.api, _code(x.code), ", ".join(f"{name} {n:,}" for name, n in x.cycles.items())]
        for x in fastest
    ]
    columns = "Other calls", "Fastest on the M4", "Cycles"
    parts += [_table(columns, further)] * bool(further)
    return "\n".join(parts + _elsewhere(scheme, lines, names))


def _schemes() -> list[Scheme]:
    """Kind by kind, the default scheme's first and those without a chart last."""
    return sorted(schemes().values(), key=lambda s: (not kind_of(s).text("KIND_CHARTED"), s.kind))


def _headline(figures: dict[Scheme, list[Line]]) -> str:
    """The default variants: the first scheme's on each Cortex-M, and the others' on the M4."""
    rows: list[Row] = []
    for scheme, lines in figures.items():
        for x in shown(scheme, lines) if kind_of(scheme).text("KIND_CHARTED") else ():
            cortex_m = variants(scheme.name)[x.code].on_cortex_m
            wanted = cortex_m if scheme.name == DEFAULT_SCHEME else x.core == "m4"
            if wanted and x.code == scheme.default_variant(x.core):
                cycles = " / ".join(f"{count / 1000:,.0f}" for count in x.cycles.values())
                head = [parameters(x.set_name).title, x.core.upper(), cycles]
                rows.append([*head, *x.cells(SIZES), change(x, x.cycles)])
    return _table(["Set", "Core", "Cycles", *SIZES.values(), "Against best published"], rows)


def _defaults() -> str:
    rows: list[Row] = [
        [_code(one.name), *(_code(one.default_variant(core)) for core in README_CORES)]
        for one in _schemes()
    ]
    return _table(["Scheme", *map(str.upper, README_CORES)], rows)


def filled(path: Path, **parts: str) -> str:
    """The page with each part between its two comments."""
    text = path.read_text(encoding="utf-8")
    for name, part in parts.items():
        before, start, rest = text.partition(f"<!-- {name} -->\n")
        _, end, after = rest.partition(f"<!-- /{name} -->")
        if not end:
            raise Failure(f"{path} has no <!-- {name} --> with a <!-- /{name} --> after it")
        text = before + start + part + end + after
    return text


def pages(root: Path) -> dict[Path, str]:
    folder, readme = root / store.FOLDER, root / "README.md"
    figures = {scheme: read(store.path(folder, scheme)) for scheme in _schemes()}
    tables = "\n".join(_section(scheme, lines) for scheme, lines in figures.items() if lines)
    return {
        folder / "figures.md": filled(folder / "figures.md", tables=tables),
        readme: filled(readme, cores=_defaults(), headline=_headline(figures)),
    }
