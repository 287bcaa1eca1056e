"""The runner on AArch64: under QEMU, on the model, and on a host that QEMU stands in for."""

import pytest

from mupq.bench import results
from mupq.catalogue import schemes
from mupq.cli.benchmarks import benchmarks
from mupq.library import Build
from mupq.links import linux
from mupq.measure import measure
from tests.support.builds import aarch64_variants
from tests.support.runner import run

FIRST = aarch64_variants()[0]


def taken(folder, name, *flags):
    file = folder / "all.json"
    assert benchmarks([name, *flags, "--results", str(folder), "--json", str(file)]) == 0
    return {(one.setup.source, one.kind): one.figures for one in results.load(file)}


def test_the_image_and_the_library_alone_agree_on_the_model(tmp_path, monkeypatch):
    monkeypatch.setattr(linux, "runs_natively", lambda: False)
    name = FIRST.sets[0]
    found = taken(tmp_path, name, "--variant", FIRST.name, "--nohashing", "--kernels")
    alone = measure(Build(FIRST.name, scheme=FIRST.scheme), name)
    assert found["linker", "size"]["plain"]["text"] == [pytest.approx(alone.flash, rel=0.01)]
    for call, seen in alone.runs.items():
        assert found["model", "speed"][call]["cycles"] == [pytest.approx(seen.cycles, rel=0.08)]
        assert found["model", "stack"][call]["stack"] == [pytest.approx(seen.stack, abs=48)]
    assert 1000 < found["model", "kernels"]["Keccak-f[1600]"]["cycles"][0] < 1300


def test_an_aarch64_host_adds_real_time(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(linux, "runs_natively", lambda: True)
    monkeypatch.setattr(linux, "command", lambda elf, emulated: [linux.QEMU, str(elf)])
    name, flags = FIRST.sets[0], ["--nohashing", "--nostack", "--nosize", "-i", "2"]
    found = taken(tmp_path, name, "--variant", FIRST.name, *flags)
    assert found.keys() == {("model", "speed"), ("host", "speed")}
    assert found["host", "speed"].keys() >= set(schemes()[FIRST.scheme].entries["plain"])
    real, _, modelled = capsys.readouterr().out.partition("model-aarch64, modelled")
    assert "host-aarch64, real time" in real and "[ns]" in real and "[cycles]" not in real
    assert "[cycles]" in modelled


@pytest.mark.whole
def test_an_instruction_without_a_price_stops_a_benchmark(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CFLAGS", "-march=armv8.2-a+sha3")
    monkeypatch.setenv("BUILD", str(tmp_path))
    choice = [FIRST.sets[0], "--variant", FIRST.name]
    assert "1 passed" in run("test.py", *choice)
    flags = ["-p", "model-aarch64", "--nohashing", "--results", str(tmp_path)]
    assert benchmarks([*choice, *flags]) == 1
    assert "the model has no price for" in " ".join(capsys.readouterr().out.split())
