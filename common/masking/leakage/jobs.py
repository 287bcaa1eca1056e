"""The jobs that a scheme's `tools/leakage` makes of its gadgets and its device."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from common.masking.leakage import gadgets
from common.masking.leakage.device import DECAPSULATIONS, MaskedDevice
from mupq.library import Build
from mupq.sets import KemSet, kem_sets
from scripts.leakage.assess import Experiment
from scripts.leakage.job import Job
from scripts.leakage.planted import Planted

GADGET_TRACES, MAIN_TRACES, WHOLE_TRACES = 409_600, 40_960, 10_240


def gadget_jobs(build: Build, calls: dict[str, gadgets.Call]) -> Iterator[Job]:
    for name, call in calls.items():
        experiment = partial(gadgets.experiment, name, call, build)
        yield Job(f"gadget-{name}", "gadget-*", experiment, GADGET_TRACES, also_unmasked=True)


@lru_cache(1)
def _device(make: Callable[[Build, KemSet], MaskedDevice], build: Build, name: str) -> MaskedDevice:
    return make(build, kem_sets()[name])


def whole_jobs(
    kind: type[MaskedDevice], build: Build, params: KemSet, is_main: bool, traces: int
) -> Iterator[Job]:
    """Every experiment on one set. The main set has the controls, and names without its own."""
    prefix = build.variant + f"-{params.name}" * (not is_main)
    make: Callable[[Build, KemSet], MaskedDevice] = kind

    def decapsulation(name: str, cached: bool) -> Experiment:
        return _device(make, build, params.name).decapsulation(name, cached)

    def key_call(name: str) -> Experiment:
        return _device(make, build, params.name).key_call(name)

    for cached in (False, True):
        for name in DECAPSULATIONS:
            title, experiment = "cached-" * cached + name, partial(decapsulation, name, cached)
            yield Job(f"{prefix}-{title}", f"*-{title}", experiment, traces, is_main)
    for name in kind.key_calls:
        yield Job(f"{prefix}-{name}", f"*-{name}", partial(key_call, name), WHOLE_TRACES, is_main)


def planted_jobs(
    kind: type[MaskedDevice], build: Build, params: KemSet, preamble: str, one_bit: Planted
) -> Iterator[Job]:
    """The shortest whole decapsulation will do: all run the same code at these faults."""

    def faulty(fault: Planted, name: str) -> Experiment:
        return kind(build, params, [fault.source(build, preamble)]).decapsulation(name, True)

    for title, fault, name in (
        ("planted", gadgets.OVERWRITE, "key"),
        ("planted-bit", one_bit, "validity"),
    ):
        experiment = partial(faulty, fault, name)
        yield Job(title, title, experiment, WHOLE_TRACES, names_fault=fault.is_named)
