"""RSA keys on the host: good ones of every shape, and each way in which one can be unfit."""

import random
from math import gcd

import pytest

from crypto_core.bigmod.tests.host import OnHost
from crypto_core.bigmod.tools.calls import ERR_INPUT, ERR_KEY, ERR_RNG, OK
from crypto_core.bigmod.tools.keys import DIGEST, E, Key, prime, quick_key, seeded_key
from tests.support.host import Rng
from tests.support.machines import flipped

REFUSED = (ERR_KEY, 0)


def close_primes():
    p = prime(1024, 0)
    return Key(p, next(q for q in range(p + 2, 2 * p, 2) if q % 15 == 2 and pow(2, q - 1, q) == 1))


SHAPES = {
    "p above q": lambda: Key(*sorted((prime(1024, 0), prime(1024, 1)), reverse=True)),
    "p below q": lambda: Key(*sorted((prime(1024, 0), prime(1024, 1)))),
    "short p": lambda: Key(prime(1017, 2), prime(1024, 0)),
    "short q": lambda: Key(prime(1024, 0), prime(1017, 2)),
    "close primes": close_primes,
    "e = 3": lambda: Key(prime(1024, 0, 3), prime(1024, 1, 3), 3),
    "the largest e": lambda: Key(prime(1024, 0, 2**32 - 1), prime(1024, 1, 2**32 - 1), 2**32 - 1),
    "3072 bits": lambda: seeded_key(3072),
    "4096 bits": lambda: seeded_key(4096),
}


@pytest.mark.parametrize(
    "shape", [pytest.param(one, marks=[pytest.mark.whole] * ("4096" in one)) for one in SHAPES]
)
def test_a_key_of_any_shape_gives_the_root(shape):
    key, chance = SHAPES[shape](), random.Random(shape)
    host = OnHost(-(-key.n.bit_length() // 1024) * 1024)
    packed = key.packed(host.size)
    roots = [0, 1, key.p, key.q, key.n - 1, *(chance.randrange(key.n) for _ in range(6))]
    for seed, root in enumerate(roots):
        power = pow(root, key.e, key.n)
        assert host.rsa_public(root, key.n, key.e) == (OK, power)
        assert host.rsa_private(power, packed, Rng(seed)) == (OK, root)
    assert host.verify(key.signature(DIGEST, host.size), DIGEST, key.n, key.e) == OK
    assert host.check_key_pair(key.n, key.e, packed) == OK


def test_short_exponents_and_many_blinding_factors():
    host, chance = OnHost(), random.Random(0)
    for seed in range(200):
        key = quick_key(2048, seed)
        number, factor = chance.randrange(key.n), chance.getrandbits(2048) | 1
        while gcd(factor, key.n) > 1:
            factor += 2
        given = host.bytes(number), key.packed(256), key.EXPONENT_BYTES
        rng = Rng(factor.to_bytes(256, "little"))
        right = OK, pow(number, key.d, key.n)
        assert host.number("rsa_private_sized", *given, rng, None) == right
    assert host.rsa_private(number, key.packed(256), Rng(rng.drawn)) == right


def test_a_qinv_that_is_not_reduced_serves():
    host, key = OnHost(), SHAPES["short p"]()
    *members, qinv = key.members(256)
    larger = (int.from_bytes(qinv) + key.p).to_bytes(128)
    packed = b"".join([*members, larger, key.packed(256)[-4:]])
    assert host.rsa_private(2, packed) == (OK, pow(2, key.d, key.n))


def with_stretch(n, at, word):
    data = n.to_bytes(256)
    return int.from_bytes(data[:at] + word * 4 + data[at + 16 :])


N = seeded_key(2048).n
UNFIT = {
    "e = 1": (N, 1),
    "an even e": (N, E + 1),
    "an even n": (N - 1, E),
    "a first byte of zero": (N % 2**2040, E),
    **{f"painted at {at}": (with_stretch(N, at, b"\x81\2\3\5"), E) for at in range(0, 256, 16)},
    "erased at its end": (with_stretch(N, 240, b"\xff" * 4), E),
    "wiped in its middle": (with_stretch(N, 128, bytes(4)), E),
}


@pytest.mark.parametrize("case", UNFIT)
def test_each_clause_alone_refuses_a_public_key(case):
    """The private operation refuses it before it draws, and so not by its check of the result."""
    host, (n, e), rng = OnHost(), UNFIT[case], Rng(0)
    packed = host.bytes(n) + seeded_key(2048).packed(256)[256:-4] + e.to_bytes(4, "little")
    assert host.verify(2, DIGEST, n, e) == host.check_key_pair(n, e, packed) == ERR_KEY
    assert host.rsa_public(2, n, e) == host.rsa_private(2, packed, rng) == REFUSED
    assert not rng.drawn
    assert n % 2 == 0 or host.number("expmod_public", host.bytes(2), 3, host.context(n)) == (OK, 8)


def test_a_public_key_just_within_each_clause_is_taken():
    host, almost = OnHost(), with_stretch(N, 128, bytes(4))
    for n, e in (
        (N, 3),
        (N % 2**2040 + 2**2040, E),
        (almost + 2**1000, E),
        (almost >> 8 | 1 << 2047 | 1, E),
    ):
        assert host.rsa_public(n - 1, n, e) == (OK, n - 1)
        assert host.rsa_public(n, n, e) == (ERR_INPUT, 0)


def test_damage_to_any_member_gives_no_result():
    host, key, chance = OnHost(), seeded_key(2048), random.Random(0)
    packed, number = key.packed(256), chance.getrandbits(2000)
    for start, size in ((0, 256), *((at, 128) for at in range(256, 896, 128)), (896, 4)):
        for bit in (7, 8 * size - 8, chance.randrange(8 * size)):
            assert host.rsa_private(number, flipped(packed, 8 * start + bit)) == REFUSED
    for fill in (b"\0", b"\xff"):
        assert host.rsa_private(number, packed[:256] + fill * 640 + packed[-4:]) == REFUSED


def test_the_pairwise_test_finds_a_key_of_another_pair():
    host, key, other = OnHost(), seeded_key(2048), SHAPES["e = 3"]()
    packed = key.packed(256)
    for n, e, private in (
        (key.n, 3, packed),
        (other.n, E, packed),
        (key.n, E, other.packed(256)),
        (key.n + 2**2040, E, packed),
        (key.n, E, flipped(packed, 8 * 600)),
    ):
        assert host.check_key_pair(n, e, private) == ERR_KEY
    assert host.check_key_pair(key.n, E, packed, Rng(b"")) == ERR_RNG


def test_a_blinding_factor_that_shares_a_prime_with_the_modulus_gives_no_result():
    """Any bit of the draw that went unused would make another factor of it."""
    host, key = OnHost(), seeded_key(2048)
    multiple = key.p * (random.Random(0).getrandbits(1024) | 1)
    for factor, outcome in ((multiple, REFUSED), (multiple + 2, (OK, pow(2, key.d, key.n)))):
        rng = Rng(factor.to_bytes(256, "little"))
        assert host.rsa_private(2, key.packed(256), rng) == outcome
