"""The proof of ML-KEM's kernels fails when it should. test_bounds.py shows that it succeeds."""

import pytest

from scripts.bounds import plan
from scripts.bounds.forms import ProofError
from scripts.bounds.kernels import kernel_proofs
from scripts.bounds.memory import Memory
from tests.support.proofs import patch, prove, remove, spoil


def named(name):
    return next(proof for proof in plan.proofs("mlkem") if proof.name == name)


def exchange_two_words(image, table):
    words = Memory(image).constant(image.symbols[table], 8)
    patch(image, image.symbols[table], words[4:] + words[:4])


def exchange_rows(image, table):
    """Two twiddles of the first inner layer, each with its quotient."""
    rows = Memory(image).constant(image.symbols[table] + 64, 64)
    patch(image, image.symbols[table] + 64, rows[32:] + rows[:32])


def raise_a_halfword(image, table, index):
    at = image.symbols[table] + 2 * index
    value = int.from_bytes(Memory(image).constant(at, 2), "little") + 1
    patch(image, at, (value % 65536).to_bytes(2, "little"))


FAULTS = [
    ("neon products", raise_a_halfword, ["mlkem_neon_gammas", 0], "mlkem_neon_twist"),
    ("neon transforms", exchange_rows, ["mlkem_neon_forward_twiddles"], r"off by -?\d+ \* poly"),
    ("m4fspeed products", exchange_two_words, ["mlkem_m4_gammas"], r"off by -?\d+ \* a\[1\] \* s"),
    ("m3speed transforms", exchange_two_words, ["mlkem_forward_twiddles"], r"off by -?\d+ \* poly"),
    ("m4fspeed products", remove, ["mlkem_multiply", [r"mls .*"]], "mlkem_multiply states `out: "),
    ("m0 transforms", remove, ["mlkem_inverse", [r"add r5, fp"]], "mlkem_inverse"),
    ("m3speed compression", remove, ["mlkem_compress1", [r"movt fp, .*"]], r"is \d for -?\d+, and"),
]


@pytest.mark.parametrize(("name", "change", "arguments", "message"), FAULTS)
def test_a_planted_fault_fails_the_proof(name, change, arguments, message, monkeypatch):
    spoil(monkeypatch, change, *arguments)
    with pytest.raises(ProofError, match=message):
        prove(named(name))


def test_a_kernel_is_proved_from_its_header_alone(monkeypatch):
    like = named("m4fspeed products")

    def alone(**scalars):
        proofs = kernel_proofs(like.build, like.setting, scalars)
        return next(proof for proof in proofs if proof.name.endswith("mlkem_multiply_add"))

    assert prove(alone(count=16, first=8)) == "no overflow; |sum| <= SUM_BOUND"
    with pytest.raises(ProofError, match="needs a value for first"):
        prove(alone(count=16))
    spoil(monkeypatch, remove, "mlkem_multiply_add", [r"smlabb .*"])
    with pytest.raises(ProofError, match="may have lost its residues"):
        prove(alone(count=16, first=8))
