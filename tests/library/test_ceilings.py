"""No variant gets slower or larger unnoticed. `make limits` moves the ceilings on purpose."""

from scripts.ceilings import ceilings, figures
from tests.support.builds import each_default_call


@each_default_call()
def test_modelled_cycles_stack_and_flash_stay_under_their_ceilings(build, api, name):
    limits = ceilings(build.scheme)[build.variant, api, name]
    measured = figures(build, name, api)
    assert measured.keys() == limits.keys()
    assert {figure: value for figure, value in measured.items() if value > limits[figure]} == {}
