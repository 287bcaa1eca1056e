"""Every multiplier's bounds are proved on its instructions, and the proof fails when it should."""

import re
from functools import cache

import pytest

from crypto_kem.saber.tests.exchanges import each_variant
from mupq.catalogue import variants
from mupq.model import thumb
from mupq.model.image import Image
from scripts.bounds import proof
from scripts.bounds.cases import MULTIPLIERS, cases, sources
from scripts.bounds.coverage import routines
from scripts.bounds.forms import ProofError
from scripts.bounds.headers import evaluate, read_headers
from scripts.bounds.memory import Memory

NOP = bytes.fromhex("00bf")
proved = cache(proof.prove)


def first_case(variant):
    return next(cases(variant))


def check(case):
    outcome = proved(case)
    if case.multiplier.primes:
        assert 0 < outcome.largest < outcome.modulus - outcome.worst
        assert outcome.lemmas
        assert outcome.findings
    else:
        assert outcome.low_bits >= case.bits
    return outcome


@each_variant
def test_one_inner_product_of_each_variant_is_proved(variant):
    check(first_case(variant))


@pytest.mark.whole
@pytest.mark.parametrize("folder", sorted({first_case(name).folder for name in variants()}))
def test_every_case_is_proved_and_every_routine_walked(folder):
    names = [name for name in variants() if first_case(name).folder == folder]
    walked = set().union(*(check(case).walked for name in names for case in cases(name)))
    wanted = set().union(*map(routines, names))
    assert wanted
    assert wanted - walked == set()


def test_a_multiplier_without_an_entry_is_an_error(monkeypatch):
    monkeypatch.delitem(MULTIPLIERS, "m4fspeed")
    with pytest.raises(ProofError, match="no entry for m4fspeed"):
        proof.prove(first_case("m4fspeed"))


@each_variant
def test_the_probes_reach_every_routine(variant):
    """One set is enough to show a routine that the arithmetic interface cannot reach."""
    case = first_case(variant)
    family = [name for name in variants() if first_case(name).folder == case.folder]
    chosen = [one for name in family for one in cases(name) if one.params == case.params]
    linked = set().union(*(Image(path).symbols for path in {one.image() for one in chosen}))

    def without_set(names):
        return {re.sub(r"^(light|fire)|(?<=dot)\d$", "", name) for name in names}

    assert routines(variant)
    assert without_set(routines(variant)) - without_set(linked) == set()


def without(image, routine, patterns):
    """Turns into NOPs the routine's first match of each pattern, in order."""
    memory, address = Memory(image), image.symbols[routine]
    for pattern in patterns:
        while True:
            assert image.function_at(address) == routine, f"{routine} has no `{pattern}`"
            instruction = thumb.first(memory.constant(address, 4))
            address += instruction.size
            if re.fullmatch(pattern, instruction.text):
                break
        for index, (start, data) in enumerate(image.sections):
            if start < address <= start + len(data):
                end = address - start
                nops = NOP * (instruction.size // 2)
                image.sections[index] = start, data[: end - len(nops)] + nops + data[end:]
    return image


def whole(*values):
    return pytest.param(*values, marks=pytest.mark.whole)


# Each of these only keeps a number small, or a lane clear of its neighbour.
PLANTARD = [r"mul r0, .*", r"add.w r0, .*", r"mul r0, .*", r"asr.w r0, .*"]
REDUCTIONS = [
    ("m4fspeed", "saber", "saber_m4fspeed_ntt_packed13", [r"mla \w+, \w+, lr, \w+"]),
    ("m4fstack", "lightsaber", "saber_hybrid_ntt_7681", [r"mls .*"]),
    whole("m3fast", "lightsaber", "saber_nussbaumer_forward", [r"add.w r0, r0, #-0x7fff8000"]),
    whole("m3speed", "firesaber", "saber_m3_intt16", PLANTARD),
    whole("m3_32bit", "firesaber", "saber_m3_32_intt", [r"asr.w .*, #0x19", r"mls .*"]),
    whole("m4fspeed-masked", "firesaber", "saber_sharemul_ntt32", [r"mla \w+, \w+, lr, \w+"]),
    whole("m4tiny", "lightsaber", "lightsaber_schoolbook_mac", [r"bfi r4, .*"]),
    whole("m0", "lightsaber", "saber_karatsuba_add", [r"bics .*"]),
]


@pytest.mark.parametrize(("variant", "name", "routine", "patterns"), REDUCTIONS)
def test_the_proof_fails_without_one_reduction(variant, name, routine, patterns):
    case = next(one for one in cases(variant) if one.params.name == name)
    image = without(Image(case.image()), routine, patterns)
    with pytest.raises(ProofError, match=r"may have lost its .*: see \w+\+0x"):
        proof.prove(case, image, headers=False)


def test_the_proof_fails_without_the_final_centring():
    case = first_case("m3_32bit")
    image = without(Image(case.image()), "saber_m3_32_intt", [r"sub.w .*, asr #16"])
    with pytest.raises(ProofError, match="away from a true one"):
        proof.prove(case, image, headers=False)


@pytest.mark.parametrize("side", ["in", "out"])
def test_a_header_that_is_off_by_one_fails(side, tmp_path, monkeypatch):
    case = first_case("m4fspeed")
    routine = "saber_m4fspeed_multiply"
    (_, text), found = next(
        (key, found)
        for key, found in proved(case).findings.items()
        if key[0] == routine and key[1].startswith(side)
    )
    wrong = re.sub(r"<= .*", f"<= {found.proved - 1}", text)
    header = tmp_path / "wrong.S"
    header.write_text(
        f"@ void {routine}(int32_t total[n], int32_t a[n], int32_t s[n], size_t first, size_t n)\n"
        f"@ {wrong}\n"
    )
    copies = [*sources(case.variant), header]
    if side == "out":  # the inputs are widened as before
        header.write_text(header.read_text() + "@ in: |a| <= NTT13_BOUND, |s| <= NTT_SMALL_BOUND\n")
    monkeypatch.setattr(proof, "sources", lambda _: copies)
    with pytest.raises(ProofError, match=f"{routine} states `{re.escape(wrong)}`"):
        proof.prove(case)


@pytest.mark.parametrize(
    "clause", ["out: within 5", "out: |x| <= five", "in: |y| <= 5", "in: |p| <= 5", "out: x grows"]
)
def test_a_bound_that_cannot_be_read_is_an_error(clause, tmp_path):
    path = tmp_path / "kernel.S"
    path.write_text(f"@ void saber_f(int16_t x[8], int16_t *p)\n@ {clause}\nfunction saber_f\n")
    with pytest.raises(ProofError, match=r"kernel\.S: the header of saber_f"):
        read_headers([path], 3, 13)


def test_bounds_are_sums_of_products():
    assert evaluate("4,096 + 7U - 2 * A_B", {"U": 10, "A_B": 3}) == 4160
    assert evaluate("1.5 Q", {"Q": 10}) == 15
    with pytest.raises(ProofError, match="uses R"):
        evaluate("2 R", {"Q": 10})
