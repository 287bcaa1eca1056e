"""Orders the body of a loop anew, after a change to its source. This takes up to a minute."""

from __future__ import annotations

import argparse

from mupq.catalogue import ROOT
from scripts.order import listing, loops
from scripts.order.graph import Graph
from scripts.order.search import find_order, find_registers


def main() -> None:
    known = loops()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=known, metavar="SOURCE", help=" or ".join(known))
    parser.add_argument("--sweeps", type=int, default=100_000, help="how long to search")
    parser.add_argument("--seed", type=int, default=0)
    chosen = parser.parse_args()
    try:
        graph = Graph(known[chosen.source])
        order, cycles = find_order(graph, chosen.sweeps, chosen.seed)
        place = find_registers(graph, order, chosen.seed)
    except ValueError as error:
        parser.exit(1, f"{error}\n")
    command = (
        f"python -m scripts.order {chosen.source} --sweeps {chosen.sweeps} --seed {chosen.seed}"
    )
    (ROOT / graph.loop.path).write_text(listing.write(graph, order, place, command))
    print(f"wrote {graph.loop.path}: {len(order)} instructions; modelled cycles a turn: {cycles}")


if __name__ == "__main__":
    main()
