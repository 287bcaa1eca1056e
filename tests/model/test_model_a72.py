"""The Cortex-A72's machine: the rules of docs/measure/models.md, and what it refuses."""

import random

import pytest

from mupq.model.machine import RNG, Fault
from tests.support.builds import AARCH64_FLAGS, REF_ON_A72
from tests.support.machines import machine_for

TURNS = 120
# What one turn takes in a long run of them.
RATES = {
    "add x1, x1, #1": 1,
    "add x1, x2, x3; add x4, x2, x3": 1,
    "orr x1, xzr, x2, ror #3; orr x3, xzr, x2, ror #3": 2,
    "mul x1, x1, x2": 5,
    "mul v0.8h, v1.8h, v2.8h": 2,
    "sqrdmulh v0.4s, v0.4s, v2.4s": 5,
    "smlal v0.4s, v1.4h, v2.4h": 1,
    "eor v0.16b, v0.16b, v2.16b": 3,
    "shl v0.2d, v1.2d, #1; ushr v2.2d, v1.2d, #1": 2,
    "ldr q0, [x0]": 1,
    "str q0, [x0]": 2,
    "str x1, [x0]; ldr x1, [x0]": 8,
}
FAULTS = {
    "ldr q0, [x0, #64]": "outside its buffers",
    "add x0, x0, #16; ld4 {v0.8h-v3.8h}, [x0]": "outside its buffers",
    "mov w1, #-1; ldrb w1, [x0, w1, sxtw]": "outside its buffers",
    "str x0, [sp, #-8]": "below the stack pointer",
    "sub sp, sp, #8; str x0, [sp]; add sp, sp, #8": "unaligned",
    "sub sp, sp, #16": "does not preserve sp",
    "mov x19, #0": "does not preserve x19",
    "movi v8.16b, #0": "does not preserve d8",
    "ldar x1, [x0]": "cannot tell what memory",
    "br x0": "UC_ERR_|out of flash",
}
OTHERS = {
    "sha3": ".arch armv8.2-a+sha3; eor3 v0.16b, v1.16b, v2.16b, v3.16b",
    "on_bits": "1: ldrb w2, [x0], #1; tbz w2, #0, 2f; nop; 2: subs x1, x1, #1; b.ne 1b",
    "draws": "mov x3, x0; mov x0, #0; mov x2, #8; br x3",
    "ninth": "ldr x0, [sp]",
    "pushes": "stp x0, x1, [sp, #-32]!; add sp, sp, #32",
}


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    bodies = OTHERS | {f"fault{n}": text for n, text in enumerate(FAULTS)}
    for n, text in enumerate(RATES):
        bodies |= {f"rate{n}_{k}": f".rept {k * TURNS}; {text}; .endr" for k in (1, 2)}
    source = tmp_path_factory.mktemp("a72") / "snippets.S"
    routines = (f"function {n}\n{text}\nret\nend_function {n}\n" for n, text in bodies.items())
    source.write_text('#include "aarch64.inc"\n' + "".join(routines))
    return machine_for(REF_ON_A72, *bodies, sources=[source], flags=AARCH64_FLAGS)


@pytest.mark.parametrize(("number", "text"), list(enumerate(RATES)))
def test_latencies_and_throughputs(machine, number, text):
    short, long = (machine.call(f"rate{number}_{k}", machine.put(bytes(64))) for k in (1, 2))
    assert long.cycles - short.cycles == RATES[text] * TURNS


@pytest.mark.parametrize(("number", "text"), list(enumerate(FAULTS)))
def test_a_broken_rule_is_a_fault(machine, number, text):
    with pytest.raises(Fault, match=FAULTS[text]):
        machine.call(f"fault{number}", machine.put(bytes(64)))


def test_an_instruction_that_the_core_lacks_runs_but_gets_no_price(machine):
    run = machine.call("sha3")
    assert (run.cycles, run.unpriced.split()[0]) == (0, "eor3")
    assert not machine.call("pushes").unpriced


def test_a_rehearsal_on_other_data_leaves_its_branches_unpredictable(machine):
    one, other = (machine.put(random.Random(seed).randbytes(400)) for seed in (1, 2))
    self_taught = machine.call("on_bits", one, 400).cycles
    with machine.rehearsal():
        machine.call("on_bits", other, 400)
    assert machine.call("on_bits", one, 400).cycles > self_taught + 150 * 13


def test_arguments_the_generator_and_the_stack(machine):
    assert machine.call("ninth", *range(8), -5).result == -5
    assert machine.call("pushes").stack == 32
    machine.rng, out = lambda size: bytes(range(size)), machine.put(bytes(8))
    run = machine.call("draws", RNG | 1, out)
    assert (run.result, run.random_bytes, machine.get(out, 8)) == (0, 8, bytes(range(8)))
