"""Finds an order, with anneal.c, and then the registers."""

from __future__ import annotations

import ctypes
import random
from collections import Counter
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_int
from pathlib import Path

from mupq.model import native
from mupq.model.traced import CORES
from mupq.model.traced.costs import Op, cost, op
from scripts.order.graph import Graph, Node

_BANKS = ("q", "r")
_STORE_TO_LOAD = 4  # cycles. The models charge none, but a core forwards a store no faster.
_ALLOCATION_TRIES = 50_000


class _Problem(ctypes.Structure):
    _fields_ = (
        *((name, c_int) for name in ("count", "values", "cores")),
        ("core", c_int * len(CORES)),
        *((name, c_int * len(_BANKS)) for name in ("registers", "incoming")),
        ("ops", POINTER(Op) * len(CORES)),
        *((name, c_char_p) for name in ("bound", "spares", "bank")),
        ("uses", POINTER(c_int)),
    )


def _op(core: str, node: Node) -> Op:
    priced = cost(core, node.instruction)
    if node.instruction.kind == "store":
        priced = priced._replace(latency=_STORE_TO_LOAD)
    return op(4, node.instruction.width, priced, node.roles)


def _bank(register: str) -> str:
    return "q" if register[0] == "q" else "r"


def _problem(graph: Graph) -> _Problem:
    nodes, loop, values = graph.nodes, graph.loop, range(len(graph.names))
    uses = Counter([*graph.outgoing, *(value for node in nodes for value in node.reads)])
    if unused := [graph.names[value] for value in values if graph.bank(value) and not uses[value]]:
        raise ValueError(f"{loop.name}: {unused[0]} is written and never read")
    numbered = list(enumerate(nodes))
    return _Problem(
        len(nodes),
        len(values),
        len(loop.cores),
        tuple(map(CORES.index, loop.cores)),
        tuple(list(map(_bank, loop.registers)).count(bank) for bank in _BANKS),
        tuple(list(map(graph.bank, graph.incoming)).count(bank) for bank in _BANKS),
        tuple((Op * len(nodes))(*(_op(core, node) for node in nodes)) for core in loop.cores),
        bytes(m in a.after or n in b.after for n, a in numbered for m, b in numbered),
        bytes(node.spares_its_operands for node in nodes),
        bytes((*_BANKS, "").index(graph.bank(value)) for value in values),
        (c_int * len(values))(*(uses[value] for value in values)),
    )


def find_order(graph: Graph, sweeps: int, seed: int) -> tuple[list[int], dict[str, int]]:
    """The numbers of the instructions, and each core's cycles for one turn."""
    library = native.plain_library(Path(__file__).with_name("anneal.c"))
    order = (c_int * len(graph.nodes))(*range(len(graph.nodes)))
    cycles = (c_int * len(graph.loop.cores))()
    library.anneal(ctypes.byref(_problem(graph)), sweeps, seed, order, cycles)
    if not any(cycles):
        raise ValueError(f"{graph.loop.name}: no order was found that fits the registers")
    return list(order), dict(zip(graph.loop.cores, cycles, strict=True))


def _allocate(graph: Graph, order: Sequence[int], choices: Sequence[int]) -> dict[int, str]:
    """Each value takes the free register that its choice names."""
    nodes, place = [graph.nodes[number] for number in order], dict(graph.incoming)
    last_use = {value: n for n, node in enumerate(nodes) for value in node.reads}
    spare = [one for one in graph.loop.registers if one not in place.values()]
    free = {bank: [one for one in spare if _bank(one) == bank] for bank in _BANKS}
    for n, node in enumerate(nodes):
        staying = {*graph.outgoing, *node.tied.values()}
        dying = [v for v in dict.fromkeys(node.reads) if graph.bank(v) and last_use[v] == n]
        released = [place[value] for value in dying if value not in staying]
        for register in released * (not node.spares_its_operands):
            free[_bank(register)].append(register)
        for value in filter(graph.bank, node.writes):
            bank = free[graph.bank(value)]
            tie = node.tied.get(value)
            place[value] = bank.pop(choices[value] % len(bank)) if tie is None else place[tie]
        for register in released * node.spares_its_operands:
            free[_bank(register)].append(register)
    return place


def find_registers(graph: Graph, order: Sequence[int], seed: int) -> dict[int, str]:
    """Changes one choice at a time, until what is carried ends in the register where it began."""
    generator, choices, fewest = random.Random(seed), [0] * len(graph.names), len(graph.outgoing)
    tried = choices
    for _ in range(_ALLOCATION_TRIES):
        place = _allocate(graph, order, tried)
        astray = sum(place[value] != home for value, home in graph.outgoing.items())
        if not astray:
            return place
        if astray <= fewest:
            choices, fewest = tried, astray
        tried = choices[:]
        tried[generator.randrange(len(tried))] = generator.randrange(len(graph.loop.registers))
    raise ValueError(f"{graph.loop.name}: the carried values find no way back; try another seed")
