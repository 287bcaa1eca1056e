"""Writes an ordered body, and checks that one still does what its source says."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from scripts.order.graph import NAME, Graph, Node

_LINE = re.compile(r"^    (.*?) +@ (\d+)", re.MULTILINE)


def _text(node: Node, place: Mapping[int, str]) -> str:
    values = iter(node.named)
    return NAME.sub(lambda _: place[next(values)], node.text)


def write(graph: Graph, order: Sequence[int], place: Mapping[int, str], command: str) -> str:
    lines = [
        f"/* Written by `{command}`.",
        " * Do not edit. A comment gives the place in that source, and the result. */",
        f".macro {graph.loop.name}",
    ]
    for number in order:
        node = graph.nodes[number]
        results = [graph.names[value][2:] for value in node.writes if graph.bank(value)]
        lines.append(" ".join([f"    {_text(node, place):39} @ {number}", *results]))
    return "\n".join([*lines, ".endm", ""])


def _registers(graph: Graph, node: Node, text: str) -> dict[int, str]:
    """Where the line has each named value."""
    found = re.fullmatch(NAME.sub(r"(\\w+)", re.escape(node.text)), text)
    place = dict(zip(node.named, found.groups(), strict=True)) if found else {}
    if not found or _text(node, place) != text or set(place.values()) - {*graph.loop.registers}:
        raise ValueError(f"`{text}` is not `{node.text}`")
    return place | {old: place[new] for new, old in node.tied.items() if new in place}


def check(graph: Graph, listing: str) -> None:
    """Raises ValueError unless each instruction comes once, in time, and meets its own operands."""
    held = {register: value for value, register in graph.incoming.items()}
    pending = set(range(len(graph.nodes)))
    for text, number in _LINE.findall(listing):
        if int(number) not in pending or graph.nodes[int(number)].after & pending:
            raise ValueError(f"`{text}` is out of place")
        pending.remove(int(number))
        node = graph.nodes[int(number)]
        place = _registers(graph, node, text)
        if any(held.get(place[value]) != value for value in filter(graph.bank, node.reads)):
            raise ValueError(f"`{text}` reads another value than its source does")
        held |= {place[value]: value for value in filter(graph.bank, node.writes)}
    if pending or any(held[register] != value for value, register in graph.outgoing.items()):
        raise ValueError("an instruction is missing, or a carried value")
