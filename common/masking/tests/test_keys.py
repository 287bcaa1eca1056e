"""A masked key of every scheme in storage, and under resets and pre-emption."""

from contextlib import contextmanager
from itertools import pairwise

import pytest
from unicorn.unicorn_const import UC_HOOK_CODE

from common.masking.tests import device as devices
from common.masking.tests.device import ERR_KEY, ERR_RNG, OK, ZEROS
from tests.support.cuts import leftovers
from tests.support.machines import flipped, quick_and_whole

each_pair, each_scheme = devices.each(devices.pairs()), devices.each(devices.quickest())


def each_format(makers):
    cases = {
        f"{name}-{version}": (make, version)
        for name, make in makers.items()
        for version in make.func.formats
    }
    return pytest.mark.parametrize(("make", "version"), cases.values(), ids=cases)


@each_format(devices.pairs())
def test_the_check_passes_a_key_and_keeps_it_if_a_draw_fails(make, version):
    device = make()
    stored = device.fixture(version)
    draws = device.fail_at(-1)
    status, after = device.checked(stored)
    assert (status, device.parse(after)[1]) == (OK, device.known.sk)
    assert after[8:40] != stored[8:40]
    for index in range(len(draws)):
        left = set()
        for seed in range(2):
            device.fail_at(index, seed)
            status, after = device.checked(stored)
            assert (status, device.parse(after, version)[1]) == (ERR_RNG, device.known.sk)
            left.add(device.run.leftovers)
        assert len(left) == 1, f"shares or masks stay behind when draw {index} fails"


@each_pair
def test_the_check_shows_nothing_of_a_key(make):
    device, runs = make(), []
    keys = [device.new_key(seed) for seed in range(2)]
    device.kem.trace = True
    for stored in keys:
        assert device.checked(stored)[0] == OK
        runs.append(device.run)
    assert device.machine.first_difference(runs[0].trace, runs[1].trace) is None
    assert runs[0].leftovers == runs[1].leftovers


@quick_and_whole("step", 61, 1)
@each_scheme
def test_a_key_that_was_written_part_way(make, step):
    """Over fill, over an earlier refresh of itself, and over another key."""
    device = make()
    old, other = device.new_key(), device.new_key(1)
    new = device.checked(old)[1]
    places = {*range(10), *range(0, device.size, step), *range(device.size - 2, device.size)}
    for mixture in leftovers(new, [old, other], places):
        device.assert_refused(mixture)


@quick_and_whole("step", 97, 3)
@each_scheme
def test_a_flipped_bit(make, step):
    device = make()
    stored = device.new_key()
    for bit in (*range(64), *range(64, 8 * device.size, step), 8 * device.size - 1):
        device.assert_refused(flipped(stored, bit))


@each_pair
def test_keys_of_other_sets_and_schemes_and_wiped_keys_are_refused(make):
    """Those of one rank have one size."""
    others = [module.Device(*pair) for _, module in devices.modules() for pair in module.PAIRS]
    device = make()
    refused = [one.fixture(n) for one in others if one.params != device.params for n in one.formats]
    assert device.size in map(len, refused)
    key = device.machine.put(device.new_key())
    device.kem.call("wipe_masked_key", key)
    assert device.machine.get(key, device.size) == bytes(device.size)
    for stored in (*refused, bytes(device.size), b"\xff" * device.size):
        device.assert_refused(stored.ljust(device.size, b"\0"))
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
WRITERS = (*CONTROL, "share_xor", "masked_checksum")


@each_format(devices.quickest())
def test_a_reset_at_any_instruction_of_the_refresh(make, version):
    """A reset, or a deleted task, leaves the key as it is then. A call that pre-empts the refresh
    meets the same bytes, and where it refuses them it must not change them."""
    device, seen = make(), {}
    machine, known = device.machine, device.known

    def note(_):
        seen[machine.get(device.key, device.size)] = None

    with before_each_instruction(machine, spans_of(machine, *WRITERS, *device.adders), note):
        assert device.decaps(device.fixture(version), known.ct)[0] == OK
    first, *between, last = seen
    assert len(between) > device.size // 20
    for stored in between:
        device.assert_refused(stored)
    bad = flipped(known.ct, 0)
    for stored in (first, last):
        assert device.decaps(stored, bad)[:2] == (OK, device.right(bad))


def pre_empted(device, stored, span, moments, second_call):
    """Decapsulates; at those `moments` in the span, `second_call` maps the key to a new one."""
    machine, count = device.machine, [0]

    def step(_):
        if count[0] in moments:
            machine.uc.mem_write(device.key, second_call(machine.get(device.key, device.size)))
        count[0] += 1

    with before_each_instruction(machine, span, step):
        return *device.decaps(stored, device.known.ct), count[0]


@pytest.fixture
def second_call(make):
    other = make(apart=True)

    def call(stored):
        status, ss, after = other.decaps(stored, other.known.ct)
        assert (status, ss) == ((ERR_KEY, ZEROS) if after == stored else (OK, other.known.ss))
        return after

    return call


@quick_and_whole("moments", 8, 250)
@pytest.mark.parametrize("functions", [CONTROL, (), ("masked_select",)], ids=["refresh", "s", "z"])
@each_scheme
def test_a_second_call_that_pre_empts_the_first(make, second_call, functions, moments):
    """In the refresh, and while the first reads s or z."""
    device = make()
    stored, span = device.new_key(), spans_of(device.machine, *functions or [device.reader])
    count = pre_empted(device, stored, span, (), None)[3]
    for moment in range(0, count, max(count // moments, 1)):
        status, ss, after, _ = pre_empted(device, stored, span, {moment}, second_call)
        assert (status, ss) == (OK, device.known.ss)
        assert device.parse(after)[1] == device.known.sk


@each_scheme
def test_a_call_that_is_pre_empted_again_and_again_gives_up(make, second_call):
    device = make()
    start, _ = spans_of(device.machine, "masked_select")[0]
    *outcome, after, attempts = pre_empted(
        device, device.new_key(), [(start, start)], range(99), second_call
    )
    assert (*outcome, attempts) == (ERR_KEY, ZEROS, 3)
    assert device.parse(after)[1] == device.known.sk


@each_scheme
def test_a_key_that_is_loaded_again_in_mid_refresh_gets_no_checksum(make):
    device = make()
    stored = device.new_key()
    span = spans_of(device.machine, device.adders[-1])
    status, ss, after, _ = pre_empted(device, stored, span, {0}, lambda _: stored)
    assert (status, ss) == (ERR_KEY, ZEROS)
    device.assert_refused(after)


@each_format(devices.pairs())
def test_a_cache_serves_its_key_through_refreshes(make, version):
    device = make()
    stored = device.fixture(version)
    status, cache = device.expanded(stored)
    assert status == OK
    for ct in (device.known.ct, flipped(device.known.ct, 0)):
        status, ss, stored = device.decaps(stored, ct, cache=cache)
        assert (status, ss) == (OK, device.right(ct))
    assert device.expanded(stored) == (OK, cache), "the cache depends on the shares"
