"""The runner's images of every scheme and variant: tests, known answers, benchmarks and pages."""

import pytest

from mupq.bench import results
from mupq.catalogue import DEFAULT_SCHEME, DEFAULT_VARIANT, ROOT, schemes, variants
from mupq.kinds import kind_of
from mupq.library import Build, run_tool
from mupq.measure import measure
from mupq.platforms import PLATFORMS
from mupq.rig import Rig
from mupq.sets import parameters
from tests.support.builds import aarch64_variants, label
from tests.support.hal_probe import QEMU_ONLY
from tests.support.runner import LIGHT, run
from tests.support.tiers import case, checked_sets

EVERY = [one for scheme in schemes() for one in variants(scheme).values()]
OTHERS = [name for name in schemes() if name != DEFAULT_SCHEME]
OTHERS.sort(key=lambda name: schemes()[name].kind != "kem")  # the quickest first
each_scheme = pytest.mark.parametrize("scheme", OTHERS)


def fastest_and_smallest(scheme):
    return schemes()[scheme].default_variant("m4"), next(iter(schemes()[scheme].sets))


def one_case(variant, name, *more, checked=True):
    return case(variant, name, *more, checked=checked, id="-".join([label(variant), name, *more]))


def is_default(variant):
    return (variant.scheme, variant.name) == (DEFAULT_SCHEME, DEFAULT_VARIANT)


@pytest.mark.main_variants
@pytest.mark.parametrize(
    ("variant", "name"), [one_case(one, checked_sets(one.scheme, one.name)[0]) for one in EVERY]
)
def test_the_test_image(variant, name):
    output = run("test.py", name, "--variant", variant.name)
    count = sum(kind_of(schemes()[variant.scheme]).verdicts.values())
    assert f"{variant.name} {name}: {count} tests" in output
    assert ("masked_decaps" in output) == variant.masked
    if kind_of(schemes()[variant.scheme]).name == "kem" and "expanded" in variant.apis:
        assert ("decaps_expanded" in output) == ("microbit" not in output)


@pytest.mark.main_variants
@pytest.mark.parametrize(  # `make demo` runs those of the default
    ("variant", "name"),
    [
        one_case(one, name, checked=not (one.scheme in OTHERS[1:] or one.masked or is_default(one)))
        for one in EVERY
        for name in one.sets
    ],
)
def test_the_known_answers(variant, name):
    output = run("test.py", name, "--variant", variant.name, "--kat")
    assert f"{variant.name} {name}: 100 known answers" in output


@pytest.mark.whole
@pytest.mark.parametrize("name", [name for one in aarch64_variants() for name in one.sets])
def test_the_known_answers_of_portable_c_on_aarch64(name):
    output = run("test.py", name, "--variant", "ref", "-p", "qemu-aarch64", "--kat")
    assert f"ref {name}: 100 known answers" in output


def each_variant_on_a_larger_core():
    """On each of these cores that has it as a default, or else on one of them."""
    for variant in EVERY:
        default = schemes()[variant.scheme].default_variant
        fitting = [core for core in QEMU_ONLY if variant.runs_on(core)]
        name = checked_sets(variant.scheme, variant.name)[0]
        in_turn = (fitting * len(variant.sets))[variant.sets.index(name) :][:1]
        for core in [one for one in fitting if default(one) == variant.name] or in_turn:
            yield one_case(variant, name, core, checked=is_default(variant))


@pytest.mark.parametrize(("variant", "name", "core"), list(each_variant_on_a_larger_core()))
def test_both_on_the_larger_cores(variant, name, core):
    for flags in ([], ["--kat"]):
        arguments = "-p", f"qemu-{core}", "--variant", variant.name, name, *flags
        output = run("test.py", *arguments, SETS=name)
        assert f"PASS qemu-{core} {variant.name} {name}" in output


def test_qemu_without_a_model_gives_stack_figures_and_claims_no_cycles(tmp_path):
    flags = "-p", "qemu-f407", "--variant", DEFAULT_VARIANT, LIGHT.name, "--nosize"
    assert "QEMU counts no cycles" in run("benchmarks.py", *flags, "--results", tmp_path)
    assert [folder.name for folder in (tmp_path / "qemu-f407").iterdir()] == ["stack"]


@pytest.mark.whole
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
@pytest.mark.parametrize("variant", [one for one in EVERY if one.modelled], ids=label)
def test_every_timed_kernel_does_some_work(variant, tmp_path):
    name, file = checked_sets(variant.scheme, variant.name)[0], tmp_path / "all"
    flags = "--kernels", "--nospeed", "--nostack", "--nohashing", "--nosize", "--json", file
    run("benchmarks.py", name, "--variant", variant.name, *flags, "--results", tmp_path)
    (result,) = results.load(file)
    assert [kernel for kernel, one in result.figures.items() if min(one["cycles"]) < 40] == []


@pytest.mark.parametrize("scheme", [name for name in OTHERS if schemes()[name].kind != "core"])
def test_make_knows_an_images_scheme_by_its_name(scheme, tmp_path):
    for part in ROOT.iterdir():
        if part.name not in ("build", "elf", "bin"):
            (tmp_path / part.name).symlink_to(part)
    name = next(iter(schemes()[scheme].sets))
    image = f"elf/crypto_{schemes()[scheme].kind}_{name}_ref_testvectors.elf"
    run_tool(["make", "-s", "-C", tmp_path, "PLATFORM=qemu-f407", f"SETS={name}", image])
    with Rig(PLATFORMS["qemu-f407"]).run(tmp_path / image) as session:
        session.wait_for_start()
        lines = [bytes.fromhex(line) for line in iter(session.line, "#")]
    assert [len(line) for line in lines[:2]] == [
        parameters(name).pk_bytes,
        parameters(name).sk_bytes,
    ]
