"""The hook for a watchdog."""

import itertools

import pytest
from unicorn.unicorn_const import UC_HOOK_BLOCK

from mupq.calls import checks_of
from mupq.library import Build
from tests.support.hygiene import findings, traced

pytestmark = pytest.mark.evidence
FED = {"cflags": "-DSABER_WATCHDOG=feed"}
FEEDER = """
void feed(void);
void feed(void) { /* saves every register of the library's, some way down */
    volatile char deep[96];
    deep[0] = 0;
    __asm__ volatile("push {r0-r7}\\npop {r0-r7}" : : "r"(deep) : "r4", "r5", "r6", "memory");
}
"""


@pytest.mark.parametrize(
    ("build", "api", "longest_wait"),
    [
        (Build("m0", only="saber", **FED), "plain", 480_000),
        (Build("m0", only="bigmod2048", scheme="bigmod", **FED), "plain", 600_000),
        pytest.param(
            Build("m4fspeed-masked", only="saber", **FED),
            "masked",
            200_000,
            marks=pytest.mark.whole,
        ),
    ],
    ids=str,
)
def test_the_watchdog_is_fed_often_and_its_frame_is_wiped(build, api, longest_wait, tmp_path):
    """The waits are those of docs/use/conventions.md, in modelled cycles."""
    checks = checks_of(build.scheme)
    (tmp_path / "feed.c").write_text(FEEDER)

    class Fed:
        model_core = build.model_core

        def link(self, entries):
            return build.link(entries, [tmp_path / "feed.c"])

    calls, times = checks.calls_of(Fed(), build.only, api), []
    machine, feed = calls.machine, calls.machine.symbols["feed"]
    machine.uc.hook_add(
        UC_HOOK_BLOCK, lambda *_: times.append(machine.cpu.state.cycles), None, feed, feed
    )
    checks.exercise(calls)
    waits = [b - a if b > a else b for a, b in itertools.pairwise([0, *times])]
    assert len(waits) > 30 and max(waits) <= longest_wait
    assert findings(traced(calls), checks.look_alikes(calls, 2)) == []
