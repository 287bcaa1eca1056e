"""benchmarks.py at the F407's highest clock, on the model, against calls of the library alone."""

import json

import pytest

from mupq.catalogue import DEFAULT_VARIANT
from mupq.library import Build
from mupq.measure import measure
from mupq.model.flash import Flash
from tests.support.runner import LIGHT, SPEED_ONLY, run


def results(folder, *flags):
    chosen = (
        "-p",
        "model-f407",
        "--variant",
        DEFAULT_VARIANT,
        LIGHT.name,
        "--clock",
        "fast",
        *SPEED_ONLY,
    )
    run("benchmarks.py", *chosen, *flags, "--results", folder, "--json", folder / "all.json")
    return {one["kind"]: one for one in json.loads((folder / "all.json").read_text())["results"]}


def decaps_alone(wait_states):
    return (
        measure(Build(DEFAULT_VARIANT), LIGHT.name, flash=Flash(wait_states)).runs["decaps"].cycles
    )


def test_the_firmware_and_its_profile_pay_for_five_wait_states(tmp_path):
    found = results(tmp_path, "--profile")
    assert {one["clock_hz"] for one in found.values()} == {168_000_000}
    (cycles,) = found["speed"]["figures"]["decaps"]["cycles"]
    profiled = sum(spent for (spent,) in found["profile"]["figures"]["decaps"].values())
    assert [cycles, profiled] == pytest.approx([decaps_alone(5)] * 2, rel=0.01)
    assert cycles > 1.05 * decaps_alone(0)


def test_hot_code_in_ram_comes_close_to_no_wait_states(tmp_path):
    found = results(tmp_path, "--ram-code")["speed"]
    (cycles,) = found["figures"]["decaps"]["cycles"]
    assert "RAM_CODE=1" in found["flags"]
    assert decaps_alone(0) < cycles < (decaps_alone(0) + decaps_alone(5)) / 2
