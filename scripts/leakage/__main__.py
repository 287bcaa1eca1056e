"""Assesses the simulated first-order leakage of the masked variants.

Exits 0 only if nothing leaks with the masks on, and everything does with the masks off or with a
planted fault.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import ROOT, variants
from mupq.library import Build, BuildError
from mupq.model.cpu import Fault
from mupq.model.native import NativeBuildError
from scripts.leakage import decapsulation, gadgets, planted, plot
from scripts.leakage.assess import Assessment, Experiment, assess

MAIN_VARIANT, MAIN_SET = "m4fspeed-masked", "saber"
GADGET_TRACES, MAIN_TRACES, OTHER_TRACES = 10_000, 1_000, 200
# A leak with the masks off is plain at once, and more traces would only take time.
GADGET_CONTROL_TRACES, CONTROL_TRACES = 200, 40
FEWEST_TRACES = 40


@dataclass(frozen=True)
class Job:
    """One experiment with the masks on, and with `control_traces` (unless 0) with them off."""

    name: str
    experiment: Experiment
    traces: int
    control_traces: int = 0
    has_planted_fault: bool = False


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
    yield Job("planted", faulty, OTHER_TRACES, has_planted_fault=True)
    for variant in (name for name, one in variants().items() if one.masked):
        counts = (MAIN_TRACES, CONTROL_TRACES) if variant == MAIN_VARIANT else (OTHER_TRACES, 0)
        for name, experiment in decapsulation.experiments(Build(variant, compiler), params).items():
            yield Job(f"{variant}-{name}", experiment, *counts)
        cached = decapsulation.experiments(Build(variant, compiler), params, cached=True)
        for name, experiment in cached.items():
            yield Job(f"{variant}-cached-{name}", experiment, OTHER_TRACES, counts[1])


def run(job: Job, traces: int, seed: int, folder: Path) -> bool:
    """Print and plot the results of a job; say whether they are as they should be."""
    result = assess(job.experiment, traces, seed=seed)
    if job.has_planted_fault:
        caption, passed = "planted fault", planted.is_named(result.culprits)
    else:
        caption, passed = "masks on", not result.leaks
    report(job.name, caption, result, passed)
    panels = [(caption, result)]
    if job.control_traces:
        control = assess(job.experiment, job.control_traces, masks_on=False, seed=seed)
        report(job.name, "masks off", control, control.leaks > 0)
        panels.insert(0, ("masks off", control))
        passed &= control.leaks > 0
    plot.save(folder / f"{job.name}.png", job.name, panels)
    return passed


def report(name: str, caption: str, result: Assessment, passed: bool) -> None:
    print(
        f"{'ok' if passed else 'FAIL':5}{name:33}{caption:14}{result.traces:>7,} traces of"
        f" {len(result.t):>9,}: max |t| {result.largest:5.1f}, limit"
        f" {result.threshold:3.1f}, {result.suspects:,} over, {result.leaks:,} confirmed"
    )
    if result.masks_on:
        for culprit in result.culprits[:10]:
            print(f"       leaks: {culprit}")
        if result.apart.any():
            names = ", ".join(result.functions_apart)
            print(f"       set apart: {result.apart.sum():,} samples; over the limit in {names}")
    sys.stdout.flush()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.leakage", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="PATTERN", help="such as 'gadget-*'")
    parser.add_argument("--traces", type=int, help="with the masks on, in place of the defaults")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--compiler", choices=["gcc", "clang"], default="gcc")
    parser.add_argument("--plots", type=Path, default=ROOT / "build" / "leakage", metavar="DIR")
    options = parser.parse_args()
    if options.traces is not None and options.traces < FEWEST_TRACES:
        parser.error(f"--traces must be at least {FEWEST_TRACES}")
    try:
        every = list(jobs(options.compiler))
        for pattern in options.only:
            if not any(fnmatch(job.name, pattern) for job in every):
                parser.error(f"{pattern} fits none of: {' '.join(job.name for job in every)}")
        options.plots.mkdir(parents=True, exist_ok=True)
        passed = [
            run(job, options.traces or job.traces, options.seed, options.plots)
            for job in every
            if any(fnmatch(job.name, pattern) for pattern in options.only or ["*"])
        ]
    except (BuildError, NativeBuildError, Fault, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"{sum(passed)} of {len(passed)} as they should be; plots are in {options.plots}")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
