"""The self test, and the version's number."""

import pytest

from crypto_kem.saber.tests.exchanges import each_set, each_variant
from crypto_kem.saber.tools.sets import SETS
from mupq.calls import Calls
from mupq.library import Build
from mupq.measure import measure

ERR_SELF_TEST = -3
# By docs/use/saber.md, what the self test takes beyond a secret key, a ciphertext and any call.
SELF_TEST_BYTES = 192


def check_self_test(variant, params):
    run = Calls(Build(variant), params.name, ["self_test"]).call("self_test")
    assert run.result == 0
    return run


@pytest.mark.main_variants
@each_variant
def test_the_self_test_passes(variant):
    check_self_test(variant, SETS["lightsaber"])


@each_set
def test_the_self_test_in_each_set_and_its_stack(params):
    deepest = measure(Build("m4fspeed"), params.name).figures["stack"]
    buffers = params.sk_bytes + params.ct_bytes
    assert check_self_test("m4fspeed", params).stack <= deepest + buffers + SELF_TEST_BYTES


@pytest.mark.parametrize("routine", ["saber_copy_if", "saber_keccak_permute", "saber_small_to_key"])
def test_the_self_test_finds_a_routine_that_does_nothing(routine):
    calls = Calls(Build("m4fspeed"), "saber", ["self_test"])
    calls.machine.uc.mem_write(calls.machine.symbols[routine], b"\x70\x47")  # bx lr
    assert calls.call("self_test").result == ERR_SELF_TEST
