"""The prover's own parts: its instructions against the emulator, its lemma against brute force."""

import random
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mupq.library import Build
from mupq.model.image import Image
from mupq.model.machine import Machine
from scripts.bounds import solver
from scripts.bounds.arithmetic import ARITHMETIC
from scripts.bounds.binary import Binary
from scripts.bounds.estimating import Estimating
from scripts.bounds.forms import ProofError, Symbol, centred, constant, unknown
from scripts.bounds.lemma import derive
from scripts.bounds.modular import Modular
from scripts.bounds.walker import Walker
from scripts.bounds.words import cut, sample

HALVES = ("bb", "bt", "tb", "tt")
SHIFTS = ("", ", lsl #7", ", lsr #5", ", asr #19", ", ror #12")
TWO = ["sxtb", "sxth", "uxtb", "uxth", "sxtb16", "uxtb16", "rev", "rev16", "mov", "mvn"]
THREE = ["mul", "smulwb", "smulwt", "smmul", "smmulr", "smuad", "smuadx", "smusd", "smusdx"]
THREE += [f"smul{x}" for x in HALVES]
THREE += [s + x for s in "su" for x in ("add16", "sub16", "asx", "sax", "xtab", "xtah", "xtab16")]
FOUR = ["mla", "mls", "smlawb", "smlawt", "smmla", "smmlar", "smmls", "smmlsr"]
FOUR += ["smlad", "smladx", "smlsd", "smlsdx", *(f"smla{x}" for x in HALVES)]
LONG = ["smull", "umull", "smlal", "umlal", "smlald", "smlaldx", "smlsld", "smlsldx"]
LONG += [f"smlal{x}" for x in HALVES]
LOGIC = ["add", "sub", "rsb", "and", "bic", "orr", "orn", "eor"]

ON_ANY = [
    *(f"{name} r0, r1" for name in TWO),
    *(f"{name} r0, r1, r2" for name in THREE),
    *(f"{name} r0, r1, r2, r3" for name in FOUR + LONG),
    *(f"{name} r1, r0, r2, r3" for name in LONG),
    *(f"{name} r0, r1, r2{shift}" for name in LOGIC for shift in SHIFTS),
    *(f"{name} r0, r1, #0x8c008c00" for name in LOGIC),
    *(f"{name} r0, r1, #{n}" for name in ("lsl", "lsr", "asr", "ror") for n in (1, 16, 31)),
    *(f"{name} r0, r1, #{at}, #13" for name in ("ubfx", "sbfx", "bfi") for at in (0, 6, 19)),
    *(f"pkhtb r0, r1, r2{shift}" for shift in ("", ", asr #16", ", asr #20")),
    *("pkhbt r0, r1, r2, lsl #12", "bfc r0, #3, #9", "movt r0, #0x8001", "movw r0, #0x8001"),
    *("addw r0, r1, #4001", "subw r0, r1, #4001", "sxth r0, r1, ror #8", "muls r0, r1, r0"),
    *("adds r0, r1; adc r0, r2, r3", "subs r0, r1; sbc r0, r2, r3", "asr r0, #31; and r0, #77"),
    *(
        "push {r0-r3}; ldrsb r0, [sp, #5]; add sp, #16",
        "push {r1, r2}; ldr r0, [sp, #3]; pop {r1, r2}",
    ),
    *(
        "strd r1, r2, [sp, #-8]!; ldrsh r0, [sp, #3]; add sp, #8",
        "vmov s3, s4, r1, r2; vmov r0, s4",
    ),
]
CONDITIONS = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"]
ON_KNOWN = [
    *(f"cmp r1, r2; itt {x}; mov{x} r0, r3; add{x} r0, r0, r1" for x in CONDITIONS),
    *(f"cmn r1, r2; b{x} 1f; mov r0, r3; 1:" for x in CONDITIONS),
    *(f"{name} r1, r2; it mi; movmi r0, r3" for name in ("tst", "teq")),
    *(f"{name}s r0, r1, #9; adc r0, r0, r2" for name in ("lsl", "lsr", "asr")),
    *(
        "cbz r1, 1f; mov r0, r3; 1:",
        "clz r0, r1",
        "orr r2, #1; udiv r0, r1, r2",
        "uadd8 r0, r1, r2",
    ),
    *(f"{name} r0, r1, r2" for name in ("lsl", "lsr", "asr", "ror")),
]
REFUSED = {
    "cmp r1, r2; beq 1f; nop; 1:": "a condition depends on the data",
    "cbz r1, 1f; nop; 1:": "a branch depends on the data",
    "ldr r0, [r1]": "an address depends on the data",
    "lsl r0, r1, r2": "distance depends on the data",
    "ssat r0, #8, r1": "is not modelled",
}
SNIPPETS = {code: f"snippet{n}" for n, code in enumerate([*ON_ANY, *ON_KNOWN, *REFUSED])}
EDGES = [0, 1, 0x7FFF, 0x8000, 0xFFFF, 0x7FFF_FFFF, 0x8000_0000, 0x8000_8000, 0xFFFF_FFFF]


@pytest.fixture(scope="module")
def snippets(tmp_path_factory):
    source = tmp_path_factory.mktemp("snippets") / "snippets.S"
    bodies = (f"{name}: .global {name}; {code}; bx lr" for code, name in SNIPPETS.items())
    source.write_text("\n.thumb_func\n".join([".syntax unified; .thumb", *bodies]) + "\n")
    return Build("m4fspeed").link(["snippet0"], [source])


def unknown_word(value):
    return unknown(-(2**31), 2**31 - 1, 0, centred(value, 2**32))


@pytest.mark.parametrize(
    "algebra",
    [Binary, lambda: Modular(3329), lambda: Estimating(3329)],
    ids=["binary", "modular", "estimating"],
)
def test_instructions_mean_what_they_do_in_the_emulator(snippets, algebra):
    machine, walker = Machine(snippets, "m4"), Walker(Image(snippets), algebra())
    generator = random.Random(0)
    for code, turn in product(ON_ANY + ON_KNOWN, range(12)):
        values = [generator.choice([*EDGES, *[generator.getrandbits(32)] * 9]) for _ in range(4)]
        values[2] = values[1] if turn == 1 else values[2]
        hidden = [code in ON_ANY and turn >> n & 1 for n in (0, 1, 2, 3)]
        hidden = [True] * 4 if code in ON_ANY and turn > 7 else hidden
        words = [unknown_word(x) if hide else x for x, hide in zip(values, hidden, strict=True)]
        walker.cpu.registers[:4] = words
        walker.call(SNIPPETS[code])
        wanted = machine.call(SNIPPETS[code], *values).result & 0xFFFF_FFFF
        assert sample(cut(walker.cpu.registers[0], 0, 32)) == wanted, (code, values, hidden)
    tried = {instruction.name for instruction, _, _ in walker.code.values()}
    assert set(ARITHMETIC) - tried == set()


@pytest.mark.parametrize("code", REFUSED)
def test_what_cannot_be_followed_is_an_error(snippets, code):
    walker = Walker(Image(snippets), Binary())
    walker.cpu.registers[:4] = map(unknown_word, range(4))
    with pytest.raises(ProofError, match=rf"{SNIPPETS[code]}\+0x.*{REFUSED[code]}"):
        walker.call(SNIPPETS[code])


@settings(max_examples=60)
@given(
    factors=st.lists(st.integers(-70, 70).filter(bool), min_size=7, max_size=7),
    shifts=st.tuples(st.integers(1, 6), st.integers(1, 6), st.integers(0, 6)),
)
def test_the_lemma_holds_for_every_value(factors, shifts):
    a, b, c, d, e, f, g = factors
    x, y = unknown(-9, 9, 0, 0), unknown(0, 7, 0, 0)
    first = Symbol.quotient(x.times(a).plus(y, b).plus(constant(g)), shifts[0], 1, 0)
    second = Symbol.quotient(first.form().times(c).plus(x, d), shifts[1], 1, 0)
    form = second.form().times(e).plus(first.form(), f).plus(x, g)
    lemma = derive(form, shifts[2])
    assert solver.confirms(lemma)
    for i, j in product(range(-9, 10), range(8)):
        values = dict(zip([*x.terms, *y.terms], (i, j), strict=True))
        values[first] = a * i + b * j + g >> shifts[0]
        values[second] = c * values[first] + d * i >> shifts[1]
        whole = sum(n * values[symbol] for symbol, n in lemma.whole.items())
        rest = e * values[second] + f * values[first] + g * i - (whole << shifts[2])
        assert lemma.lo <= rest <= lemma.hi


def test_a_product_of_shifted_numbers_is_bounded_against_the_true_one():
    algebra, a, b = Estimating(3329), unknown(-40, 90, 0, 3), unknown(-70, 50, 0, -5)
    estimate = algebra.multiply(algebra.floor(a, 3), algebra.floor(b, 2))
    lemma = derive(algebra.multiply(a, b).plus(estimate, -32))
    errors = [x * y - 32 * (x >> 3) * (y >> 2) for x in range(-40, 91) for y in range(-70, 51)]
    assert solver.confirms(lemma)
    assert 1.25 * min(errors) < lemma.lo <= min(errors)
    assert max(errors) <= lemma.hi < 1.25 * max(errors)


def test_barretts_bound_is_found_and_z3_refuses_a_smaller_one():
    q, w, algebra = 40960001, 12345678, Modular(40960001)
    x = unknown(-(2**31), 2**31 - 1, q, 5)
    quotient = algebra.floor(x.times(round(w * 2**32 / q)).plus(constant(2**31)), 32)
    lemma = derive(x.times(w).plus(quotient, -q))
    assert q // 2 < lemma.hi <= 3 * q // 4
    assert solver.confirms(lemma)
    assert not solver.confirms(replace(lemma, hi=lemma.hi - 1))
    assert not solver.confirms(replace(lemma, lo=lemma.lo + 1))


@pytest.mark.parametrize(("most", "modulus"), [(2**15, 3329), (2**24, 1)])
def test_plantards_step_keeps_the_residue_only_within_its_range(most, modulus):
    q, algebra = 3329, Modular(3329)
    factor = centred(1500 * pow(q, -1, 2**32), 2**32)
    x = unknown(-most, most, q, 7)
    high = algebra.wrap(algebra.floor(x.times(factor), 16), 16, True)
    result = algebra.floor(high.times(q).plus(constant(2**15)), 16)
    assert result.modulus == modulus

    def concrete(value):
        return centred(value * factor >> 16, 2**16) * q + 2**15 >> 16

    values = range(-most, most + 1, most >> 15)
    assert all((concrete(v) * 2**32 + 1500 * v) % q == 0 for v in values) == (modulus == q)
    assert all(result.lo <= concrete(v) <= result.hi for v in values)
