"""tests/tiers.toml is true to the suite, and `make check` leaves no test function out unlisted."""

import sys

import pytest

from mupq.catalogue import ROOT, schemes, variants
from mupq.library import run_tool
from tests.plugins.coverage import unchecked_functions
from tests.plugins.selection import SUBJECTS, cases_of, is_checked
from tests.plugins.subjects import function_of
from tests.support import tiers

ROWS = [(scheme, variant) for scheme, rows in tiers.TABLE["check"].items() for variant in rows]
SAMPLE = """
import pytest

@pytest.mark.parametrize("name", {sets})
@pytest.mark.parametrize("variant", ["{variant}"])
@pytest.mark.parametrize("scheme", ["{scheme}"])
def test_thinned(scheme, variant, name): ...

@pytest.mark.whole
@pytest.mark.parametrize("count", [1, 2])
def test_long(count): ...
"""


@pytest.fixture
def subjects(pytestconfig):
    if pytestconfig.args_source != pytest.Config.ArgsSource.TESTPATHS:
        pytest.skip("needs the whole suite collected: name no file, and choose with -k")
    return pytestconfig.stash[SUBJECTS]


def test_make_check_runs_every_function_but_those_listed(subjects):
    assert unchecked_functions(subjects) == tiers.TABLE["verify_only"].keys()


def test_every_row_names_a_variant_and_its_sets():
    for scheme, variant in ROWS:
        assert set(tiers.checked_sets(scheme, variant)) <= set(variants(scheme)[variant].sets)
        assert tiers.TABLE["check"][scheme][variant].keys() <= {"sets", "builds", "main"}


def test_every_build_of_the_table_is_run(subjects):
    run = {subject[:3] for item, subject in subjects.items() if is_checked(item)}
    listed = {(*row, build) for row in ROWS for build in tiers.checked_builds(*row)}
    assert listed - run == set()


def test_make_check_takes_every_variant_and_every_set(subjects):
    run = [subject for item, subject in subjects.items() if is_checked(item)]
    for scheme in schemes().values():
        own = [subject for subject in run if subject.scheme == scheme.name]
        assert {subject.variant for subject in own} >= variants(scheme.name).keys()
        assert {subject.set for subject in own} >= scheme.sets.keys()


@pytest.mark.parametrize("scheme", schemes())
def test_verifying_a_scheme_takes_in_what_it_links_and_no_other_scheme(scheme, subjects):
    chosen = set(cases_of(scheme, subjects))
    others = [one.folder for one in schemes().values() if one.name != scheme]
    assert not any(item.path.is_relative_to(folder) for item in chosen for folder in others)
    assert chosen >= {item for item in subjects if item.path.name == "test_keccak.py"}
    assert any("test_hygiene" in function_of(item) for item in chosen)


def test_a_new_test_gets_the_tables_set_and_a_long_one_its_first_case(tmp_path):
    scheme, variant = next(row for row in ROWS[1:] if len(tiers.checked_sets(*row)) == 1)
    sample = SAMPLE.format(scheme=scheme, variant=variant, sets=list(schemes()[scheme].sets))
    (tmp_path / "test_sample.py").write_text(sample)
    command = [sys.executable, "-m", "pytest", "-q", "--collect-only", "--coverage"]
    said = run_tool([*command, "-p", "conftest", "-c", ROOT / "pyproject.toml", tmp_path])
    (name,) = tiers.checked_sets(scheme, variant)
    assert said.count("test_thinned[") == said.count(f"[{scheme}-{variant}-{name}]") == 1
    row = " ".join(said.replace("(main)", "").split())
    assert f"{scheme} {variant} default 1 {name} 3 all sets" in row
    assert said.count("test_long[") == said.count("test_long[1]") == 1
