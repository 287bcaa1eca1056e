"""benchmarks.py: measures, stores each result at once, and prints the tables."""

import argparse
import functools
import itertools
from dataclasses import replace
from pathlib import Path

from mupq import images
from mupq.bench import render, results, tables
from mupq.bench.measure import TIMED, Meter, wanted_images
from mupq.catalogue import schemes
from mupq.cli import options
from mupq.cli.command import console, guarded
from mupq.cli.tally import Tally
from mupq.errors import WrongCall
from mupq.kat.vectors import Progress
from mupq.kinds import kind_of
from mupq.links import linux
from mupq.platforms import emulator_for
from mupq.saving import require_writable, save_work
from mupq.text import visible

PQM4_KINDS = ("speed", "stack", "hashing", "size")


def _parser() -> argparse.ArgumentParser:
    parser = options.parser("Measures cycles, stack and flash.", "the cycle model")
    add = parser.add_argument
    for kind in PQM4_KINDS:
        add(f"--no{kind}", action="store_true", help=f"leave out the {kind} table")
    add("--kernels", action="store_true", help="add the cycles of kernels and of whole products")
    add("--profile", action="store_true", help="add the cycles by function; needs the model")
    add(
        "--clock",
        choices=("benchmark", "fast"),
        default="benchmark",
        help="the chip's clock: without flash wait states, or the highest",
    )
    add("--json", type=Path, metavar="FILE", help="also write this run's results here")
    add(
        "--results",
        type=Path,
        default=results.STORE,
        metavar="DIR",
        help="where results are stored; benchmarks/ by default",
    )
    return parser


def _counts_cycles(job: options.Job) -> bool:
    return job.rig.platform.kind != "qemu" or job.rig.platform.is_priced


def _kinds(chosen: argparse.Namespace, jobs: list[options.Job]) -> list[str]:
    kinds = [kind for kind in PQM4_KINDS if not getattr(chosen, f"no{kind}")]
    kinds += [kind for kind in ("kernels", "profile") if getattr(chosen, kind)]
    platform, is_timed = jobs[0].rig.platform, any(map(_counts_cycles, jobs))
    instead = f"use -p model-{platform.chip.name}"
    if chosen.profile and not any(job.rig.platform.kind == "model" for job in jobs):
        priced = is_timed and platform.kind == "qemu"
        advice = "here use python -m scripts.measure --profile" if priced else instead
        raise WrongCall(f"--profile needs the model: {advice}")
    if not is_timed:
        kinds = [kind for kind in kinds if kind not in TIMED]
        if chosen.kernels or chosen.clock == "fast" or not kinds:
            raise WrongCall(f"QEMU counts no cycles: {instead}")
    if chosen.clock == "fast" and all(job.rig.platform.kind == "qemu" for job in jobs):
        raise WrongCall(f"{platform.name} has one clock, and no wait states: drop --clock fast")
    if not kinds:
        raise WrongCall("these flags leave nothing to measure")
    return kinds


def _fitting(kinds: list[str], job: options.Job) -> list[str]:
    """A scheme that does not hash has no such table, and only the model has a profile."""
    lacking = set() if _counts_cycles(job) else set(TIMED)
    if job.rig.platform.kind != "model":
        lacking.add("profile")
    if "hashing" not in kind_of(schemes()[job.variant.scheme]).images:
        lacking.add("hashing")
    return [kind for kind in kinds if kind not in lacking]


def _in_real_time(chosen: argparse.Namespace, jobs: list[options.Job]) -> list[options.Job]:
    """What the model times by default is timed on this machine too, if that can run it."""
    if chosen.platform or not linux.runs_natively():
        return []
    iterations = chosen.iterations or options.HOST_ITERATIONS
    return [
        replace(
            job,
            rig=replace(job.rig, platform=emulator_for(job.variant.core, "host")),
            settings=replace(job.settings, iterations=iterations),
        )
        for job in jobs
        if job.rig.platform.chip.is_hosted
    ]


def _check_places(chosen: argparse.Namespace, jobs: list[options.Job], kinds: list[str]) -> None:
    if chosen.json and chosen.json.is_dir():
        raise WrongCall(f"--json needs the name of a file, and {visible(chosen.json)} is a folder")
    if chosen.json:
        require_writable(chosen.json)
    for platform, kind in itertools.product({job.rig.platform.name for job in jobs}, kinds):
        require_writable(chosen.results / platform / kind / "result.json")


def benchmarks(arguments: list[str] | None = None) -> int:
    chosen = _parser().parse_intermixed_args(arguments)
    jobs = options.jobs(chosen, "model", options.sets(chosen))
    jobs += _in_real_time(chosen, jobs)
    kinds, commit = _kinds(chosen, jobs), images.commit()
    _check_places(chosen, jobs, kinds)
    tally = Tally(console())
    if not all(map(_counts_cycles, jobs)):
        tally.console.print("QEMU counts no cycles, so there is no speed or hashing table.")
    taken: list[results.Result] = []

    def keep(result: results.Result) -> None:
        taken.append(result)
        results.store(result, chosen.results)

    def step(meter: Meter, kind: str, set_name: str, advance: Progress) -> str:
        meter.measure(kind, set_name, advance)
        return kind

    try:
        for job in jobs:
            if not (fitting := _fitting(kinds, job)):
                continue
            with tally.built(job, wanted_images(fitting, job.sets, job.variant)) as built:
                if built is None:
                    continue
                meter = Meter(
                    job.rig, job.variant, built, commit, job.settings.iterations, keep, chosen.clock
                )
                for set_name, kind in itertools.product(job.sets, fitting):
                    tally.run(job, set_name, functools.partial(step, meter, kind, set_name))
    finally:
        try:
            if taken and chosen.json:
                save_work(chosen.json, results.to_json(taken))
        finally:
            render.show(tally.console, tables.arrange(taken))
    return tally.finish()


def main() -> int:
    return guarded(benchmarks)
