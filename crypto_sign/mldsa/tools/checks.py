"""ML-DSA in the checks that all schemes share. `Checks` in mupq/calls.py is the contract."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from crypto_sign.mldsa.tools import decisions, oracle
from crypto_sign.mldsa.tools.calls import ERR_KEY, ERR_RNG, OK, STATE_BYTES, Signer
from crypto_sign.mldsa.tools.firmware.inputs import MESSAGE_BYTES, MESSAGES
from crypto_sign.mldsa.tools.samples import out_of_range, seed_of, with_field
from crypto_sign.mldsa.tools.sets import SETS, ParameterSet
from mupq.calls import Checks, Linker, LookAlikes, Outcome
from mupq.model.machine import Fault, Run

SIDE_CALLS = (
    "sign_mu",
    "sign_mu_derand",
    "sign_digest",
    "sign_digest_derand",
    "check_secret_key",
    "public_from_secret",
    "mu_start",
    "mu_start_from_secret_key",
    "mu_update",
    "mu_finish",
)

# With the benchmarks' key, the message of such bytes takes two attempts.
SHORT_RUN = {44: 0, 65: 8, 87: 0}
ZEROS = bytes(32)
SHA256 = 1


def calls_of(build: Linker, name: str, api: str, extra: tuple[str, ...] = ()) -> Signer:
    return Signer(build, SETS[name], api, extra)


def _checked(signer: Signer, name: str, outcome: Outcome, *wanted: bytes) -> Run:
    if (outcome.status, outcome.outputs) != (OK, wanted):
        raise Fault(f"{name} of {signer.params.name} differs from the oracle")
    return outcome.run


def _exercise(signer: Signer, fills: Sequence[int], seed: bytes = ZEROS) -> dict[str, Run]:
    """The run of signing has the mean cycles of these messages."""
    params = signer.params
    pk, sk = oracle.keypair(params, seed)
    messages = [bytes([fill]) * MESSAGE_BYTES for fill in fills]
    sigs = {m: oracle.sign(params, sk, m) for m in messages}
    outcomes = {m: signer.sign(sk, m, coins=ZEROS, hedged=False) for m in messages}
    runs = [_checked(signer, "sign", outcomes[m], sigs[m]) for m in messages]
    total = sum((run.by_function for run in runs), Counter[str]())
    mean = replace(
        max(runs, key=lambda run: run.stack),
        cycles=sum(run.cycles for run in runs) // len(runs),
        by_function=Counter({name: cycles // len(runs) for name, cycles in total.items()}),
    )
    verified = _checked(signer, "verify", signer.verify(pk, messages[0], sigs[messages[0]]))
    if signer.api != "plain":
        return {"sign": mean, "verify": verified}
    generated = _checked(signer, "keypair", signer.keypair(seed, hedged=False), pk, sk)
    return {"keypair": generated, "sign": mean, "verify": verified}


def exercise(signer: Signer) -> dict[str, Run]:
    return _exercise(signer, [SHORT_RUN[signer.params.level]])


def rehearse(signer: Signer) -> None:
    _exercise(signer, [1], seed_of(1))


def exercise_on_average(signer: Signer) -> dict[str, Run]:
    return _exercise(signer, MESSAGES[signer.params.level])


def secret_inputs(params: ParameterSet, count: int) -> list[tuple[bytes, bytes, bytes]]:
    """Keys, messages and rnd, which share nothing but the seed of the matrix."""
    return [
        (oracle.twin(params, decisions.RHO, seed)[1], bytes([n]) * MESSAGE_BYTES, seed[::-1])
        for n, seed in enumerate(map(seed_of, range(count)))
    ]


def _runs(status: int, outcomes: list[Outcome]) -> list[Run]:
    assert {one.status for one in outcomes} == {status}
    return [one.run for one in outcomes]


def _signing(name: str, status: int, outcomes: list[Outcome]) -> LookAlikes:
    yield name, _runs(status, outcomes)
    if preparations := [one.preparation for one in outcomes if one.preparation]:
        yield f"expansion for {name}", preparations


def look_alikes(signer: Signer, count: int) -> LookAlikes:
    params, inputs = signer.params, secret_inputs(signer.params, count)
    with decisions.fixed(signer):
        if signer.api == "plain":
            yield "keypair", _runs(OK, [signer.keypair(seed_of(n)) for n in range(count)])
        yield from _signing("sign", OK, [signer.sign(sk, m, coins=rnd) for sk, m, rnd in inputs])
    yield (
        "sign, failing RNG",
        _runs(ERR_RNG, [signer.sign(sk, m, coins=b"") for sk, m, _ in inputs]),
    )
    corrupt = [out_of_range(params, sk, 331 * n) for n, (sk, _, _) in enumerate(inputs)]
    yield from _signing("sign, corrupt key", ERR_KEY, [signer.sign(sk, b"") for sk in corrupt])


def rejected_attempts(signer: Signer, count: int) -> LookAlikes:
    """Each of the signer's tests ends one attempt, and the fourth is accepted."""
    inputs = secret_inputs(signer.params, count)
    with decisions.fixed(signer, ("r0", "z", "hint")):
        outcomes = [signer.sign(sk, m, coins=rnd, hedged=False) for sk, m, rnd in inputs]
    yield "sign_derand, with rejections", _runs(OK, outcomes)


def side_look_alikes(signer: Signer, count: int) -> LookAlikes:
    """The other signing calls differ only until they have mu, so a damaged key ends them there."""
    params, inputs = signer.params, secret_inputs(signer.params, count)
    yield from rejected_attempts(signer, count)
    with decisions.fixed(signer):
        outcomes = [signer.keypair(seed_of(number), hedged=False) for number in range(count)]
    yield "keypair_derand", _runs(OK, outcomes)

    sks = [sk for sk, _, _ in inputs]
    outcomes = [signer.run("public_from_secret", (params.pk_bytes,), sk) for sk in sks]
    yield "public_from_secret", _runs(OK, outcomes)
    pk = outcomes[0].outputs[0]
    yield "check_secret_key", _runs(OK, [signer.run("check_secret_key", (), sk) for sk in sks])

    sig = (params.sig_bytes,)
    damaged = [
        (with_field(sk, params.t0_at, 8, n, ~sk[params.t0_at + n] & 255), rnd, 2 * rnd)
        for n, (sk, _, rnd) in enumerate(inputs)
    ]
    groups = {
        "sign_mu": [signer.run("sign_mu", sig, mu, sk, coins=rnd) for sk, rnd, mu in damaged],
        "sign_mu_derand": [
            signer.run("sign_mu_derand", sig, mu, sk, rnd) for sk, rnd, mu in damaged
        ],
        "sign_digest": [
            signer.run("sign_digest", sig, SHA256, rnd, 32, 0, 0, sk, coins=rnd)
            for sk, rnd, _ in damaged
        ],
        "sign_digest_derand": [
            signer.run("sign_digest_derand", sig, SHA256, rnd, 32, 0, 0, sk, rnd)
            for sk, rnd, _ in damaged
        ],
    }
    for name, outcomes in groups.items():
        yield f"{name}, wrong t0", _runs(ERR_KEY, outcomes)

    blank = bytes(STATE_BYTES)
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


CHECKS = Checks(
    calls_of, exercise, look_alikes, SIDE_CALLS, side_look_alikes, rehearse, exercise_on_average
)
