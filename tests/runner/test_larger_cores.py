"""The Cortex-M7, M33 and M55 in QEMU: every variant that they can run, and no cycles."""

import pytest

from mupq.catalogue import schemes, variants
from mupq.cli import options
from tests.runner_support import run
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
    """Each core meets each variant of the default scheme, in one set, which takes turns."""
    scheme = next(iter(schemes().values()))
    for first, core in enumerate(QEMU_ONLY):
        fitting = [one for one in variants().values() if one.runs_on(core)]
        for turn, variant in enumerate(fitting, first):
            name = variant.sets[turn % len(variant.sets)]
            marks = () if variant.name == scheme.default_variant(core) else pytest.mark.whole
            case = core, variant.name, name, scheme.sets[name]
            yield pytest.param(*case, id=f"{core}-{variant.name}", marks=marks)


@pytest.mark.parametrize(("core", "variant", "name", "rank"), each_pair())
def test_the_test_image_and_the_known_answers(core, variant, name, rank):
    arguments = "test.py", "-p", f"qemu-{core}", "--variant", variant, name
    assert "30 tests" in run(*arguments, RANKS=rank)
    assert "100 known answers, official SHA-256" in run(*arguments, "--kat", RANKS=rank)


def test_they_give_stack_figures_and_claim_no_cycles(tmp_path):
    flags = "-p", "qemu-m7", "--variant", "m4fspeed", "lightsaber", "--nosize"
    output = run("benchmarks.py", *flags, "--results", tmp_path, RANKS=2)
    assert "QEMU counts no cycles" in output
    assert [folder.name for folder in (tmp_path / "qemu-m7").iterdir()] == ["stack"]
