"""bigmod's benchmark page and chart, for `make figures`."""

import csv
import dataclasses
from pathlib import Path
from string import Template

from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from crypto_core.bigmod.tools.checks import operands, products
from crypto_core.bigmod.tools.keys import E, seeded_key
from crypto_core.bigmod.tools.numbers import RSA_CALLS, Numbers
from crypto_core.bigmod.tools.sets import SETS, ParameterSet
from mupq.bench.results import Result
from mupq.bench.tables import Row
from mupq.catalogue import Variant, cores
from mupq.errors import Failure
from mupq.library import Build
from scripts.figures import page, survey

HERE = Path(__file__).parent
PAPERS_SETS = ("bigmod2048", "bigmod4096")
CALLS = ("mulmod", "sqrmod", "expmod_public", "expmod_private")
TITLES = ("Product", "Square", "Public power", "Private power")
# What each transform competes with.
SCHOOLBOOKS = {
    "m3ntt": Build("m3fast", scheme="bigmod", cflags="-DBIGMOD_SCHOOLBOOK"),
    "m55ntt": Build("m4fast", scheme="bigmod", core="m55"),
}


@dataclasses.dataclass(frozen=True)
class Survey:
    variant: Variant
    calls: list[Row]
    rsa: list[Row]
    kernels: list[Result]
    ntt: dict[int, int]  # this and the next: the cycles of a product, by bits
    schoolbook: dict[int, int]


def _product(build: Build, params: ParameterSet) -> int:
    return products(Numbers(build, params), *operands(params, 0))["mulmod"].cycles


def _calls(build: Build, params: ParameterSet) -> Row:
    calls, (n, a, b) = Numbers(build, params), operands(params, 0)
    runs = products(calls, n, a, b)
    runs["expmod_public"], public = calls.expmod_public(a, E)
    runs["expmod_private"], private = calls.expmod_sized(a, b.to_bytes(params.size))
    if (public, private) != (pow(a, E, n), pow(a, b, n)):
        raise Failure(f"{build} gives a wrong power")
    cycles = [runs[name].cycles for name in ("init", *CALLS)]
    return [*cycles, runs["expmod_private"].stack, calls.machine.flash_bytes]


def _rsa(build: Build, params: ParameterSet) -> Row:
    calls, key = Numbers(build, params, RSA_CALLS), seeded_key(params.bits)
    private, root = calls.rsa_private(2, key.packed(params.size))
    public, power = calls.result("rsa_public", calls.number(root), calls.number(key.n), E)
    if power != 2:
        raise Failure(f"{build} gives a wrong root")
    return [public.cycles, private.cycles, public.stack, private.stack]


def take(variant: Variant, commit: str) -> Survey:
    """Portable code is measured at the smaller size alone, since it takes long."""
    build, names = Build(variant.name, scheme="bigmod"), PAPERS_SETS[: 2 - (variant.core == "any")]
    sets = [SETS[name] for name in names]
    head: Row = [page.code(variant.name), variant.default_core.upper()]
    rival = SCHOOLBOOKS.get(variant.name)
    return Survey(
        variant,
        [[str(one.bits), *head, *_calls(build, one)] for one in sets],
        [[str(one.bits), *head, *_rsa(build, one)] for one in sets],
        survey.kernels(variant, names, commit),
        {one.bits: _product(build, one) for one in sets if rival},
        {one.bits: _product(rival, one) for one in SETS.values() if rival},
    )


def _published() -> list[Row]:
    rows = csv.DictReader((HERE / "published.csv").read_text(encoding="utf-8").splitlines())
    return [
        [row["bits"], row["code"], row["core"].upper()]
        + [int(row[name]) if row[name] else None for name in CALLS]
        for row in rows
    ]


def text(surveys: list[Survey]) -> str:
    def by_size(rows: list[Row]) -> list[Row]:
        return sorted(rows, key=lambda row: str(row[0]) + str(row[2]))

    head, results = ["Bits", "Code", "Core"], [r for one in surveys for r in one.kernels]
    crossover: list[Row] = [
        [one.variant.core.upper(), str(bits), cycles, one.ntt.get(bits)]
        for one in surveys
        for bits, cycles in one.schoolbook.items()
    ]
    kernels: list[Row] = [
        [page.code(result.variant), str(SETS[result.set_name].bits), name, metrics["cycles"][0]]
        for result in results
        for name, metrics in result.figures.items()
    ]
    rsa = ["Public", "Private", "Stack, public", "Stack, private"]
    return Template((HERE / "benchmarks.md").read_text(encoding="utf-8")).substitute(
        calls=page.table(
            [*head, "`init`", *TITLES, "Stack", "Flash"],
            by_size([row for one in surveys for row in one.calls]),
        ),
        published=page.table([*head, *TITLES], by_size(_published())),
        rsa=page.table([*head, *rsa], by_size([row for one in surveys for row in one.rsa])),
        crossover=page.table(["Core", "Bits", "Schoolbook", "NTT"], crossover),
        kernels=page.table(["Variant", "Bits", "Kernel", "Modelled cycles"], kernels),
        setups=page.setups(results),
    )


def draw(surveys: list[Survey]) -> Figure:
    figure, raced = Figure(figsize=(10, 4), layout="constrained"), [s for s in surveys if s.ntt]
    figure.suptitle("One modular product: the NTT against the schoolbook (lower is better)")
    for number, one in enumerate(raced, 1):
        panel = figure.add_subplot(1, len(raced), number, xscale="log", yscale="log")
        for name, style, line in (("schoolbook", "s-", one.schoolbook), ("NTT", "o:", one.ntt)):
            panel.plot(list(line), list(line.values()), style, label=name)
        panel.set(title=cores()[one.variant.core].title, xlabel="bits", ylabel="modelled cycles")
        panel.set_xticks(list(one.schoolbook), map(str, one.schoolbook))
        panel.xaxis.set_minor_formatter(NullFormatter())
        panel.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        panel.grid(color="#e8e8e8", which="both")
        panel.legend(frameon=False)
    return figure
