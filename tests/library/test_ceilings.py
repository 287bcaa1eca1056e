"""No variant gets slower or larger unnoticed. `make limits` moves the ceilings on purpose."""

from crypto_kem.saber.tests.exchanges import each_api, each_set
from mupq.library import Build
from mupq.measure import measure
from scripts.limits import ceilings


@each_set
@each_api()
def test_modelled_cycles_stack_and_flash_stay_under_their_ceilings(variant, api, params):
    limits = ceilings()[variant, api, params.name]
    figures = measure(Build(variant), params, api).figures
    assert figures.keys() == limits.keys()
    assert {name: value for name, value in figures.items() if value > limits[name]} == {}
