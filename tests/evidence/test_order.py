"""Each ordered loop is its source in another order, and the check of that can fail."""

from dataclasses import replace

import pytest

from mupq.catalogue import ROOT
from scripts.order import Loop, listing, loops
from scripts.order.graph import Graph
from scripts.order.search import find_order, find_registers

SMALL = Loop(
    "small.inc",
    [
        "ldr r_a, [r0, #0]",
        "add r_sum, r_sum, r_a",
        "str r_sum, [r0, #4]",
        "ldr r_a, [r0, #4]",
        "ldr r_b, [r0, #8]",
        "mul r_sum, r_a, r_b",
    ],
    cores=["m33"],
    registers=["r1", "r2", "r3"],
    carried={"r_sum": "r3"},
)
PLAIN = """\
    ldr r1, [r0, #0] @ 0
    add r3, r3, r1 @ 1
    str r3, [r0, #4] @ 2
    ldr r1, [r0, #4] @ 3
    ldr r2, [r0, #8] @ 4
    mul r3, r1, r2 @ 5
"""
STORE, LOAD = PLAIN.splitlines(keepends=True)[2:4]


@pytest.mark.parametrize("source", loops())
def test_no_loop_has_drifted_from_its_source(source):
    loop = loops()[source]
    listing.check(Graph(loop), (ROOT / loop.path).read_text())


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (STORE + LOAD, LOAD + STORE, "out of place"),
        ("ldr r2", "ldr r1", "another value"),
        ("r2", "r4", "is not"),
        ("#8", "#12", "is not"),
        ("mul r3", "mul r2", "carried"),
        ("    mul r3, r1, r2 @ 5\n", "", "missing"),
    ],
)
def test_a_planted_fault_is_caught(old, new, complaint):
    listing.check(Graph(SMALL), PLAIN)
    with pytest.raises(ValueError, match=complaint):
        listing.check(Graph(SMALL), PLAIN.replace(old, new))


def test_the_search_hides_a_load_and_keeps_to_the_registers():
    graph = Graph(SMALL)
    order, _ = find_order(graph, sweeps=300, seed=0)
    assert order.index(4) < order.index(3)
    listing.check(graph, listing.write(graph, order, find_registers(graph, order, seed=0), ""))
    with pytest.raises(ValueError, match="fits the registers"):
        find_order(Graph(replace(SMALL, registers=["r3"])), sweeps=300, seed=0)
