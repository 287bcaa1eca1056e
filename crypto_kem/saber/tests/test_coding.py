"""Sampling, the secret key's packing and the message's coding, each against the specification."""

import random

import pytest

from crypto_kem.saber.tests.exchanges import each_set
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EQ, POLY_Q_BYTES, N
from tests.support.arrays import put
from tests.support.machines import machine_for

NAMES = ("small_from_coins", "small_from_key", "small_to_key", "message_encode", "message_decode")

each_coding = pytest.mark.parametrize("variant", ["ref", "m4fspeed", "helium", "neon"])


def coder(variant, params):
    """A machine, and a way to call one of the set's functions on it."""
    machine = machine_for(variant, *(f"{params.name}_{name}" for name in NAMES))
    return machine, lambda name, *args: machine.call(f"{params.name}_{name}", *args).result


@each_set
@each_coding
def test_every_field_is_sampled_at_every_offset(variant, params):
    machine, call = coder(variant, params)
    generator = random.Random(0)
    fields = [field for field in range(1 << params.mu) for _ in range(8)]
    fields += [generator.getrandbits(params.mu) for _ in range(8 * N)]
    for start in range(0, len(fields), N):
        coins = oracle.pack([fields[start : start + N]], params.mu)
        out = machine.put(bytes(N // 2))
        call("small_from_coins", out, machine.put_readonly(coins))
        assert machine.get(out, N // 2) == oracle.pack_small(oracle.binomial(params, coins)[0])


@each_set
@each_coding
def test_a_secret_goes_to_the_key_and_back(variant, params):
    machine, call = coder(variant, params)
    generator, most = random.Random(0), params.mu // 2
    polys = [[value] * N for value in range(-most, most + 1)]
    polys += [[generator.randint(-most, most) for _ in range(N)] for _ in range(8)]
    for number, poly in enumerate(polys):
        key, small = machine.put(bytes(POLY_Q_BYTES), number % 4), machine.put(bytes(N // 2))
        call("small_to_key", key, machine.put_readonly(oracle.pack_small(poly)))
        assert machine.get(key, POLY_Q_BYTES) == oracle.pack([poly], EQ)
        assert call("small_from_key", small, key) == 0
        assert machine.get(small, N // 2) == oracle.pack_small(poly)


@each_set
@each_coding
def test_one_coefficient_out_of_range_is_reported(variant, params):
    machine, call = coder(variant, params)
    generator, most = random.Random(0), params.mu // 2
    near = [sign * size for size in range(most + 1, 10) for sign in (1, -1)]
    one_bit_wrong = [base ^ 1 << bit for bit in range(3, EQ) for base in (0, -1)]
    cases = [(at, value) for at in (*range(8), *range(248, N)) for value in near + one_bit_wrong]
    cases += [(at, generator.choice(near)) for at in range(N)]
    poly = [generator.randint(-most, most) for _ in range(N)]
    for at, value in cases:
        machine.free_buffers()
        key = machine.put_readonly(oracle.pack([[*poly[:at], value, *poly[at + 1 :]]], EQ))
        assert call("small_from_key", machine.put(bytes(N // 2)), key) != 0, (at, value)


@each_set
@each_coding
def test_a_message_is_coded_whatever_the_high_bits_of_v(variant, params):
    machine, call = coder(variant, params)
    generator, size = random.Random(0), 32 * params.et
    for number in range(24):
        edges = [0xFFFF - generator.randrange(300) for _ in range(N)]
        v = edges if number % 3 == 0 else [generator.getrandbits(16) for _ in range(N)]
        message, c = generator.randbytes(32), generator.randbytes(size)

        buffer = put(machine, "H", v)
        assert call("message_encode", buffer, machine.put_readonly(message, number % 4)) == buffer
        assert machine.get(buffer, size) == oracle.encode_message(params, v, message)

        out = machine.put(bytes(32), number % 4)
        call("message_decode", out, put(machine, "H", v), machine.put_readonly(c, number % 4))
        assert machine.get(out, 32) == oracle.decode_message(params, v, c)
