"""Two schemes in one image: one Keccak, or no image."""

import pytest

from mupq import elf
from mupq.catalogue import ROOT
from mupq.library import Build, BuildError, run_tool
from mupq.model.machine import Machine

SELF_TESTS = ["saber_self_test", "mlkem768_self_test"]
each_order = pytest.mark.parametrize("step", [1, -1], ids=["saber-first", "mlkem-first"])
each_linker = pytest.mark.parametrize("linker", ["bfd", "lld"])


def link(builds, linker, entries, image):
    runtime = run_tool([*builds[0].compile_command(), "-print-file-name=libc.a"]).strip()
    command = ["ld.lld" if linker == "lld" else "arm-none-eabi-ld", "-marmelf", "-o", image]
    command += ["--gc-sections"]
    command += [f"-T{ROOT}/ldscripts/bare.ld", f"-e{entries[0]}", *(f"-u{one}" for one in entries)]
    run_tool([*command, *(build.library() for build in builds), runtime])
    return image


def test_the_example_runs_both(tmp_path):
    command = ["make", "-s", "-C", "examples/migration", "run", f"OUT={tmp_path}"]
    printed = run_tool(["sh", "-c", '"$@" 2>&1', "sh", *command]).splitlines()
    assert printed == [f"{n}: both sides hold the same secret" for n in ("Saber", "ML-KEM-768")]


@each_order
@each_linker
def test_both_share_one_keccak(step, linker, tmp_path):
    builds = [Build("m4fspeed"), Build("m4fspeed", scheme="mlkem")][::step]
    image = link(builds, linker, SELF_TESTS, tmp_path / "both.elf")
    names = [one.name for one in elf.symbols(image)]
    assert [name for name in names if "permute" in name] == ["saber_keccak_permute"]
    machine = Machine(image, "m4")
    assert [machine.call(name).result for name in SELF_TESTS] == [0, 0]


@each_order
@each_linker
@pytest.mark.parametrize(
    ("saber", "mlkem"),
    [
        (Build("ref", keccak="portable", only="saber"), Build("m4fspeed", scheme="mlkem")),
        (Build("m0"), Build("m3speed", scheme="mlkem")),
    ],
    ids=str,
)
def test_two_backends_do_not_link(saber, mlkem, step, linker, tmp_path):
    with pytest.raises(BuildError, match="saber_archives_differ_in_KECCAK_or_CORE"):
        link([saber, mlkem][::step], linker, SELF_TESTS, tmp_path / "both.elf")


@pytest.mark.parametrize("other", ["ref", "m0"])
def test_an_unused_archive_lends_no_other_backend(other, tmp_path):
    """lld takes a symbol from the first archive that has it, whoever asks."""
    builds = [Build(other, core="m0"), Build("m3speed", scheme="mlkem")]
    with pytest.raises(BuildError, match=r"duplicate symbol.*saber_keccak"):
        link(builds, "lld", SELF_TESTS[1:], tmp_path / "one.elf")
