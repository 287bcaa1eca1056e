"""ML-KEM's stages in the capture firmware. Saber's tests have the firmware itself."""

from fnmatch import fnmatch

import pytest

from crypto_kem.mlkem.tests.masked_device import MASKED
from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.capture_cases import STAGES
from crypto_kem.mlkem.tools.sets import SETS
from scripts.capture import device
from scripts.capture.plan import Inputs
from tests.support.capture import Bench

PARAMS = SETS["mlkem512"]
# What a stage must run, and what it must not.
WORK = {
    "whole": ("mlkem_inverse", "simpleserial_*"),
    "refresh": ("mlkem_share_add_mask", "mlkem_dot2"),
    "multiply": ("mlkem_dot2", "*keccak_permute"),
    "inverse": ("mlkem_inverse", "mlkem_dot2"),
    "decode": ("mlkem_masked_to_boolean", "mlkem_inverse"),
    "G": ("saber_masked_keccak_permute", "*_to_arithmetic"),
    "sample": ("*_to_arithmetic", "*keccak_permute"),
    "encrypt": ("mlkem_multiply", "saber_masked_conclude"),
    "compare": ("mlkem_masked_require_zero", "*keccak_permute"),
    "J": ("saber_masked_keccak_permute", "mlkem_inverse"),
    "select": ("saber_masked_select", "*keccak_permute"),
}


@pytest.mark.parametrize("stage", STAGES, ids=lambda one: one.name + "-masked" * one.masked)
def test_the_trigger_goes_round_the_stage(stage):
    bench = Bench(MASKED, PARAMS)
    shares, cycles = bench.run(stage)
    assert device.joined(shares) == oracle.decaps(PARAMS, bench.sk, bench.ct)
    inside, outside = WORK[stage.name]
    assert any(fnmatch(name, inside) for name in cycles)
    assert not any(fnmatch(name, outside) for name in cycles)


def test_a_random_key_is_taken_with_and_without_a_cache():
    bench = Bench(MASKED, PARAMS)
    sk, ct = bench.vectors.of(Inputs.RANDOM_KEY, 1)
    whole = next(stage for stage in STAGES if stage.masked)
    for cached in (False, True):
        shares, _ = bench.run(whole, cached=cached, inputs=(sk, ct))
        assert device.joined(shares) == oracle.decaps(PARAMS, sk, ct)
    assert sk != bench.sk
