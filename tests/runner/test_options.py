"""What the commands' flags select, and what they say to a wrong call."""

import pytest

from mupq.catalogue import DEFAULT_VARIANT, schemes, variants
from mupq.cli import options
from mupq.cli.benchmarks import benchmarks
from mupq.cli.test import test as runner
from mupq.errors import WrongCall
from mupq.links import linux
from tests.support.hal_probe import QEMU_ONLY
from tests.support.runner import LARGE, LIGHT, MIDDLE, SETS, run

EVERY = [one for scheme in schemes() for one in variants(scheme).values()]
FOR_A72, FOR_M55 = (next(one for one in EVERY if one.core == core) for core in ("a72", "m55"))
ON_M55 = f"{FOR_M55.sets[0]} --variant {FOR_M55.name}"


def parse(text):
    return options.parser("", "").parse_intermixed_args(text.split())


def places(text, default="qemu"):
    jobs = options.jobs(parse(text), default, [LIGHT.name])
    return {job.variant.name: job.rig.platform for job in jobs}


@pytest.mark.parametrize(
    ("command", "flags", "message"),
    [
        (runner, "sabre", f"choose from {', '.join(SETS)}"),
        (runner, "--variant other", "'other' is no variant: choose from"),
        (runner, f"-p nucleo-f207zg --variant {DEFAULT_VARIANT}", "is for the Cortex-M4"),
        (runner, f"-p qemu-f407 --variant {FOR_A72.name}", "is for the Cortex-A72"),
        (runner, "-u /dev/null", "are for a board"),
        (runner, f"--exclude {' '.join(SETS)}", "leaves no parameter set"),
        (runner, "--probe 066DFF535254887767164432", "are for a board"),
        (runner, "-p stm32f4discovery --probe /dev/ttyACM0", "serial number in hexadecimal"),
        (runner, "--ram-code", "needs -p stm32f4discovery or model-f407"),
        (runner, "-p host-aarch64", "needs this machine to be AArch64 Linux: use -p qemu-aarch64"),
        (runner, "-p qemu-aarch64 --stack-limit 4000", "MPU, which the Cortex-A72 lacks"),
        (runner, "-p qemu-microbit --stack-limit 4000", "needs an MPU"),
        (benchmarks, "--nospeed --nostack --nohashing --nosize", "nothing to measure"),
        (benchmarks, f"{ON_M55} --profile", "scripts.measure --profile"),
        (benchmarks, f"{ON_M55} --clock fast", "qemu-m55 has one clock"),
        (benchmarks, "-p qemu-f407 --kernels", "QEMU counts no cycles"),
        (benchmarks, "-p qemu-f407 --clock fast", "QEMU counts no cycles: use -p model-f407"),
    ],
)
def test_a_wrong_call_says_what_is_right(command, flags, message, monkeypatch):
    monkeypatch.setattr(linux, "runs_natively", lambda: False)
    with pytest.raises(WrongCall, match=message):
        command(flags.split())


def test_a_wrong_call_ends_with_status_2():
    assert "stm32f4discovery" in run("test.py", "-p", "stm32f4", status=2)
    assert "not between 1" in run("benchmarks.py", "-i", "0", status=2)
    assert "no parameter set" in run("test.py", "sabre", status=2)


def test_pqm4s_flags_select_what_they_do_there():
    chosen = parse(f"{MIDDLE.name} -p nucleo-f207zg -o size -l --no-aio -u PORT -i 3 --exclude")
    assert options.sets(chosen) == [LIGHT.name, LARGE.name]
    first, *_ = options.jobs(chosen, "qemu", [LIGHT.name])
    assert (first.settings.opt, first.settings.lto, first.rig.uart) == ("size", True, "PORT")
    assert first.settings.iterations == 3


@pytest.mark.parametrize("scheme", schemes())
def test_a_set_is_named_by_its_prefix_or_with_its_scheme(scheme):
    first, *rest = names = list(schemes()[scheme].sets)
    assert options.sets(parse(first.upper())) == [first]
    assert options.sets(parse(scheme)) == ([scheme] if scheme in names else names)
    assert options.sets(parse(f"--exclude {first}")) == rest
    assert options.sets(parse("")) == list(SETS)


def test_without_a_platform_each_cortex_m_variant_gets_its_own_core():
    assert {name: place.chip.core for name, place in places("", "model").items()} == {
        name: variant.default_core for name, variant in variants().items() if variant.on_cortex_m
    }
    assert places(f"--variant {FOR_A72.name}")[FOR_A72.name].name == "qemu-aarch64"


@pytest.mark.parametrize(("chip", "core"), [("f407", "m4"), ("f207", "m3"), ("aarch64", "a72")])
def test_a_chip_with_variants_of_its_own_takes_others_only_by_name(chip, core):
    assert {variants()[name].core for name in places(f"-p qemu-{chip}")} == {core, "any"}
    fitting = [name for name, one in variants().items() if one.runs_on(core)]
    assert list(places(f"-p qemu-{chip} --variant " + " --variant ".join(fitting))) == fitting


@pytest.mark.parametrize("core", QEMU_ONLY)
def test_a_larger_core_takes_every_variant_that_it_can_run(core):
    fitting = {name for name, one in variants().items() if one.runs_on(core)}
    assert set(places(f"-p qemu-{core}")) == fitting > {"ref", DEFAULT_VARIANT}


@pytest.mark.parametrize(
    ("flags", "places"),
    [
        ("", {"qemu-microbit": ["bigmod1024"], "qemu-f207": ["bigmod2048"]}),
        ("-p qemu-microbit", {"qemu-microbit": ["bigmod1024", "bigmod2048"]}),
    ],
)
def test_a_set_that_is_too_large_for_the_cores_own_chip_runs_on_another(flags, places):
    chosen = options.parser("", "").parse_intermixed_args(flags.split())
    jobs = options.jobs(chosen, "qemu", ["bigmod1024", "bigmod2048"])
    assert {j.rig.platform.name: j.sets for j in jobs if j.variant.name == "m0"} == places
