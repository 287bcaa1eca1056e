"""The capture command, with the model as its board and simulated leakage as its scope."""

import re
import shutil
import sys
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import chipwhisperer as cw
import numpy as np
import pytest
import usb1
from intelhex import IntelHex

from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.capture_cases import STAGES
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import ROOT, variants
from mupq.model.image import Image
from scripts.capture import __main__ as command
from scripts.capture import device, plan, stages
from scripts.capture.plan import Inputs
from scripts.capture.simulated import SimulatedScope
from scripts.capture.store import Store

LIGHT = SETS["lightsaber"]
SHORT = ["--set", "LightSaber", "--stage", "g", "--traces", "20"]


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*arguments):
        status = command.main(list(map(str, arguments)))
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def record(run):
    return lambda folder, *more: run("record", folder, "-p", "model-cw308", *SHORT, *more)


def interrupt_at(monkeypatch, count, error=KeyboardInterrupt):
    """Also gives the numbers of the traces that are taken."""
    taken, measure = [], device.measure

    def counted(rig, vectors, inputs, index):
        taken.append(index)
        if len(taken) == count + 1:
            raise error
        return measure(rig, vectors, inputs, index)

    monkeypatch.setattr(device, "measure", counted)
    return taken


def test_the_three_sets_differ_in_what_table_7_says():
    vectors = device.Vectors(LIGHT, 0)
    sk, ct = vectors.of(Inputs.FIXED, 0)
    for inputs, counts in zip(Inputs, [(1, 1), (1, 4), (4, 1)], strict=True):
        keys, cts = zip((sk, ct), *(vectors.of(inputs, n) for n in range(3)), strict=True)
        assert (len(set(keys)), len(set(cts))) == counts
        assert len({key[: LIGHT.secret_bytes] for key in keys}) == counts[0]
        assert len({key[-32:] for key in keys}) == counts[0]
        assert len({key[LIGHT.secret_bytes : -32] for key in keys}) == 1
        assert all(oracle.decaps(LIGHT, sk, c) != oracle.rejection_secret(sk, c) for c in cts)


def test_a_capture_resumes_and_leaks_with_the_masks_off_only(record, run, tmp_path, monkeypatch):
    off, on = tmp_path / "masks [off]", tmp_path / "on"
    taken = interrupt_at(monkeypatch, 7)
    status, text = record(off, "--masks", "off")
    assert status == 130 and "7 of 60 traces are kept" in text
    kept = (off / "traces.bin").read_bytes()
    (off / "traces.bin").write_bytes(kept + kept[:100])
    assert "a test needs 60: resume" in run("assess", off)[1]

    status, text = record(off)
    assert status == 2 and "captured with masks off, not on." in text
    status, text = record(off, "--masks", "off")
    assert (
        status == 0 and len(re.findall(r"^ok .* masks off .* [1-9]\d+ confirmed", text, re.M)) == 2
    )
    assert taken == [*range(8), *range(7, 60)]
    assert (off / "traces.bin").read_bytes().startswith(kept)
    order = [(one.inputs, one.round) for one in Store.at(off).records()]
    assert order == [plan.turn(0, index) for index in range(60)]

    status, text = record(on)
    assert status == 0 and len(re.findall(r"^ok .* masks on .* 0 confirmed", text, re.M)) == 2
    assert "simulated leakage" in text and "measured" not in text
    status, text = run("assess", off, on, "--plots", tmp_path / "plots")
    assert status == 0 and "2 of 2 as they should be" in text
    assert sorted(path.name for path in (tmp_path / "plots").iterdir()) == [
        "ciphertext.png",
        "key.png",
    ]


@pytest.mark.whole
@pytest.mark.parametrize(
    ("variant", "stage"),
    [
        ("m4fspeed-masked", stage) for stage in reversed(stages.named(LIGHT, True))
    ]  # short ones first
    + [(name, "multiply") for name in variants() if re.fullmatch("m4f.*stack-masked", name)],
)
def test_the_firmware_adds_no_leak_to_a_stage(record, tmp_path, variant, stage):
    options = ["--variant", variant, "--stage", stage, "--traces", 40, "--samples", 400_000]
    status, text = record(tmp_path, *options)
    assert status == 0 and " 0 confirmed" in text
    shutil.rmtree(tmp_path)


@pytest.mark.whole
def test_plain_decapsulation_leaks(record, tmp_path):
    status, text = record(tmp_path, "--variant", "m4fspeed", "--stage", "multiply")
    assert status == 0 and re.search(r"-key +unmasked .* [1-9][\d,]+ confirmed", text)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--variant", "m4fspeed", "--api", "masked"], "m4fspeed has no masked API"),
        (["--api", "plain", "--masks", "on"], "no masks to turn on"),
        (["--api", "plain", "--stage", "refresh"], "'refresh' is no stage of the plain API"),
        (["--variant", "neon"], "'neon' is no variant for an M4: choose from m0, "),
        (["--traces", "21"], "must be even"),
        (["--offset", "9000000"], "lower --offset"),
    ],
)
def test_settings_that_cannot_work_are_refused(record, tmp_path, options, cause):
    status, text = record(tmp_path, *options)
    assert status == 2 and cause in text


@pytest.mark.parametrize(
    ("owner", "name", "stand_in", "cause"),
    [
        (SimulatedScope, "capture", lambda self: True, "saw no trigger"),
        (SimulatedScope, "get_last_trace", lambda self: np.zeros(24_400), "is flat"),
        (SimulatedScope, "get_last_trace", lambda self: np.full(24_400, -0.5), "are clipped"),
        (SimulatedScope, "get_last_trace", lambda self: np.zeros(9), "gave 9 of 24,400 samples"),
        (oracle, "decaps", lambda *_: bytes(32), "shared secret is wrong in trace 0"),
    ],
)
def test_a_bad_trace_is_not_stored(record, tmp_path, monkeypatch, owner, name, stand_in, cause):
    monkeypatch.setattr(owner, name, stand_in)
    status, text = record(tmp_path)
    assert status == 1 and cause in text
    assert (tmp_path / "traces.bin").read_bytes() == b""


@pytest.fixture
def desk(monkeypatch):
    """The model in the place of an attached scope, which is never looked for."""
    desk = SimpleNamespace(flashed=[], variant="m4fspeed-masked", params=LIGHT)

    def scope():
        desk.scope = SimulatedScope(stages.firmware(desk.variant, desk.params))
        desk.scope.io = SimpleNamespace()
        return desk.scope

    monkeypatch.setattr(cw, "scope", scope)
    monkeypatch.setattr(
        cw, "program_target", lambda _, __, path: desk.flashed.append(IntelHex(path))
    )
    monkeypatch.setattr(metadata, "version", lambda name: "1.26.4")
    return desk


def test_a_board_is_flashed_and_reset_and_its_loss_is_named(run, desk, tmp_path, monkeypatch):
    interrupt_at(monkeypatch, 1, usb1.USBErrorNoDevice)
    status, text = run("record", tmp_path / "store", *SHORT, "--gain", 20)
    assert status == 1 and re.search("USB link failed.*\n1 of 60 traces are kept", text)
    assert (desk.scope.io.nrst, desk.scope.gain.db) == ("high_z", 20)
    assert run("firmware", tmp_path / "a b.hex", "--set", "lightsaber")[0] == 0
    expected = b"".join(data for _, data in Image(stages.firmware(desk.variant, LIGHT)).segments)
    for written in (*desk.flashed, IntelHex(str(tmp_path / "a b.hex"))):
        assert (written.minaddr(), written.tobinstr()) == (0x0800_0000, expected)
    assert len(desk.flashed) == 1


def test_a_board_with_another_firmware_is_refused(run, desk, tmp_path):
    desk.params = SETS["saber"]
    status, text = run("record", tmp_path, *SHORT, "--no-flash")
    assert (status, desk.flashed) == (1, []) and "runs another firmware" in text


def test_a_silent_board_is_named(run, desk, tmp_path, monkeypatch):
    monkeypatch.setattr("scripts.capture.simulated.Line.write", lambda self, data: None)
    status, text = run("record", tmp_path, *SHORT)
    assert status == 1 and "no whole answer to 'I'" in text


def test_a_missing_package_or_a_numpy_too_new_is_named(run, desk, tmp_path, monkeypatch):
    monkeypatch.setattr(metadata, "version", lambda name: "2.0.0")
    assert "numpy 1 only: install requirements-capture.txt" in run("record", tmp_path, *SHORT)[1]
    monkeypatch.setitem(sys.modules, "chipwhisperer", None)
    status, text = run("record", tmp_path, *SHORT)
    assert status == 1 and re.search("chipwhisperer.*install requirements-capture.txt", text)


def test_the_manual_gives_the_numbers_of_the_stages():
    rows = re.findall(
        r"^\| `(\w+)` \| (\d*) *\| (\d+) \|.*\| (\w+) \|$",
        Path(ROOT, "docs/measure/boards.md").read_text(),
        re.M,
    )
    listed = {int(n): (name, m) for name, *ns, _ in rows for m, n in enumerate(ns) if n}
    assert listed == {n: (stage.name, stage.masked) for n, stage in enumerate(STAGES)}
    judged = {name for name, *_, test in rows if test == "judged"}
    assert all((stage.name in judged) != stage.handles_ciphertext for stage in STAGES)
