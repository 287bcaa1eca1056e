"""ML-DSA in the checks that all schemes share. `Checks` in mupq/calls.py is the contract."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from crypto_sign.mldsa.tools import decisions, oracle
from crypto_sign.mldsa.tools.firmware.tables import MESSAGE_BYTES, MESSAGES
from crypto_sign.mldsa.tools.samples import out_of_range, seed_of
from crypto_sign.mldsa.tools.sets import SETS, ParameterSet
from crypto_sign.mldsa.tools.signer import ERR_KEY, ERR_RNG, OK, STATE_BYTES, Signer
from mupq.calls import Linker, LookAlikes, Outcome
from mupq.model.machine import Fault, Run

SIDE_CALLS = (
    "keypair_derand",
    "sign_derand",
    "sign_mu",
    "sign_mu_derand",
    "check_secret_key",
    "mu_start",
    "mu_start_from_secret_key",
    "mu_update",
    "mu_finish",
)

# With the benchmarks' key, the message of such bytes takes two attempts.
SHORT_RUN = {44: 0, 65: 8, 87: 0}
# For secret key n, the rnd of 32 such bytes that makes the first attempt succeed, while the other
# decisions are fixed.
LUCKY_RND = {44: (1, 3, 4, 1, 4, 1), 65: (5, 5, 1, 10, 6, 2), 87: (1, 5, 2, 3, 1, 3)}


def calls_of(build: Linker, name: str, api: str, extra: tuple[str, ...] = ()) -> Signer:
    return Signer(build, SETS[name], extra)


def _checked(signer: Signer, name: str, outcome: Outcome, *wanted: bytes) -> Run:
    if (outcome.status, outcome.outputs) != (OK, wanted):
        raise Fault(f"{name} of {signer.params.name} differs from the oracle")
    return outcome.run


def _exercise(signer: Signer, fills: Sequence[int], seed: bytes = bytes(32)) -> dict[str, Run]:
    """The run of signing has the mean cycles of these messages."""
    params = signer.params
    pk, sk = oracle.keypair(params, seed)
    messages = [bytes([fill]) * MESSAGE_BYTES for fill in fills]
    sigs = {m: oracle.sign(params, sk, m) for m in messages}
    runs = [_checked(signer, "sign", signer.sign(sk, m), sigs[m]) for m in messages]
    total = sum((run.by_function for run in runs), Counter[str]())
    mean = replace(
        max(runs, key=lambda run: run.stack),
        cycles=sum(run.cycles for run in runs) // len(runs),
        by_function=Counter({name: cycles // len(runs) for name, cycles in total.items()}),
    )
    return {
        "keypair": _checked(signer, "keypair", signer.keypair(seed), pk, sk),
        "sign": mean,
        "verify": _checked(signer, "verify", signer.verify(pk, messages[0], sigs[messages[0]])),
    }


def exercise(signer: Signer) -> dict[str, Run]:
    return _exercise(signer, [SHORT_RUN[signer.params.level]])


def rehearse(signer: Signer) -> None:
    _exercise(signer, [1], seed_of(1))


def exercise_on_average(signer: Signer) -> dict[str, Run]:
    return _exercise(signer, MESSAGES[signer.params.level])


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
