"""The walker of AArch64 code means what the emulator does, and its proofs can fail."""

import random
from itertools import product

import pytest

from mupq.model.cores import load
from mupq.model.image import Image
from scripts.bounds import plan
from scripts.bounds.aarch64.walker import HANDLERS, Walker
from scripts.bounds.binary import Binary
from scripts.bounds.forms import ProofError
from scripts.bounds.modular import Modular
from scripts.bounds.prover import Prover, Setting
from scripts.bounds.words import cut, sample
from tests.support.builds import AARCH64_FLAGS, REF_ON_A72
from tests.support.machines import TESTS
from tests.support.snippets import AT, SIZE, each, fill


def halves(names, low, high):
    return [text for name in names.split() for text in (f"{name} {low}", f"{name}2 {high}")]


# Each snippet finds data in v0-v3 and x1-x3, and in the 112 bytes at x0. All of that is compared.
THREE = ("v0.8h, v1.8h, v2.8h", "v0.2s, v1.2s, v2.2s")
GENERAL = ("x1, x2, x3", "w1, w2, w3")
BY_LANE = ("v0.8h, v1.8h, v2.h[5]", "v0.4s, v1.4s, v2.s[3]")
SHIFTED = ("v0.8h, v1.8h, #15", "v0.4s, v1.4s, #5", "v0.2d, v1.2d, #33")
NARROW = ("v0.4h, v1.4s, #9", "v0.4s, v1.2d, #32")
SMALL = "ushr v1.4s, v1.4s, #17; ushr v2.4s, v2.4s, #18; "
MASK = "movi v3.4s, #0xf3, lsl #8; "
ON_ANY = [
    *each("add sub mul mla mls shadd uhadd shsub uhsub srhadd urhadd addp", *THREE),
    *each("smin smax umin umax cmeq cmgt cmge cmhi cmhs", *THREE),
    *each("zip1 zip2 uzp1 uzp2 trn1 trn2", *THREE, "v0.2d, v1.2d, v2.2d"),
    *each("mul mla mls", *BY_LANE),
    *(f"sshr v1.8h, v1.8h, #1; {one}" for one in each("sqdmulh sqrdmulh", THREE[0], BY_LANE[0])),
    *(SMALL + one for one in each("sqdmulh sqrdmulh sqadd uqadd sqsub", "v0.4s, v1.4s, v2.4s")),
    SMALL + "orr v1.4s, #1, lsl #16; uqsub v0.4s, v1.4s, v2.4s",
    *(SMALL + one for one in halves("sqxtn uqxtn sqxtun", "v0.4h, v1.4s", "v0.8h, v1.4s")),
    *(SMALL + one for one in each("sqshrn uqshrn sqrshrn uqrshrn", NARROW[0])),
    *each("and orr eor bic orn bsl bit bif", "v0.16b, v1.16b, v2.16b"),
    *(MASK + one for one in each("and orr eor bic bit bif", "v0.16b, v1.16b, v3.16b")),
    *(f"sshr v1.8h, v1.8h, #15; {MASK}{one}" for one in each("and bic", "v0.8b, v3.8b, v1.8b")),
    *each("orr bic movi mvni", "v0.8h, #0x93, lsl #8"),
    *("movi v0.4s, #3, msl #16", "movi v0.2d, #0xff00ff0000ffff00", "movi d0, #0"),
    "movi v0.2d, #0",
    *each("cmlt cmle cmeq", "v0.4s, v1.4s, #0"),
    *each("neg abs rev32 rev64", "v0.8h, v1.8h"),
    *each("mov mvn cnt rev16", "v0.16b, v1.16b", "v0.8b, v1.8b"),
    *each("shl sshr ushr srshr urshr ssra usra srsra ursra sli sri", *SHIFTED),
    *(f"movi v3.8h, #5; {flip}{name} v0.8h, v1.8h, v3.8h"
      for name in ("sshl", "ushl") for flip in ("", "neg v3.8h, v3.8h; ")),
    *halves("shrn rshrn", *NARROW),
    *halves("xtn", "v0.8b, v1.8h", "v0.4s, v1.2d"),
    *halves("addhn subhn raddhn rsubhn", "v0.4h, v1.4s, v2.4s", "v0.4s, v1.2d, v2.2d"),
    *halves("sshll ushll", "v0.8h, v1.8b, #3", "v0.2d, v1.4s, #0"),
    "shll v0.4s, v1.4h, #16",
    *halves("smull umull smlal umlal smlsl umlsl", "v0.4s, v1.4h, v2.h[6]", "v0.2d, v1.4s, v2.4s"),
    *halves("saddl uaddl ssubl usubl", "v0.4s, v1.4h, v2.4h", "v0.8h, v1.16b, v2.16b"),
    *halves("saddw uaddw ssubw usubw", "v0.4s, v1.4s, v2.4h", "v0.2d, v1.2d, v2.4s"),
    *each("saddlp uaddlp sadalp uadalp", "v0.4s, v1.8h"),
    *("addv h0, v1.8h", "saddlv s0, v1.8h", "uaddlv d0, v1.4s", "addp d0, v1.2d"),
    "movi v3.8h, #13; sub v2.8h, v1.8h, v3.8h; umin v0.8h, v1.8h, v2.8h; umin v1.8h, v2.8h, v1.8h",
    *each("ext", "v0.16b, v1.16b, v2.16b, #5", "v0.8b, v1.8b, v2.8b, #3"),
    *(f"movi v3.8h, #19; orr v3.4s, #77, lsl #24; {name} v0.16b, {{v1.16b, v2.16b}}, v3.16b"
      for name in ("tbl", "tbx")),
    *each("dup", "v0.8h, w1", "v0.4s, v1.s[2]", "v0.2d, x1", "h0, v1.h[3]"),
    *each("mov", "v0.h[3], w1", "v0.d[1], v1.d[0]", "x1, v1.d[1]", "w1, w2", "x1, #-77"),
    *("umov w1, v1.b[9]", "smov x1, v1.h[1]", "fmov x1, d2", "fmov s0, w1", "fmov v0.d[1], x1"),
    *each("add sub and orr eor bic orn eon", *GENERAL, "x1, x2, x3, lsr #7", "w1, w2, w3, asr #9"),
    *each("add sub", "x1, x2, w3, sxtw #2", "x1, x2, w3, uxtb", "w1, w2, #5, lsl #12"),
    *each("and orr eor", "x1, x2, #0xffff00000", "w1, w2, w3, ror #3"),
    *each("lsl lsr asr ror", "x1, x2, #37", "w1, w2, #31"),
    *each("ubfx sbfx ubfiz sbfiz bfi bfxil", "x1, x2, #27, #13", "w1, w2, #3, #1"),
    *each("neg mvn rev rev16", "x1, x2", "w1, w2"),
    *each("sxtb sxth uxtb uxth", "w1, w2"),
    *("sxtw x1, w2", "movk x1, #0xabc, lsl #32", "extr x1, x2, x3, #13", "mul x1, x2, x3"),
    *each("madd msub", "w1, w2, w3, w1"),
    *each("smaddl umaddl smsubl umsubl", "x1, w2, w3, x1"),
    *each("ldr ldur str stur", "q0, [x0, #16]", "x1, [x0, #3]", "h0, [x0, #2]"),
    *each("ldrb ldrh ldrsb ldrsh strb strh", "w1, [x0, #2]"),
    *each("ldurb ldurh ldursb ldursh sturb sturh", "w1, [x0, #3]"),
    *("ldrsw x1, [x0, #4]", "ldursw x1, [x0, #5]", "ldpsw x1, x2, [x0, #4]"),
    *each("ldp stp", "q1, q0, [x0, #32]", "w2, w1, [x0, #4]", "d2, d1, [x0]"),
    *each("ld1 st1", "{v1.8h, v2.8h}, [x0]", "{v0.s}[2], [x0]"),
    *each("ld2 st2 ld2r", "{v1.4s, v2.4s}, [x0]"),
    *each("ld3 st3 ld3r", "{v0.8b, v1.8b, v2.8b}, [x0]"),
    *each("ld4 st4 ld4r", "{v0.8h, v1.8h, v2.8h, v3.8h}, [x0]"),
    *("ld1r {v0.8h}, [x0]", "ld2 {v0.h, v1.h}[3], [x0]", "st2 {v0.d, v1.d}[1], [x0]"),
    "mov x5, x0; ldr x1, [x5, #9]!; ldr x2, [x5], #7; mov x6, #3; ldr x3, [x5, x6, lsl #3]",
    "mov x5, x0; mov x6, #6; ld1 {v0.4h}, [x5], x6; mov w6, #-1; ldrh w1, [x5, w6, sxtw #1]",
    "smull v0.2d, v1.2s, v2.2s; str q0, [x0, #4]; ldr q3, [x0, #8]; ldr x1, [x0, #4]",
    "ldr x1, 1f; adr x5, 1f; ldr w2, [x5]; adrp x3, 1f; b 2f; 1: .quad -77; 2:",
    "mov x6, x30; bl 1f; adr x5, 2f; blr x5; 1: ret; 2: mov x30, x6; adr x5, 3f; br x5; 3:",
]  # fmt: skip
CONDITIONS = ("eq", "ne", "hs", "lo", "mi", "vs", "hi", "ls", "ge", "lt", "gt", "le")
ON_KNOWN = [
    *(f"{test} x1, x2; cset w3, {one}" for test in ("cmp", "cmn", "tst") for one in CONDITIONS),
    *(f"{test} w1, w1, w2; b.{one} 1f; mov x3, #0; 1:"
      for test in ("adds", "subs", "ands") for one in ("hs", "lt", "eq")),
    *(f"cmp w1, #5; {one}" for one in [*each("csel csinc", "x1, x2, x3, lt"), "csetm x1, hi"]),
    *(f"{one}, 1f; mov x3, #0; 1:" for one in each("cbz cbnz", "w1") + each("tbz tbnz", "x1, #40")),
    *each("lsl lsr asr ror", *GENERAL),
    *each("sshl ushl", *THREE),
]  # fmt: skip
REFUSED = {
    "cmp x1, x2; b.eq 1f; nop; 1:": "a condition depends on the data",
    "tbz x1, #0, 1f; nop; 1:": "a branch depends on the data",
    "ldr x1, [x0, x1]": "an address depends on the data",
    "tbl v0.16b, {v1.16b}, v2.16b": "an index depends on the data",
    "ushl v0.8h, v1.8h, v2.8h": "distance depends on the data",
    "sqrdmulh v0.8h, v1.8h, v2.8h": "may saturate",
    "sqadd v0.8h, v1.8h, v2.8h": "may saturate",
    "pmul v0.8b, v1.8b, v2.8b": "is not modelled",
}
SNIPPETS = {code: f"snippet{n}" for n, code in enumerate([*ON_ANY, *ON_KNOWN, *REFUSED])}
FRAME = "ld1 {v0.2d-v3.2d}, [x0]; ldp x1, x2, [x0, #64]; ldr x3, [x0, #80]"


@pytest.fixture(scope="module")
def snippets(tmp_path_factory):
    source = tmp_path_factory.mktemp("snippets") / "snippets.S"
    keep = FRAME.replace("ld", "st").replace("x0", "x7")
    bodies = (
        f"{name}: .global {name}; {FRAME}; {code}; {keep}; ret" for code, name in SNIPPETS.items()
    )
    source.write_text("\n".join(bodies) + "\n")
    return REF_ON_A72.link(["snippet0"], [source])


@pytest.mark.parametrize(
    "algebra",
    [pytest.param(Binary, marks=pytest.mark.whole), lambda: Modular(3329)],
    ids=["binary", "modular"],
)
def test_instructions_mean_what_they_do_in_the_emulator(snippets, algebra):
    machine, walker = load(snippets, "a72"), Walker(Image(snippets), algebra())
    generator, wrong = random.Random(0), set()
    for code, (width, share) in product(ON_ANY + ON_KNOWN, [(16, 1), (32, 1), (8, 0.5), (64, 0)]):
        machine.free_buffers()
        buffers = (
            machine.put(fill(walker, generator, width, share * (code in ON_ANY))),
            machine.put(bytes(88)),
        )
        machine.call(SNIPPETS[code], buffers[0], *[0] * 6, buffers[1])
        walker.call(SNIPPETS[code], AT, *[0] * 6, AT + SIZE)
        found = (walker.cpu.memory.load(AT + n, 4) for n in range(0, SIZE + 88, 4))
        bits = b"".join(sample(cut(word, 0, 32)).to_bytes(4, "little") for word in found)
        if bits != machine.get(buffers[0], SIZE) + machine.get(buffers[1], 88):
            wrong.add(code)
    assert wrong == set()
    tried = {walker.text(address)[0] for address in walker.code}
    assert set(HANDLERS) - tried == set()


@pytest.mark.parametrize("code", REFUSED)
def test_what_cannot_be_followed_is_an_error(snippets, code):
    walker = Walker(Image(snippets), Binary())
    with pytest.raises(ProofError, match=rf"{SNIPPETS[code]}\+0x.*{REFUSED[code]}"):
        walker.call(SNIPPETS[code], AT, *[0] * 6, AT + SIZE)


KERNELS = TESTS / "probes" / "neon_kernels.S"
Q16, Q32 = 3329, 8380417


def prove(folder, routine, *change):
    """That `routine` keeps its header and spoils no residue, after a change to the source."""
    source, text = folder / KERNELS.name, KERNELS.read_text()
    assert not change or change[0] in text
    source.write_text(text.replace(*change) if change else text)
    prime = Q32 if routine.endswith("32") else Q16
    prover = Prover(Setting((source,), (prime,)))
    prover.start(Image(REF_ON_A72.link([routine], [source], AARCH64_FLAGS, plan.SCRIPT)))
    header, bits = prover.headers[routine], 32 if prime == Q32 else 16
    for clause in header.side("in"):
        name, count = header.parameters[clause.argument], clause.count({})
        operand = prover.operand(name, *prover.allowed(routine, name), count=count)
        prover.memory.store_fields(AT + 64 * clause.argument, bits, operand.forms)
    prover.call(routine, AT, AT + 64)
    prover.are_residues(prover.numbers(AT, bits, 128 // bits), prime)
    return prover.contracts.findings[routine, f"out: {header.side('out')[0].text}"].proved


@pytest.mark.parametrize(
    "routine",
    [
        "butterfly16",
        "reduce16",
        "montgomery16",
        "wide16",
        "canonical16",
        "chain16",
        "copied16",
        "wide32",
        "canonical32",
    ],
)
def test_each_kind_of_reduction_is_proved(routine, tmp_path):
    assert prove(tmp_path, routine) > 0


@pytest.mark.parametrize(
    ("routine", "change", "complaint"),
    [
        ("butterfly16", ("|a| <= 8Q", "|a| <= 9.5Q"), "butterfly16 states `out:"),
        ("butterfly16", ("#167", "#169"), "butterfly16 states `out:"),
        ("butterfly16", ("|a| <= 9Q", "|a| <= 8.4Q"), "butterfly16 states `out:"),
        ("wide16", ("3327", "3325"), "lost its residues|wide16 states `out:"),
        ("wide32", ("|b| <= 128Q", "|b| <= 250Q"), "wide32 states `out:"),
        ("canonical32", ("|a| < Q", "|a| <= Q"), "canonical32 states `out:"),
        ("chain16", ("bl reduce16", "nop"), r"butterfly16 states `in: \|a\| <= 8Q`"),
        ("unbounded16", (), "may have lost its residues"),
    ],
)
def test_a_planted_fault_fails_the_proof(routine, change, complaint, tmp_path):
    with pytest.raises(ProofError, match=complaint):
        prove(tmp_path, routine, *change)
