"""ML-KEM in the checks that all schemes share. `Checks` in mupq/calls.py is the contract."""

from __future__ import annotations

from contextlib import AbstractContextManager
from functools import cache

from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.calls import ERR_KEY, OK, Kem
from crypto_kem.mlkem.tools.samples import exchange, key_pair, noise, with_value
from crypto_kem.mlkem.tools.sets import SEED_BYTES, SETS, ParameterSet, Q
from mupq.calls import Checks, Linker, LookAlikes, Outcome
from mupq.model.machine import Fault, Run

SIDE_CALLS = ("keypair_derand", "encaps_derand", "check_secret_key", "check_key_pair")
RHO = bytes(range(SEED_BYTES))


def calls_of(build: Linker, name: str, api: str, extra: tuple[str, ...] = ()) -> Kem:
    return Kem(build, SETS[name], api, extra)


def exercise(kem: Kem, number: int = 0) -> dict[str, Run]:
    """One exchange. Another costs the same, but for the rejections in its public matrix."""
    known = exchange(kem.params, number)
    outcomes: dict[str, tuple[Outcome, tuple[bytes, ...]]] = {}
    if kem.api == "plain":
        outcomes["keypair"] = kem.keypair(known.keypair_coins), (known.pk, known.sk)
    if not kem.is_masked:
        outcomes["encaps"] = kem.encaps(known.pk, known.encaps_coins), (known.ct, known.ss)
    outcomes["decaps"] = kem.decaps(known.sk, known.ct), (known.ss,)
    for name, (outcome, wanted) in outcomes.items():
        if (outcome.status, outcome.outputs) != (OK, wanted):
            raise Fault(f"{kem.api} {name} of {kem.params.name} differs from the oracle")
    return {name: outcome.run for name, (outcome, _) in outcomes.items()}


def exercise_on_average(kem: Kem) -> dict[str, Run]:
    """A key whose matrix takes as many blocks as that of the peers' figures: 12, 27 and 49."""
    return exercise(kem, 25)


def rehearse(kem: Kem) -> None:
    exercise(kem, 1)


def _one_matrix(kem: Kem) -> AbstractContextManager[None]:
    """Gives every key pair the same public seed, so that whole traces can be compared.

    The seed comes from the same coins as the secrets, and steers the rejection sampler. It is
    replaced in pk as the noise starts, which comes before the matrix.
    """
    # No build inlines either. The second is for `neon` and `helium`, where it opens each stream.
    routine = f"mlkem_transform_coins{kem.params.eta1}"
    streams = not any(one.startswith(routine) for one in kem.machine.symbols)
    return kem.meddling(
        "saber_keccak_clear" if streams else routine,
        lambda: kem.machine.memory.mem_write(kem.outputs[0] + kem.params.vector_bytes, RHO),
    )


@cache
def _inputs(params: ParameterSet, count: int) -> tuple[list[bytes], bytes, list[bytes], bytes]:
    """Coins; and whole secret keys of one matrix, of which the first has that pk and accepts ct."""
    coins = [exchange(params, number).keypair_coins for number in range(count)]
    pks, sks = zip(
        *(
            key_pair(noise(params, 2 * n), noise(params, 2 * n + 1), RHO, one[SEED_BYTES:])
            for n, one in enumerate(coins)
        ),
        strict=True,
    )
    return coins, pks[0], list(sks), oracle.encaps(params, pks[0], RHO)[0]


def _damaged(sks: list[bytes]) -> list[bytes]:
    """Each in its own way: a value out of range, s not small, and a stored hash cut short."""
    return [
        (with_value(sk, 131, Q), with_value(sk, 300, n), sk[:-48] + bytes(48))[n % 3]
        for n, sk in enumerate([*sks, sks[0]])
    ]


def _with_status(name: str, status: int, outcomes: list[Outcome]) -> LookAlikes:
    assert {one.status for one in outcomes} == {status}, name
    yield name, [one.run for one in outcomes]
    if name.startswith("decaps") and outcomes[0].preparation:
        yield f"preparing for {name}", [one.preparation for one in outcomes if one.preparation]


def look_alikes(kem: Kem, count: int) -> LookAlikes:
    coins, pk, sks, ct = _inputs(kem.params, count)
    if kem.api == "plain":
        with _one_matrix(kem):
            outcomes = [kem.keypair(one) for one in coins]
        yield from _with_status("keypair", OK, outcomes)
        yield "keypair, failing RNG", [kem.keypair(one[SEED_BYTES:]).run for one in coins]
    if not kem.is_masked:
        yield from _with_status("encaps", OK, [kem.encaps(pk, one[:SEED_BYTES]) for one in coins])
    outcomes = [kem.decaps(sk, ct) for sk in sks]
    assert [one.outputs for one in outcomes] == [(oracle.decaps(kem.params, sk, ct),) for sk in sks]
    yield from _with_status("decaps", OK, outcomes)
    outcomes = [kem.decaps(sk, ct) for sk in _damaged(sks)]
    yield from _with_status("decaps, damaged key", ERR_KEY, outcomes)


def side_look_alikes(kem: Kem, count: int) -> LookAlikes:
    coins, pk, sks, _ = _inputs(kem.params, count)
    keys, sent = (kem.params.pk_bytes, kem.params.sk_bytes), (kem.params.ct_bytes, SEED_BYTES)
    with _one_matrix(kem):
        outcomes = [kem.run("keypair_derand", keys, one) for one in coins]
    yield from _with_status("keypair_derand", OK, outcomes)
    outcomes = [kem.run("encaps_derand", sent, pk, one[:SEED_BYTES]) for one in coins]
    yield from _with_status("encaps_derand", OK, outcomes)
    for status, secret_keys in ((OK, sks), (ERR_KEY, _damaged(sks))):
        outcomes = [kem.run("check_secret_key", (), sk) for sk in secret_keys]
        yield from _with_status(f"check_secret_key, status {status}", status, outcomes)
    outcomes = [kem.run("check_key_pair", (), pk, sks[0], coins=c[:SEED_BYTES]) for c in coins]
    yield from _with_status("check_key_pair", OK, outcomes)


CHECKS = Checks(
    calls_of, exercise, look_alikes, SIDE_CALLS, side_look_alikes, rehearse, exercise_on_average
)
