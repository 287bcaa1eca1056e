"""The cycle rules of docs/measure/models.md, and what the machine that calls functions refuses."""

import gc
import random
import struct
import subprocess
import weakref

import pytest
from unicorn import unicorn_const

from mupq.model import native
from mupq.model.cpu import register
from mupq.model.machine import FLASH, RNG, Fault, Machine


@pytest.fixture
def assemble(tmp_path):
    """A machine whose functions f0, f1 ... have these bodies; `;` parts instructions."""

    def machine(core, *bodies):
        text = ".syntax unified\n.thumb\n" + ".fpu fpv4-sp-d16\n" * (core == "m4")
        for n, body in enumerate(bodies):
            text += f".balign 4\n.global f{n}\n.type f{n}, %function\nf{n}: {body}\nbx lr\n.ltorg\n"
        elf = tmp_path / "image.elf"
        command = ["arm-none-eabi-gcc", f"-mcpu=cortex-{core}", "-nostdlib", "-xassembler", "-"]
        command += [f"-Wl,-Ttext={FLASH:#x},-e,f0", "-o", elf]
        subprocess.run(command, input=text, text=True, check=True)
        return Machine(elf, core)

    return machine


# A body, with r0 at a buffer and r1 = 0, and its cycles on M4, M3 and M0.
RULES = [
    ("adds r2, r3; muls r2, r3", 2, 2, 2),
    ("mla r2, r2, r3, r3", 1, 2, None),
    ("smull r2, r3, r2, r3", 1, 5, None),
    ("umlal r2, r3, r1, r1", 1, 7, None),
    ("udiv r2, r2, r3", 12, 12, None),
    ("smlad r2, r2, r3, r3; vmov s0, r2; vmov r2, r3, s0, s1", 4, None, None),
    ("ldr r2, [r0]", 2, 2, 2),
    ("ldr r2, [r0]; ldr r3, [r0, #4]", 3, 3, 4),
    ("ldr r2, [r0], #4; ldr.w r3, [r0]", 3, 4, None),
    ("str r2, [r0]", 1, 1, 2),
    ("str r2, [r0]; ldr r3, [r0]", 4, 6, 4),
    ("ldr r2, [r0]; str r3, [r0]", 2, 3, 4),
    ("adds r0, #4; ldr r2, [r0]", 4, 4, 3),
    ("str r2, [r0, r1]", 2, 2, 2),
    ("nop; ldr.w r2, [r0]", 3, 4, None),
    ("ldrd r2, r3, [r0]", 3, 3, None),
    ("ldm r0!, {r1-r3}", 4, 4, 4),
    ("vpush {d8-d9}; vpop {d8-d9}", 10, None, None),
    ("b 1f; nop; 1:", 3, 4, 3),
    ("cmp r1, #0; bne 1f; nop; 1:", 3, 3, 3),
    ("mov r2, lr; bl 1f; nop; 1: mov lr, r2", 5, 6, 6),
    ("cmp r1, #0; it eq; addeq r2, r3", 2, 2, None),
    ("cmp.w r1, #0; it eq; addeq r2, r3", 3, 3, None),
    ("ldr r2, [r0, #2]", 3, 3, None),
    ("ldr r2, [r0, #1]", 4, 4, None),
    ("ldrh r2, [r0, #1]", 3, 3, None),
]


@pytest.mark.parametrize(("core", "column"), [("m4", 1), ("m3", 2), ("m0", 3)])
def test_cycle_rules(assemble, core, column):
    expected = {rule[0]: rule[column] for rule in RULES if rule[column]}
    machine = assemble(core, "", *expected)
    buffer = machine.put(bytes(64))
    empty = machine.call("f0").cycles
    assert empty == {"m4": 3, "m3": 4, "m0": 3}[core]
    for _ in range(2):  # The second time, from the hooks' own table.
        measured = {
            body: machine.call(f"f{n}", buffer, 0).cycles - empty
            for n, body in enumerate(expected, 1)
        }
        assert measured == expected


ACCESSES = """
    ldr r2, [r0, #124]; ldrb r2, [r0, #31]; ldrh r2, [r0, #62]; str r2, [r0, #8]; strb r2, [r0, #1]
    strh r2, [r0, #2]; ldr r2, [r0, r1]; ldrh r2, [r0, r1]; ldrb r2, [r0, r1]; ldrsb r2, [r0, r1]
    ldrsh r2, [r0, r1]; str r2, [r0, r1]; strh r2, [r0, r1]; strb r2, [r0, r1]; ldm r0!, {r1-r3}
    stm r0!, {r1, r3}; ldr.w r2, [r0, #300]; ldrsh.w r2, [r0, #-6]; ldrsb r2, [r0, #-255]!
    str r2, [r0], #-8; ldrh r2, [r0], #2; strb r2, [r0, #3]!; ldr r2, [r0, r1, lsl #3]
    strh r2, [r0, r1, lsl #1]; ldrd r2, r3, [r0, #-400]; strd r2, r3, [r0], #16
    strd r2, r3, [r0, #24]!; ldmdb r0, {r1-r3, ip}; stmdb r0!, {r2, ip}; stm.w r0, {r1, r8}
    ldrex r2, [r0, #16]; ldrexh r2, [r0]; ldrexb r2, [r0]; vldr s1, [r0, #-12]; vstr d1, [r0, #40]
    vldm r0!, {s0-s4}; vstmdb r0!, {d0-d2}; vstm r0, {s3}
"""


def test_decoded_accesses_match_unicorn_s_to_the_byte(assemble):
    bodies = [body.strip() for body in ACCESSES.strip().replace("\n", ";").split(";")]
    machine, seen = assemble("m4", *bodies), []
    kinds = unicorn_const.UC_HOOK_MEM_READ | unicorn_const.UC_HOOK_MEM_WRITE
    machine.uc.hook_add(kinds, lambda uc, kind, at, size, *_: seen.extend(range(at, at + size)))
    for n in range(len(bodies)):
        machine.free_buffers()
        seen.clear()
        base = machine.put(bytes(1024)) + 512
        machine.call(f"f{n}", base, 4)
        first, size = min(seen) - base, len(set(seen))
        machine.free_buffers()
        machine.call(f"f{n}", machine.put(bytes(size), first % 8) - first, 4)
        for skipped in (0, 1):  # a buffer without the last byte, or without the first
            buffer = machine.put(bytes(size - 1), first % 8 + skipped) - skipped
            with pytest.raises(Fault, match="outside its buffers"):
                machine.call(f"f{n}", buffer - first, 4)


def test_literals_tables_and_the_stack_are_traced_at_their_addresses(assemble):
    body = """ldr r2, 2f; ldr.w r2, 2f; vldr s0, 2f; ldrd r2, r3, 2f; push {r1, r2}
        str r1, [sp, #4]; vpush {s0}; add sp, #4; pop {r1, r2}; pld [r0]; vmov r2, r3, d0
        tbb [pc, r1]; .byte 1, 1; tbh [pc, r1, lsl #1]; .short 2, 2
        bx lr; .balign 4; 2: .word 0, 0"""
    machine, seen = assemble("m4", body), {}
    kinds = unicorn_const.UC_HOOK_MEM_READ | unicorn_const.UC_HOOK_MEM_WRITE
    machine.uc.hook_add(
        kinds, lambda uc, kind, at, *_: seen.setdefault(uc.reg_read(register("pc")), at)
    )
    events = struct.iter_unpack("<II", machine.call("f0", 0, 1, trace=True).trace)
    assert {where >> 2: value for where, value in events if where & 3 == 1} == seen
    assert len(seen) == 10


def test_an_access_in_an_it_block_leaves_later_code_alone(assemble):
    body = "cmp r1, #0; ite eq; ldreq r2, [r0]; strne r1, [r0]; movs r0, #0; b 1f; nop; 1:"
    machine = assemble("m4", body + "; adds r0, #1" * 4)
    buffer = machine.put(bytes(4))
    assert [machine.call("f0", buffer, condition).result for condition in (0, 1)] == [4, 4]


@pytest.mark.parametrize(
    ("core", "body", "complaint"),
    [
        ("m4", "movs r7, #0", "f0 does not preserve r7"),
        ("m4", "vmov s31, r0", "does not preserve s31"),
        ("m4", "sub sp, #8", "does not preserve sp"),
        ("m4", "ldr r2, [r0, #14]", "f0 touches memory outside its buffers"),
        ("m4", "ldrb r2, [r1, #-1]", "outside its buffers"),
        ("m4", "cmp r0, r0; itt eq; strbeq r2, [r0, #16]; addeq r0, #1", "outside its buffers"),
        ("m4", "strb r2, [r1]", "write-protected"),
        ("m4", "str r2, [sp, #-4]", "below the stack pointer"),
        ("m4", "push {r2}; add sp, #4; ldr r2, [sp, #-4]", "below the stack pointer"),
        ("m4", "adds r0, #2; ldrd r2, r3, [r0]", "unaligned"),
        ("m3", "adds r0, #1; stm r0!, {r2, r3}", "unaligned"),
        ("m4", "adds r0, #2; vldr s0, [r0]", "unaligned"),
        ("m0", "adds r0, #1; ldrh r2, [r0]", "unaligned"),
        ("m4", "movs r0, #0; ldr r0, [r0]", "UNMAPPED"),
        ("m0", ".inst.w 0xfb020203", "INSN_INVALID"),
        ("m4", "b .", "no return from f0"),
    ],
)
def test_faults(assemble, core, body, complaint):
    machine = assemble(core, body, "movs r0, #0; adds r0, #1; adds r0, #1")
    machine.cycle_limit = 10_000
    with pytest.raises(Fault, match=complaint):
        machine.call("f0", machine.put(bytes(16)), machine.put_readonly(bytes(16)))
    assert machine.call("f1").result == 2


def test_arguments_result_stack_and_leftovers(assemble):
    deep = "sub sp, #96; str r0, [sp]; add sp, #96; ldr r0, [sp, #4]; subs r0, r3"
    machine = assemble("m4", deep, "sub sp, #96; ldr r0, [sp]; add sp, #96")
    run = machine.call("f0", 0x11223344, 0, 0, 10, 0, 3)
    assert (run.result, run.stack) == (-7, 96)
    assert run.leftovers[:8] == bytes.fromhex("44332211a5a5a5a5")
    assert run.leftovers[104:108] == bytes([10, 0, 0, 0])
    assert machine.call("f1").result & 0xFFFF_FFFF == 0xA5A5_A5A5


def test_the_generator_fills_costs_trashes_and_fails(assemble):
    call = "push {r4, lr}; movs r2, #5; vmov s3, r2; mov ip, r2; blx r0; pop {r4, lr}"
    flags = call + "; mrs r0, apsr; lsrs r0, #28"
    machine = assemble("m4", call, call + "; vmov r0, s3", call + "; mov r0, ip", flags)
    buffer = machine.put(bytes(5))
    run = machine.call("f0", RNG | 1, buffer)
    assert machine.get(buffer, 5) == random.Random(0).randbytes(5)
    assert (run.result, run.random_bytes) == (0, 5)
    assert run.by_function == {"f0": run.cycles - 53, "(random bytes)": 53}
    assert 5 not in [machine.call(name, RNG | 1, buffer).result for name in ("f1", "f2")]
    assert machine.call("f3", RNG | 1, buffer).result == 15
    machine.rng = lambda size: None
    assert machine.call("f0", RNG | 1, buffer).result != 0
    machine.rng = lambda size: 1 // 0
    with pytest.raises(ZeroDivisionError):
        machine.call("f0", RNG | 1, buffer)


@pytest.mark.parametrize(
    ("core", "body", "difference"),
    [
        ("m4", "cbz r1, 1f; nop; 1:", "branch in f0"),
        ("m4", "ldrb r2, [r0, r1]", "address in f0"),
        ("m4", "cmp r1, #0; it eq; ldreq r2, [r0]", "in f0"),
        ("m4", "udiv r2, r0, r1", "variable-time operand in f0"),
        ("m3", "smull r2, r3, r0, r1", "variable-time operand in f0"),
        ("m3", "umlal r1, r3, r0, r0", "variable-time operand in f0"),
        ("m4", "smull r2, r3, r0, r1", None),
        ("m3", "mul r2, r0, r1; cmp r1, #0; it eq; moveq r2, r3", None),
    ],
)
def test_traces_show_what_depends_on_an_input(assemble, core, body, difference):
    machine = assemble(core, body)
    buffer = machine.put(bytes(4))
    assert machine.call("f0", buffer, 0).trace == b""
    one, same, other = (machine.call("f0", buffer, n, trace=True).trace for n in (0, 0, 1))
    assert one == same
    found = machine.first_difference(one, other)
    assert found is None if difference is None else found.endswith(difference)


def test_a_missing_host_compiler_is_named(monkeypatch, tmp_path):
    source = tmp_path / "extra.c"
    source.write_text("int extra;")
    monkeypatch.setenv("HOST_CC", "no-such-compiler")
    with pytest.raises(native.NativeBuildError, match="cannot run no-such-compiler"):
        native.load(source)


def test_a_dropped_machine_frees_its_emulator(assemble):
    machine = assemble("m4", "nop")
    machine.call("f0")
    emulator = weakref.ref(machine.cpu.uc)
    del machine
    gc.collect()
    assert emulator() is None
