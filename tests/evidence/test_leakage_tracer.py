"""The tracer: its instructions against Unicorn's, and its samples against worked examples."""

from functools import cache

import numpy as np
import pytest
from unicorn import UC_ARCH_ARM, UC_MODE_THUMB, Uc, arm_const

from mupq.library import Build
from mupq.model import thumb
from mupq.model.cpu import Fault
from mupq.model.image import RAM
from mupq.model.machine import FLASH
from scripts.leakage import datapath
from scripts.leakage.assess import ROUND, Experiment, assess
from scripts.leakage.tracer import CHANNELS, LANES, MASK_SOURCE, Tracer, new_totals
from tests.support.machines import TESTS

BUILD = Build("m4fspeed")
PROBES = ["leakage_probe", "leakage_branch", "leakage_lookup", "leakage_divide", "leakage_draw"]
EDGES = [0, 1, 31, 32, 33, 255, 256, 0x7FFF, 0x8000, 0x8000_8000, 2**31 - 1, 2**31, 2**32 - 1]
SECOND_OPERANDS = ["r3", "#7", "#0xab00ab00", "#0x80000000", "#0x3fc", "r3, lsl #5", "r3, lsr #32"]
SECOND_OPERANDS += ["r3, lsr #1", "r3, asr #32", "r3, asr #9", "r3, ror #31"]


def instructions():
    """Every mnemonic that the tracer knows, on r1 to r4. r5 points to a copy of those."""
    general = ["and", "bic", "orr", "orn", "eor", "add", "sub", "rsb", "adc", "sbc"]
    for second in SECOND_OPERANDS:
        yield from (f"{name}{s} r1, r2, {second}" for name in general for s in ("", "s"))
        yield from (f"{name} r1, {second}" for name in (*thumb.COMPARISONS, "mvn", "mvns", "movs"))
    for name, (operation, _) in datapath.BINARY.items():
        if operation == datapath.Op.SHIFT:
            yield from (f"{name}s r1, {rest}" for rest in ("r2", "r2, r3", "r2, #1", "r2, #31"))
        elif operation == datapath.Op.LONG or "ml" in name:
            yield f"{name} r1, r2, r3, r4"
        elif operation > datapath.Op.INSERT:
            yield f"{name} r1, r2, r3"
    for name in datapath.EXTENSIONS:
        yield from (f"{name} r1, {'r3, ' * ('a' in name)}r2{turn}" for turn in ("", ", ror #8"))
    for condition in thumb.CONDITIONS:
        yield f"itt {condition}; add{condition} r1, r2; cmp{condition} r3, r4"
    for offset in range(4):
        yield from (f"ldr{kind} r1, [r5, #{offset}]" for kind in ("", "b", "h", "sb", "sh"))
        yield from (f"str{kind} r4, [r5, #{offset}]; ldm r5, {{r1, r2}}" for kind in ("", "b", "h"))
    yield from (
        """
        itete hi; movhi r1, #1; movls r2, #2; addhi r3, r4; eorls r4, r1
        muls r1, r2, r1|negs r1, r2|adcs r1, r2|sbcs r1, r2|adds r1, #200|add r1, r2|clz r1, r2
        addw r1, r2, #4095|subw r1, r2, #4095|movw r1, #0xabcd|movt r1, #0xabcd
        pkhbt r1, r2, r3|pkhbt r1, r2, r3, lsl #16|pkhtb r1, r2, r3, asr #16
        ubfx r1, r2, #3, #13|sbfx r1, r2, #19, #13|bfi r1, r2, #5, #9|bfc r1, #0, #31
        vmov s3, r2; vmov r1, s3|vmov d1, r3, r4; vmov r1, s2; vmov r2, s3
        vmov s4, s5, r3, r4; vmov r2, r1, d2|vldr d0, [r5]; vstr s1, [r5]; ldr r1, [r5]
        ldrd r2, r1, [r5, #4]|strd r4, r3, [r5]; ldm r5!, {r1, r2}; ldmdb r5!, {r3, r4}
        movs r2, #2; ldr r1, [r5, r2, lsl #2]|ldr r1, [r5], #8; ldr r2, [r5, #-4]!; mov r3, r5
        push {r1, r2}; pop {r3, r4}|ldrex r1, [r5]; strex r2, r4, [r5]; ldr r3, [r5]
        adr r1, 1f; ldr r2, 1f; adr.w r3, 1f; b 2f; .p2align 2; 1: .word 0x12345678; 2: adr.w r4, 1b
        movs r1, #0; cbz r1, 1f; movs r2, #1; 1: cbnz r1, 2f; movs r3, #1; 2: nop
    """.strip()
        .replace("|", "\n")
        .splitlines()
    )


def test_each_instruction_computes_what_unicorn_does(tmp_path):
    lines = list(instructions())
    text = '#include "asm.inc"\n.fpu fpv4-sp-d16\nfunction each\nmov r6, r1\nmov r8, r2\n'
    for line in lines:
        text += "ldm r0, {r1-r4, r7}; mov r5, r8; stm r5, {r1-r4}; msr apsr_nzcvqg, r7\n"
        text += f"{line}\nmrs r7, apsr; bic r7, #1 << 27; stm r6!, {{r1-r4, r7}}\n"  # less Q
    (tmp_path / "each.S").write_text(text + "bx lr\nend_function each\n")
    tracer = Tracer(BUILD.link(["each"], [tmp_path / "each.S"]), LANES)
    arguments = [tracer.allocate(size) for size in (20, 20 * len(lines), 16)]
    generator = np.random.default_rng(0)
    words = generator.integers(2**32, size=(LANES, 5), dtype=np.uint32)
    edges = generator.choice(np.array(EDGES, np.uint32), (LANES, 4))
    words[:, :4] = np.where(generator.random((LANES, 4)) < 0.5, edges, words[:, :4])
    tracer.write(arguments[0], words.view(np.uint8))
    tracer.call("each", *arguments, totals=new_totals())
    ours = tracer.read_lanes(arguments[1], 20 * len(lines)).view(np.uint32).reshape(LANES, -1, 5)

    uc = Uc(UC_ARCH_ARM, UC_MODE_THUMB, arm_const.UC_CPU_ARM_CORTEX_M4)
    uc.mem_map(FLASH, 1 << 18)
    uc.mem_map(RAM, 1 << 17)
    for address, data in tracer.image.sections:
        uc.mem_write(address, data)
    end, differing = FLASH + (1 << 17), set()
    for lane in range(LANES):
        uc.mem_write(arguments[0], words[lane].tobytes())
        for name, value in zip(
            ("R0", "R1", "R2", "SP", "LR"), (*arguments, RAM + 64, end | 1), strict=True
        ):
            uc.reg_write(getattr(arm_const, f"UC_ARM_REG_{name}"), value)
        uc.emu_start(tracer.image.symbols["each"] | 1, end)
        theirs = np.frombuffer(uc.mem_read(arguments[1], 20 * len(lines)), np.uint32).reshape(-1, 5)
        differing |= {lines[n] for n in np.flatnonzero((theirs != ours[lane]).any(axis=1))}
    assert len(lines) > 400 and sorted(differing) == []


@cache
def probe(lanes):
    tracer = Tracer(BUILD.link(PROBES, [TESTS / "probes" / "leakage_probe.S"]), lanes)
    return tracer, tracer.allocate(16)


def test_samples_of_known_instructions():
    tracer, cell = probe(1)
    arguments = ("leakage_probe", cell, 0x0F, 0xFF0, 0x7)
    addresses, channels = tracer.survey(*arguments)
    tracer.write(cell, b"\x01\0\0\0")
    found = {}
    for address, channel, value in zip(addresses, channels, tracer.trace(*arguments), strict=True):
        text = tracer.locate(int(address)).split(": ")[1]
        found.setdefault(text, {})[CHANNELS[channel]] = value
    assert found["eor.w r3, r1, r2, lsr #4"].items() >= {
        ("operand bus A", 4),
        ("operand bus B", 8),
        ("shifter", 8),
        ("operand A against B", 4),
        ("weight of the result", 4),
        ("neighbouring bits", 2 + 4 + 4),
        ("register overwritten", 7),
        ("result bus", 4),
    }
    assert found["str r1, [r0]"] == {
        "operand bus A": (cell ^ 0x0F).bit_count(),
        "operand bus B": 12,
        "shifter": 4,
        "stored data over bus A": (cell ^ 0x0F).bit_count(),
        "memory bus": 4,
        "read or write bus": 4,
        "memory cell overwritten": 3,
        "weight of the result": 4,
    }
    assert found["ldrb r2, [r0, #1]"] == {
        "stored data over bus A": (cell ^ 0x0F).bit_count(),
        "memory bus": 0,
        "read or write bus": 4,
        "register overwritten": 8,
        "write port": 4,
        "weight of the result": 0,
        "neighbouring bits": 0,
    }
    assert found["cmp r3, r2"] == {
        "operand bus A": (cell ^ 0xF0).bit_count(),
        "operand latch A": 8,
        "operand bus B": 4,
        "operand latch B": 8,
        "operand A against B": 4,
        "flags": 1,
    }


def test_lanes_add_up_their_own_samples_whether_a_condition_holds_or_not():
    (single, _), (wide, cell) = probe(1), probe(LANES)
    rows = np.random.default_rng(0).integers(2, size=(LANES, 8), dtype=np.uint8)
    wide.write(cell, rows)
    totals = new_totals()
    count = wide.call("leakage_probe", cell, 1, 2, 3, totals=totals)
    traces = []
    for row in rows:
        single.write(cell, row.tobytes())
        traces.append(single.trace("leakage_probe", cell, 1, 2, 3))
    assert (totals[:count, 0] == np.sum(traces, axis=0)).all()
    assert (totals[:count, 1] == np.square(traces).sum(axis=0)).all()


@pytest.mark.parametrize(
    ("symbol", "complaint"),
    [
        ("leakage_branch", "a branch depends on the inputs, at leakage_branch"),
        ("leakage_lookup", "an address depends on the inputs, at leakage_lookup"),
        ("leakage_divide", "cannot describe, at leakage_divide.*udiv"),
    ],
)
def test_what_lanes_cannot_do_together_is_refused(symbol, complaint):
    tracer, cell = probe(LANES)
    tracer.write(cell, np.eye(LANES, 4, -100, np.uint8))
    with pytest.raises(Fault, match=complaint):
        tracer.call(symbol, cell)


@pytest.mark.parametrize("symbol", ["leakage_branch", "leakage_lookup"])
def test_classes_on_different_paths_are_refused(symbol):
    tracer, cell = probe(LANES)

    def prepare(group, _):
        tracer.write(cell, bytes([group, 0, 0, 0]))

    with pytest.raises(Fault, match="a branch or an address depends"):
        assess(Experiment("probe", tracer, symbol, [cell], prepare), ROUND)


def test_the_generator_fills_what_it_is_asked_for_in_each_lane():
    tracer, cell = probe(LANES)
    for masks_on in (True, False):
        tracer.write(cell, b"\xff" * 16)
        tracer.seed_masks(0, masks_on)
        tracer.call("leakage_draw", 0, cell + 1, 10, MASK_SOURCE)
        rows = tracer.read_lanes(cell, 16)
        assert (rows[:, 0] == 255).all() and (rows[:, 11:] == 255).all()
        assert np.unpackbits(rows[:, 1:11]).mean() == pytest.approx(
            0.5, abs=0.02 if masks_on else 0.2
        )
        assert len(np.unique(rows, axis=0)) == (LANES if masks_on else 1)
