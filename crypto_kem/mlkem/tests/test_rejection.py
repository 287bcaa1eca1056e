"""The comparison of decapsulation sees every bit of the ciphertext.

Under an honest key most flips change the message too, and are then rejected whatever the comparison
overlooks. The secret of these keys is a constant, 1 or 2, so one of them decrypts as before.
"""

import hashlib
from functools import cache

import numpy as np
import pytest

from crypto_kem.mlkem.tests.cases import each_api, each_set, each_variant, kem_of
from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.calls import OK
from crypto_kem.mlkem.tools.samples import key_pair, noise
from crypto_kem.mlkem.tools.sets import SETS
from tests.support.host import host_library
from tests.support.machines import flipped

Z = bytes(range(32))


@cache
def tolerant(params, constant=1):
    """sk, an honest ciphertext and its secret."""
    s = np.zeros((params.rank, 256), int)
    s[:, 0] = constant
    pk, sk = key_pair(s, noise(params, 0), Z, Z)
    return sk, *oracle.encaps(params, pk, Z)


def rejection(ct):
    return hashlib.shake_256(Z + ct).digest(32)


@pytest.mark.parametrize(
    "name", ["mlkem512", *(pytest.param(one, marks=pytest.mark.whole) for one in list(SETS)[1:])]
)
def test_every_bit_on_the_host(name):
    params, ss = SETS[name], bytearray(32)
    decaps = getattr(host_library("mlkem"), f"{name}_decaps")
    for bit in range(8 * params.ct_bytes):
        sk, ct, _ = tolerant(params, 2 if bit % params.du == params.du - 1 else 1)
        forged = flipped(ct, bit)
        assert (decaps(ss, forged, sk), ss) == (OK, rejection(forged)), bit


@each_variant
@each_set
@each_api
def test_every_bit_of_a_word_and_the_ends_of_each_row(variant, params, api):
    kem, (sk, ct, ss) = kem_of(variant, params, api), tolerant(params)
    row = 256 * params.du
    harmless = [bit for bit in range(params.rank * row) if bit % params.du < params.du - 3]
    places = range(32) if api == "plain" else (0, 31)
    bits = [[bit for bit in harmless if bit % 32 == place][2 * place] for place in places]
    bits += [j * row + at for j in range(params.rank) for at in (0, row - 8)]
    assert kem.decaps(sk, ct).outputs == (ss,)
    for bit in (*bits, params.rank * row, 8 * params.ct_bytes - params.dv):
        forged = flipped(ct, bit)
        assert kem.decaps(sk, forged).outputs == (rejection(forged),), bit


@each_api
def test_a_forgery_that_turns_honest_in_mid_call_stays_one_on_aarch64(api):
    """Or else the verdict would tell whether the forgery decrypts to a chosen message."""
    params = SETS["mlkem512"]
    kem, (sk, ct, _) = kem_of("neon", params, api), tolerant(params)
    kem.machine.free_buffers()
    if api == "expanded":
        kem.expand("secret", sk)
    key = kem.key_object if api == "expanded" else kem.input(sk)
    forged = flipped(ct, 0)
    ss, received = kem.output(32), kem.machine.put(forged)
    with kem.meddling("mlkem_neon_compress1", lambda: kem.machine.memory.mem_write(received, ct)):
        kem.call("decaps" + "_expanded" * (api == "expanded"), ss, received, key)
    assert (kem.machine.get(received, len(ct)), kem.machine.get(ss, 32)) == (ct, rejection(forged))
