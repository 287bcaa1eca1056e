"""The bounds of docs/stack.md hold: all calls run on exactly that much, under an MPU guard."""

import pytest

from crypto_kem.saber.tools.kem import apis
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.library import Build
from scripts.limits import STEP, optimised_builds, stack_bounds
from tests.support.programs import ProgramFailed, in_qemu

pytestmark = pytest.mark.evidence


def run_on(stack, build, params, masked):
    return in_qemu("guard", build, params, STACK_BYTES=stack, MASKED_CALLS=int(masked))


def builds():
    for name in variants():
        for build in optimised_builds(name):
            marks = [pytest.mark.whole] * (build != Build(name))
            yield pytest.param(build, id=str(build), marks=marks)


@pytest.mark.parametrize("build", list(builds()))
def test_every_call_fits_its_bound(build):
    for masked in {api == "masked" for api in apis(build.variant)}:
        for params in SETS.values():
            bound = stack_bounds()[build.variant, masked][params.name]
            assert run_on(bound, build, params, masked) == "ok"


def test_the_guard_stops_a_call_on_too_small_a_stack():
    bound = stack_bounds()["m4tiny", False]["saber"]
    with pytest.raises(ProgramFailed, match="the core faults"):
        run_on(bound - 12 * STEP, Build("m4tiny"), SETS["saber"], masked=False)
