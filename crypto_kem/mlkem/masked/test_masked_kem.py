"""What is ML-KEM's own in the masked calls. common/masking/tests has the rest."""

import random

from crypto_kem.mlkem.tests.cases import each_set
from crypto_kem.mlkem.tests.masked_device import MASKED, Device
from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.calls import ERR_KEY, ERR_RNG, OK
from crypto_kem.mlkem.tools.definitions import twelves
from crypto_kem.mlkem.tools.samples import exchange, key_pair, noise, secret_key, with_value
from crypto_kem.mlkem.tools.sets import SETS, N, Q
from mupq.model.machine import RNG
from tests.support.cuts import leftovers
from tests.support.machines import flipped, quick_and_whole

LIGHT = SETS["mlkem512"]


@each_set
def test_a_stored_key_still_works(params):
    device = Device(MASKED, params)
    stored = device.fixture(1)
    assert (len(stored), device.parse(stored)[1]) == (device.size, device.known.sk)
    assert device.decaps(stored, device.known.ct)[:2] == (OK, device.known.ss)


@each_set
@quick_and_whole("count", 2, 50)
def test_exchanges_and_arbitrary_ciphertexts(params, count):
    device, size = Device(MASKED, params), params.ct_bytes
    for number in range(1, count):
        known = exchange(params, number)
        _, stored = device.imported(known.sk)
        _, cache = device.expanded(stored)
        for ct in (known.ct, bytes(size), b"\xff" * size, random.Random(number).randbytes(size)):
            right = OK, oracle.decaps(params, known.sk, ct)
            assert (
                device.decaps(stored, ct)[:2] == device.decaps(stored, ct, cache=cache)[:2] == right
            )


@each_set
@quick_and_whole("step", N - 1, 5)
def test_the_lowest_bit_of_every_part_of_the_ciphertext_counts(params, step):
    """These flips leave the message as it is, so the comparison alone can notice them."""
    device = Device(MASKED, params)
    stored, places = device.new_key(), range(0, N, step)
    bits = [params.du * (N * row + at) for row in range(params.rank) for at in places]
    for bit in bits + [params.du * N * params.rank + params.dv * at for at in places]:
        ct = flipped(device.known.ct, bit)
        assert device.decaps(stored, ct)[:2] == (OK, device.right(ct))


@each_set
def test_import_refuses_and_leaves_zeros(params):
    device = Device(MASKED, params)
    sk, zeros = device.known.sk, bytes(device.size)
    for index in range(params.rank + 1):
        device.fail_at(index)
        assert device.imported(sk) == (ERR_RNG, zeros)
    assert device.imported(sk, rng=0) == (ERR_RNG, zeros)
    last = 8 * params.vector_bytes - 12
    for damaged in (flipped(sk, last), flipped(sk, last + 12), bytes(384) + sk[384:]):
        assert device.imported(damaged) == (ERR_KEY, zeros)


def test_import_takes_a_value_modulo_q_as_decapsulation_does():
    device = Device(MASKED, LIGHT)
    sk = device.known.sk
    at, value = next((n, x) for n, x in enumerate(twelves(sk[:384]).tolist()) if x + Q < 4096)
    status, stored = device.imported(with_value(sk, at, value + Q))
    assert (status, device.parse(stored)[1]) == (OK, sk)


def test_a_key_that_is_wiped_during_its_import_is_refused():
    device = Device(MASKED, LIGHT)
    machine, size = device.machine, LIGHT.sk_bytes
    key, sk = machine.put(bytes(device.size)), machine.put(device.known.sk)
    with device.kem.meddling("mlkem_exceeds", lambda: machine.memory.mem_write(sk, bytes(size))):
        assert device.kem.call("masked_import", key, sk, RNG | 1, 0).result == ERR_KEY


@each_set
def test_the_check_finds_one_coefficient_beyond_eta(params):
    device = Device(MASKED, params)
    for part, row, sign in ((0, 0, 1), (0, -1, -1), (1, 0, -1), (1, -1, 1)):
        for size, status in ((params.eta1, OK), (params.eta1 + 1, ERR_KEY)):
            vectors = [noise(params, 0), noise(params, 1)]
            vectors[part][:, 201] = 0  # so that the sum, which the import checks, stays small
            vectors[part][row, 201] = sign * size
            imported, stored = device.imported(key_pair(*vectors, bytes(range(32)), b"z" * 32)[1])
            assert (imported, device.checked(stored)[0]) == (OK, status)


def test_the_check_finds_a_bad_public_key():
    device = Device(MASKED, LIGHT)
    pk, sk = device.known.pk, device.known.sk
    at, value = next((n, x) for n, x in enumerate(twelves(pk[:384]).tolist()) if x + Q < 4096)
    unreduced = secret_key(sk[: LIGHT.vector_bytes], with_value(pk, at, value + Q), sk[-32:])
    status, stored = device.imported(unreduced)
    assert (status, device.checked(stored)[0]) == (OK, ERR_KEY)


def test_a_cache_of_another_key_or_set_or_copied_part_way():
    device, larger = Device(MASKED, LIGHT), Device(MASKED, SETS["mlkem768"])
    stored = device.new_key()
    own, other = device.expanded(stored)[1], device.expanded(device.new_key(1))[1]
    caches = [other, larger.expanded(larger.new_key())[1]]
    for cache in (*caches, *leftovers(own, [other], (0, 2, 6, 1000, len(own) - 2))):
        assert device.decaps(stored, device.known.ct, cache=cache)[:2] == (ERR_KEY, bytes(32))
    assert device.decaps(stored, device.known.ct, cache=own)[:2] == (OK, device.known.ss)
