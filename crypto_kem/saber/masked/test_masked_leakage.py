"""A short, seeded form of `make leakage`, and the controls that show that it can fail."""

from functools import cache

import numpy as np
import pytest

from common.masking.leakage import gadgets as shared
from common.masking.leakage.jobs import GADGET_TRACES
from crypto_kem.saber.tools import leakage, oracle
from crypto_kem.saber.tools.leakage import gadgets
from crypto_kem.saber.tools.leakage.decapsulation import Device
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.library import Build
from scripts.leakage import __main__ as command
from scripts.leakage.assess import ROUND, Inputs, assess
from scripts.leakage.job import Job

BUILD, SABER, LIGHT = Build("m4fspeed-masked"), SETS["saber"], SETS["lightsaber"]
JOBS = {job.name: job for job in leakage.jobs("gcc")}
WHOLE = {
    "m4fspeed-masked-lightsaber-cached-ciphertext": 2 * ROUND,
    "m4fspeedstack-masked-lightsaber-validity": 6 * ROUND,  # enough for one bit of the verdict
    "m4fstack-masked-lightsaber-key": 2 * ROUND,
}


@cache
def device():
    return Device(BUILD, LIGHT)


@pytest.mark.parametrize("name", gadgets.calls(SABER))
def test_a_gadget_leaks_with_the_masks_off_alone(name):
    experiment = JOBS[f"gadget-{name}"].experiment()
    # Its GE flags can combine two borrows, with a bias that takes this many traces to see.
    traces = GADGET_TRACES if name == "to-arithmetic" else 20_000
    assert assess(experiment, traces).culprits == []
    assert assess(experiment, ROUND, masks_on=False).leaks > 0


@pytest.mark.parametrize(
    ("name", "traces"),
    WHOLE.items(),
    ids=list(WHOLE),
)
def test_whole_decapsulation(name, traces):
    result = assess(JOBS[name].experiment(), traces)
    assert result.culprits == []
    assert result.apart.any() == name.endswith("ciphertext")
    assert list(result.stages.values()) == sorted(set(result.stages.values()))


@pytest.mark.parametrize("name", Device.key_calls)
def test_a_call_on_a_key_leaks_with_the_masks_off_alone(name):
    assert assess(device().key_call(name), 4 * ROUND).culprits == []
    assert assess(device().key_call(name), ROUND, masks_on=False).leaks > 0


def test_every_stage_leaks_with_the_masks_off():
    result = assess(device().decapsulation("key", cached=True), ROUND, masks_on=False)
    stages = np.searchsorted(list(result.stages.values()), result.leaking, "right")
    assert set(range(1, len(result.stages) + 1)) <= set(np.unique(stages))


@pytest.mark.parametrize(
    ("runs", "least"), [(1, 1), pytest.param(20, 19, marks=pytest.mark.sensitivity)]
)
def test_one_unmasked_bit_is_found(runs, least):
    job = JOBS["planted-bit"]
    experiment = job.experiment()
    found = [job.names_fault(assess(experiment, job.traces, seed=n).culprits) for n in range(runs)]
    print(f"found in {sum(found)} of {runs} runs")
    assert sum(found) >= least


def test_every_variant_and_set_has_every_experiment_with_10000_traces():
    masked = [name for name, one in variants().items() if one.masked]
    for family in {job.family for job in JOBS.values() if job.family.startswith("*-")}:
        assert sum(job.family == family for job in JOBS.values()) == len(masked) * len(SETS)
    assert min(job.traces for job in JOBS.values()) >= 10_000


def test_the_stored_figures_have_a_row_for_each_family_of_jobs():
    lines = (command.FIGURES / "leakage-saber.csv").read_text().splitlines()[1:]
    found = {(family, int(traces)) for family, _, traces, *_ in (one.split(",") for one in lines)}
    assert found == {(job.family, job.traces) for job in JOBS.values()}


@pytest.mark.parametrize("cached", [False, True])
def test_the_classes_are_valid_and_invalid_with_the_same_message(cached):
    experiment, sk = device().decapsulation("validity", cached), device().fixed_sk
    tracer, (shares, ct, *_) = experiment.tracer, experiment.arguments
    tracer.seed_masks(1, masks_on=True)
    messages = set()
    for group in (0, 1):
        experiment.prepare(group, Inputs(1))
        experiment.run()
        halves, received = tracer.read_lanes(shares, 64), tracer.read_lanes(ct, LIGHT.ct_bytes)
        assert len(np.unique(halves[:, :32], axis=0)) == len(halves)
        for lane in (0, -1):
            ss, sent = (halves[lane, :32] ^ halves[lane, 32:]).tobytes(), received[lane].tobytes()
            assert ss == oracle.decaps(LIGHT, sk, sent)
            assert (ss == oracle.rejection_secret(sk, sent)) == bool(group)
            messages.add(oracle.decrypt(LIGHT, sk, sent))
    assert len(messages) == 2


def test_the_command(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["leakage", "--plots", str(tmp_path), *arguments])
        return command.main()

    def faulty():
        source = shared.OVERWRITE.source(BUILD)
        return shared.experiment("select", shared.calls()["select"], BUILD, [source])

    assert run("gadget-select", "--traces", "200") == 0
    assert (tmp_path / "gadget-select.png").read_bytes().startswith(b"\x89PNG")
    monkeypatch.setattr(command, "FIGURES", tmp_path)
    monkeypatch.setattr(command, "jobs", lambda *_: [Job("faulty", "family", faulty, 200)])
    assert run("--figures") == 1
    assert "leaks: saber_masked_select" in capsys.readouterr().out
    assert "\nfamily,1,512," in (tmp_path / "leakage-saber.csv").read_text()
    for arguments, complaint in [
        (["nothing"], "fits none of: faulty"),
        (["--traces", "1000000"], "at most"),
        (["--figures", "faulty"], "needs every job"),
    ]:
        with pytest.raises(SystemExit):
            run(*arguments)
        assert complaint in capsys.readouterr().err
