"""The byte helpers of common/, at every size round their strides and at any address."""

import random

import pytest

from mupq.library import Build, run_tool
from mupq.model.machine import PAINT, Machine
from tests.support.builds import each_compiler
from tests.support.machines import flipped

SIZES = range(36)


@pytest.fixture(params=["m4", "m0"])
def machine(request, compiler, tmp_path):
    build = Build("ref", compiler, core=request.param)
    flags = ["-nostdlib", "-Tldscripts/bare.ld", "-Wl,-e,saber_copy"]
    flags += ["-fuse-ld=lld", "-Wl,-m,armelf"] * (compiler == "clang")
    run_tool([*build.compile_command(), *flags, "common/bytes.c", "-o", tmp_path / "bytes.elf"])
    return Machine(tmp_path / "bytes.elf", build.model_core)


@each_compiler
def test_copies_take_just_their_size_and_hide_their_condition(machine):
    for size in SIZES:
        data, traces = random.Random(size).randbytes(size), []
        conditions = (0, 1, 1 << 31) if size % 4 == 0 else ()
        for name, condition in [("copy", 1), *(("copy_if", one) for one in conditions)]:
            machine.free_buffers()
            source, out = machine.put_readonly(data, size % 3), machine.put(PAINT * 40, size % 5)
            run = machine.call(f"saber_{name}", out, source, size, condition, trace=True)
            assert machine.get(out, 40) == (data if condition else b"").ljust(40, PAINT)
            traces.append(run.trace)
        assert all(machine.first_difference(traces[1], other) is None for other in traces[2:])


@each_compiler
def test_a_difference_shows_in_every_bit(machine):
    data = random.Random(0).randbytes(39)
    for bit in range(8 * len(data)):
        machine.free_buffers()
        one, two = machine.put(data), machine.put(flipped(data, bit))
        assert machine.call("saber_difference", one, two, len(data)).result != 0, bit


@each_compiler
def test_a_difference_shows_in_every_byte_and_no_further(machine):
    for size in SIZES:
        data, traces = random.Random(size).randbytes(size + 1), []
        for at in range(size + 1):
            other = bytearray(data)
            other[at] ^= 1 << at % 8
            machine.free_buffers()
            one, two = machine.put(data, size % 3), machine.put(bytes(other), size % 5)
            run = machine.call("saber_difference", one, two, size, trace=True)
            assert (run.result != 0) == (at < size)
            traces.append(run.trace)
        assert all(machine.first_difference(traces[0], other) is None for other in traces)
