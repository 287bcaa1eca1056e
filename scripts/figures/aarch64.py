"""Fills in aarch64.md: every scheme's variant for the Cortex-A72, beside the published figures."""

import csv
from dataclasses import dataclass
from pathlib import Path
from string import Template

from mupq.bench.results import Result
from mupq.bench.tables import Row
from mupq.catalogue import Variant, schemes, variants
from mupq.errors import Failure
from mupq.kinds import kind_of
from mupq.library import Build
from mupq.measure import Measurement, measure
from mupq.sets import parameters
from scripts.figures import page, survey

PAGE = "benchmarks-neon.md"


@dataclass(frozen=True)
class Taken:
    """The figures of one variant, by set."""

    variant: Variant
    calls: dict[str, Measurement]
    kernels: dict[str, Result]

    def kernel_cycles(self, set_name: str) -> dict[str, int]:
        return {name: one["cycles"][0] for name, one in self.kernels[set_name].figures.items()}


def every_variant() -> list[Variant]:
    return [one for name in schemes() for one in variants(name).values() if not one.on_cortex_m]


def take(variant: Variant, commit: str) -> Taken:
    build = Build(variant.name, scheme=variant.scheme)
    kernels = survey.kernels(variant, variant.sets, commit)
    calls = {name: measure(build, name) for name in variant.sets}
    return Taken(variant, calls, {result.set_name: result for result in kernels})


def _published(variant: Variant) -> list[dict[str, str]]:
    """A row's figure is an operation, or else the paper's name for a kernel."""
    path = schemes()[variant.scheme].folder / "tools" / "published_a72.csv"
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def _beside(ours: int | None, theirs: str) -> Row:
    return [int(theirs), f"{ours / int(theirs) - 1:+.0%}" if ours else None]


def _section(taken: Taken) -> str:
    scheme = schemes()[taken.variant.scheme]
    titles = kind_of(scheme).operations
    calls: list[Row] = []
    kernels: list[Row] = []
    others = taken.kernel_cycles(survey.main_set(scheme))
    for row in _published(taken.variant):
        name, figure, kernel = row["set"], row["figure"], row["our_kernel"]
        title = parameters(name).title
        if figure in titles:
            run = taken.calls[name].runs[figure]
            beside = _beside(run.cycles, row["peer"]) + _beside(run.cycles, row["paper"])
            calls.append([title, titles[figure], run.cycles, *beside, run.stack])
            continue
        cycles = taken.kernel_cycles(name).get(kernel)
        if kernel and cycles is None:
            raise Failure(f"{scheme.name} {taken.variant.name} times no kernel `{kernel}`")
        kernels.append([title, figure, kernel or None, cycles, *_beside(cycles, row["paper"])])
        others.pop(kernel, None)
    main = parameters(survey.main_set(scheme)).title
    kernels += [[main, None, kernel, cycles, None, None] for kernel, cycles in others.items()]
    ours, paper = ["Modelled cycles"], ["The paper, on a board", "Difference"]
    peer = ["Best published, modelled", "Difference"]
    sizes = ", ".join(f"{one.flash:,}" for one in taken.calls.values())
    parts = [
        f"## {scheme.title}\n",
        page.table(["Set", "Operation", *ours, *peer, *paper, "Stack"], calls),
        f"Code and tables, in bytes for each set: {sizes}.\n",
        page.table(["Set", "The paper's kernel", "Our kernel", *ours, *paper], kernels),
    ]
    return "\n".join(parts)


def text(every: list[Taken]) -> str:
    template = Path(__file__).with_suffix(".md").read_text(encoding="utf-8")
    return Template(template).substitute(
        schemes="\n".join(map(_section, every)),
        setups=page.setups(result for one in every for result in one.kernels.values()),
    )
