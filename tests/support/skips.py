"""Runs the campaign of skipped instructions. With `-s`, each case prints its counts.

A subject takes the suffix of a call and a toolchain. It gives a campaign, and inputs by name that
must be refused."""

import pytest

from scripts.skips.campaign import Reach
from scripts.skips.core import Outcome
from tests.support.machines import machine_for

TOOLCHAINS = [(compiler, level) for compiler in ("gcc", "clang") for level in ("-O2", "-Os")]
SIGNED, OTHER = b"firmware 1" * 60, b"firmware 2" * 60


def each_case(*subjects):
    """`make check` takes the first toolchain, and the short form: the two ends of one run."""
    cases = []
    for subject in subjects:
        cases += [pytest.param(subject, TOOLCHAINS[0], True, id=f"{subject.__name__}-short")]
        for toolchain in TOOLCHAINS:
            label = f"{subject.__name__}-{''.join(toolchain)}"
            cases += [pytest.param(subject, toolchain, False, id=label, marks=pytest.mark.whole)]
    return pytest.mark.parametrize(("subject", "toolchain", "short"), cases)


def wins(subject, suffix, toolchain, short):
    campaign, inputs = subject(suffix, *toolchain)
    reaches = [Reach.ENDS] if short else [Reach.ALL, *[Reach.COLD] * len(inputs)]
    for (name, bad), reach in zip(inputs.items(), reaches, strict=False):
        found = campaign.run(bad, reach)
        print(f"\n{subject.__name__}{suffix} {' '.join(toolchain)}, {name}: {found}", end="")
        assert found.outcomes[Outcome.REFUSES] > 0
        yield from (f"{name}: {place}" for place in sorted(found.wins))


def extra_stack(build, entry):
    """What the _twice form of a call takes beyond the plain one."""
    machine = machine_for(build, entry, f"{entry}_twice")
    plain, twice = (machine.call(name, *[0] * 7) for name in (entry, f"{entry}_twice"))
    assert twice.result == plain.result
    return twice.stack - plain.stack
