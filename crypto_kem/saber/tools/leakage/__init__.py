"""What `make leakage` assesses of Saber's masked variants (docs/leakage.md)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from crypto_kem.saber.tools.leakage import gadgets, planted
from crypto_kem.saber.tools.leakage.decapsulation import DECAPSULATIONS, KEY_CALLS, Device
from crypto_kem.saber.tools.sets import SETS, ParameterSet
from mupq.catalogue import variants
from mupq.library import Build
from scripts.leakage.assess import Experiment
from scripts.leakage.job import Job

MAIN_VARIANT, MAIN_SET = "m4fspeed-masked", SETS["saber"]
GADGET_TRACES, MAIN_TRACES, WHOLE_TRACES = 409_600, 40_960, 10_240

_device = lru_cache(1)(Device)


def _decapsulation(build: Build, params: ParameterSet, name: str, cached: bool) -> Experiment:
    return _device(build, params).decapsulation(name, cached)


def _key_call(build: Build, params: ParameterSet, name: str) -> Experiment:
    return _device(build, params).key_call(name)


def _with_fault(fault: planted.Planted, name: str, build: Build) -> Experiment:
    """The shortest whole decapsulation will do: all run the same code at these faults."""
    params = SETS["lightsaber"]
    return Device(build, params, [fault.source(build, params.rank)]).decapsulation(name, True)


def _gadget_jobs(build: Build) -> Iterator[Job]:
    """The sampler alone has code of its own for each set."""
    for name in gadgets.calls(MAIN_SET):
        for params in SETS.values() if name == "sampler" else [MAIN_SET]:
            title = f"gadget-{name}" + f"-{params.name}" * (params != MAIN_SET)
            experiment = partial(gadgets.experiment, name, build, params)
            yield Job(title, "gadget-*", experiment, GADGET_TRACES, also_unmasked=True)


def _whole_jobs(build: Build, params: ParameterSet) -> Iterator[Job]:
    is_main = params == MAIN_SET
    prefix = build.variant + f"-{params.name}" * (not is_main)
    traces = MAIN_TRACES if is_main and build.variant == MAIN_VARIANT else WHOLE_TRACES
    for cached in (False, True):
        for name in DECAPSULATIONS:
            title, experiment = (
                "cached-" * cached + name,
                partial(_decapsulation, build, params, name, cached),
            )
            yield Job(f"{prefix}-{title}", f"*-{title}", experiment, traces, is_main)
    for name in KEY_CALLS:
        experiment = partial(_key_call, build, params, name)
        yield Job(f"{prefix}-{name}", f"*-{name}", experiment, WHOLE_TRACES, is_main)


def jobs(compiler: str) -> Iterator[Job]:
    build = Build(MAIN_VARIANT, compiler)
    yield from _gadget_jobs(build)
    for title, fault, name in (
        ("planted", planted.OVERWRITE, "key"),
        ("planted-bit", planted.ONE_BIT, "validity"),
    ):
        faulty = partial(_with_fault, fault, name, build)
        yield Job(title, title, faulty, WHOLE_TRACES, names_fault=fault.is_named)
    for variant in (name for name, one in variants().items() if one.masked):
        for params in SETS.values():
            yield from _whole_jobs(Build(variant, compiler), params)
