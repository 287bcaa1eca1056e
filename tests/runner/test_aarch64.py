"""The runner on AArch64: under QEMU, on the model, and on a host that QEMU stands in for."""

import subprocess
import sys

import pytest

from mupq.bench import results
from mupq.catalogue import ROOT, schemes
from mupq.cli import options
from mupq.cli.benchmarks import benchmarks
from mupq.errors import WrongCall
from mupq.library import Build
from mupq.links import linux
from mupq.measure import measure
from tests.runner_support import run
from tests.support.builds import aarch64_variants, label

each_variant = pytest.mark.parametrize("variant", aarch64_variants(), ids=label)
FIRST = aarch64_variants()[0]


def jobs(*flags):
    parsed = options.parser("", "").parse_intermixed_args(flags)
    return options.jobs(parsed, "qemu", FIRST.sets[:1])


def test_a_variant_for_aarch64_runs_only_where_it_or_its_platform_is_named():
    assert FIRST.name not in {job.variant.name for job in jobs()}
    assert {job.variant.name for job in jobs("-p", "qemu-aarch64")} == {"ref", FIRST.name}
    assert [job.rig.platform.name for job in jobs("--variant", FIRST.name)] == ["qemu-aarch64"]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["-p", "host-aarch64"], "needs this machine to be AArch64 Linux: use -p qemu-aarch64"),
        (["-p", "qemu-aarch64", "--stack-limit", "4000"], "MPU, which the Cortex-A72 lacks"),
        (["-p", "qemu-f407", "--variant", FIRST.name], "is for the Cortex-A72"),
    ],
)
def test_what_cannot_run_is_refused(flags, complaint, monkeypatch):
    monkeypatch.setattr(linux, "runs_natively", lambda: False)
    with pytest.raises(WrongCall, match=complaint):
        jobs(*flags)


@pytest.mark.evidence
@each_variant
def test_the_test_image_in_qemu(variant):
    output = run("test.py", variant.sets[0], "--variant", variant.name)
    assert f"PASS qemu-aarch64 {variant.name} {variant.sets[0]}: " in output


@pytest.mark.whole
@each_variant
def test_all_known_answers_in_qemu(variant):
    output = run("test.py", *variant.sets, "-p", "qemu-aarch64", "--kat")
    assert output.count("100 known answers") == 2 * len(variant.sets)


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


@pytest.mark.whole
def test_the_page_has_our_figures_beside_the_papers(tmp_path):
    command = [sys.executable, "-m", "scripts.figures", "--variant", FIRST.name, "--root", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True)
    text = (tmp_path / "docs" / "benchmarks-neon.md").read_text()
    for variant in aarch64_variants():
        runs = measure(Build(variant.name, scheme=variant.scheme), variant.sets[0]).runs
        assert f"| Key Generation | {runs['keypair'].cycles:,} |" in text
    assert "| ML-KEM-768 | Inverse NTT | Inverse NTT | " in text and "| 1,338 | " in text
