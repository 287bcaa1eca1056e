"""Every scheme beside the default one joins the runner: its images, tables and pages."""

import subprocess
import sys

import pytest

from mupq.bench import results
from mupq.catalogue import DEFAULT_SCHEME, ROOT, cores, schemes, variants
from mupq.cli import options
from mupq.kinds import kind_of, kinds
from mupq.library import Build, run_tool
from mupq.measure import measure
from mupq.platforms import PLATFORMS
from mupq.rig import Rig
from mupq.sets import parameters
from tests.runner_support import run

OTHERS = [name for name, one in schemes().items() if name != DEFAULT_SCHEME and one.kind in kinds()]
ON_CORTEX_M = [
    variant
    for name in OTHERS
    for variant in variants(name).values()
    if "thumb1" in cores()[variant.default_core].features
]
each_scheme = pytest.mark.parametrize("scheme", OTHERS)


def fastest_and_smallest(scheme):
    return schemes()[scheme].default_variant("m4"), next(iter(schemes()[scheme].sets))


@each_scheme
def test_a_set_is_named_by_its_prefix_its_title_or_its_scheme(scheme):
    def chosen(*words):
        return options.sets(options.parser("", "").parse_intermixed_args(words))

    first, *rest = names = list(schemes()[scheme].sets)
    assert chosen(first) == chosen(first.upper()) == [first]
    assert chosen(scheme) == names
    assert chosen("--exclude", first) == rest
    assert chosen() == list(schemes()[DEFAULT_SCHEME].sets)


@each_scheme
def test_the_test_image_passes(scheme):
    variant, name = fastest_and_smallest(scheme)
    count = sum(kind_of(schemes()[scheme]).verdicts.values())
    assert f"{variant} {name}: {count} tests" in run("test.py", name, "--variant", variant)


@each_scheme
def test_the_firmware_measures_what_the_model_sees_from_outside(scheme, tmp_path):
    variant, name = fastest_and_smallest(scheme)
    kind, file = kind_of(schemes()[scheme]), tmp_path / "all"
    flags = "--nohashing", "--kernels", "--results", tmp_path, "--json", file
    run("benchmarks.py", name, "--variant", variant, *flags)
    taken = {result.kind: result.figures for result in results.load(file)}
    outside = measure(Build(variant, scheme=scheme), name)
    assert taken["size"]["plain"]["text"] == [outside.flash]
    assert len(outside.runs.keys() & kind.operations) >= 3
    for call in outside.runs.keys() & kind.operations:
        seen, cycles = outside.runs[call], taken["speed"][call]["cycles"]
        assert len(cycles) == kind.iterations
        # A public matrix from another seed can take another block of SHAKE.
        assert sum(cycles) / len(cycles) == pytest.approx(seen.cycles, rel=0.08)
        assert taken["stack"][call]["stack"] == [pytest.approx(seen.stack, abs=48)]
    table = run("convert_benchmarks.py", "csv", file)
    assert kind.heading in table
    assert all(f"{title} [cycles] (mean)" in table for title in kind.operations.values())


@pytest.mark.whole
@pytest.mark.parametrize("variant", ON_CORTEX_M, ids=lambda one: f"{one.scheme}-{one.name}")
def test_all_known_answers_in_qemu(variant):
    output = run("test.py", variant.scheme, "--variant", variant.name, "--kat")
    assert output.count("100 known answers") == len(variant.sets)


@pytest.mark.whole
@each_scheme
@pytest.mark.parametrize("platform", ["qemu-f207", "qemu-m7", "qemu-m33", "qemu-m55"])
def test_the_test_image_on_the_other_cores(scheme, platform):
    variant = schemes()[scheme].default_variant(PLATFORMS[platform].chip.core)
    name = next(iter(schemes()[scheme].sets))
    assert "1 passed" in run("test.py", name, "--variant", variant, "-p", platform)


@pytest.mark.whole
@each_scheme
def test_one_schemes_page_is_written_alone(scheme, tmp_path):
    variant, name = fastest_and_smallest(scheme)
    command = [sys.executable, "-m", "scripts.figures", "--scheme", scheme, "--variant", variant]
    subprocess.run([*command, "--root", tmp_path], cwd=ROOT, check=True)
    written = sorted(path.name for path in tmp_path.rglob("*.*"))
    assert written == [f"benchmarks-{scheme}.md", f"benchmarks-{scheme}.svg"]
    name = next(iter(schemes()[scheme].words("SCHEME_CHECKED_SETS")), name)
    runs, kind = measure(Build(variant, scheme=scheme), name).runs, kind_of(schemes()[scheme])
    cells = [f"{runs[call].cycles:,}" for call in kind.operations if call in runs]
    assert " | ".join(cells) in (tmp_path / "docs" / written[0]).read_text()


@pytest.mark.parametrize("scheme", [name for name in OTHERS if schemes()[name].kind != "core"])
def test_make_knows_an_images_scheme_by_its_name(scheme, tmp_path):
    for part in ROOT.iterdir():
        if part.name not in ("build", "elf", "bin"):
            (tmp_path / part.name).symlink_to(part)
    name, value = next(iter(schemes()[scheme].sets.items()))
    image = f"elf/crypto_{schemes()[scheme].kind}_{name}_ref_testvectors.elf"
    run_tool(["make", "-s", "-C", tmp_path, "PLATFORM=qemu-f407", f"RANKS={value}", image])
    with Rig(PLATFORMS["qemu-f407"]).run(tmp_path / image) as session:
        session.wait_for_start()
        lines = [bytes.fromhex(line) for line in iter(session.line, "#")]
    assert [len(line) for line in lines[:2]] == [
        parameters(name).pk_bytes,
        parameters(name).sk_bytes,
    ]
