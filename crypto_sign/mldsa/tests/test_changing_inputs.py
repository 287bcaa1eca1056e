"""Inputs that change in mid-call, as in an external flash. No content that they ever have is good,
but a verifier that read them twice would accept."""

import itertools
from contextlib import contextmanager

import numpy as np
import pytest
from unicorn.unicorn_const import UC_HOOK_BLOCK

from crypto_sign.mldsa.tests import model
from crypto_sign.mldsa.tests.cases import signer_of
from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.calls import ERR_KEY, ERR_SIGNATURE
from crypto_sign.mldsa.tools.samples import seed_of
from crypto_sign.mldsa.tools.sets import SECRETS_AT, SETS
from tests.support.machines import flipped

PARAMS, M = SETS["mldsa44"], b"never signed"
PK, SK = oracle.keypair(PARAMS, seed_of(0))
KEY, MU = model.Key(PARAMS, SK), oracle.mu(PK, M)


@contextmanager
def watching(machine, routines, watcher):
    """`watcher` gets the number of each entry to any of the routines."""
    count, entries = itertools.count(), [machine.symbols[one] & ~1 for one in routines]
    hooks = [
        machine.uc.hook_add(UC_HOOK_BLOCK, lambda *_: watcher(next(count)), None, at, at)
        for at in entries
    ]
    machine.cpu.retranslate()
    try:
        yield
    finally:
        for hook in hooks:
            machine.uc.hook_del(hook)


def verify(signer, call, routines, contents):
    """The status, and how often the routines ran. `contents` has the signature and the key that
    are there at first, under None, and from an entry to a routine on, under its number."""
    machine, seen = signer.machine, []
    machine.free_buffers()
    sig, pk = places = [signer.input(one) for one in contents[None]]

    def change(moment):
        seen.append(moment)
        for place, content in zip(places, contents.get(moment, ()), strict=False):
            machine.uc.mem_write(place, content)

    with watching(machine, routines, change):
        run = signer.call(call, sig, PARAMS.sig_bytes, signer.input(M), len(M), 0, 0, pk)
    return run.result, len(seen)


def another_commitment():
    """The challenge of a real signature, and then the hash that this message would need."""
    *_, real = KEY.attempts(oracle.mu(PK, b"signed"))
    stream = model.shake(real.commitment, 400)
    y = real.z - KEY.s1 @ model.times(model.sample_in_ball(PARAMS.tau, stream[:8], stream[8:]))
    sig = real.encoded()
    return (sig, PK), (KEY.attempt(MU, y).commitment + sig[PARAMS.z_at :], PK)


def another_key():
    """The real key for the hash, and the forger's for the arithmetic."""
    pk, sk = oracle.twin(PARAMS, PK[:32], seed_of(1))
    sig = oracle.sign(PARAMS, sk[:64] + SK[64:SECRETS_AT] + sk[SECRETS_AT:], M)
    return (sig, PK), (sig, pk)


def a_longer_response():
    """A short z for the test of the norm, and a long one that solves the equation."""
    tried = (KEY.attempt(MU, model.masks(PARAMS, b"", kappa)) for kappa in itertools.count(0, 4))
    long = next(one for one in tried if one.fails == ["z"] and abs(one.z).max() < PARAMS.gamma1)
    return (long.encoded(long.z // 2), PK), (long.encoded(), PK)


def another_encoding():
    """A hint that is well formed, and the right one with a position twice."""
    sig, at = oracle.sign(PARAMS, SK, M), PARAMS.hint_at
    positions, ends = sig[at : at + PARAMS.omega], sig[at + PARAMS.omega :]
    twice = positions[:1] + positions[:-1] + bytes(end + 1 for end in ends)
    return (sig[:at].ljust(len(sig), b"\0"), PK), (sig[:at] + twice, PK)


@pytest.mark.parametrize(
    "pair", [another_commitment, another_key, a_longer_response, another_encoding]
)
@pytest.mark.parametrize(
    ("code", "call"), [("m4fstack", "verify"), ("m4fspeed", "verify"), ("m4fstack", "verify_small")]
)
def test_no_moment_of_a_change_makes_a_forgery(code, call, pair):
    signer, routines = signer_of(PARAMS.name, code), ["mldsa_ntt", "mldsa44_use_hint"]
    first, later = pair()
    status, moments = verify(signer, call, routines, {None: first})
    assert status == verify(signer, call, routines, {None: later})[0] == ERR_SIGNATURE
    for moment in range(0, moments, 1 + moments // 6):
        assert verify(signer, call, routines, {None: first, moment: later})[0] == ERR_SIGNATURE


@pytest.mark.parametrize("row", [0, 1, PARAMS.rows - 1])
def test_the_small_verifier_takes_one_response_for_all_rows(row):
    """One row is solved with a z of its own, which differs in a single polynomial."""
    signer, routines = signer_of(PARAMS.name, "m4fstack"), ["mldsa44_sample_challenge"]

    def solved(number):
        y = np.tile(model.masks(PARAMS, b"", 5 * number), (PARAMS.rows, 1, 1))
        y[row, row] = model.masks(PARAMS, b"", 5 * number + 4)[0]
        return KEY.attempt(MU, y)

    attempt = next(one for one in map(solved, itertools.count()) if not one.fails)
    readings = {n: (attempt.encoded(z), PK) for n, z in enumerate(attempt.z)}
    verdict = verify(signer, "verify_small", routines, readings | {None: readings[0]})
    assert verdict == (ERR_SIGNATURE, max(row, 1) + 1)


@pytest.mark.parametrize("code", ["m4fstack", "m4fspeed"])
@pytest.mark.parametrize("at", [0, SECRETS_AT, PARAMS.t0_at, PARAMS.sk_bytes - 1])
def test_a_secret_key_that_changes_after_its_check_gives_no_signature(code, at):
    signer = signer_of(PARAMS.name, code)
    signer.machine.free_buffers()
    sig, sk, rnd = signer.output(PARAMS.sig_bytes), signer.input(SK), signer.input(bytes(32))
    changed = flipped(SK, 8 * at)

    def change(_):
        signer.machine.uc.mem_write(sk, changed)

    with watching(signer.machine, ["mldsa44_expand_mask"], change):
        status = signer.call("sign_derand", sig, 0, 0, 0, 0, sk, rnd).result
    assert (status, any(signer.machine.get(sig, PARAMS.sig_bytes))) == (ERR_KEY, False)
