"""What `make leakage` assesses of Saber's masked variants (docs/leakage.md)."""

from __future__ import annotations

from collections.abc import Iterator

from crypto_kem.saber.tools.leakage import decapsulation, gadgets, planted
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.library import Build
from scripts.leakage.job import Job

MAIN_VARIANT, MAIN_SET = "m4fspeed-masked", "saber"
GADGET_TRACES, MAIN_TRACES, OTHER_TRACES = 10_000, 1_000, 200
# A leak with the masks off is plain at once, and more traces would only take time.
GADGET_CONTROL_TRACES, CONTROL_TRACES = 200, 40


def jobs(compiler: str) -> Iterator[Job]:
    build, params = Build(MAIN_VARIANT, compiler), SETS[MAIN_SET]
    for name, experiment in gadgets.experiments(build, params).items():
        traces = MAIN_TRACES if name == "check-key" else GADGET_TRACES  # It is made of the others.
        yield Job(f"gadget-{name}", experiment, traces, GADGET_CONTROL_TRACES)
    for other in SETS.values():  # The sampler alone has code of its own for each set.
        if other != params:
            experiment = gadgets.experiments(build, other)["sampler"]
            name = f"gadget-sampler-{other.name}"
            yield Job(name, experiment, GADGET_TRACES, GADGET_CONTROL_TRACES)
    faulty = decapsulation.experiments(build, params, [planted.source(build)])["key"]
    yield Job("planted", faulty, OTHER_TRACES, names_fault=planted.is_named)
    for variant in (name for name, one in variants().items() if one.masked):
        counts = (MAIN_TRACES, CONTROL_TRACES) if variant == MAIN_VARIANT else (OTHER_TRACES, 0)
        for name, experiment in decapsulation.experiments(Build(variant, compiler), params).items():
            yield Job(f"{variant}-{name}", experiment, *counts)
        cached = decapsulation.experiments(Build(variant, compiler), params, cached=True)
        for name, experiment in cached.items():
            yield Job(f"{variant}-cached-{name}", experiment, OTHER_TRACES, counts[1])
