"""Sponges side by side, and every AArch64 permutation, under QEMU against hashlib."""

import hashlib
import io
import itertools
import random
import struct
import subprocess
from dataclasses import dataclass

import pytest

from mupq.catalogue import ROOT, read_list
from mupq.library import run_tool
from tests.support.machines import TESTS

KINDS = {"shake_128": 0x1F00 | 168, "shake_256": 0x1F00 | 136}
KINDS |= {"sha3_256": 0x0600 | 136, "sha3_512": 0x0600 | 72}
GCC, CLANG = ["aarch64-linux-gnu-gcc"], ["clang", "--target=aarch64-linux-gnu"]
SHA3 = "-march=armv8.2-a+sha3"
FORMS = {
    "neon": (GCC, [], "cortex-a72"),
    "neon-two-way-clang": (CLANG, ["-DSABER_KECCAK_TWO_WAY"], "cortex-a72"),
    "sha3": (GCC, [SHA3], "max"),
    "sha3-clang": (CLANG, [SHA3], "max"),
}
INCLUDES = ["-Icommon", "-Icommon/keccak", "-Icommon/arch/aarch64"]
SOURCES = read_list(ROOT / "common/keccak/aarch64.list")["LIB_SOURCES"]
SOURCES = [path for path in SOURCES if "aarch64" in path or "streams" in path]


@dataclass
class Stream:
    name: str = "shake_128"
    head: int = 0
    size: int = 32
    first: int = 32
    second: int = 0
    number_size: int = 0
    offset: int = 0

    def __post_init__(self):
        generator = random.Random(f"{self} {next(SERIAL)}")
        self.message = generator.randbytes(self.head + self.size)
        self.number = generator.randbytes(self.number_size)

    def packed(self):
        number = int.from_bytes(self.number, "little")
        fields = (KINDS[self.name], self.head, self.size, self.number_size, number)
        return struct.pack("<8I", *fields, self.first, self.second, self.offset) + self.message

    def expected(self):
        reference, rate = hashlib.new(self.name, self.message + self.number), KINDS[self.name] % 256
        if self.name.startswith("sha3"):
            return reference.digest()[: self.first]
        resumed = -(-self.first // rate) * rate
        whole = reference.digest(resumed + self.second)
        return whole[: self.first] + whole[resumed:]


SERIAL = itertools.count()


class Probe:
    def __init__(self, form, folder):
        compiler, flags, self.cpu = form
        self.path, self.two_way = folder / "probe", bool(flags)
        wraps = [f"-Wl,--wrap=saber_keccak_permute{end}" for end in ("", "_two", "_three")]
        flags = [*flags, "-O2", "-static", "-DSABER_KECCAK_AARCH64", *INCLUDES, *wraps]
        run_tool([*compiler, *flags, *SOURCES, TESTS / "probes/streams_probe.c", "-o", self.path])

    def run(self, jobs, cpu=None):
        script = b"".join(
            struct.pack("<2I", needed, len(streams)) + b"".join(map(Stream.packed, streams))
            for needed, streams in jobs
        )
        command = ["qemu-aarch64", "-cpu", cpu or self.cpu, self.path]
        return subprocess.run(
            command, input=script, capture_output=True, check=False, cwd=self.path.parent
        )

    def check(self, jobs):
        """For each job, how often one, two and three states were permuted."""
        result = self.run(jobs)
        assert result.returncode == 0, result.stderr
        answer, counts = io.BytesIO(result.stdout), []
        for needed, streams in jobs:
            counts.append(struct.unpack("<3I", answer.read(12)))
            for stream in streams[:needed]:
                assert answer.read(stream.first) == stream.expected()[: stream.first], stream
            for stream in streams:
                expected = stream.expected() + bytes(8)
                assert answer.read(len(expected)) == expected, stream
        return counts


@pytest.fixture(scope="module", params=FORMS)
def probe(request, tmp_path_factory):
    return Probe(FORMS[request.param], tmp_path_factory.mktemp("streams"))


def blocks(*counts):
    return [Stream(first=168 * count) for count in counts]


@pytest.mark.parametrize("width", [1, 2, 3])
def test_every_length_of_two_blocks_in_each_place(probe, width):
    jobs = [
        (width, [Stream(name, head, size, offset=(size + n) % 8) for n in range(width)])
        for name, kind in KINDS.items()
        for head in (0, 32, kind % 256 - 8)
        for size in range(2 * (kind % 256) + 2)
    ]
    pair = (0, 1, 0) if probe.two_way else (2, 0, 0)
    assert probe.check(jobs)[0] == [(1, 0, 0), pair, (0, 0, 1)][width - 1]


def test_streams_of_any_kinds_and_lengths_mix(probe):
    generator = random.Random(1)

    def any_stream():
        name, offset = generator.choice(list(KINDS)), generator.randrange(8)
        first, second = (8 * generator.choice([0, 1, 16, 17, 21, 22, 63, 105]) for _ in range(2))
        if name.startswith("sha3"):
            first, second = int(name[-3:]) // 8, 0
        if generator.randrange(2):
            seed = generator.choice([32, 64])
            return Stream(name, seed, 0, first, second, generator.randint(1, 3), offset)
        head = 8 * generator.randrange(9)
        return Stream(name, head, generator.randrange(1700), first, second, 0, offset)

    counts = [generator.randrange(12) for _ in range(200)]
    probe.check([(generator.randint(0, n), [any_stream() for _ in range(n)]) for n in counts])


def test_no_lane_is_idle_that_could_be_filled(probe):
    generator = random.Random(2)
    lists = [[3] * 4, [3] * 16, [5] * 30, [3] * 9 + [9], [9, 3, 3, 3], [1] * 7, [2, 2, 2, 2, 1]]
    lists += [[generator.randint(1, 12) for _ in range(generator.randint(3, 9))] for _ in range(99)]
    counts = probe.check([(len(lengths), blocks(*lengths)) for lengths in lists])
    for lengths, (one, two, three) in zip(lists, counts, strict=True):
        total, (second, longest) = sum(lengths), sorted(lengths)[-2:]
        assert one + 2 * two + 3 * three == total
        assert three == min(total // 3, (total - longest) // 2, total - longest - second), lengths


def test_two_lanes_as_helium_has_them_are_never_idle_without_need(tmp_path):
    probe = Probe((GCC, ["-DSABER_STREAMS_WIDTH=2"], "cortex-a72"), tmp_path)
    generator = random.Random(3)
    lists = [[generator.randint(1, 12) for _ in range(generator.randint(1, 9))] for _ in range(99)]
    counts = probe.check([(len(lengths), blocks(*lengths)) for lengths in lists])
    for lengths, count in zip(lists, counts, strict=True):
        pairs = min(sum(lengths) // 2, sum(lengths) - max(lengths))
        assert count == (sum(lengths) - 2 * pairs, pairs, 0), lengths
    assert probe.check([(1, blocks(2, 9)), (2, blocks(1, 1, 9))]) == [(0, 2, 0), (0, 1, 0)]


def test_other_streams_only_fill_idle_lanes(probe):
    jobs = [(2, blocks(2, 2, 9)), (3, blocks(1, 1, 1, 9)), (1, blocks(2, 9)), (0, blocks(1, 1, 1))]
    pair = (0, 2, 0) if probe.two_way else (2, 0, 0)
    assert probe.check(jobs) == [(0, 0, 2), (0, 0, 1), pair, (0, 0, 0)]


@pytest.mark.parametrize("width", [1, 2, 3])
def test_the_sha3_instructions_are_used_exactly_where_the_compiler_has_them(probe, width):
    result = probe.run([(width, blocks(*[1] * width))], cpu="cortex-a72")
    assert (b"Illegal instruction" in result.stderr) == (probe.cpu == "max")
