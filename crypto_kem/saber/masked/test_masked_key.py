"""What is Saber's own in its stored keys and caches."""

import pytest

from crypto_kem.saber.tests.exchanges import each_set, exchange
from crypto_kem.saber.tests.masked_device import (
    MASKED,
    Device,
    each_masked,
    each_pair,
)
from crypto_kem.saber.tools.calls import ERR_KEY, OK
from crypto_kem.saber.tools.sets import SETS
from tests.support.cuts import leftovers
from tests.support.machines import flipped

LIGHT, FAST = SETS["lightsaber"], "m4fspeed-masked"
ZEROS = bytes(32)


@each_set
@each_masked
@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_key_still_works(version, variant, params):
    """Release 1.0.0 wrote format 1, which the first call turns into format 2."""
    device = Device(variant, params)
    stored = device.fixture(version)
    assert len(stored) == device.size
    assert device.parse(stored, version)[1] == device.known.sk
    status, ss, after = device.decaps(stored, device.known.ct)
    assert (status, ss) == (OK, device.known.ss)
    assert device.parse(after)[1] == device.known.sk


@each_pair
def test_a_damaged_key_of_format_1_is_refused_and_never_becomes_format_2(variant, params):
    """That format has no checksum, and nothing that could check z."""
    device = Device(variant, params)
    stored = device.fixture(1)
    later = stored[:8] + device.checked(stored)[1][8:]
    s_end, pk = 8 + 2 * params.secret_bytes, device.size - params.pk_bytes - 32
    bits = (0, 31, 8 * 8, 8 * s_end - 1, 8 * pk, 8 * device.size - 1)
    damaged = [*leftovers(later, [stored], (200, s_end - 2)), *leftovers(stored, [], [pk + 99])]
    for key in (*damaged, *(flipped(stored, bit) for bit in bits), stored[:-1] + b"\xff"):
        status, ss, after = device.decaps(key, device.known.ct)
        assert (status, ss, after[:8]) == (ERR_KEY, ZEROS, key[:8])


def test_the_check_finds_a_key_that_was_damaged_before_its_import():
    device = Device(FAST, LIGHT)
    sk = device.known.sk
    for damaged in (bytes(4) + sk[4:], flipped(sk, 8 * (len(sk) - 33))):
        status, stored = device.imported(damaged)
        assert (status, device.checked(stored)[0]) == (OK, ERR_KEY)


def test_a_cache_of_another_key_set_or_variant_or_copied_part_way():
    def cache_of(variant, params, seed=0):
        maker = Device(variant, params)
        return maker.expanded(maker.new_key(seed))[1]

    own, others = cache_of(FAST, LIGHT), [cache_of(FAST, LIGHT, 1)]
    caches = [*others, *leftovers(own, others, (0, 2, 6, 4096, len(own) - 2))]
    caches += [cache_of(FAST, SETS["saber"]), *(cache_of(v, LIGHT) for v in MASKED if v != FAST)]
    device = Device(FAST, LIGHT)
    stored = device.new_key()
    for cache in caches:
        status, ss, stored = device.decaps(stored, exchange(LIGHT).ct, cache=cache)
        assert (status, ss) == (ERR_KEY, ZEROS)
    assert device.decaps(stored, device.known.ct, cache=own)[:2] == (OK, device.known.ss)
