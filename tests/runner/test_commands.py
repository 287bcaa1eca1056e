"""The commands and the make targets: builds, and ending cleanly."""

import hashlib
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from mupq.bench import results
from mupq.catalogue import DEFAULT_VARIANT, ROOT
from mupq.library import OBJECT_STORE, Build, BuildError, run_tool
from mupq.model.image import Image
from mupq.platforms import PLATFORMS
from tests.support.runner import (
    LIGHT,
    QUICK,
    SCHEME,
    SPEED_ONLY,
    built,
    finish,
    run,
    sample,
    saved,
    start,
)


def test_without_its_packages_a_command_says_how_to_set_up(tmp_path):
    shutil.copytree(ROOT / "mupq", tmp_path / "mupq")
    command = [sys.executable, "-S", shutil.copy(ROOT / "test.py", tmp_path)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Run `make setup-run`" in done.stderr


def test_a_failed_compile_never_runs_the_stale_image(tmp_path):
    header = saved(tmp_path, "", "extra.h")
    arguments = "test.py", *QUICK, "--kat-file", saved(tmp_path, sample())
    environment = {"BUILD": tmp_path, "CPPFLAGS": f"-include {header}", "SETS": "lightsaber"}
    run(*arguments, **environment)
    header.write_text("#error this does not compile\n")
    output = run(*arguments, status=1, **environment)
    assert "this does not compile" in output
    assert "PASS" not in output


def test_runners_at_once_each_get_their_own_settings(tmp_path):
    common = "benchmarks.py", *QUICK, *SPEED_ONLY, "--results", tmp_path
    runners = {n: start(*common, "-i", n, "--json", tmp_path / f"{n}.out") for n in (1, 2, 3)}
    for n, runner in runners.items():
        finish(runner, 0)
        (result,) = results.load(tmp_path / f"{n}.out")
        assert len(result.figures["decaps"]["cycles"]) == n
    assert len(list(tmp_path.rglob("*.json"))) == 3


@pytest.mark.parametrize("compiler", ["clang", "arm-none-eabi-gcc"])
def test_images_work_with_lto_and_each_compiler(tmp_path, compiler):
    arguments = *QUICK, "-o", "size", "--lto", "--kat-file", saved(tmp_path, sample())
    assert "1 passed" in run("test.py", *arguments, CC=compiler, BUILD=tmp_path, SETS="lightsaber")


def test_images_link_the_users_xkcp(tmp_path):
    folder, xkcp = ROOT / "tests" / "xkcp", tmp_path / "xkcp.o"
    run_tool([*Build("ref").compile_command(), "-c", folder / "xkcp_stand_in.c", "-o", xkcp])
    settings = {"KECCAK": "xkcp", "XKCP_DIR": "tests/xkcp", "BUILD": tmp_path, "SETS": "lightsaber"}
    arguments = *QUICK, "--kat-file", saved(tmp_path, sample())
    assert "1 passed" in run("test.py", *arguments, LDLIBS=xkcp, **settings)


def test_make_follows_the_platform_and_the_flags(tmp_path):
    for name in (
        "Makefile",
        "mk",
        "common",
        SCHEME.folder.parent.name,
        "ldscripts",
        "mupq",
        "libopencm3",
    ):
        if (ROOT / name).exists():
            (tmp_path / name).symlink_to(ROOT / name)
    name = f"crypto_kem_{LIGHT.name}_ref_speed"

    def make(*settings):
        run_tool(
            ["make", "-s", "-j2", "-C", tmp_path, "SETS=lightsaber", f"bin/{name}.bin", *settings]
        )
        assert f"{LIGHT.name}_keypair" in Image(tmp_path / "elf" / f"{name}.elf").symbols
        return hashlib.sha256((tmp_path / "bin" / f"{name}.bin").read_bytes()).digest()

    first = make("PLATFORM=stm32f4discovery")
    assert make("PLATFORM=nucleo-f207zg") != first
    assert make("PLATFORM=qemu-f407", "MUPQ_ITERATIONS=2") != first
    assert make("PLATFORM=model-f407") == first
    with pytest.raises(BuildError, match=r"nothing\.h"):
        make("PLATFORM=model-f407", "CPPFLAGS=-include nothing.h")
    assert not [*(tmp_path / "elf").iterdir(), *(tmp_path / "bin").iterdir()]
    for settings, message in (
        (["PLATFORM=stm32"], " ".join(sorted(PLATFORMS))),
        (["PLATFORM=qemu-f207", "elf/crypto_kem_sabre_ref_test.elf"], "is no image"),
        (
            ["PLATFORM=qemu-f207", f"elf/{name.replace('ref', DEFAULT_VARIANT)}.elf"],
            "for the Cortex-M4",
        ),
    ):
        with pytest.raises(BuildError, match=message):
            run_tool(["make", "-s", "-C", tmp_path, *settings])


@pytest.mark.parametrize("image", ["test", "speed", "stack", "hashing", "kat", "testvectors"])
def test_only_the_known_answer_images_hold_a_fixed_generator(image):
    with built(image) as elf:
        symbols = set(Image(elf).symbols)
    is_fixed = image in ("kat", "testvectors")
    assert bool(symbols & {"test_masks", "fixed_bytes"}) == is_fixed
    assert ("hal_rng" in symbols) != is_fixed


@pytest.mark.skipif(sys.platform != "linux", reason="watches a process through Linux's pidfd")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL, None])
def test_no_emulator_outlives_the_runner(tmp_path, ending):
    """Without a signal for the runner, it is the emulator that dies."""
    record, real = tmp_path / "pid", shutil.which("qemu-system-arm")
    script = f'#!/bin/sh\necho $$ > {record}.new; mv {record}.new {record}; exec {real} -S "$@"\n'
    saved(tmp_path, script, "qemu-system-arm").chmod(0o755)
    runner = start("test.py", *QUICK, PATH=f"{tmp_path}:{os.environ['PATH']}")
    while not record.exists():
        assert runner.poll() is None
        time.sleep(0.05)
    emulator = os.pidfd_open(int(Path(record).read_text()))
    if ending:
        runner.send_signal(ending)
        finish(runner, -ending if ending == signal.SIGKILL else 130)
    else:
        signal.pidfd_send_signal(emulator, signal.SIGKILL)
        assert "QEMU ends in mid-run" in finish(runner, 1)
    assert select.select([emulator], [], [], 60)[0]
    os.close(emulator)


def test_the_demo():
    output = run_tool(["env", f"OBJECT_STORE={OBJECT_STORE}", "make", "-s", "demo"])
    assert output.count("100 known answers") == output.count("best published") == 3
    assert "modelled" in output
