"""The tests can fail: each planted fault is caught."""

import pytest

from mupq.catalogue import ROOT, schemes
from scripts.mutate import copy_project, escape
from scripts.mutation import mutations

pytestmark = pytest.mark.evidence
LISTED = [name for name, one in schemes().items() if (one.folder / "tools/mutations.py").exists()]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return copy_project(tmp_path_factory.mktemp("mutated"))


@pytest.mark.parametrize("scheme", LISTED)
def test_every_mutation_still_applies(scheme):
    listed = mutations(scheme)
    assert len(listed) >= 8
    assert [one.name for one in listed if one.old not in (ROOT / one.path).read_text()] == []


def each_mutation():
    for scheme in LISTED:
        for one in mutations(scheme):
            yield pytest.param(scheme, one, id=f"{scheme}: {one.name}")


@pytest.mark.whole
@pytest.mark.parametrize(("scheme", "mutation"), list(each_mutation()))
def test_a_mutation_is_caught(project, scheme, mutation):
    assert escape(project, mutation) is None
