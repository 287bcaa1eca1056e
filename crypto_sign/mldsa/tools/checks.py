"""ML-DSA in the checks that all schemes share. `Checks` in mupq/calls.py is the contract."""

from __future__ import annotations

from crypto_sign.mldsa.tools import decisions, oracle
from crypto_sign.mldsa.tools.samples import out_of_range, seed_of
from crypto_sign.mldsa.tools.sets import SETS, ParameterSet
from crypto_sign.mldsa.tools.signer import ERR_KEY, ERR_RNG, OK, STATE_BYTES, Outcome, Signer
from mupq.calls import Linker, LookAlikes
from mupq.model.machine import Fault, Run

SIDE_CALLS = ("keypair_derand", "sign_derand", "sign_mu", "sign_mu_derand", "check_secret_key")
SIDE_CALLS += ("mu_start", "mu_start_from_secret_key", "mu_update", "mu_finish")

# With the key of seed 0, the message of 59 such bytes takes the whole number of attempts that is
# nearest to the set's mean: 4, 5 and 4.
TYPICAL_MESSAGE = {44: 11, 65: 3, 87: 3}
# For secret key n, the rnd of 32 such bytes that makes the first attempt succeed, while the other
# decisions are fixed.
LUCKY_RND = {44: (1, 3, 4, 1, 4, 1), 65: (5, 5, 1, 10, 6, 2), 87: (1, 5, 2, 3, 1, 3)}
MESSAGE_BYTES = 59


def calls_of(build: Linker, name: str, api: str, extra: tuple[str, ...] = ()) -> Signer:
    return Signer(build, SETS[name], extra)


def exercise(signer: Signer) -> dict[str, Run]:
    """One signature of typical cost. The benchmarks give the mean and the spread."""
    params = signer.params
    m = bytes([TYPICAL_MESSAGE[params.level]]) * MESSAGE_BYTES
    pk, sk = oracle.keypair(params, seed_of(0))
    sig = oracle.sign(params, sk, m)
    outcomes = {
        "keypair": (signer.keypair(seed_of(0)), (pk, sk)),
        "sign": (signer.sign(sk, m), (sig,)),
        "verify": (signer.verify(pk, m, sig), ()),
    }
    for name, (outcome, wanted) in outcomes.items():
        if (outcome.status, outcome.outputs) != (OK, wanted):
            raise Fault(f"{name} of {params.name} differs from the oracle")
    return {name: outcome.run for name, (outcome, _) in outcomes.items()}


def secret_inputs(params: ParameterSet, count: int) -> list[tuple[bytes, bytes, bytes]]:
    """Keys, messages and rnd, which share nothing but the seed of the matrix."""
    sks = [oracle.keypair(params, seed_of(number))[1] for number in range(count)]
    lucky = LUCKY_RND[params.level]
    return [
        (sks[0][:32] + sk[32:], bytes([n]) * MESSAGE_BYTES, bytes([lucky[n]]) * 32)
        for n, sk in enumerate(sks)
    ]


def _runs(status: int, outcomes: list[Outcome]) -> list[Run]:
    assert {one.status for one in outcomes} == {status}
    return [one.run for one in outcomes]


def look_alikes(signer: Signer, count: int) -> LookAlikes:
    params, inputs = signer.params, secret_inputs(signer.params, count)
    with decisions.fixed(signer):
        keypairs = [signer.keypair(seed_of(number)) for number in range(count)]
        signatures = [signer.sign(sk, m, coins=rnd) for sk, m, rnd in inputs]
    yield "keypair", _runs(OK, keypairs)
    yield "sign", _runs(OK, signatures)
    outcomes = [signer.sign(sk, m, coins=b"") for sk, m, _ in inputs]
    yield "sign, failing RNG", _runs(ERR_RNG, outcomes)
    corrupt = [out_of_range(params, sk, 331 * n) for n, (sk, _, _) in enumerate(inputs)]
    yield "sign, corrupt key", _runs(ERR_KEY, [signer.sign(sk, b"") for sk in corrupt])


def side_look_alikes(signer: Signer, count: int) -> LookAlikes:
    params, inputs = signer.params, secret_inputs(signer.params, count)
    keys, sig = (params.pk_bytes, params.sk_bytes), (params.sig_bytes,)
    hashed = [(sk, oracle.mu_of_hash(sk[64:128], m), rnd) for sk, m, rnd in inputs]
    with decisions.fixed(signer):
        groups = {
            "keypair_derand": [
                signer.run("keypair_derand", keys, seed_of(number)) for number in range(count)
            ],
            "sign_derand": [
                signer.run("sign_derand", sig, m, len(m), 0, 0, sk, rnd) for sk, m, rnd in inputs
            ],
            "sign_mu": [signer.run("sign_mu", sig, mu, sk, coins=rnd) for sk, mu, rnd in hashed],
            "sign_mu_derand": [
                signer.run("sign_mu_derand", sig, mu, sk, rnd) for sk, mu, rnd in hashed
            ],
        }
    for name, outcomes in groups.items():
        yield name, _runs(OK, outcomes)

    # Keys from `keypair_derand` are whole, and now share the seed of their matrix.
    sks = [one.outputs[1] for one in groups["keypair_derand"]]
    yield "check_secret_key", _runs(OK, [signer.run("check_secret_key", (), sk) for sk in sks])
    outcomes = [signer.run("check_secret_key", (), sk[:-1] + bytes([sk[-1] ^ 1])) for sk in sks]
    yield "check_secret_key, wrong t0", _runs(ERR_KEY, outcomes)

    blank, pk = bytes(STATE_BYTES), groups["keypair_derand"][0].outputs[0]
    outcomes = [signer.advance("mu_start", blank, m, len(m), pk) for _, m, _ in inputs]
    yield "mu_start", _runs(OK, outcomes)
    outcomes = [signer.advance("mu_start_from_secret_key", blank, 0, 0, sk) for sk in sks]
    yield "mu_start_from_secret_key", _runs(OK, outcomes)
    outcomes = [
        signer.advance("mu_update", one.outputs[0], sk, 300)
        for one, sk in zip(outcomes, sks, strict=True)
    ]
    yield "mu_update", _runs(OK, outcomes)
    yield "mu_finish", _runs(OK, [signer.advance("mu_finish", one.outputs[0]) for one in outcomes])
