"""Assesses the simulated first-order leakage of the masked variants.

Exits 0 only if nothing leaks with the masks on, and everything does with the masks off or with a
planted fault.
"""

from __future__ import annotations

import argparse
import sys
from fnmatch import fnmatch
from pathlib import Path

from mupq.catalogue import DEFAULT_SCHEME, ROOT, schemes
from mupq.library import BuildError
from mupq.model.cpu import Fault
from mupq.model.native import NativeBuildError
from scripts.leakage import plot
from scripts.leakage.assess import assess
from scripts.leakage.job import Job
from scripts.leakage.verdict import summary

FEWEST_TRACES = 40


def jobs(scheme: str, compiler: str) -> list[Job]:
    return list(schemes()[scheme].tool("leakage").jobs(compiler))


def run(job: Job, traces: int, seed: int, folder: Path) -> bool:
    """Print and plot the results of a job; say whether they are as they should be."""
    result = assess(job.experiment, traces, seed=seed)
    if job.names_fault:
        caption, passed = "planted fault", job.names_fault(result.culprits)
    else:
        caption, passed = "masks on", not result.leaks
    print(summary(job.name, caption, result, passed), flush=True)
    panels = [(caption, result)]
    if job.control_traces:
        control = assess(job.experiment, job.control_traces, masks_on=False, seed=seed)
        print(summary(job.name, "masks off", control, control.leaks > 0), flush=True)
        panels.insert(0, ("masks off", control))
        passed &= control.leaks > 0
    plot.save(folder / f"{job.name}.png", job.name, panels)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.leakage", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="PATTERN", help="such as 'gadget-*'")
    masked = [name for name, one in schemes().items() if (one.folder / "tools/leakage").is_dir()]
    parser.add_argument("--scheme", choices=masked, default=DEFAULT_SCHEME)
    parser.add_argument("--traces", type=int, help="with the masks on, in place of the defaults")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--compiler", choices=["gcc", "clang"], default="gcc")
    parser.add_argument("--plots", type=Path, default=ROOT / "build" / "leakage", metavar="DIR")
    options = parser.parse_args()
    if options.traces is not None and options.traces < FEWEST_TRACES:
        parser.error(f"--traces must be at least {FEWEST_TRACES}")
    try:
        every = jobs(options.scheme, options.compiler)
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
