"""The walker gives Helium's instructions the meaning that QEMU does."""

import random
from itertools import product

import pytest

from mupq.library import Build
from mupq.model.cores import load
from mupq.model.image import Image
from scripts.bounds.forms import ProofError
from scripts.bounds.modular import Modular
from scripts.bounds.walker import Walker
from scripts.bounds.words import cut, sample
from tests.support.snippets import AT, SIZE, each, fill

# Each snippet finds data in q0-q3 and r2, and in the bytes at r0. All of that is compared.
THREE, SCALAR = "q0, q1, q2", "q0, q1, r2"
SMALL = "vshr.s16 q1, q1, #2; vshr.s16 q2, q2, #2; "
OFFSETS = "adr r3, 1f; vldrw.u32 q3, [r3]; b 2f; .p2align 2; 1: .word 12, 0, 20, 8; 2: "
ON_ANY = [
    *each("vadd.i32 vsub.i16 vmul.i32 vmul.i16 vhsub.s32 vhadd.u16", THREE, SCALAR),
    *each("vmulh.s32 vmulh.s16 vmulh.u16 vmin.u16 vmax.s32 vand vorr veor vbic vorn", THREE),
    *each("vmla.s32 vmla.s16", SCALAR),
    *(SMALL + one for one in each("vqrdmulh.s16 vqdmulh.s16 vqrdmulh.s32", THREE, SCALAR)),
    *each("vmullb.s16 vmullt.u16 vmullt.s32", THREE),
    *each("vshl.i32 vshr.s32 vshr.u16 vrshr.s16 vrshr.u32 vsli.16 vsri.32", "q0, q1, #5"),
    *each("vshllb.s16 vshllt.u8 vshrnb.i32 vshrnt.i16", "q0, q1, #3"),
    *each("vmov vmvn vneg.s16 vabs.s32 vrev64.32 vrev32.16", "q0, q1"),
    *each("vmovlb.s16 vmovlt.u8 vmovnb.i32 vmovnt.i16", "q0, q1"),
    *("vmov.i32 q0, #0x4500", "vmov.i16 q0, #7", "vmov.i8 q0, #0x83", "vbic.i16 q0, #0xf000"),
    *("vdup.16 q0, r2", "vdup.32 q0, r2", "vmov s3, r2", "vmov r2, s6"),
    *(f"{OFFSETS}{flip}vshl.{kind} q0, q1, q3"
      for kind in ("s32", "u16") for flip in ("", "vneg.s16 q3, q3; ")),
    *each("vldrw.u32 vldrh.s32 vldrb.u16 vldrb.s32 vstrw.32 vstrh.32 vstrb.16", "q0, [r0, #20]"),
    *each("vldrb.u8 vstrb.8", "q1, [r0, #3]"),
    "mov r3, r0; vldrw.u32 q0, [r3, #40]!; vstrh.16 q1, [r3], #-18; vldrh.u16 q2, [r3, #-4]",
    *(OFFSETS + one for one in each("vldrb.u16 vldrh.s32 vldrw.u32 vstrb.32", "q0, [r0, q3]")),
    OFFSETS + "vldrw.u32 q0, [r0, q3, uxtw #2]; vstrh.32 q1, [r0, q3, uxtw #1]",
    OFFSETS + "vadd.i32 q3, q3, r0; vldrw.u32 q0, [q3, #8]!; vstrw.32 q1, [q3, #-4]; vmov q3, q2",
    *(f"{name}{stage}.{bits} {{{vectors}}}, [r3]"
      .join(["add r3, r0, #36; ", "!; vldrw.u32 q3, [r3, #-20]"])
      for name, vectors in [*product(["vld2", "vst2"], ["q1, q2"]),
                            *product(["vld4", "vst4"], ["q0, q1, q2, q3"])]
      for stage in range(int(name[3])) for bits in (16, 32) if name[3] == "2" or stage == 3),
    *(f"{name}{stage}.8 {{q0, q1, q2, q3}}, [r0]" for name in ("vld4", "vst4") for stage in "012"),
    "mov r12, lr; movs r3, #3; dls lr, r3; 1: vadd.i32 q0, q0, q1; le lr, 1b; mov lr, r12",
    *(f"mov r12, lr; movs r3, #{count}; wls lr, r3, 2f; 1: vadd.i32 q0, q0, q1; le lr, 1b; "
      "2: mov lr, r12" for count in (0, 2)),
]  # fmt: skip
REFUSED = {
    "vldrb.u32 q0, [r0, q1]": "an address depends on the data",
    "vshl.s32 q0, q1, q2": "distance depends on the data",
    "vqrdmulh.s16 q0, q1, q2": "may saturate",
    "dls lr, r2": "count depends on the data",
    "adds r0, #2; vldrw.u32 q0, [r0]": "not aligned",
    "vpt.i32 eq, q0, q1; vaddt.i32 q0, q1, q2": "is not modelled",
    "lsll r2, r3, #3": "is not modelled",
}
SNIPPETS = {code: f"snippet{n}" for n, code in enumerate([*ON_ANY, *REFUSED])}
FRAME = "; ".join([*(f"vldrw.u32 q{n}, [r0, #{16 * n}]" for n in range(4)), "ldr r2, [r0, #64]"])
KEPT = 68


@pytest.fixture(scope="module")
def snippets(tmp_path_factory):
    source = tmp_path_factory.mktemp("snippets") / "snippets.S"
    keep = FRAME.replace("ldr", "str").replace("r0", "r1")
    bodies = (
        f".thumb_func; {name}: .global {name}; {FRAME}; {code}; {keep}; bx lr"
        for code, name in SNIPPETS.items()
    )
    source.write_text("\n".join([".syntax unified; .thumb", *bodies, ""]))
    return Build("m55ntt", scheme="bigmod").link(["snippet0"], [source])


def test_instructions_mean_what_they_do_in_the_emulator(snippets):
    machine, walker = load(snippets, "m55"), Walker(Image(snippets), Modular(3329))
    generator, wrong = random.Random(0), set()
    for code, (width, share) in product(ON_ANY, [(16, 1), (32, 1), (8, 0.5)]):
        machine.free_buffers()
        buffers = machine.put(fill(walker, generator, width, share)), machine.put(bytes(KEPT))
        machine.call(SNIPPETS[code], *buffers)
        walker.call(SNIPPETS[code], AT, AT + SIZE)
        found = (walker.cpu.memory.load(AT + n, 4) for n in range(0, SIZE + KEPT, 4))
        bits = b"".join(sample(cut(word, 0, 32)).to_bytes(4, "little") for word in found)
        if bits != machine.get(buffers[0], SIZE) + machine.get(buffers[1], KEPT):
            wrong.add(code)
    assert wrong == set()


def test_what_cannot_be_followed_is_an_error(snippets):
    walker = Walker(Image(snippets), Modular(3329))
    for code, complaint in REFUSED.items():
        with pytest.raises(ProofError, match=rf"{SNIPPETS[code]}\+0x.*{complaint}"):
            walker.call(SNIPPETS[code], AT, AT + SIZE)
