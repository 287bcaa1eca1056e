"""The proof of Saber's products fails when it should. test_bounds.py shows that it succeeds."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from crypto_kem.saber.tools.proof import proof_of
from crypto_kem.saber.tools.proof_cases import cases
from mupq.catalogue import variants
from scripts.bounds import plan
from scripts.bounds.forms import ProofError
from scripts.bounds.memory import Memory
from scripts.bounds.prover import Prover
from tests.support.proofs import patch, prove, remove, spoil

PLANTED = Path(__file__).with_name("planted_term.c")


def case_of(name, params="lightsaber"):
    variant = variants()[name]
    own = (case for case in cases(variant) if case.multiplier.masked == variant.masked)
    return next(case for case in own if case.params.name == params)


def whole(*values):
    return pytest.param(*values, marks=pytest.mark.whole)


# The product, the coefficient, and the two factors.
FIRST = [(0, 0, 1, 1), (0, 255, 255, 128)]
FURTHER = [(0, 77, 0, 255), (1, 0, 1, 1), (1, 130, 64, 66), (1, 255, 200, 3)]


@pytest.mark.parametrize(
    ("variant", "places"),
    [("ref", FIRST), whole("ref", FURTHER), whole("m0", FURTHER), whole("m4fstack", FURTHER)],
)
def test_one_planted_term_fails_the_proof_wherever_it_is(variant, places):
    case = case_of(variant)
    prover = Prover(case.setting)
    for product, at, i, j in places:
        values = zip(("IN", "AT", "A", "S"), (product, at, i, j), strict=True)
        flags = ("-Dprobe_mac=honest_mac", *(f"-DPLANTED_{key}={n}" for key, n in values))
        term = rf"is off by 4096 \* a{product}\[{i}\] \* s{product}\[{j}\], modulo 8192"
        with pytest.raises(ProofError, match=f"coefficient {at} {'' if prover.primes else term}"):
            plan.prove(proof_of(replace(case, extra=(PLANTED,), flags=flags)), prover)


def test_a_wrong_root_of_unity_in_a_whole_row_fails_the_proof(monkeypatch):
    """Nothing overflows, so only the comparison with the product can tell."""

    def exchange_two(image):
        table = image.symbols["saber_m4fspeed_zetas"]
        words = Memory(image).constant(table, 16)
        patch(image, table, words[8:] + words[:8])

    spoil(monkeypatch, exchange_two)
    with pytest.raises(ProofError, match=r"is off by -?\d+ \* a0\[\d+\] \* s0\[\d+\], modulo 4096"):
        prove(proof_of(case_of("m4fspeed")))


# Each of these only keeps a number small, or a lane clear of its neighbour.
PLANTARD = [r"mul r0, .*", r"add.w r0, .*", r"mul r0, .*", r"asr.w r0, .*"]
REDUCTIONS = [
    ("m4fspeed", "saber", "saber_m4fspeed_ntt_packed13", [r"mla \w+, \w+, lr, \w+"]),
    whole("m4fstack", "lightsaber", "saber_hybrid_ntt_7681", [r"mls .*"]),
    whole("m3fast", "lightsaber", "saber_nussbaumer_forward", [r"add.w r0, r0, #-0x7fff8000"]),
    whole("m3speed", "firesaber", "saber_m3_intt16", PLANTARD),
    whole("m3_32bit", "firesaber", "saber_m3_32_intt", [r"asr.w .*, #0x19", r"mls .*"]),
    whole("m4fspeed-masked", "firesaber", "saber_sharemul_ntt32", [r"mla \w+, \w+, lr, \w+"]),
    whole("neon", "lightsaber", "saber_neon_ntt_packed13", [r"mls .*"]),
    whole("m4tiny", "lightsaber", "lightsaber_schoolbook_mac", [r"bfi r4, .*"]),
    whole("m0", "lightsaber", "saber_karatsuba_add", [r"bics .*"]),
]


@pytest.mark.parametrize(("variant", "name", "routine", "patterns"), REDUCTIONS)
def test_the_proof_fails_without_one_reduction(variant, name, routine, patterns, monkeypatch):
    spoil(monkeypatch, remove, routine, patterns)
    with pytest.raises(ProofError, match=r"may have lost its .*: see \w+\+0x"):
        prove(proof_of(case_of(variant, name)), headers=False)


def test_the_proof_fails_without_the_final_centring(monkeypatch):
    spoil(monkeypatch, remove, "saber_m3_32_intt", [r"sub.w .*, asr #16"])
    with pytest.raises(ProofError, match="away from a true one"):
        prove(proof_of(case_of("m3_32bit")), headers=False)


@pytest.mark.parametrize("side", ["in", "out"])
def test_a_header_that_is_off_by_one_fails(side):
    proof, routine = proof_of(case_of("m4fspeed")), "saber_m4fspeed_inverse_begin"
    honest, strict = Prover(proof.setting), Prover(proof.setting)
    plan.prove(proof, honest)
    header = honest.headers[routine]
    (clause,) = header.side(side)
    found = honest.contracts.findings[routine, f"{side}: {clause.text}"]
    wrong = replace(clause, most=str(found.proved - 1))
    clauses = tuple(wrong if one is clause else one for one in header.clauses)
    strict.headers[routine] = replace(header, clauses=clauses)
    with pytest.raises(ProofError, match=f"{routine} states `{side}: {re.escape(clause.text)}`"):
        plan.prove(proof, strict)


@pytest.mark.parametrize("trait", ["whole_rows", "cached"])
def test_a_path_that_the_descriptor_omits_is_an_error(trait, monkeypatch):
    settings = variants()["m4fspeed"].settings
    monkeypatch.setitem(settings, "LIB_TRAITS", list(set(settings["LIB_TRAITS"]) - {trait}))
    with pytest.raises(ProofError, match=f"the code has the trait `{trait}`"):
        prove(proof_of(case_of("m4fspeed")))
