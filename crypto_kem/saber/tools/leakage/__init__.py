"""What `make leakage` assesses of Saber's masked variants (docs/security/masking.md)."""

from __future__ import annotations

from collections.abc import Iterator

from common.masking.leakage import gadgets as shared
from common.masking.leakage.jobs import (
    MAIN_TRACES,
    WHOLE_TRACES,
    gadget_jobs,
    planted_jobs,
    whole_jobs,
)
from crypto_kem.saber.tools.leakage import gadgets
from crypto_kem.saber.tools.leakage.decapsulation import Device
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.library import Build
from scripts.leakage.job import Job

MAIN_VARIANT, MAIN_SET, LIGHT = "m4fspeed-masked", SETS["saber"], SETS["lightsaber"]


def jobs(compiler: str) -> Iterator[Job]:
    """The sampler is the one gadget with code of its own for each set."""
    build, calls = Build(MAIN_VARIANT, compiler), shared.calls() | gadgets.calls(MAIN_SET)
    for params in (one for one in SETS.values() if one != MAIN_SET):
        calls[f"sampler-{params.name}"] = gadgets.calls(params)["sampler"]
    yield from gadget_jobs(build, calls)
    preamble = f"#define SABER_RANK {LIGHT.rank}\n"
    yield from planted_jobs(Device, build, LIGHT, preamble, gadgets.ONE_BIT)
    for variant in (name for name, one in variants().items() if one.masked):
        for params in SETS.values():
            is_main = params == MAIN_SET
            traces = MAIN_TRACES if is_main and variant == MAIN_VARIANT else WHOLE_TRACES
            yield from whole_jobs(Device, Build(variant, compiler), params, is_main, traces)
