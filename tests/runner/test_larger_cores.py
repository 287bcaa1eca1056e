"""The Cortex-M7, M33 and M55 in QEMU: every variant that they can run, and no cycles."""

import pytest

from mupq.catalogue import DEFAULT_SCHEME, schemes, variants
from mupq.cli import options
from tests.runner_support import run
from tests.support.builds import label
from tests.support.hal_probe import QEMU_ONLY


def chosen(*flags):
    parsed = options.parser("", "").parse_intermixed_args(flags)
    return {job.variant.name for job in options.jobs(parsed, "qemu", ["saber"])}


@pytest.mark.parametrize("core", QEMU_ONLY)
def test_they_take_every_variant_that_has_no_other_instructions(core):
    assert chosen("-p", f"qemu-{core}") >= {"ref", "m0", "m3speed", "m4fspeed", "m4fstack-masked"}


def test_a_chip_with_variants_of_its_own_takes_others_only_by_name():
    assert {variants()[name].core for name in chosen("-p", "qemu-f407")} == {"m4", "any"}
    assert chosen("-p", "qemu-f407", "--variant", "m3speed") == {"m3speed"}


def each_pair():
    """Each core with its default variant; and, to keep it short, each other variant of every
    scheme on one core and in one set, which take turns."""
    default = schemes()[DEFAULT_SCHEME]
    for core in QEMU_ONLY:
        yield core, variants()[default.default_variant(core)], 0, ()
    every = [one for scheme in schemes() for one in variants(scheme).values()]
    for turn, variant in enumerate(every):
        if fitting := [core for core in QEMU_ONLY if variant.runs_on(core)]:
            yield fitting[turn % len(fitting)], variant, turn // len(fitting), pytest.mark.whole


@pytest.mark.parametrize(
    ("core", "variant", "turn"),
    [
        pytest.param(*case, marks=marks, id=f"{case[0]}-{label(case[1])}")
        for *case, marks in each_pair()
    ],
)
def test_the_test_image_and_the_known_answers(core, variant, turn):
    name = variant.sets[turn % len(variant.sets)]
    arguments = "test.py", "-p", f"qemu-{core}", "--variant", variant.name, name
    for flags in ([], ["--kat"]):
        output = run(*arguments, *flags, RANKS=schemes()[variant.scheme].sets[name])
        assert f"PASS qemu-{core} {variant.name} {name}" in output
        assert "1 passed, 0 failed" in output


def test_they_give_stack_figures_and_claim_no_cycles(tmp_path):
    flags = "-p", "qemu-m7", "--variant", "m4fspeed", "lightsaber", "--nosize"
    output = run("benchmarks.py", *flags, "--results", tmp_path, RANKS=2)
    assert "QEMU counts no cycles" in output
    assert [folder.name for folder in (tmp_path / "qemu-m7").iterdir()] == ["stack"]
