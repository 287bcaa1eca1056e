"""The verdict and the plots of scripts/leakage, for stored traces."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mupq.errors import WrongCall
from mupq.text import visible
from scripts.capture import plan
from scripts.capture.plan import Inputs
from scripts.capture.rig import SOURCES, clipped
from scripts.capture.store import Store
from scripts.leakage import plot, verdict
from scripts.leakage.verdict import Assessment, Moments

FEWEST_TRACES = 20
TESTS = {"ciphertext": Inputs.RANDOM_CIPHERTEXT, "key": Inputs.RANDOM_KEY}
"""Each compares the fixed set with another."""


@dataclass(frozen=True)
class Subject:
    """What a scheme says of a store. Where its stage handles the ciphertext, which is public, the
    test of that is set apart. Traces without masks are a control, and must show a leak."""

    store: Store
    name: str
    caption: str
    masks_on: bool
    handles_ciphertext: bool


@dataclass(frozen=True)
class Findings:
    subject: Subject
    results: dict[str, Assessment]
    stage_samples: range
    clipped: int
    is_flat: bool

    @property
    def passed(self) -> bool:
        leaks = any(result.leaks for result in self.results.values())
        return leaks != self.subject.masks_on and self.is_steady and not self.is_flat

    @property
    def is_steady(self) -> bool:
        """The stage takes the same time, but for an edge that falls between two samples."""
        return len(self.stage_samples) <= 2


def examine(subject: Subject) -> Findings:
    """Only samples within the stage count, and only whole blocks of traces."""
    store = subject.store
    lengths = [record.trace.stage_samples for record in store.records()]
    count = len(lengths) // plan.BLOCK_TRACES * plan.BLOCK_TRACES
    if count < FEWEST_TRACES * len(Inputs):
        raise WrongCall(
            f"{visible(store.folder)} has {len(lengths)} traces, and a test needs"
            f" {FEWEST_TRACES * len(Inputs)}: resume its capture"
        )
    width = min(store.settings["samples"], lengths[0] - store.settings["offset"])
    rounds = [{inputs: Moments.empty(width) for inputs in Inputs} for _ in range(plan.ROUNDS)]
    at_rails, is_flat = 0, False
    for _, record in zip(range(count), store.records(), strict=False):
        samples = record.trace.samples[:width]
        rounds[record.round][record.inputs].add(samples)
        at_rails += clipped(samples)
        is_flat |= bool(samples.min() == samples.max())

    def judge(test: str) -> Assessment:
        first, second = ((sets[Inputs.FIXED], sets[TESTS[test]]) for sets in rounds)
        apart = np.full(width, test == "ciphertext" and subject.handles_ciphertext)
        name = f"{subject.name}-{test}"
        return verdict.judge(name, first, lambda: second, subject.masks_on, apart)

    results = {test: judge(test) for test in TESTS}
    return Findings(subject, results, range(min(lengths), max(lengths) + 1), at_rails, is_flat)


def report(findings: Findings) -> str:
    subject, stage, key = findings.subject, findings.stage_samples, findings.results["key"]
    offset = subject.store.settings["offset"]
    lines = [
        f"{visible(subject.store.folder)}: {SOURCES[subject.store.settings['platform']]},"
        f" samples {offset:,} to {offset + len(key.t):,} of the stage's {stage.start:,}"
    ]
    for result in findings.results.values():
        if result.apart.all():
            lines += [
                f"{'':5}{result.name}: set apart, as the stage handles the public ciphertext;"
                f" max |t| {np.abs(result.t).max():.1f}"
            ]
            continue
        passed = not result.leaks if subject.masks_on else findings.passed
        lines += [verdict.summary(result.name, subject.caption, result, passed)]
        if subject.masks_on and result.leaks:
            places = ", ".join(str(offset + at) for at in result.leaking[:10])
            lines += [f"{'':7}leaks most at samples {places}"]
    if findings.is_flat:
        lines += ["FAIL some traces are flat: check the measuring cable"]
    if not findings.is_steady:
        lines += [f"FAIL the stage's length varies, from {stage[0]:,} to {stage[-1]:,} samples"]
    if findings.clipped:
        lines += [f"{'':7}{findings.clipped:,} samples are clipped: a lower --gain sees more"]
    if subject.masks_on:
        bias = verdict.smallest_bias(len(key.t), key.traces)
        lines += [f"{'':7}a bias below {bias:.2f} standard deviations may go unseen"]
    return "\n".join(lines)


def assess(subjects: Sequence[Subject], plots: Path) -> bool:
    """Print the verdict on each store, and plot them side by side. True if all pass."""
    every = [examine(subject) for subject in subjects]
    for findings in every:
        print(report(findings))
    if all(subject.masks_on for subject in subjects):
        print("Only a capture with --masks off shows that this rig can see a leak.")
    plots.mkdir(parents=True, exist_ok=True)
    source = " and ".join(
        dict.fromkeys(SOURCES[one.store.settings["platform"]] for one in subjects)
    )
    for test in TESTS:
        title = ", ".join(dict.fromkeys(findings.results[test].name for findings in every))
        panels = [(findings.subject.caption, findings.results[test]) for findings in every]
        plot.save(plots / f"{test}.png", title, panels, source)
    passed = sum(findings.passed for findings in every)
    print(f"{passed} of {len(every)} as they should be; plots are in {visible(plots)}")
    return passed == len(every)
