"""Every scheme's proofs succeed, and leave no routine out. Each scheme's own tests spoil them."""

import pickle
from collections import defaultdict

import pytest

from mupq.catalogue import schemes
from scripts.bounds import plan
from scripts.bounds.forms import ProofError
from scripts.bounds.headers import evaluate, header_of, read_headers
from scripts.bounds.prover import Prover
from tests.support.proofs import prove
from tests.support.tiers import case, is_main

PROOFS = {scheme: plan.proofs(scheme) for scheme in schemes()}


def families():
    """The proofs about the same sources, named after the first variant that has them."""
    for scheme, proofs in PROOFS.items():
        found = defaultdict(list)
        for proof in proofs:
            found[proof.setting.sources].append(proof)
        for family in found.values():
            main = any(is_main(scheme, proof.build.variant) for proof in family)
            name = f"{scheme}-{family[0].name.replace(' ', '-')}"
            yield case(scheme, family, checked=main, id=name)


def walked_by(proofs):
    walked = set()
    for setting, group in plan.by_setting(proofs).items():
        prover = Prover(setting)
        for proof in group:
            try:
                assert plan.prove(proof, prover)
            except ProofError as error:
                pytest.fail(f"{proof.name}: {error}", pytrace=False)
        walked |= prover.walked
    return walked


@pytest.mark.parametrize(("scheme", "family"), list(families()))
def test_the_quick_claims_are_proved(scheme, family):
    quick = [proof for proof in family if proof.quick]
    assert walked_by(quick) & set(plan.routines(quick[0].build, quick[0].setting.sources))


@pytest.mark.whole
@pytest.mark.parametrize(("scheme", "family"), list(families()))
def test_every_claim_is_proved_and_every_routine_walked(scheme, family):
    assert list(plan.unwalked(family, walked_by(family))) == []


@pytest.mark.parametrize("scheme", PROOFS)
def test_proofs_can_go_to_the_commands_processes(scheme):
    sent = pickle.loads(pickle.dumps(PROOFS[scheme]))
    assert [one.name for one in sent] == [one.name for one in PROOFS[scheme]]


def test_a_routine_that_no_proof_walks_is_reported():
    proof = next(one for proofs in PROOFS.values() for one in proofs if one.setting.primes)
    first, *others = plan.routines(proof.build, proof.setting.sources)
    assert list(plan.unwalked([proof], set(others))) == [first]


def test_a_proof_that_claims_nothing_fails():
    real = next(one for proofs in PROOFS.values() for one in proofs)
    with pytest.raises(ProofError, match="claims nothing"):
        prove(plan.Proof("idle", real.build, real.setting, lambda prover: "all is well"))


@pytest.mark.parametrize(
    "clause", ["out: within 5", "out: |x| <= five", "in: |y| <= 5", "in: |p| <= 5", "out: x grows"]
)
def test_a_bound_that_cannot_be_read_is_an_error(clause, tmp_path):
    path = tmp_path / "kernel.S"
    path.write_text(f"@ void f(int16_t x[8], int16_t *p)\n@ {clause}\nfunction f\n")
    with pytest.raises(ProofError, match=r"kernel\.S: the header of f"):
        read_headers([path], {})


def test_one_header_serves_a_numbered_family(tmp_path):
    path = tmp_path / "kernel.S"
    path.write_text("@ void dotN(uint16_t a[N][8], int n)\n@ in: 0 <= a < N * B{bits}\n")
    headers = read_headers([path], {"bits": "13"})
    (clause,) = header_of("dot3", headers).clauses
    assert (clause.count({}), clause.signed, clause.most) == (24, False, "3 * B13")
    assert header_of("dot3", headers).scalars == ("n",)
    assert header_of("dot", headers) is None


def test_bounds_are_sums_of_products():
    assert evaluate("4,096 + 7U - 2 * A_B", {"U": 10, "A_B": 3}) == 4160
    assert evaluate("1.5 Q", {"Q": 10}) == 15
    with pytest.raises(ProofError, match="uses R"):
        evaluate("2 R", {"Q": 10})
