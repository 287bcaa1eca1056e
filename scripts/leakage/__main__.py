"""Assesses the simulated first-order leakage of the masked variants.

Exits 0 only if nothing leaks with the masks on, and everything does with the masks off or with a
planted fault.
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from mupq.catalogue import DEFAULT_SCHEME, ROOT, schemes
from mupq.library import BuildError
from mupq.model.cpu import Fault
from mupq.model.native import NativeBuildError
from scripts.leakage import plot, table
from scripts.leakage.assess import ROUND, assess
from scripts.leakage.job import Job
from scripts.leakage.tracer import MOST_TRACES
from scripts.leakage.verdict import summary

FEWEST_TRACES = 40
FIGURES = ROOT / "docs" / "measure"
PROCESSES = min(os.cpu_count() or 1, 4)
"""A whole decapsulation takes a gigabyte or two in each."""

Outcome = tuple[str, bool, table.Figures]
"""What to print, whether that is as it should be, and the figures."""


def jobs(scheme: str, compiler: str) -> list[Job]:
    return list(schemes()[scheme].tool("leakage").jobs(compiler))


def run(options: argparse.Namespace, name: str) -> Outcome:
    """Plots the results of a job, and says whether they are as they should be."""
    job = next(one for one in jobs(options.scheme, options.compiler) if one.name == name)
    traces, seed = options.traces or job.traces, options.seed
    experiment = job.experiment()
    result = assess(experiment, traces, seed=seed)
    if job.names_fault:
        caption, passed = "planted fault", job.names_fault(result.culprits)
    else:
        caption, passed = "masks on", not result.leaks
    lines = [summary(job.name, caption, result, passed)]
    panels = [(caption, result)]
    if job.also_unmasked:  # A leak is then plain at once, and more traces would only take time.
        control = assess(experiment, ROUND, masks_on=False, seed=seed)
        lines.append(summary(job.name, "masks off", control, control.leaks > 0))
        panels.insert(0, ("masks off", control))
        passed &= control.leaks > 0
    plot.save(options.plots / f"{job.name}.png", job.name, panels)
    return "\n".join(lines), passed, table.Figures.of(job.family, result)


def run_all(options: argparse.Namespace, names: list[str]) -> Iterator[Outcome]:
    """In their order. Each job has its own seed, so the number of processes changes no result."""
    if min(options.jobs, len(names)) == 1:
        yield from map(partial(run, options), names)
    else:
        with ProcessPoolExecutor(options.jobs) as pool:
            yield from pool.map(partial(run, options), names)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m scripts.leakage", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="PATTERN", help="such as 'gadget-*'")
    masked = [name for name, one in schemes().items() if (one.folder / "tools/leakage").is_dir()]
    parser.add_argument("--scheme", choices=masked, default=DEFAULT_SCHEME)
    parser.add_argument(
        "--traces", type=int, help=f"in place of the defaults; rounded up to a multiple of {ROUND}"
    )
    parser.add_argument("-j", "--jobs", type=int, default=PROCESSES, help="processes at once")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--compiler", choices=["gcc", "clang"], default="gcc")
    parser.add_argument("--plots", type=Path, default=ROOT / "build" / "leakage", metavar="DIR")
    parser.add_argument("--figures", action="store_true", help="rewrite those in docs/measure")
    return parser


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if options.traces is not None and not FEWEST_TRACES <= options.traces <= MOST_TRACES:
        parser.error(f"--traces must be at least {FEWEST_TRACES} and at most {MOST_TRACES}")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    if options.figures and (options.only or options.traces):
        parser.error("--figures needs every job, with its own number of traces")
    every = jobs(options.scheme, options.compiler)
    for pattern in options.only:
        if not any(fnmatch(job.name, pattern) for job in every):
            parser.error(f"{pattern} fits none of: {' '.join(job.name for job in every)}")
    patterns, outcomes = options.only or ["*"], []
    names = [job.name for job in every if any(fnmatch(job.name, one) for one in patterns)]
    try:
        options.plots.mkdir(parents=True, exist_ok=True)
        for text, passed, figures in run_all(options, names):
            print(text, flush=True)
            outcomes.append((passed, figures))
        if options.figures:
            table.write(
                FIGURES / f"leakage-{options.scheme}.csv", [figures for _, figures in outcomes]
            )
    except (BuildError, NativeBuildError, Fault, OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 1
    good = sum(passed for passed, _ in outcomes)
    print(f"{good} of {len(outcomes)} as they should be; plots are in {options.plots}")
    return int(good < len(outcomes))


if __name__ == "__main__":
    sys.exit(main())
