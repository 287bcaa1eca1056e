"""What `make leakage SCHEME=mlkem` assesses (docs/security/masking.md)."""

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
from crypto_kem.mlkem.tools.leakage import gadgets
from crypto_kem.mlkem.tools.leakage.decapsulation import Device
from crypto_kem.mlkem.tools.sets import SETS
from mupq.library import Build
from scripts.leakage.job import Job

MAIN_SET, LIGHT = SETS["mlkem768"], SETS["mlkem512"]


def jobs(compiler: str) -> Iterator[Job]:
    build = Build("m4fspeed-masked", compiler, scheme="mlkem")
    yield from gadget_jobs(build, shared.calls() | gadgets.calls())
    preamble = f"#define MLKEM_RANK {LIGHT.rank}\n"
    yield from planted_jobs(Device, build, LIGHT, preamble, gadgets.ONE_BIT)
    for params in SETS.values():
        is_main = params == MAIN_SET
        yield from whole_jobs(
            Device, build, params, is_main, MAIN_TRACES if is_main else WHOLE_TRACES
        )
