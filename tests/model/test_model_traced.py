"""The model of the M55, M7 and M33: its rules on small routines, and its checks on faults."""

import json
import struct

import pytest

from mupq.library import Build
from mupq.measure import measure
from mupq.model.machine import RNG, Fault
from mupq.model.traced.machine import Machine
from tests.support.runner import run

BUILD = Build("m55ntt", scheme="bigmod")
# Each routine gets a buffer in r0, and its cycles are counted beyond those of an empty one.
M55 = {
    "two_units_overlap": ("vadd.i32 q0, q1, q2; vmul.i32 q3, q1, q2; vsub.i32 q0, q1, q2", 3),
    "one_unit_is_held_for_two": ("vadd.i32 q0, q1, q2; vsub.i32 q3, q1, q2", 3),
    "a_sum_is_ready_at_once": ("vadd.i32 q0, q1, q2; vmul.i32 q3, q0, q2", 2),
    "a_product_takes_two": ("vmul.i32 q0, q1, q2; vadd.i32 q3, q0, q2", 3),
    "but_reaches_a_store_early": ("vmul.i32 q0, q1, q2; vstrw.32 q0, [r0]", 2),
    "a_dot_product_takes_three": ("vmlaldav.s32 r2, r3, q0, q1; adds r1, r2, r3", 4),
    "a_load_meets_a_store": ("vstrw.32 q0, [r0]; nop; vldrw.u32 q1, [r0]", 4),
    "a_later_load_does_not": ("vstrw.32 q0, [r0]; nop.w; nop.w; vldrw.u32 q1, [r0]", 4),
    "a_scalar_load_takes_two": ("ldr r1, [r0]; adds r1, #1", 3),
    "the_shifter_needs_its_input_early": ("movs r1, #1; add r2, r3, r1, lsl #2", 3),
    "a_list_moves_two_words_a_cycle": ("push {r4-r7}; pop {r4-r7}", 4),
    "a_taken_branch_takes_three": ("b 1f; nop; 1:", 3),
    "a_move_rides_along": ("eors r1, r2; mov r3, r2", 1),
    "a_gather_needs_its_offsets_early": ("vmov.i32 q1, #0; vldrw.u32 q0, [r0, q1]", 6),
    # Four to set up and restore, ten turns, and the loop's end on the first and the last of them.
    "a_loop_end_is_free": (
        "mov r3, lr; mov.w r1, #10; dls lr, r1; 1: nop.w; le lr, 1b; mov lr, r3",
        18,
    ),
}
# Four instructions each, since the Cortex-M7 starts two a cycle.
FOUR = "{0}; {1}; {0}; {1}".format
M7 = {
    "two_start_at_once": (FOUR("eor r1, r2, r2", "eor r3, r2, r2"), 2),
    "but_one_shift": (FOUR("eor r1, r2, r2, ror #1", "eor r3, r2, r2, ror #1"), 4),
    "or_one_store": (FOUR("str r1, [r0]", "str r1, [r0, #4]"), 4),
    "two_banks_load_at_once": (FOUR("ldr r1, [r0]", "ldr r2, [r0, #4]"), 2),
    "one_bank_does_not": (FOUR("ldr r1, [r0]", "ldr r2, [r0, #8]"), 4),
    "an_unaligned_load_takes_four": (FOUR("ldr r1, [r0, #1]", "ldr r2, [r0, #5]"), 16),
    "a_new_branch_is_mispredicted": ("b 1f; nop; 1:", 8),
}
M33 = {
    "one_starts_a_cycle": ("eor r1, r2, r2; eor r3, r1, r2", 2),
    "a_shifted_operand_takes_two": ("eor r1, r2, r2, ror #1; eor r3, r1, r2", 3),
    "and_so_does_a_load": ("ldr r1, [r0]; eor r3, r1, r2", 3),
    "but_a_store_need_not_wait": ("ldr r1, [r0]; str r1, [r0, #4]", 2),
    "a_list_moves_a_word_a_cycle": ("push {r4-r7}; pop {r4-r7}", 8),
    "a_taken_branch_takes_two": ("b 1f; nop; 1:", 2),
}
TIMED = {"m55": M55, "m7": M7, "m33": M33}
FAULTY = {
    "reads_past": ("vldrw.u32 q0, [r0, #4]", "reads_past touches memory outside its buffers"),
    "writes_constant": ("vstrw.32 q0, [r1]", "writes_constant touches memory outside its buffers"),
    "clobbers_core": ("mov r9, #0", "does not preserve r9"),
    "clobbers_vector": ("vmov.i32 q7, #0", "does not preserve s28"),
    "moves_the_stack": ("sub sp, #8", "does not preserve sp"),
    "misaligns": ("adds r0, #1; vldrw.u32 q0, [r0]", "unaligned access .* in misaligns"),
    "is_undefined": ("udf #0", "the core faults in is_undefined"),
    "never_returns": ("b .", "no return from never_returns"),
}
# Here r1 is a secret bit.
LEAKY = {
    "branches": ("cbz r1, 1f; nop; nop; 1:", "branch in branches"),
    "loads": ("ldr r2, [r0, r1, lsl #2]", "address in loads"),
    "gathers": ("vdup.32 q1, r1; vldrw.u32 q0, [r0, q1, uxtw #2]", "address in gathers"),
    "predicates": ("vctp.32 r1; vpst; vldrwt.u32 q0, [r0]", "in predicates"),
    "divides": ("udiv r2, r0, r1", "variable-time operand in divides"),
}
LEFT = {
    "in_r12": "mov r12, r1",
    "in_a_vector": "vmov q3[3], r1",
    "in_the_predicate": "vctp.32 r1",
    "in_the_flags": "cmp r1, #0",
    "on_the_stack": "vdup.32 q0, r1; sub sp, #16; vstrw.32 q0, [sp]; add sp, #16; vmov.i32 q0, #0",
}
BODIES = {name: body for name, (body, _) in (FAULTY | LEAKY).items()}
# A move of two registers starts alone on every core, so it parts a routine from its return.
BODIES["empty"] = "vmov d7, r12, r12"
BODIES |= {name: f"{body}; {BODIES['empty']}" for name, (body, _) in (M55 | M7 | M33).items()}
BODIES |= {name: f"{body}; mov r1, #0" for name, body in LEFT.items()}
BODIES["draws"] = "push {r4, lr}; mov r3, r1; mov r1, r0; movs r2, #16; blx r3; pop {r4, lr}"
BODIES["takes_five"] = "ldr r0, [sp]"


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    source = tmp_path_factory.mktemp("m55") / "routines.S"
    lines = [f"function {name}\n{body}\nbx lr" for name, body in BODIES.items()]
    source.write_text("\n".join(['#include "asm.inc"', *lines, ""]).replace("; ", "\n"))
    return BUILD.link(list(BODIES), [source])


@pytest.fixture(scope="module")
def machine(image):
    return Machine(image)


@pytest.mark.parametrize("core", TIMED)
def test_the_rules(image, core):
    machine = Machine(image, core)
    empty = machine.call("empty").cycles
    runs = {name: machine.call(name, machine.put(bytes(16))) for name in TIMED[core]}
    expected = {name: cycles for name, (_, cycles) in TIMED[core].items()}
    assert {name: done.cycles - empty for name, done in runs.items()} == expected
    assert all(done.by_function == {name: done.cycles} for name, done in runs.items())


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_named(image, name):
    machine = Machine(image)
    machine.cycle_limit = 1000
    buffer = machine.put(bytes(32 if name == "misaligns" else 16))
    with pytest.raises(Fault, match=FAULTY[name][1]):
        machine.call(name, buffer, machine.put_readonly(bytes(16)))


@pytest.mark.parametrize("name", LEAKY)
def test_a_leak_shows_in_the_trace(machine, name):
    buffer = machine.put(bytes(16))
    zero, one = (machine.call(name, buffer, secret, trace=True).trace for secret in (0, 1))
    assert LEAKY[name][1] in machine.first_difference(zero, one)


@pytest.mark.parametrize("name", LEFT)
def test_a_leftover_shows(machine, name):
    zero, again, one = (machine.call(name, 0, secret, trace=True) for secret in (0, 0, 1))
    assert zero.trace == one.trace
    assert zero.leftovers == again.leftovers != one.leftovers


def test_stacked_arguments_and_the_generator(machine):
    assert machine.call("takes_five", 1, 2, 3, 4, -5).result == -5
    buffer, machine.rng = machine.put(bytes(16)), lambda size: bytes(range(size))
    done = machine.call("draws", buffer, RNG | 1)
    assert (done.result, done.random_bytes, done.stack) == (0, 16, 8)
    assert struct.unpack("16B", machine.get(buffer, 16)) == tuple(range(16))
    machine.rng = lambda _: None
    assert machine.call("draws", buffer, RNG | 1).result == 1


@pytest.mark.whole
@pytest.mark.parametrize("core", ["m7", "m33", "m55"])
def test_benchmarks_time_a_call_as_a_direct_one_does(core, tmp_path):
    flags = ["-p", f"qemu-{core}", "lightsaber", "--variant", "m4fspeed", "-i", "1", "--nosize"]
    flags += ["--nohashing", "--nostack", "--json", tmp_path / "all.json"]
    run("benchmarks.py", *flags, "--results", tmp_path, SETS="lightsaber")
    (timed,) = json.loads((tmp_path / "all.json").read_text())["results"]
    assert timed["source"] == "model"
    direct = (
        measure(Build("m4fspeed", core=core, only="lightsaber"), "lightsaber").runs["decaps"].cycles
    )
    assert timed["figures"]["decaps"]["cycles"][0] == pytest.approx(direct, rel=0.01)
