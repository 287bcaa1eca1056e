"""Runs calls that differ in their secrets alone, and reports whatever tells them apart."""

import random
from functools import cache

from crypto_kem.saber.tests.exchanges import with_coefficient
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.kem import ERR_KEY, OK, OPERATIONS

# What the public function and the wipe itself may leave: pointers, and the caller's registers.
ENTRY_FRAME_BYTES = 160


@cache
def _inputs(params, count):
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


def _corrupted(params, sks):
    beyond = params.mu // 2 + 1
    return [with_coefficient(params, sk, 131 * n % 512, beyond + n) for n, sk in enumerate(sks)]


def groups(kem, count=2):
    """(name, runs): nothing that an attacker can see may differ within `runs`."""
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
        if outcomes[0].preparation:
            yield f"preparing for {name}", [one.preparation for one in outcomes]


SIDE_CALLS = ("keypair_derand", "encaps_derand", "check_secret_key")


def side_groups(kem, count=2):
    """The same for SIDE_CALLS."""
    params = kem.params
    coins, pk, sks, _ = _inputs(params, count)

    def run(name, sizes, *inputs):
        kem.machine.free_buffers()
        return kem.call(name, *map(kem.output, sizes), *map(kem.input, inputs))

    keys, exchanged = (params.pk_bytes, params.sk_bytes), (params.ct_bytes, 32)
    yield "keypair_derand", [run("keypair_derand", keys, one) for one in coins]
    yield "encaps_derand", [run("encaps_derand", exchanged, pk, one[32:64]) for one in coins]
    for status, secret_keys in ((OK, sks), (ERR_KEY, _corrupted(params, sks))):
        runs = [run("check_secret_key", (), sk) for sk in secret_keys]
        assert {one.result for one in runs} == {status}
        yield f"check_secret_key, status {status}", runs


def findings(kem, count=2, groups=groups):
    """Each secret-dependent branch, address or operand, and each secret left behind."""
    found = []
    for name, (first, *others) in groups(kem, count):
        # Later calls may hide a wipe that is too shallow, by overwriting with public data.
        if any(first.leftovers[: max(first.stack - ENTRY_FRAME_BYTES, 0)]):
            found.append(f"{name}: the wipe stops short of the {first.stack} bytes of stack used")
        for other in others:
            if where := kem.machine.first_difference(first.trace, other.trace):
                found.append(f"{name}: secret-dependent {where}")
            pairs = enumerate(zip(first.leftovers, other.leftovers, strict=False))
            if left := [at for at, (a, b) in pairs if a != b]:
                found.append(
                    f"{name}: {len(left)} secret-dependent bytes stay behind, {left[0]} to"
                    f" {left[-1]} bytes above the bottom of {first.stack} bytes of stack"
                )
    return found
