"""ML-KEM in the checks that all schemes share. `Checks` in mupq/calls.py is the contract."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from unicorn.unicorn_const import UC_HOOK_BLOCK

from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.kem import ERR_KEY, OK, Kem
from crypto_kem.mlkem.tools.samples import exchange, with_value
from crypto_kem.mlkem.tools.sets import SEED_BYTES, SETS, Q
from mupq.calls import Exchange, Linker, LookAlikes
from mupq.model.machine import Fault, Run

SIDE_CALLS = ("keypair_derand", "encaps_derand", "check_secret_key")


def calls_of(build: Linker, name: str, api: str, extra: tuple[str, ...] = ()) -> Kem:
    return Kem(build, SETS[name], extra)


def exercise(kem: Kem) -> dict[str, Run]:
    """One exchange. Another costs the same, but for the rejections in its public matrix."""
    known = exchange(kem.params)
    outcomes = {
        "keypair": (kem.keypair(known.keypair_coins), (known.pk, known.sk)),
        "encaps": (kem.encaps(known.pk, known.encaps_coins), (known.ct, known.ss)),
        "decaps": (kem.decaps(known.sk, known.ct), (known.ss,)),
    }
    for name, (outcome, wanted) in outcomes.items():
        if (outcome.status, outcome.outputs) != (OK, wanted):
            raise Fault(f"{name} of {kem.params.name} differs from the oracle")
    return {name: outcome.run for name, (outcome, _) in outcomes.items()}


def rehearse(kem: Kem) -> None:
    other = exchange(kem.params, 1)
    kem.keypair(other.keypair_coins)
    kem.encaps(other.pk, other.encaps_coins)
    kem.decaps(other.sk, other.ct)


@contextmanager
def _one_matrix(kem: Kem) -> Iterator[None]:
    """Gives every key pair the same public seed, so that whole traces can be compared.

    The seed comes from the same coins as the secrets, and steers the rejection sampler. It is
    replaced in pk as the noise starts, which comes before the matrix.
    """
    machine, seed = kem.machine, bytes(range(SEED_BYTES))
    # No build inlines either. The second is for `neon`, where it opens each stream.
    routines = {one.split(".")[0]: at & ~1 for one, at in machine.symbols.items()}
    entry = (
        routines.get(f"mlkem_transform_coins{kem.params.eta1}") or routines["saber_keccak_clear"]
    )

    def replace_seed(*_: object) -> None:
        machine.uc.mem_write(kem.outputs[0] + kem.params.vector_bytes, seed)

    hook = machine.uc.hook_add(UC_HOOK_BLOCK, replace_seed, None, entry, entry)
    machine.cpu.retranslate()
    yield
    machine.uc.hook_del(hook)


def _inputs(kem: Kem, count: int) -> tuple[list[Exchange], list[bytes]]:
    """Exchanges, and their secrets beside the first public key, whose ct only the first accepts."""
    exchanges = [exchange(kem.params, number) for number in range(count)]
    size = kem.params.vector_bytes
    public_part = exchanges[0].sk[size:-SEED_BYTES]
    return exchanges, [one.sk[:size] + public_part + one.sk[-SEED_BYTES:] for one in exchanges]


def look_alikes(kem: Kem, count: int) -> LookAlikes:
    exchanges, sks = _inputs(kem, count)
    pk, ct = exchanges[0].pk, exchanges[0].ct
    with _one_matrix(kem):
        runs = [kem.keypair(one.keypair_coins).run for one in exchanges]
    yield "keypair", runs
    yield "keypair, failing RNG", [kem.keypair(one.encaps_coins).run for one in exchanges]
    yield "encaps", [kem.encaps(pk, one.encaps_coins).run for one in exchanges]
    outcomes = [kem.decaps(sk, ct) for sk in sks]
    assert [one.outputs for one in outcomes] == [(oracle.decaps(kem.params, sk, ct),) for sk in sks]
    yield "decaps", [one.run for one in outcomes]
    runs = [kem.decaps(sk[:-48] + bytes(48), ct).run for sk in sks]
    assert {one.result for one in runs} == {ERR_KEY}
    yield "decaps, half-written key", runs


def side_look_alikes(kem: Kem, count: int) -> LookAlikes:
    exchanges, sks = _inputs(kem, count)
    keys, sent = (kem.params.pk_bytes, kem.params.sk_bytes), (kem.params.ct_bytes, SEED_BYTES)
    with _one_matrix(kem):
        runs = [kem.run("keypair_derand", keys, one.keypair_coins).run for one in exchanges]
    yield "keypair_derand", runs
    pk = exchanges[0].pk
    runs = [kem.run("encaps_derand", sent, pk, one.encaps_coins).run for one in exchanges]
    yield "encaps_derand", runs
    corrupt = [with_value(sk, 131 * n % 512, Q + n) for n, sk in enumerate(sks)]
    for status, secret_keys in ((OK, sks), (ERR_KEY, corrupt)):
        runs = [kem.run("check_secret_key", (), sk).run for sk in secret_keys]
        assert {one.result for one in runs} == {status}
        yield f"check_secret_key, status {status}", runs
