"""The campaign of skipped instructions finds what is planted, and no more."""

import pytest

from mupq.library import Build
from scripts.skips.campaign import Campaign, CampaignError
from scripts.skips.core import Input
from tests.support.machines import TESTS

pytestmark = pytest.mark.evidence


def probe(entry, good):
    source = TESTS / "probes" / "skip_probe.S"
    return Campaign(Build("m4tiny").link([entry], [source]), entry, Input(good))


def test_the_campaign_finds_exactly_the_known_wins():
    found = probe("probe_conditions", [0]).run(Input([1]))
    assert found.wins == {f"probe_conditions+{at:#x}" for at in (4, 8, 12)}
    found = probe("probe_runs_its_input", [b"", 0, 0]).run(Input([b"", 1, 1]))
    assert found.wins == {"probe_runs_its_input+0x6"}


def test_the_campaign_needs_one_input_that_passes_and_one_that_fails():
    with pytest.raises(CampaignError, match="refuses; expected: accepts"):
        probe("probe_conditions", [1])
    with pytest.raises(CampaignError, match="accepts; expected: refuses"):
        probe("probe_conditions", [0]).run(Input([0]))
