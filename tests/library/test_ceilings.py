"""No variant gets slower or larger unnoticed. `make limits` moves the ceilings on purpose."""

import pytest

from scripts.ceilings import ceilings, figures, on_later_cores, row_name
from tests.support.builds import each_default_call, modelled_variants
from tests.support.tiers import build_case


def over_their_ceilings(build, api, name):
    limits = ceilings(build.scheme)[row_name(build), api, name]
    measured = figures(build, name, api)
    assert measured.keys() == limits.keys()
    return {figure: value for figure, value in measured.items() if value > limits[figure]}


@each_default_call()
def test_modelled_cycles_stack_and_flash_stay_under_their_ceilings(build, api, name):
    assert over_their_ceilings(build, api, name) == {}


def later_cases():
    for variant in modelled_variants():
        yield from (build_case(build, name) for build, name in on_later_cores(variant))


@pytest.mark.parametrize(("build", "name"), list(later_cases()))
def test_and_so_they_do_on_the_later_cores(build, name):
    assert over_their_ceilings(build, "plain", name) == {}
