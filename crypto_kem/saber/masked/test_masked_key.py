"""A masked key in storage, and under resets and pre-emption."""

from contextlib import contextmanager
from itertools import pairwise

import pytest
from unicorn.unicorn_const import UC_HOOK_CODE

from crypto_kem.saber.tests.cuts import leftovers
from crypto_kem.saber.tests.exchanges import each_set, exchange
from crypto_kem.saber.tests.masked_device import (
    MASKED,
    Device,
    each_masked,
    each_pair,
    fixture,
    parse,
)
from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.kem import ERR_KEY, ERR_RNG, OK
from crypto_kem.saber.tools.sets import SETS
from tests.support.machines import flipped, quick_and_whole

LIGHT, FAST = SETS["lightsaber"], "m4fspeed-masked"
ZEROS = bytes(32)


@each_set
@each_masked
@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_key_still_works(version, variant, params):
    """Release 1.0.0 wrote format 1, which the first call turns into format 2."""
    device, stored = Device(variant, params), fixture(params, version)
    assert len(stored) == device.size
    assert parse(params, stored, version)[1] == device.known.sk
    status, ss, after = device.decaps(stored, device.known.ct)
    assert (status, ss) == (OK, device.known.ss)
    assert parse(params, after)[1] == device.known.sk


@each_pair
@pytest.mark.parametrize("version", [1, 2])
def test_the_check_passes_a_key_and_keeps_it_if_a_draw_fails(version, variant, params):
    device, stored = Device(variant, params), fixture(params, version)
    draws = device.fail_at(-1)
    status, after = device.checked(stored)
    assert (status, parse(params, after)[1]) == (OK, device.known.sk)
    assert after[8:40] != stored[8:40]
    for index in range(len(draws)):
        left = set()
        for seed in range(2):
            device.fail_at(index, seed)
            status, after = device.checked(stored)
            assert (status, parse(params, after, version)[1]) == (ERR_RNG, device.known.sk)
            left.add(device.run.leftovers)
        assert len(left) == 1, f"shares or masks stay behind when draw {index} fails"


@each_pair
def test_the_check_shows_nothing_of_a_key(variant, params):
    device, runs = Device(variant, params), []
    keys = [device.new_key(seed) for seed in range(2)]
    device.kem.trace = True
    for stored in keys:
        assert device.checked(stored)[0] == OK
        runs.append(device.run)
    assert device.machine.first_difference(runs[0].trace, runs[1].trace) is None
    assert runs[0].leftovers == runs[1].leftovers


def assert_refused(device, stored):
    assert device.decaps(stored, device.known.ct) == (ERR_KEY, ZEROS, stored)
    assert device.checked(stored) == (ERR_KEY, stored)


@quick_and_whole("step", 61, 1)
def test_a_key_that_was_written_part_way(step):
    """Over fill, over an earlier refresh of itself, and over another key."""
    device = Device(FAST, LIGHT)
    old, other = device.new_key(), device.new_key(1)
    new = device.checked(old)[1]
    places = {*range(10), *range(0, device.size, step), *range(device.size - 2, device.size)}
    for mixture in leftovers(new, [old, other], places):
        assert_refused(device, mixture)


@quick_and_whole("step", 97, 3)
def test_a_flipped_bit(step):
    device = Device(FAST, LIGHT)
    stored = device.new_key()
    for bit in (*range(64), *range(64, 8 * device.size, step), 8 * device.size - 1):
        assert_refused(device, flipped(stored, bit))


@each_pair
def test_a_damaged_key_of_format_1_is_refused_and_never_becomes_format_2(variant, params):
    """That format has no checksum, and nothing that could check z."""
    device, stored = Device(variant, params), fixture(params, 1)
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


@each_set
def test_foreign_and_wiped_keys_are_refused(params):
    refused = [Device(FAST, other).new_key() for other in SETS.values() if other != params]
    device = Device(FAST, params)
    key = device.machine.put(device.new_key())
    device.kem.call("wipe_masked_key", key)
    assert device.machine.get(key, device.size) == bytes(device.size)
    for stored in (*refused, bytes(device.size), b"\xff" * device.size):
        assert_refused(device, stored)
        assert device.expanded(stored) == (ERR_KEY, bytes(device.cache_size))


@contextmanager
def before_each_instruction(machine, spans, action):
    hooks = [
        machine.uc.hook_add(UC_HOOK_CODE, lambda _uc, at, *_: action(at), None, start, end)
        for start, end in spans
    ]
    machine.cpu.retranslate()
    try:
        yield
    finally:
        for hook in hooks:
            machine.uc.hook_del(hook)
        machine.cpu.retranslate()


def spans_of(machine, *names):
    functions = pairwise(sorted(machine.cpu.image.functions))
    spans = [(start, end - 1) for (start, name), (end, _) in functions if name.endswith(names)]
    assert len(spans) >= len(names)
    return spans


CONTROL = ("masked_key_refresh", "change_state")
WRITERS = (*CONTROL, "share_add_mask", "share_subtract_mask", "share_xor", "masked_checksum")


@pytest.mark.parametrize("version", [1, 2])
def test_a_reset_at_any_instruction_of_the_refresh(version):
    """A reset, or a deleted task, leaves the key as it is then. A call that pre-empts the refresh
    meets the same bytes, and where it refuses them it must not change them."""
    device, seen = Device(FAST, LIGHT), {}
    machine, known = device.machine, device.known

    def note(_):
        seen[machine.get(device.key, device.size)] = None

    with before_each_instruction(machine, spans_of(machine, *WRITERS), note):
        assert device.decaps(fixture(LIGHT, version), known.ct)[0] == OK
    first, *between, last = seen
    assert len(between) > 2 * LIGHT.secret_bytes // 4
    for stored in between:
        assert_refused(device, stored)
    bad = flipped(known.ct, 0)
    for stored in (first, last):
        assert device.decaps(stored, bad)[:2] == (OK, oracle.rejection_secret(known.sk, bad))


def pre_empted(device, stored, span, moments, second_call):
    """Decapsulates; at those `moments` in the span, `second_call` maps the key to a new one."""
    machine, count = device.machine, [0]

    def step(_):
        if count[0] in moments:
            machine.uc.mem_write(device.key, second_call(machine.get(device.key, device.size)))
        count[0] += 1

    with before_each_instruction(machine, span, step):
        return *device.decaps(stored, device.known.ct), count[0]


@pytest.fixture(scope="module")
def second_call():
    other = Device(FAST, LIGHT, apart=True)

    def call(stored):
        status, ss, after = other.decaps(stored, other.known.ct)
        assert (status, ss) == ((ERR_KEY, ZEROS) if after == stored else (OK, other.known.ss))
        return after

    return call


@quick_and_whole("moments", 8, 250)
@pytest.mark.parametrize("functions", [CONTROL, ("sharemul_unpack13",), ("masked_select",)])
def test_a_second_call_that_pre_empts_the_first(second_call, functions, moments):
    """In the refresh, and while the first reads s or z."""
    device = Device(FAST, LIGHT)
    stored, span = device.new_key(), spans_of(device.machine, *functions)
    count = pre_empted(device, stored, span, (), None)[3]
    for moment in range(0, count, max(count // moments, 1)):
        status, ss, after, _ = pre_empted(device, stored, span, {moment}, second_call)
        assert (status, ss) == (OK, device.known.ss)
        assert parse(LIGHT, after)[1] == device.known.sk


def test_a_call_that_is_pre_empted_again_and_again_gives_up(second_call):
    device = Device(FAST, LIGHT)
    start, _ = spans_of(device.machine, "masked_select")[0]
    *outcome, after, attempts = pre_empted(
        device, device.new_key(), [(start, start)], range(99), second_call
    )
    assert (*outcome, attempts) == (ERR_KEY, ZEROS, 3)
    assert parse(LIGHT, after)[1] == device.known.sk


def test_a_key_that_is_loaded_again_in_mid_refresh_gets_no_checksum():
    device = Device(FAST, LIGHT)
    stored = device.new_key()
    span = spans_of(device.machine, "share_subtract_mask")
    status, ss, after, _ = pre_empted(device, stored, span, {0}, lambda _: stored)
    assert (status, ss) == (ERR_KEY, ZEROS)
    assert_refused(device, after)


@each_pair
@pytest.mark.parametrize("version", [1, 2])
def test_a_cache_serves_its_key_through_refreshes(version, variant, params):
    device, stored = Device(variant, params), fixture(params, version)
    status, cache = device.expanded(stored)
    assert status == OK
    for ct in (device.known.ct, flipped(device.known.ct, 0)):
        status, ss, stored = device.decaps(stored, ct, cache=cache)
        assert (status, ss) == (OK, oracle.decaps(params, device.known.sk, ct))
    assert device.expanded(stored) == (OK, cache), "the cache depends on the shares"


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
