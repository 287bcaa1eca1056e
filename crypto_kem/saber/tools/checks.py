"""Saber in the checks that all schemes share. `Checks` in mupq/calls.py is the contract."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import cache

from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.calls import ERR_KEY, OK, OPERATIONS, Kem
from crypto_kem.saber.tools.samples import exchange, with_coefficient
from crypto_kem.saber.tools.sets import SETS, ParameterSet
from mupq.calls import Checks, Linker, LookAlikes, Outcome
from mupq.model.machine import Fault, Run


def calls_of(build: Linker, name: str, api: str, extra: tuple[str, ...] = ()) -> Kem:
    return Kem(build, SETS[name], api, extra)


def exercise(kem: Kem) -> dict[str, Run]:
    """One exchange; the code runs in constant time, so any other would cost the same."""
    known = exchange(kem.params)
    operations: dict[str, tuple[Callable[[], Outcome], tuple[bytes, ...]]] = {
        "keypair": (lambda: kem.keypair(known.keypair_coins), (known.pk, known.sk)),
        "encaps": (lambda: kem.encaps(known.pk, known.encaps_coins), (known.ct, known.ss)),
        "decaps": (lambda: kem.decaps(known.sk, known.ct), (known.ss,)),
    }
    runs = {}
    for name in OPERATIONS[kem.api]:
        operation, wanted = operations[name]
        outcome = operation()
        if (outcome.status, outcome.outputs) != (OK, wanted):
            raise Fault(f"{kem.api} {name} of {kem.params.name} differs from the oracle")
        runs[name] = outcome.run
    return runs


@cache
def _inputs(params: ParameterSet, count: int) -> tuple[list[bytes], bytes, list[bytes], bytes]:
    generator = random.Random(count)
    matrix_coins = generator.randbytes(32)
    coins = [matrix_coins + generator.randbytes(64) for _ in range(count)]
    keys = [oracle.keypair(params, one) for one in coins]
    pk, sk = keys[0]
    ct, _ = oracle.encaps(params, pk, matrix_coins)
    # Other secrets beside the same public key: the first accepts ct, and the rest reject it.
    public_part = sk[params.secret_bytes : -32]
    sks = [other[: params.secret_bytes] + public_part + other[-32:] for _, other in keys]
    return coins, pk, sks, ct


def _corrupted(params: ParameterSet, sks: list[bytes]) -> list[bytes]:
    beyond = params.mu // 2 + 1
    return [with_coefficient(params, sk, 131 * n % 512, beyond + n) for n, sk in enumerate(sks)]


def look_alikes(kem: Kem, count: int) -> LookAlikes:
    params = kem.params
    coins, pk, sks, ct = _inputs(params, count)
    if "keypair" in OPERATIONS[kem.api]:
        yield "keypair", [kem.keypair(one).run for one in coins]
        yield "keypair, failing RNG", [kem.keypair(one[32:]).run for one in coins]
    if "encaps" in OPERATIONS[kem.api]:
        yield "encaps", [kem.encaps(pk, one[32:64]).run for one in coins]
    for name, keys in (("decaps", sks), ("decaps, corrupt key", _corrupted(params, sks))):
        outcomes = [kem.decaps(key, ct) for key in keys]
        if keys is sks:
            assert [one.outputs for one in outcomes] == [
                (oracle.decaps(params, key, ct),) for key in keys
            ]
        yield name, [one.run for one in outcomes]
        if preparations := [one.preparation for one in outcomes if one.preparation]:
            yield f"preparing for {name}", preparations


SIDE_CALLS = ("keypair_derand", "encaps_derand", "check_secret_key", "check_key_pair")


def side_look_alikes(kem: Kem, count: int) -> LookAlikes:
    params = kem.params
    coins, pk, sks, _ = _inputs(params, count)

    def run(name: str, sizes: tuple[int, ...], *inputs: bytes) -> Run:
        kem.machine.free_buffers()
        return kem.call(name, *map(kem.output, sizes), *map(kem.input, inputs))

    keys, exchanged = (params.pk_bytes, params.sk_bytes), (params.ct_bytes, 32)
    yield "keypair_derand", [run("keypair_derand", keys, one) for one in coins]
    yield "encaps_derand", [run("encaps_derand", exchanged, pk, one[32:64]) for one in coins]
    whole = [oracle.keypair(params, one)[1] for one in coins]
    # One public key and one ciphertext, since the time of m3_32bit may show both.
    own = [sks[0][:-32] + one[:32] for one in coins]
    for status, secret_keys in ((OK, own), (ERR_KEY, _inputs(params, count + 1)[2][1:])):
        runs = [kem.run("check_key_pair", (), pk, sk, coins=pk[:32]).run for sk in secret_keys]
        assert {one.result for one in runs} == {status}
        yield f"check_key_pair, status {status}", runs
    for status, secret_keys in ((OK, whole), (ERR_KEY, _corrupted(params, sks) + sks[1:])):
        runs = [run("check_secret_key", (), sk) for sk in secret_keys]
        assert {one.result for one in runs} == {status}
        yield f"check_secret_key, status {status}", runs


CHECKS = Checks(calls_of, exercise, look_alikes, SIDE_CALLS, side_look_alikes)
