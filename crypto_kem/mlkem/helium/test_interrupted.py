"""Task switches all through Helium's kernels: in their loops, and between a test and its use."""

import pytest

from crypto_kem.mlkem.tests.cases import build_of
from scripts.stack.watch import Rounds, watch
from tests.support import stacks


@pytest.mark.evidence
def test_short_periods_change_no_result_and_leave_no_secret():
    build = build_of("helium", only="mlkem512", rtos=True)
    calls = watch(build, build.only, (Rounds(1, True, 211),), room=8192)
    assert sum(call.interrupts for call in calls) > 20_000
    assert stacks.leftovers(calls) == set()
