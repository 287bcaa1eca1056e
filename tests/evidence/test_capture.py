"""The store of captured traces, their order, and the verdict on made-up noisy ones."""

import dataclasses
import inspect
import json
import shutil
from collections import Counter
from pathlib import Path

import chipwhisperer as cw
import numpy as np
import pytest
from chipwhisperer.capture.scopes import _OpenADCInterface as settings_of
from scipy import stats

from mupq.errors import Failure, WrongCall
from scripts.capture import assessment, campaign, plan, simulated
from scripts.capture.plan import Inputs
from scripts.capture.rig import BOARD, Trace
from scripts.capture.store import Store

SETTINGS = {"platform": BOARD, "seed": 1, "samples": 50, "offset": 10, "gain": 25.0}
RECORD_BYTES = 12 + 2 * 50 + 4


def noise(inputs, index):
    return Trace(np.random.default_rng(index).normal(0, 100, 50).astype(np.int16), 50)


def fill(folder, total=12, measure=noise, **changes):
    store = Store(folder, SETTINGS | changes)
    with store.appending() as appender:
        campaign.fill(appender, store.settings, total, measure)
    return store


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_order_is_balanced_and_random():
    turns = [plan.turn(0, index) for index in range(1800)]
    assert all(len(set(turns[at : at + 6])) == 6 for at in range(0, 1800, 6))
    places = Counter((index % 6, turn) for index, turn in enumerate(turns))
    assert len(places) == 36 and stats.chisquare(list(places.values())).pvalue > 0.001
    assert turns[:12] != [plan.turn(1, index) for index in range(12)]


@pytest.mark.parametrize("cut", [0, 1, RECORD_BYTES - 1, RECORD_BYTES, 5 * RECORD_BYTES + 60])
def test_a_store_cut_anywhere_resumes_to_the_same_bytes(tmp_path, cut):
    fill(tmp_path)
    whole, taken = contents(tmp_path), []
    (tmp_path / "traces.bin").write_bytes(whole["traces.bin"][:cut])
    fill(tmp_path, measure=lambda inputs, index: taken.append(index) or noise(inputs, index))
    assert contents(tmp_path) == whole
    assert taken == list(range(cut // RECORD_BYTES, 12))


def test_the_records_are_as_the_manual_says(tmp_path):
    fill(tmp_path)
    layout = [("index", "<u4"), ("set", "<u2"), ("round", "<u2"), ("stage", "<u4")]
    rows = np.fromfile(tmp_path / "traces.bin", [*layout, ("samples", "<i2", 50), ("crc", "<u4")])
    assert [row[:4] for row in rows.tolist()] == [(n, *plan.turn(1, n), 50) for n in range(12)]
    assert (rows["samples"][7] == noise(None, 7).samples).all()


def flipped(at):
    return lambda data: data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("traces.bin", flipped(3 * RECORD_BYTES + 40), "trace 3 fails its checksum.* 348 bytes"),
        ("traces.bin", flipped(12 * RECORD_BYTES - 1), "trace 11 fails its checksum"),
        ("traces.bin", flipped(4), "trace 0 fails its checksum"),
        ("traces.bin", lambda data: data * 2, "trace 12 is out of place"),
        ("traces.bin", None, "no traces.bin|traces.bin is missing"),
        ("settings.json", None, "cannot read .*settings.json"),
        ("settings.json", lambda data: data[:30], "cut short"),
        ("settings.json", lambda data: b"[]", "does not hold the settings"),
        ("settings.json", lambda data: data.replace(b"25.0", b"26"), "was changed"),
        ("settings.json", lambda data: data.replace(b": 50", b': "50"'), "was changed"),
        ("settings.json", lambda data: data.replace(b't": 1,', b't": 2,'), "has format 2"),
    ],
)
def test_a_damaged_store_is_refused_and_left_alone(tmp_path, name, change, cause):
    fill(tmp_path)
    path = tmp_path / name
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    before = contents(tmp_path)
    with pytest.raises(WrongCall, match=cause):
        fill(tmp_path, 18)
    with pytest.raises(WrongCall, match=cause):
        list(Store.at(tmp_path).records())
    assert contents(tmp_path) == before


@pytest.mark.parametrize("key", ["seed", "samples", "offset", "gain"])
def test_other_settings_are_named(tmp_path, key):
    fill(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(WrongCall, match=f"captured with {key} {SETTINGS[key]}, not 7\\. "):
        fill(tmp_path, 18, **{key: 7})
    assert contents(tmp_path) == before


def test_traces_of_another_capture_are_refused(tmp_path):
    fill(tmp_path / "a"), fill(tmp_path / "b", gain=30.0)
    (tmp_path / "b/traces.bin").replace(tmp_path / "a/traces.bin")
    with pytest.raises(WrongCall, match="may belong to another settings"):
        fill(tmp_path / "a")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_that_an_editor_saved_again_still_serve(tmp_path, encoding):
    fill(tmp_path)
    path = tmp_path / "settings.json"
    text = json.dumps(json.loads(path.read_text()), sort_keys=True, indent="\t")
    path.write_text(text.replace("25.0", "25"), encoding, newline="\r\n")
    fill(tmp_path, 18)
    assert len(list(Store.at(tmp_path).records())) == 18


@pytest.mark.parametrize("name", ["notes.txt", "settings.json"])
def test_a_folder_with_other_files_is_not_written_to(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(WrongCall, match="has other files"):
        fill(tmp_path)
    assert contents(tmp_path) == {name: b"mine"}


def test_two_captures_cannot_share_a_store(tmp_path):
    with Store(tmp_path, SETTINGS).appending(), pytest.raises(Failure, match="another capture"):
        fill(tmp_path)


def biased(which, sample=5, rounds=(0, 1)):
    def measure(inputs, index):
        trace = noise(inputs, index)
        trace.samples[sample] += 200 * (inputs is which and plan.turn(1, index)[1] in rounds)
        return trace

    return measure


def examine(folder, measure, masks_on=True, handles_ciphertext=False):
    subject = assessment.Subject(fill(folder, 243, measure), "x", "y", masks_on, handles_ciphertext)
    findings = assessment.examine(subject)
    leaks = {test: list(one.leaking) for test, one in findings.results.items() if one.leaks}
    return findings, leaks, assessment.report(findings)


@pytest.mark.parametrize(
    ("measure", "handles_ciphertext", "expected"),
    [
        (noise, False, {}),
        (biased(Inputs.RANDOM_KEY), True, {"key": [5]}),
        (biased(Inputs.RANDOM_CIPHERTEXT), False, {"ciphertext": [5]}),
        (biased(Inputs.RANDOM_CIPHERTEXT), True, {}),
        (biased(Inputs.RANDOM_KEY, rounds=[0]), False, {}),
        (biased(Inputs.RANDOM_KEY, sample=40), False, {}),
    ],
    ids=["noise", "key", "ciphertext", "public", "unconfirmed", "after the stage"],
)
@pytest.mark.parametrize("masks_on", [True, False])
def test_the_verdict(tmp_path, measure, handles_ciphertext, expected, masks_on):
    findings, leaks, text = examine(tmp_path, measure, masks_on, handles_ciphertext)
    assert leaks == expected
    assert findings.passed == (masks_on != bool(expected)) == ("FAIL" not in text)
    assert ("leaks most at samples 15" in text) == (masks_on and bool(expected))
    assert "measured power, samples 10 to 50 of the stage's 50" in text


def test_t_is_welchs(tmp_path):
    findings, _, _ = examine(tmp_path, biased(Inputs.RANDOM_KEY))
    first = [one for one in list(Store.at(tmp_path).records())[:240] if one.round == 0]
    sets = ([1.0 * one.trace.samples[:40] for one in first if one.inputs == n] for n in (1, 3))
    expected = stats.ttest_ind(*sets, equal_var=False).statistic
    assert findings.results["key"].t == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("spoilt", "cause"),
    [
        (Trace(np.zeros(50, np.int16), 50), "FAIL some traces are flat"),
        (Trace(noise(None, 0).samples, 54), "FAIL the stage's length varies, from 50 to 54"),
    ],
)
def test_traces_that_can_hide_a_leak_do_not_pass(tmp_path, spoilt, cause):
    findings, _, text = examine(tmp_path, lambda one, n: spoilt if n == 99 else noise(one, n))
    assert not findings.passed and cause in text


def test_the_simulated_scope_has_only_what_a_real_one_has():
    for ours, theirs in [
        (simulated.Adc, settings_of.TriggerSettings),
        (simulated.Gain, settings_of.GainSettings),
    ]:
        assert all(hasattr(theirs, field.name) for field in dataclasses.fields(ours))
    methods = {name for name, _ in inspect.getmembers(simulated.SimulatedScope, inspect.isfunction)}
    assert methods - set(dir(cw.scopes.OpenADC)) == {"_edges", "_find_stage"}


def test_a_store_of_format_1_still_opens_and_grows(tmp_path):
    old = Path(__file__).with_name("fixtures") / "capture-1"
    store = fill(shutil.copytree(old, tmp_path / "store"))
    assert contents(store.folder)["traces.bin"].startswith(contents(old)["traces.bin"])
    records = list(store.records())
    assert [(one.inputs, one.round) for one in records] == [plan.turn(1, n) for n in range(12)]
    assert [list(one.trace.samples) for one in records[:6]] == [
        list(range(-n, 50 - n)) for n in range(6)
    ]
