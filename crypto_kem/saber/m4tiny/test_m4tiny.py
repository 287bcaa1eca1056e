"""The schoolbook kernels against big integers, and the promise to leave the FPU alone."""

import random

import pytest

from crypto_kem.saber.tests.exchanges import each_set
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EP, EQ, N
from mupq.library import Build
from tests.support.arrays import get, paired, put, words
from tests.support.builds import COMPILERS, quick_build
from tests.support.disassembly import machine_code, routines
from tests.support.machines import emptied_machine
from tests.support.residues import congruent

CHUNK, LANE_BITS, Q = 64, 19, 1 << EQ


def pairs(poly):
    return words(paired(poly, LANE_BITS))


def kernels(*names):
    return emptied_machine("m4tiny", *names)


@pytest.mark.parametrize("bits", [EQ, EP])
def test_unpacking_at_any_address_and_in_place(bits):
    machine, generator = kernels("saber_schoolbook_unpack"), random.Random(bits)
    top, size = 1 << (bits - 1), CHUNK * bits // 8
    for offset in range(4):
        poly = [generator.choice((-top, top - 1, generator.randrange(-top, top))) for _ in range(N)]
        packed = oracle.pack([poly], bits)[:size]
        gap = 2 * CHUNK - CHUNK * EQ // 8
        chunk = machine.put((bytes(gap) + packed).ljust(2 * CHUNK))
        inbox = [chunk + gap] if bits == EQ else []
        for source in (*inbox, machine.put_readonly(packed, offset)):
            machine.call("saber_schoolbook_unpack", chunk, source, bits)
            assert machine.get(chunk, 2 * CHUNK) == pairs(poly[:CHUNK])


def test_clear_zeroes_the_sum():
    machine = kernels("saber_schoolbook_clear")
    total = machine.put(b"\xff" * 2 * N)
    machine.call("saber_schoolbook_clear", total)
    assert machine.get(total, 2 * N) == bytes(2 * N)


@each_set
@pytest.mark.parametrize("degree", range(0, N, CHUNK))
def test_no_lane_carries_or_borrows(params, degree):
    """Constant operands push every lane one way for a whole chunk, from either end of its range."""
    mac = f"{params.name}_schoolbook_mac"
    machine, generator = kernels(mac, "saber_schoolbook_finish"), random.Random(degree)
    most = params.mu // 2
    cases = [
        ([a] * CHUNK, [s] * N, [word] * (N // 2))
        for a in (-Q // 2, Q // 2 - 1)
        for s in (most, -most)
        for word in (0, 2**32 - 1)
    ]
    cases.append(
        (
            [generator.randrange(-Q // 2, Q // 2) for _ in range(CHUNK)],
            [generator.randint(-most, most) for _ in range(N)],
            [generator.getrandbits(32) for _ in range(N // 2)],
        )
    )
    for chunk, secret, held in cases:
        total = put(machine, "I", held)
        small = machine.put_readonly(oracle.pack_small(secret))
        machine.call(mac, total, machine.put_readonly(pairs(chunk)), small, degree)
        machine.call("saber_schoolbook_finish", total)

        public = [0] * degree + chunk + [0] * (N - CHUNK - degree)
        before = [word >> shift for word in held for shift in (0, LANE_BITS)]
        product = oracle.inner_product([public], [secret])
        wanted = [b + c for b, c in zip(before, product, strict=True)]
        assert congruent(get(machine, "H", total), wanted, Q)


def fpu_instructions(build):
    code = [
        one for routine in routines(machine_code(build)).values() for one in routine.instructions
    ]
    assert {"smlal", "smlad"} & {one.name for one in code}
    return [one.name for one in code if one.is_floating]


@pytest.mark.parametrize(
    "build",
    [
        Build("m4tiny"),
        quick_build("m4tiny", "clang"),
        pytest.param(
            Build("m4fstack", only="saber", cflags="-DSABER_NO_FPU"), marks=pytest.mark.whole
        ),
        *(
            pytest.param(Build("m4tiny", compiler, level, lto), marks=pytest.mark.whole)
            for compiler in COMPILERS
            for level, lto in (("-O0", False), ("-Os", False), ("-O3", False), ("-O2", True))
        ),
    ],
    ids=str,
)
def test_no_fpu_instruction_under_the_hard_float_abi(build):
    assert "-mfloat-abi=hard" in build.compile_command()
    assert fpu_instructions(build) == []


def test_the_search_finds_fpu_instructions_where_they_are():
    assert "vmov" in fpu_instructions(Build("m4fstack"))
