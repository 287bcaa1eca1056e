"""The public hash calls, against hashlib, and under the library's promises."""

import hashlib
import random
from functools import cache
from itertools import pairwise, product

import pytest
from unicorn.arm_const import UC_ARM_REG_R0
from unicorn.unicorn_const import UC_HOOK_BLOCK

from mupq.calls import Calls
from mupq.library import Build
from tests.support.builds import quick_build
from tests.support.hygiene import findings, traced
from tests.support.machines import flipped

DIGESTS = {"sha3_224": 28, "sha3_256": 32, "sha3_384": 48, "sha3_512": 64}
FUNCTIONS = [*DIGESTS, "shake128", "shake256"]
OBJECT_BYTES, SELF_TEST_STACK_BYTES, ERR_SELF_TEST, ERR_STATE = 216, 448, -3, -5
# What docs/use/sha3.md states for an optimised build.
STACK_BYTES = {"m4fspeed": 928, "m0": 1120, "ref": 1440}
each_backend = pytest.mark.parametrize("variant", STACK_BYTES)


@cache
def calls_of(build):
    steps = [f"hash_{name}" for name in ("absorb", "squeeze", "finish", "wipe")]
    steps += ["sha3_self_test", "wipe_buffer"]
    return Calls(build, "saber", [*FUNCTIONS, *(f"{name}_start" for name in FUNCTIONS), *steps])


def expected(function, data, size):
    if function in DIGESTS:
        return hashlib.new(function, data).digest()
    return hashlib.new(function.replace("shake", "shake_"), data).digest(size)


def whole(calls, function, data, size):
    out = calls.output(size)
    sized = [size] * (function not in DIGESTS)
    run = calls.call(function, out, *sized, calls.input(data), len(data))
    return run, calls.machine.get(out, size)


def started(calls, function):
    state = calls.machine.put(b"\xee" * OBJECT_BYTES)
    calls.call(f"{function}_start", state)
    return state


@each_backend
@pytest.mark.parametrize("function", FUNCTIONS)
def test_whole_and_in_pieces(variant, function):
    calls, chance = calls_of(Build(variant)), random.Random(function)
    rate = hashlib.new(function.replace("shake", "shake_")).block_size
    for calls.offset, length in enumerate([0, 1, rate - 1, rate, rate + 1, 3 * rate + 5]):
        calls.machine.free_buffers()
        data, size = chance.randbytes(length), DIGESTS.get(function, length + 7)
        run, digest = whole(calls, function, data, size)
        assert digest == expected(function, data, size)
        assert run.stack <= STACK_BYTES[variant]

        state, out = started(calls, function), calls.output(size)
        cuts = [0, *sorted(chance.choices(range(length + 1), k=3)), length]
        for piece in (data[a:b] for a, b in pairwise(cuts)):
            assert calls.call("hash_absorb", state, calls.input(piece), len(piece)).result == 0
        early = 0 if function in DIGESTS else size // 3
        assert not early or calls.call("hash_squeeze", state, out, early).result == 0
        assert calls.call("hash_finish", state, out + early, size - early).result == 0
        assert calls.machine.get(out, size) == digest
        assert calls.machine.get(state, OBJECT_BYTES) == bytes(OBJECT_BYTES)


@pytest.mark.parametrize(
    ("function", "before", "call", "size"),
    [
        ("sha3_256", "hash_wipe", "hash_finish", 32),
        ("sha3_256", "hash_finish", "hash_finish", 32),
        ("sha3_256", "hash_absorb", "hash_finish", 31),
        ("sha3_256", "hash_absorb", "hash_squeeze", 32),
        ("shake128", "hash_squeeze", "hash_absorb", 0),
        ("shake128", "hash_finish", "hash_squeeze", 32),
    ],
)
def test_a_call_out_of_turn_is_refused(function, before, call, size):
    calls = calls_of(Build("m4fspeed"))
    state, out = started(calls, function), calls.output(size)
    calls.call(before, state, calls.output(32), 32)
    assert calls.call(call, state, out, size).result == ERR_STATE
    assert not any(calls.machine.get(out, size) + calls.machine.get(state, OBJECT_BYTES))


@each_backend
def test_the_self_test_passes_within_its_stack(variant):
    run = calls_of(Build(variant)).call("sha3_self_test")
    assert run.result == 0 and run.stack <= STACK_BYTES[variant] + SELF_TEST_STACK_BYTES


def test_the_self_test_notices_any_one_wrong_permutation():
    calls = calls_of(Build("m4fspeed"))
    machine, seen = calls.machine, []

    def spoil(uc, *_):
        if len(seen) == wrong:
            state = uc.reg_read(UC_ARM_REG_R0)
            uc.mem_write(state, flipped(machine.get(state, 1), 0))
        seen.append(True)

    entry = machine.symbols["saber_keccak_permute"] & ~1
    hook = machine.uc.hook_add(UC_HOOK_BLOCK, spoil, None, entry, entry)
    machine.uc.ctl_remove_cache(entry, entry + 4)
    statuses = []
    while len(statuses) <= len(seen):
        wrong = len(statuses)
        seen.clear()
        statuses.append(calls.call("sha3_self_test").result)
    machine.uc.hook_del(hook)
    assert statuses == [ERR_SELF_TEST] * len(seen) + [0] and len(seen) >= 2 * len(FUNCTIONS)


def test_the_wipe_of_a_buffer_zeroes_it_and_nothing_else():
    calls = calls_of(Build("m4fspeed"))
    for at, size in product(range(4), (0, 1, 4, 7, 32)):
        buffer = calls.machine.put(b"\xee" * 40)
        calls.call("wipe_buffer", buffer + at, size)
        assert calls.machine.get(buffer, 40) == (b"\xee" * at + bytes(size)).ljust(40, b"\xee")


def look_alikes(calls):
    def runs(seed):
        calls.machine.free_buffers()
        data, state = random.Random(seed).randbytes(301), started(calls, "shake256")
        yield whole(calls, "sha3_256", data, 32)[0]
        yield whole(calls, "shake128", data, 203)[0]
        yield calls.call("hash_absorb", state, calls.input(data), len(data))
        yield calls.call("hash_squeeze", state, calls.output(141), 141)
        yield calls.call("hash_finish", state, calls.output(141), 141)

    return enumerate(zip(list(runs(1)), list(runs(2)), strict=True))


@pytest.mark.evidence
@each_backend
@pytest.mark.parametrize(
    "toolchain",
    [("gcc", "-O2")]
    + [
        pytest.param(one, marks=pytest.mark.whole)
        for one in [("gcc", "-O0"), ("gcc", "-Os"), ("clang", "-O2"), ("gcc", "-O2", True)]
    ],
    ids=str,
)
def test_constant_time_and_nothing_left(variant, toolchain):
    calls = traced(calls_of(quick_build(variant, *toolchain)))
    assert findings(calls, look_alikes(calls)) == []
