"""Makes docs/stack.md from page.md and each scheme's stack.csv."""

from __future__ import annotations

from pathlib import Path
from string import Template

from mupq.catalogue import ROOT, Scheme, schemes
from scripts.stack import bounds

PAGE = ROOT / "docs" / "stack.md"
_TABLES = {
    "Optimised": ("optimised", 0),
    "Optimised, with `RTOS=1`": ("optimised", bounds.RTOS_BYTES),
    "Other cores and compilers": ("other", 0),
    "Debug and hardened": ("debug", 0),
}


def _table(scheme: Scheme, column: str, more: int) -> str:
    known = bounds.read(scheme.name)
    titles = [scheme.tool("sets").SETS[name].title for name in scheme.sets]
    lines = [f"| Variant | {' | '.join(titles)} |", "|---|" + "--:|" * len(titles)]
    for variant, calls in dict.fromkeys(row[:2] for row in known):
        found = (known.get(bounds.Row(variant, calls, name), {}) for name in scheme.sets)
        cells = [f"{one[column] + more:,}" if column in one else "" for one in found]
        label = f"`{variant}`" + f", {calls} calls" * (calls != "plain")
        lines.append(f"| {label} | {' | '.join(cells)} |")
    return "\n".join(lines)


def text() -> str:
    parts = []
    for scheme in schemes().values():
        if bounds.read(scheme.name):
            parts.append(f"## {scheme.title}")
            parts += [f"### {title}\n\n{_table(scheme, *how)}" for title, how in _TABLES.items()]
    template = Template(Path(__file__).with_suffix(".md").read_text())
    return template.substitute(tables="\n\n".join(parts), rtos=bounds.RTOS_BYTES)
