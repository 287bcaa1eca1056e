"""Fills in a scheme's tools/benchmarks.md, and the table between the two marks in README.md."""

import textwrap
from collections.abc import Iterable
from string import Template

from mupq.bench.render import markdown_table
from mupq.bench.results import Result
from mupq.bench.tables import Row, Table
from mupq.catalogue import Scheme, cores, variants
from mupq.errors import Failure
from mupq.sets import parameters
from mupq.text import Markup
from scripts.figures.lines import SIZES, Line, change, operations, published
from scripts.figures.survey import Survey, chip_of, main_set, per_set_kernels

MARKS = "<!-- figures -->", "<!-- /figures -->"
CAPTION = """\
$title, in thousands of modelled cycles for $operations, and in bytes.
Masked variants show masked decapsulation. The full clocks are $clocks.
On other people's code the model differs from boards by -6.0% to +6.2% without wait states, and by
-3.3% to +1.7% with the M4's; the M3's are unchecked. The last column compares cycles with the best
published code of the same kind on the same model, at each clock for which we have its figures.
"""


def table(columns: Iterable[str], rows: list[Row]) -> str:
    return markdown_table(Table("", list(columns), rows)) if rows else "None.\n"


def code(text: str) -> Markup:
    return Markup(f"`{text}`")


def setups(results: Iterable[Result]) -> str:
    found = sorted({result.setup for result in results})
    rows: list[Row] = [[one.platform, one.compiler, code(one.flags), one.commit] for one in found]
    return table(["Platform", "Compiler", "Flags", "Commit"], rows)


def _megahertz(core: str) -> int:
    return chip_of(core).fast_hz // 10**6


def _thousands(line: Line) -> str:
    return " / ".join(f"{cycles / 1000:,.0f}" for cycles in line.cycles.values())


def _milliseconds(line: Line) -> str:
    return " / ".join(f"{n / _megahertz(line.core) / 1000:.1f}" for n in line.cycles.values())


class Page:
    def __init__(self, scheme: Scheme, surveys: list[Survey]) -> None:
        self._scheme = scheme
        self._kernels = [result for one in surveys for result in one.kernels]
        self._all = [line for one in surveys for line in one.lines]
        slow = [line for line in self._all if not line.wait_states]
        self.main = self._ordered(line for line in slow if self._is_main(line))
        self._further = self._ordered(line for line in slow if not self._is_main(line))

    def _is_main(self, line: Line) -> bool:
        """A variant stands for the first way to use it that is its own, such as the masked one."""
        return line.api == variants(self._scheme.name)[line.code].own_apis[0]

    def _ordered(self, lines: Iterable[Line]) -> list[Line]:
        """By set, the larger core first, by API, and then the fastest first."""
        sets, apis = list(self._scheme.sets), list(self._scheme.entries)

        def place(line: Line) -> tuple[int, ...]:
            size = len(cores()[line.core].features)
            return sets.index(line.set_name), -size, apis.index(line.api), sum(line.cycles.values())

        return sorted(lines, key=place)

    def _of_set(self, set_name: str) -> list[Line]:
        return [line for line in self.main if line.set_name == set_name]

    def _at_full_clock(self, slow: Line, in_ram: bool = False) -> Line:
        """A chip without wait states has only the one line."""
        wanted = (slow.code, slow.api, slow.set_name, in_ram)
        same = [x for x in self._all if (x.code, x.api, x.set_name, x.in_ram) == wanted]
        return max([slow, *same], key=lambda line: line.wait_states)

    def _clocks(self) -> str:
        fast = {line.core: self._at_full_clock(line).wait_states for line in self.main}
        return ", ".join(
            f"{_megahertz(core)} MHz with {waits or 'no'} wait states ({core.upper()})"
            for core, waits in fast.items()
        )

    def _exact(self, lines: list[Line]) -> str:
        names = operations(self._scheme, lines)
        rows: list[Row] = [
            [code(x.code), x.core.upper(), *x.cells(names | SIZES)]
            + [change(x, some) for some in (names, ["stack"], ["flash"])]
            for x in lines
        ]
        against = [f"{what} against best" for what in ("Cycles", *SIZES.values())]
        return table(["Variant", "Core", *(names | SIZES).values(), *against], rows)

    def _both_clocks(self, lines: list[Line]) -> str:
        rows: list[Row] = []
        for slow in lines:
            fast = self._at_full_clock(slow)
            changes = [change(line, line.cycles) for line in (slow, fast)[: 1 + (fast != slow)]]
            timing = [_thousands(slow), _thousands(fast), _milliseconds(fast)]
            against = " / ".join(filter(None, changes)) or None
            rows.append([code(slow.code), slow.core.upper(), *timing, *slow.cells(SIZES), against])
        timings = ["No wait states", "Full clock", "Milliseconds at full clock"]
        return table(["Variant", "Core", *timings, *SIZES.values(), "Against best"], rows)

    def _full_clock(self, lines: list[Line]) -> str:
        names = operations(self._scheme, lines)
        rows: list[Row] = []
        for slow in lines:
            fast = self._at_full_clock(slow)
            cost = f"{sum(fast.cycles.values()) / sum(slow.cycles.values()) - 1:+.0%}"
            figures = [*fast.cells(names), _milliseconds(fast), cost, change(fast, names)]
            rows.append([code(slow.code), slow.core.upper(), *figures])
        last = ["Milliseconds", "Against no wait states", "Against best"]
        return table(["Variant", "Core", *names.values(), *last], rows)

    def _in_ram(self) -> str:
        lines = self._of_set(main_set(self._scheme))
        names = operations(self._scheme, lines)
        rows: list[Row] = []
        for slow in lines:
            flash, ram = self._at_full_clock(slow), self._at_full_clock(slow, in_ram=True)
            if ram.in_ram:
                gain = f"{sum(ram.cycles.values()) / sum(flash.cycles.values()) - 1:+.0%}"
                rows.append([code(ram.code), *ram.cells(names), _milliseconds(ram), gain])
        return table(["Variant", *names.values(), "Milliseconds", "Against flash"], rows)

    def _of_api(self, api: str) -> str:
        lines = [line for line in self._further if line.api == api]
        names = operations(self._scheme, lines)
        rows: list[Row] = []
        for slow in lines:
            fast = self._at_full_clock(slow)
            head = [parameters(slow.set_name).title, code(slow.code), slow.core.upper()]
            rows.append([*head, *slow.cells(names | SIZES), _thousands(fast), _milliseconds(fast)])
        last = ["Full clock, thousands", "Milliseconds"]
        return table(["Set", "Variant", "Core", *(names | SIZES).values(), *last], rows)

    def _published(self, source: str) -> str:
        lines = self._ordered(x for x in published(self._scheme) if x.source == source)
        names = operations(self._scheme, lines)
        names |= {size: t for size, t in SIZES.items() if any(size in x.sizes for x in lines)}
        more = ["Wait states", "Compared with"] * (source == "model")
        rows: list[Row] = []
        for x in lines:
            head = [parameters(x.set_name).title, x.code, x.core.upper()]
            tail: Row = [x.wait_states, ", ".join(x.peer_of)] if more else []
            rows.append([*head, *x.cells(names), *tail])
        return table(["Set", "Code", "Core", *names.values(), *more], rows)

    def _kernel_tables(self) -> dict[str, str]:
        """A variant whose plain calls are another's lists only the kernels that it adds."""
        per_set, chosen = per_set_kernels(self._scheme), main_set(self._scheme)
        cycles = {(r.variant, r.set_name): _cycles(r) for r in self._kernels}
        order = self._of_set(chosen)
        plain = [line.code for line in order if line.api == "plain"]
        shared = {name for one in plain for name in cycles[one, chosen]}
        kernels: list[Row] = [
            [code(line.code), name, count]
            for line in order
            for name, count in cycles[line.code, chosen].items()
            if name not in per_set and (line.code in plain or name not in shared)
        ]
        products: list[Row] = [
            [parameters(name).title, code(one), *map(cycles[one, name].get, per_set)]
            for name in (self._scheme.sets if per_set else ())
            for one in plain
        ]
        return {
            "kernels": table(["Variant", "Kernel", "Modelled cycles"], kernels),
            "per_set_kernels": table(["Set", "Variant", *per_set], products),
        }

    def text(self) -> str:
        scheme = self._scheme
        by_set = {
            key: "\n".join(
                f"### {parameters(name).title}\n\n{tabulate(self._of_set(name))}"
                for name in scheme.sets
            )
            for key, tabulate in (("variants", self._exact), ("full_clock", self._full_clock))
        }
        others = [one for one in variants(scheme.name).values() if one.name not in self._measured()]
        for variant in (one for one in others if not one.on_cortex_m):
            by_set["variants"] += (
                f"\n`{variant.name}` has [a page of its own](benchmarks-neon.md).\n"
            )
        if untimed := [one.name for one in others if one.on_cortex_m]:
            by_set["variants"] += f"\nNot timed here: {', '.join(map(code, untimed))}.\n"
        parts = {
            "clocks": self._clocks(),
            "in_ram": self._in_ram(),
            "peers": self._published("model"),
            "boards": self._published("board"),
            "setups": setups(self._kernels),
        }
        parts |= {f"api_{api.replace('-', '_')}": self._of_api(api) for api in scheme.entries}
        template = (scheme.folder / "tools" / "benchmarks.md").read_text(encoding="utf-8")
        return Template(template).substitute(parts | by_set | self._kernel_tables())

    def _measured(self) -> set[str]:
        return {line.code for line in self.main}

    def headline(self) -> str:
        name = main_set(self._scheme)
        titles = operations(self._scheme, self.main).values()
        caption = Template(CAPTION).substitute(
            title=parameters(name).title,
            operations=" / ".join(titles).lower(),
            clocks=self._clocks(),
        )
        return f"{textwrap.fill(caption, 100)}\n\n{self._both_clocks(self._of_set(name))}"


def _cycles(result: Result) -> dict[str, int]:
    return {name: metrics["cycles"][0] for name, metrics in result.figures.items()}


def split_at_marks(readme: str) -> tuple[str, str]:
    """The README up to its table, and after it."""
    before, opened, rest = readme.partition(MARKS[0])
    _, closed, after = rest.partition(MARKS[1])
    if not closed:
        raise Failure(f"the README has no {MARKS[0]} with a {MARKS[1]} after it")
    return f"{before}{opened}\n", closed + after
