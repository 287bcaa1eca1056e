"""A short, seeded form of `make leakage`, and the tracer and the statistics on their own."""

import random
from functools import cache

import numpy as np
import pytest

from crypto_kem.saber.tests.exchanges import exchange
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.leakage import decapsulation, gadgets, planted
from crypto_kem.saber.tools.sets import SETS
from mupq.library import Build
from scripts.leakage import __main__ as command
from scripts.leakage.assess import Inputs, assess
from scripts.leakage.tracer import CHANNELS, MASK_SOURCE, Tracer
from scripts.leakage.verdict import threshold
from tests.support.machines import TESTS

BUILD, SABER = Build("m4fspeed-masked"), SETS["saber"]
LONG = {"keccak": 400, "sampler": 1000, "refresh": 400, "check-key": 60, "decrypt": 100}


@cache
def each_gadget():
    return gadgets.experiments(BUILD, SABER)


@pytest.mark.parametrize("name", gadgets.calls(SABER))
def test_a_gadget_leaks_with_the_masks_off_alone(name):
    assert assess(each_gadget()[name], LONG.get(name, 2000)).culprits == []
    assert assess(each_gadget()[name], 40, masks_on=False).leaks > 0


@pytest.mark.parametrize(
    ("variant", "params", "name"),
    [
        ("m4fspeed-masked", "lightsaber", "ciphertext"),
        ("m4fspeedstack-masked", "lightsaber", "validity"),
        ("m4fstack-masked", "lightsaber", "key"),
    ],
)
def test_whole_decapsulation(variant, params, name):
    result = assess(decapsulation.experiments(Build(variant), SETS[params])[name], 40)
    assert result.culprits == []
    assert result.apart.any() == (name == "ciphertext")


def test_whole_decapsulation_leaks_the_comparison_with_the_masks_off():
    experiment = decapsulation.experiments(BUILD, SETS["lightsaber"])["validity"]
    culprits = assess(experiment, 12, masks_on=False).culprits
    assert any(one.startswith("saber_masked_require_zero") for one in culprits)


def test_a_planted_overwrite_is_found_and_named():
    faulty = gadgets.experiments(BUILD, SABER, [planted.source(BUILD)])["select"]
    assert planted.is_named(assess(faulty, 200).culprits)


def test_the_tracer_runs_the_real_decapsulation():
    known, symbols = exchange(SABER), ["saber_masked_import", "saber_masked_decaps"]
    tracer = Tracer(BUILD.link(symbols))
    ss, ct, sk, key = map(tracer.allocate, (32, SABER.ct_bytes, SABER.sk_bytes, 4000))
    tracer.write(ct, known.ct)
    tracer.write(sk, known.sk)
    tracer.trace(symbols[0], key, sk, MASK_SOURCE, 0)
    tracer.trace(symbols[1], ss, ct, key, MASK_SOURCE, 0)
    assert tracer.read(ss, 32) == known.ss


def test_the_classes_are_valid_and_invalid_with_the_same_message():
    experiment = decapsulation.experiments(BUILD, SABER)["validity"]
    tracer, (shares, ct, *_) = experiment.tracer, experiment.arguments
    sk = oracle.keypair(SABER, random.Random(0).randbytes(96))[1]
    messages = set()
    for group in (0, 1):
        experiment.prepare(group, Inputs(random.Random(1), masks_on=True))
        experiment.trace()
        halves, received = np.frombuffer(tracer.read(shares, 64), np.uint8), tracer.read(ct, 1088)
        rejected = (halves[:32] ^ halves[32:]).tobytes() == oracle.rejection_secret(sk, received)
        assert rejected == bool(group)
        messages.add(oracle.decrypt(SABER, sk, received))
    assert len(messages) == 1


def test_samples_of_known_instructions():
    tracer = Tracer(BUILD.link(["leakage_probe"], [TESTS / "probes" / "leakage_probe.S"]))
    cell = tracer.allocate(4)
    arguments = ("leakage_probe", cell, 0x0F, 0xFF0, 0x7)
    addresses, channels = tracer.survey(*arguments)
    tracer.write(cell, b"\x01\0\0\0")
    found = {}
    for address, channel, value in zip(addresses, channels, tracer.trace(*arguments), strict=True):
        text = tracer.locate(int(address)).split(": ")[1]
        found.setdefault(text, {})[CHANNELS[channel]] = value
    assert found["eor.w r3, r1, r2, lsr #4"] == {
        "operand bus A": 4,
        "operand bus B": 8,
        "shifter": 8,
        "weight of the result": 4,
        "register overwritten": 7,
        "result bus": 4,
    }
    assert found["str r1, [r0]"] == {
        "operand bus A": (cell ^ 0x0F).bit_count(),
        "operand bus B": 12,
        "memory bus": 4,
        "read or write bus": 4,
        "memory cell overwritten": 3,
        "weight of the result": 4,
    }
    assert found["ldrb r2, [r0, #1]"] == {
        "operand bus A": 0,
        "weight of the result": 0,
        "register overwritten": 8,
        "memory bus": 0,
        "read or write bus": 4,
    }


def test_a_failed_condition_keeps_the_length_of_a_trace():
    tracer = Tracer(BUILD.link(["leakage_probe"], [TESTS / "probes" / "leakage_probe.S"]))
    cell = tracer.allocate(4)
    taken, passed = (tracer.survey("leakage_probe", cell, value, 0, 0)[0] for value in (0, 1))
    assert list(taken) == list(passed)


def test_the_threshold_grows_with_the_trace_and_shrinks_with_their_number():
    assert threshold(100, 10_000) == 4.5
    assert threshold(10**6, 10**6) == pytest.approx(5.451, abs=0.001)  # the normal quantile
    assert threshold(10**7, 200) > threshold(10**6, 200) > threshold(10**6, 1000)


def test_the_command(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["leakage", "--plots", str(tmp_path), *arguments])
        return command.main()

    assert run("gadget-select", "--traces", "200") == 0
    assert (tmp_path / "gadget-select.png").read_bytes().startswith(b"\x89PNG")
    faulty = gadgets.experiments(BUILD, SABER, [planted.source(BUILD)])["select"]
    monkeypatch.setattr(command, "jobs", lambda *_: [command.Job("faulty", faulty, 200)])
    assert run() == 1
    assert f"leaks: {planted.FUNCTION}" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        run("nothing")
    assert "fits none of: faulty" in capsys.readouterr().err
