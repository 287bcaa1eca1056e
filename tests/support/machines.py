"""What the tests of every scheme share: cached images, and machines that run them."""

import subprocess
from functools import cache, lru_cache
from pathlib import Path

import pytest

from mupq.library import Build
from mupq.model.cores import load

TESTS = Path(__file__).resolve().parent.parent
SPONGE_BYTES = 208  # sizeof(saber_sponge); test_keccak.py holds it against the compiler


def quick_and_whole(name, quick, whole):
    """A parameter with one value for `make check` and one for `make verify`."""
    return pytest.mark.parametrize(name, [quick, pytest.param(whole, marks=pytest.mark.whole)])


@lru_cache(maxsize=256)
def image(build, entries, sources=(), flags=()):
    return build.link(entries, sources, flags)


def machine_for(build, *entries, sources=(), flags=()):
    """A machine with these functions of a Build, or of the default build of a variant's name."""
    build = Build(build) if isinstance(build, str) else build
    return load(image(build, entries, tuple(sources), tuple(flags)), build.model_core)


_shared_machine = lru_cache(maxsize=12)(machine_for)


def emptied_machine(build, *entries):
    """The same, but kept between calls, each of which frees its buffers."""
    machine = _shared_machine(build, *entries)
    machine.free_buffers()
    return machine


def flipped(data, bit):
    number = int.from_bytes(data, "little") ^ 1 << bit
    return number.to_bytes(len(data), "little")


@cache
def without_randomisation():
    """A command prefix: older sanitizer runtimes crash under wide address randomisation."""
    prefix = ["setarch", "-R"]
    return prefix if subprocess.run([*prefix, "true"], capture_output=True).returncode == 0 else []
