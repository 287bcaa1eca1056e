"""Fills in page.md, and the table between the two marks in README.md."""

from pathlib import Path
from string import Template

from crypto_kem.saber.tools.sets import SETS
from mupq.bench.render import markdown_table
from mupq.bench.results import Result
from mupq.bench.tables import Cell, Row, Table
from mupq.catalogue import variants
from mupq.errors import Failure
from mupq.text import Markup
from scripts.figures import summary
from scripts.figures.summary import COLUMNS, FIGURES, Line

MARKS = "<!-- figures -->", "<!-- /figures -->"
CORES = ("m4", "m3", "m0")
PRODUCTS = (
    "Polynomial product",
    "Matrix-vector product",
    "Inner product, decryption",
    "Inner product, encryption",
)
MASKED_KERNEL = "Masked: "
CHANGES = {"Cycles": FIGURES[:3], "Stack": ["stack"], "Flash": ["flash"]}


def _table(columns: list[str], rows: list[Row]) -> str:
    return markdown_table(Table("", columns, rows))


def _ordered(lines: list[Line]) -> list[Line]:
    """By core, masked code last, and then the fastest first."""
    return sorted(
        lines,
        key=lambda x: (CORES.index(x.core), not x.figures["keypair"], x.figures["decaps"] or 0),
    )


def _of_set(lines: list[Line], scheme: str) -> list[Line]:
    return _ordered([line for line in lines if line.scheme == scheme])


def _with_changes(lines: list[Line], changes: list[str]) -> str:
    rows: list[Row] = []
    for line in lines:
        peer = summary.peer_of(line)
        against = [summary.change(line, peer, CHANGES[name]) if peer else None for name in changes]
        rows.append([Markup(f"`{line.code}`"), line.core.upper(), *line.cells(), *against])
    return _table(["Variant", "Core", *COLUMNS, *(f"{c} against best" for c in changes)], rows)


def _listing(lines: list[Line], figures: slice, peers: bool = False) -> str:
    rows: list[Row] = [
        [SETS[line.scheme].title, line.code, line.core.upper(), *line.cells()[figures]]
        + [", ".join(line.peer_of)] * peers
        for scheme in SETS
        for line in _of_set(lines, scheme)
    ]
    return _table(["Set", "Code", "Core", *COLUMNS[figures]] + ["Compared with"] * peers, rows)


def _kernel_tables(results: list[Result], order: list[str]) -> dict[str, str]:
    """A masked variant's plain kernels and products are another variant's, and are left out."""
    plain = [variant for variant in order if not variants()[variant].masked]
    cycles = {
        (result.variant, result.set_name): {k: v["cycles"][0] for k, v in result.figures.items()}
        for result in results
        if result.kind == "kernels"
    }
    kernels: list[Row] = [
        [Markup(f"`{variant}`"), name, count]
        for variant in order
        for name, count in cycles[variant, "saber"].items()
        if name not in PRODUCTS and (variant in plain or name.startswith(MASKED_KERNEL))
    ]
    products: list[Row] = []
    for scheme in SETS.values():
        for variant in plain:
            counts: list[Cell] = [cycles[variant, scheme.name][name] for name in PRODUCTS]
            products.append([scheme.title, Markup(f"`{variant}`"), *counts])
    return {
        "kernels": _table(["Variant", "Kernel", "Modelled cycles"], kernels),
        "products": _table(["Set", "Variant", *PRODUCTS], products),
    }


def page(results: list[Result]) -> str:
    ours, published = summary.ours(results), summary.published()
    setups = sorted({result.setup for result in results if result.kind == "speed"})
    parts = {
        "variants": "\n".join(
            f"### {scheme.title}\n\n{_with_changes(_of_set(ours, name), list(CHANGES))}"
            for name, scheme in SETS.items()
        ),
        "expanded": _listing(summary.ours(results, expanded=True), slice(1, None)),
        "peers": _listing([p for p in published if p.source == "model"], slice(None), peers=True),
        "boards": _listing([p for p in published if p.source == "board"], slice(4)),
        "setups": _table(
            ["Platform", "Compiler", "Flags", "Commit"],
            [[s.title(), s.compiler, Markup(f"`{s.flags}`"), s.commit] for s in setups],
        ),
    } | _kernel_tables(results, [line.code for line in _of_set(ours, "saber")])
    return Template(Path(__file__).with_name("page.md").read_text()).substitute(parts)


def with_headline(readme: str, results: list[Result]) -> str:
    before, opened, rest = readme.partition(MARKS[0])
    _, closed, after = rest.partition(MARKS[1])
    if not closed:
        raise Failure(f"the README has no {MARKS[0]} with a {MARKS[1]} after it")
    table = _with_changes(_of_set(summary.ours(results), "saber"), ["Cycles"])
    caption = (
        "Saber, in modelled cycles and in bytes. The last column compares with the best published\n"
        "code of the same kind, on the same model. Masked variants show masked decapsulation."
    )
    return f"{before}{opened}\n{caption}\n\n{table}{closed}{after}"
