"""The tests can fail: each planted fault is caught."""

import pytest

from mupq.catalogue import ROOT
from scripts.mutate import copy_project, escape
from scripts.mutations import MUTATIONS

pytestmark = pytest.mark.evidence
QUICK = ("a twiddle is off by one", "key generation drops its wipe")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return copy_project(tmp_path_factory.mktemp("mutated"))


def test_every_mutation_still_applies():
    assert len(MUTATIONS) >= 20
    assert [one.name for one in MUTATIONS if one.old not in (ROOT / one.path).read_text()] == []


@pytest.mark.parametrize(
    "mutation",
    [
        pytest.param(one, id=one.name, marks=[pytest.mark.whole] * (one.name not in QUICK))
        for one in MUTATIONS
    ],
)
def test_a_mutation_is_caught(project, mutation):
    assert escape(project, mutation) is None
