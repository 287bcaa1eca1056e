"""A short, seeded form of `make leakage SCHEME=mlkem`, and the controls that show it can fail."""

import hashlib
import random
from types import SimpleNamespace

import numpy as np
import pytest

from common.masking.leakage import gadgets as shared
from common.masking.leakage.jobs import GADGET_TRACES
from crypto_kem.mlkem.tests.cases import build_of
from crypto_kem.mlkem.tests.masked_device import MASKED
from crypto_kem.mlkem.tools import leakage, oracle
from crypto_kem.mlkem.tools.definitions import compressed
from crypto_kem.mlkem.tools.leakage import LIGHT, gadgets
from crypto_kem.mlkem.tools.leakage.decapsulation import Device
from crypto_kem.mlkem.tools.sets import SETS, Q
from scripts.leakage.assess import ROUND, Inputs, assess

JOBS = {job.name: job for job in leakage.jobs("gcc")}


def whole(name):
    return JOBS[f"{MASKED}-{LIGHT.name}-{name}"].experiment()


@pytest.mark.parametrize("name", gadgets.calls())
def test_a_gadget_leaks_with_the_masks_off_alone(name):
    experiment = JOBS[f"gadget-{name}"].experiment()
    # Its GE flags can combine two borrows, with a bias that takes more traces to see.
    traces = GADGET_TRACES // 4 if name == "to-arithmetic" else 10_000
    assert assess(experiment, traces).culprits == []
    assert assess(experiment, ROUND, masks_on=False).leaks > 0


@pytest.mark.parametrize("fault", gadgets.FAULTS)
def test_a_planted_leak_is_found_and_named(fault):
    name, planted = gadgets.FAULTS[fault]
    source = planted.source(build_of(MASKED), "#define MLKEM_RANK 3\n")
    faulty = shared.experiment(name, gadgets.calls()[name], build_of(MASKED), [source])
    assert planted.is_named(assess(faulty, 10_000).culprits)


@pytest.mark.parametrize(
    "name",
    ["key", "cached-ciphertext", "check", pytest.param("cached-validity", marks=pytest.mark.whole)],
)
def test_a_whole_call(name):
    result = assess(whole(name), 2 * ROUND)
    assert result.culprits == []
    assert result.apart.any() == name.endswith("ciphertext")
    assert list(result.stages.values()) == sorted(set(result.stages.values()))


def test_every_stage_leaks_with_the_masks_off():
    result = assess(whole("cached-key"), ROUND, masks_on=False)
    stages = np.searchsorted(list(result.stages.values()), result.leaking, "right")
    assert set(range(1, len(result.stages) + 1)) <= set(np.unique(stages))


@pytest.mark.parametrize("name", ["cached-key", "cached-validity"])
def test_class_0_is_accepted_and_class_1_rejected(name):
    experiment = whole(name)
    tracer, (shares, ct, *_) = experiment.tracer, experiment.arguments
    sk = oracle.keypair(LIGHT, random.Random(0).randbytes(64))[1]
    tracer.seed_masks(1, masks_on=True)
    for group in (0, 1):
        experiment.prepare(group, Inputs(1))
        experiment.run()
        halves, received = tracer.read_lanes(shares, 64), tracer.read(ct, LIGHT.ct_bytes)
        secrets = halves[:, :32] ^ halves[:, 32:]
        if name == "cached-key" and group:
            assert secrets.any(axis=1).all()
            assert len(np.unique(secrets, axis=0)) == len(secrets)
        else:
            assert secrets[0].tobytes() == oracle.decaps(LIGHT, sk, received)
            rejection = hashlib.shake_256(sk[-32:] + received).digest(32)
            assert (secrets[0].tobytes() == rejection) == bool(group)


@pytest.mark.parametrize("params", SETS.values(), ids=SETS)
def test_spoiled_ciphertexts_look_like_valid_ones_in_public(params):
    size = 1 << params.du
    valid = compressed(np.arange(Q), params.du) + 5 * size
    ct = valid.astype("<u2").view(np.uint8).reshape(-1, 2)
    Device.spoil(SimpleNamespace(params=params), ct)
    spoiled = ct.view("<u2").ravel()
    assert sorted(spoiled) == sorted(valid)
    assert set((spoiled - valid) % size) <= {1, 2, 3, 4}
