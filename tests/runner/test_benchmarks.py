"""Measurements, their stored form, the tables, and the generated page."""

import csv
import dataclasses
import json

import pytest

from mupq import images
from mupq.bench import measure, render, results, tables
from mupq.catalogue import schemes
from mupq.errors import WrongCall
from mupq.library import Build
from mupq.links.model import ModelLink
from mupq.measure import measure as measure_library
from mupq.platforms import F407
from mupq.protocol import Session
from scripts.figures import lines
from tests.support.runner import LIGHT, QUICK, SPEED_ONLY, built, run, saved

PLAIN = ("keypair", "encaps", "decaps")
SETUP = results.Setup("model-f407", "model", 24_000_000, "gcc 12", "-O2", "abc1234")
SPEED = results.Result(
    *("speed", "saber", "m4fspeed", SETUP, "2025-01-01T00:00:00"),
    {call: {"cycles": [1000 * n, 2000 * n, 6000 * n]} for n, call in enumerate(PLAIN, 1)},
)


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    flags = "--kernels", "--profile", "--results", folder, "--json", folder / "all"
    output = run("benchmarks.py", *QUICK, *flags)
    return folder, output, {result.kind: result for result in results.load(folder / "all")}


def test_the_firmware_measures_what_the_model_sees_from_outside(everything):
    _, _, taken = everything
    outside = measure_library(Build("ref"), LIGHT.name)
    assert taken["size"].figures["plain"] == {"text": [outside.flash], "data": [0], "bss": [0]}
    for call, seen in outside.runs.items():
        assert taken["speed"].figures[call]["cycles"] == [pytest.approx(seen.cycles, rel=0.01)]
        assert taken["stack"].figures[call]["stack"] == [pytest.approx(seen.stack, abs=16)]
        profile = {name: cycles for name, (cycles,) in taken["profile"].figures[call].items()}
        assert sum(profile.values()) == pytest.approx(seen.cycles, rel=0.01)
        hashing = 100 * sum(n for name, n in profile.items() if "keccak" in name) / seen.cycles
        assert tables.hash_share(taken["hashing"].figures[call]) == pytest.approx(hashing, abs=2)
    kernels = {name: metrics["cycles"][0] for name, metrics in taken["kernels"].figures.items()}
    products = LIGHT.rank**2 * kernels["Toom-Cook-4 product"]
    assert kernels["Matrix-vector product"] == pytest.approx(products, rel=0.1)


def test_a_masked_variant_times_its_masked_kernels_too(tmp_path):
    flags = "--kernels", "--nospeed", *SPEED_ONLY, "--results", tmp_path, "--json", tmp_path / "k"
    run("benchmarks.py", "--variant", "m4fstack-masked", "lightsaber", *flags)
    (taken,) = results.load(tmp_path / "k")
    cycles = {name: metrics["cycles"][0] for name, metrics in taken.figures.items()}
    assert cycles["Masked: Keccak-f[1600], both shares"] > 2 * cycles["Keccak-f[1600]"]
    assert cycles["Masked: NTT mod 44683393"] > cycles["Masked: NTT mod 769"] > 1000


def test_each_result_records_its_origin_and_each_table_is_printed(everything):
    folder, output, taken = everything
    setup = taken["speed"].setup
    assert (setup.platform, setup.source, setup.clock_hz) == ("model-f407", "model", 24_000_000)
    assert "gcc" in setup.compiler
    assert {"-O2", "-mcpu=cortex-m4"} <= set(setup.flags.split())
    assert setup.commit == images.commit()
    assert "Speed Evaluation: model-f407 at 24 MHz, modelled" in output
    cycles = taken["speed"].figures["decaps_expanded"]["cycles"][0]
    for form, figure in (("md", f"AVG: {cycles:,} <br />"), ("csv", f",{cycles},")):
        converted = run("convert_benchmarks.py", form, folder)
        assert figure in converted
        assert all(title in converted and title in output for title in tables.TITLES.values())


def test_qemu_gives_the_models_stack_and_no_cycles(everything, tmp_path):
    run("benchmarks.py", "-p", "qemu-f407", *QUICK, "--results", tmp_path)
    found = {r.kind: r for path in tmp_path.rglob("*.json") for r in results.load(path)}
    assert set(found) == {"stack", "size"}
    assert found["stack"].figures == everything[2]["stack"].figures


def test_the_microbit_does_not_time_its_slow_generator(tmp_path):
    flags = "-p", "model-microbit", "--results", tmp_path, "--json", tmp_path / "all"
    run("benchmarks.py", *QUICK, *SPEED_ONLY, *flags)
    build = Build("ref", core="m0", only=LIGHT.name)
    outside = measure_library(build, LIGHT.name).runs["keypair"].cycles
    (result,) = results.load(tmp_path / "all")
    assert result.figures["keypair"]["cycles"] == [pytest.approx(outside, rel=0.01)]


def test_a_wrap_of_the_timer_changes_no_figure(everything):
    with built("speed") as elf:
        link = ModelLink(F407, elf)
        session = Session(link, 60, lend_random=False)
        session.start(elf.stem)
        link.board.wrap_counter_in(500_000)  # inside key generation
        cycles = measure.parse(session.report(200))["keypair"]["cycles"][0]
    assert [pytest.approx(cycles, abs=200)] == everything[2]["speed"].figures["keypair"]["cycles"]


@pytest.mark.parametrize(
    "difference",
    [
        {"platform": "stm32f4discovery", "source": "board"},
        {"clock_hz": 168_000_000},
        {"compiler": "clang 14"},
        {"flags": "-Os"},
        {"commit": "def5678"},
    ],
)
def test_results_of_different_set_ups_share_no_table(difference):
    other = dataclasses.replace(SPEED, setup=dataclasses.replace(SETUP, **difference))
    arranged = list(tables.arrange(results.newest([SPEED, other])))
    assert {setup for setup, _ in arranged} == {SETUP, other.setup}
    assert [len(table.rows) for _, table in arranged] == [1, 1]


def test_the_newest_result_is_shown_in_pqm4s_columns():
    older = dataclasses.replace(SPEED, time="2024-12-31T00:00:00", figures={})
    arranged = list(tables.arrange(results.newest([SPEED, older])))
    row = "| saber (3 executions) | m4fspeed | AVG: 3,000 <br /> MIN: 1,000 <br /> MAX: 6,000 |"
    assert row in render.markdown(arranged)
    *_, head, row = csv.reader(render.comma_separated(arranged).splitlines())
    assert head[:3] == ["Scheme", "Implementation", "Key Generation [cycles] (mean)"]
    assert row[:6] == ["saber", "m4fspeed", "3000", "1000", "6000", "6000"]
    assert dict(zip(head, row, strict=True))["Source"] == "model"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "has version 2"),
        ('"version": 1', '"version": "1 "', "has version '1 '"),
        ("]\n}", "", "cut short"),
        ('"commit"', '"other"', "'commit' is missing"),
        ('"cycles"', '"other"', "'cycles' is missing"),
        ("24000000", '"fast"', "clock_hz is 'fast'"),
        ("1000,", '"1000",', "not whole numbers"),
    ],
)
def test_a_damaged_result_file_is_named(tmp_path, old, new, message):
    text = results.to_json([SPEED])
    for good in (text, text.replace('"version": 1', '"version": "1"')):
        assert results.load(saved(tmp_path, good, "good.json")) == [SPEED]
    with pytest.raises(WrongCall, match=f"bad.json is .*{message}"):
        results.load(saved(tmp_path, text.replace(old, new), "bad.json"))


def test_convert_fails_without_results_and_gets_past_a_bad_file(tmp_path):
    assert "no results" in run("convert_benchmarks.py", "md", tmp_path, status=1)
    results.store(SPEED, tmp_path)
    assert json.loads(run("convert_benchmarks.py", "json", tmp_path))["version"] == 1
    saved(tmp_path, "{", "bad.json")
    output = run("convert_benchmarks.py", "md", tmp_path, status=1)
    assert "bad.json" in output
    assert "AVG: 3,000" in output


def test_the_difference_to_the_best_published_code():
    cycles = dict(zip(PLAIN, (563149, 715773, 345829), strict=True))
    ours = lines.Line(
        *["m4fspeed", "m4", "model", "plain", "saber"], cycles, {"stack": 7320, "flash": 14138}
    )
    *_, difference = lines.beside_peers(schemes()["saber"], [ours]).rows
    assert difference[2:] == ["+0%", "+0%", "-50%", "+0%", "-50%"]
    assert lines.peer_of(ours).source == "model"
    assert lines.peer_of(dataclasses.replace(ours, wait_states=5)).cycles["keypair"] == 697666
    assert lines.peer_of(dataclasses.replace(ours, wait_states=3)) is None
