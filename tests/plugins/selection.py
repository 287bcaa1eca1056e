"""Applies tests/tiers.toml to the collected cases, and --scheme."""

from collections import defaultdict

import pytest

from mupq.catalogue import DEFAULT_SCHEME, ROOT, schemes, variants
from tests.plugins.subjects import SET_PARAMETERS, function_of, parameters, subject_of
from tests.support import tiers

# The subject of each collected case, before any is deselected.
SUBJECTS = pytest.StashKey[dict]()


def pytest_addoption(parser):
    parser.addoption(
        "--scheme", choices=list(schemes()), help="run the tests of this scheme and what it links"
    )


def is_checked(item):
    return not any(map(item.get_closest_marker, ("whole", "sensitivity")))


def leave_variants_to_verify(subjects):
    for item, (scheme, variant, _, _) in subjects.items():
        if item.get_closest_marker("main_variants") and not tiers.is_main(scheme, variant):
            item.add_marker("whole")


def leave_sets_to_verify(subjects):
    """Of the cases that differ in their set alone, those of the table stay; if none, the first."""
    alike = defaultdict(list)
    for item, subject in subjects.items():
        if subject.variant and subject.set and is_checked(item):
            rest = [value for key, value in parameters(item).items() if key not in SET_PARAMETERS]
            alike[function_of(item), subject.scheme, subject.variant, repr(rest)].append(item)
    for (_, scheme, variant, _), group in alike.items():
        kept = [one for one in group if subjects[one].set in tiers.checked_sets(scheme, variant)]
        for item in (one for one in group if one not in (kept or group[:1])):
            item.add_marker("whole")


def keep_a_case_of_each_function(items):
    """A function that would have no case in `make check` gets its first, unless the table says."""
    settled = {function_of(one) for one in items if is_checked(one)} | {*tiers.TABLE["verify_only"]}
    for item in items:
        if function_of(item) not in settled:
            settled.add(function_of(item))
            item.own_markers = [mark for mark in item.own_markers if mark.name != "whole"]


def cases_of(scheme, subjects):
    """Its own; those beside the code that it links from common/; and those of tests/library/ that
    take in no scheme but the default, as they test common/ or the checks themselves."""
    listed = ("LIB_SOURCES", "LIB_SET_SOURCES")
    sources = (one for v in variants(scheme).values() for key in listed for one in v.words(key))
    shared = {ROOT / "tests" / "library"}
    shared |= {(ROOT / source).parent for source in sources if source.startswith("common/")}
    neutral = ("", DEFAULT_SCHEME)
    by_scheme = {function_of(item) for item, one in subjects.items() if one.scheme not in neutral}
    for item, subject in subjects.items():
        home = item.path.parent.parent if item.path.parent.name == "tests" else item.path.parent
        if subject.scheme == scheme or (home in shared and function_of(item) not in by_scheme):
            yield item


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    subjects = config.stash[SUBJECTS] = {item: subject_of(item) for item in items}
    leave_variants_to_verify(subjects)
    leave_sets_to_verify(subjects)
    keep_a_case_of_each_function(items)
    if scheme := config.getoption("scheme"):
        items[:] = cases_of(scheme, subjects)
        config.hook.pytest_deselected(items=list(subjects.keys() - set(items)))
