"""The calls on a context, in every variant that the model runs, against Python's integers."""

import itertools
import random
from functools import lru_cache

import pytest

from crypto_core.bigmod.tools.calls import ERR_INPUT, ERR_KEY, ERR_SELF_TEST, OK, Numbers
from crypto_core.bigmod.tools.checks import operands, products
from crypto_core.bigmod.tools.sets import SETS
from mupq.library import Build
from scripts.stack import bounds
from tests.support.builds import modelled_variants
from tests.support.machines import machine_for

VARIANTS = [one.name for one in modelled_variants() if one.scheme == "bigmod"]
SMALLEST = SETS["bigmod1024"]
each_variant = pytest.mark.parametrize("variant", VARIANTS)
each_set = pytest.mark.parametrize(
    "params",
    [
        pytest.param(one, id=one.name, marks=[pytest.mark.whole] * (one.bits != 2048))
        for one in SETS.values()
    ],
)
pytestmark = pytest.mark.evidence


@lru_cache(maxsize=4)
def calls_for(variant, params):
    extra = ("expmod_private", "self_test")
    return Numbers(Build(variant, scheme="bigmod"), params, extra)


def edge_moduli(bits):
    top, third = 1 << bits, (1 << bits) // 3
    return [top - 1, top // 2 + 1, top - (1 << bits // 2) + 1, third, (1 << 33) + 1, 3, 1]


@each_set
@each_variant
def test_products_at_the_edges(variant, params):
    calls, largest = calls_for(variant, params), (1 << params.bits) - 1
    for calls.offset, n in enumerate(edge_moduli(params.bits)):
        products(calls, n, n - 1, largest)
        assert calls.expmod_public(n - 1, 3)[1] == n - 1
        x = calls.value()
        for number in (0, n, largest - 1):
            calls.use("to_montgomery", x, calls.number(number))
            calls.use("sqrmod", x, x)
            calls.use("mulmod", x, x, x)
            assert calls.result("from_montgomery", x, calls.context)[1] == pow(number, 4, n)


@pytest.mark.parametrize("variant", ["m3fast", "m4fast"])
def test_a_shift_modulo_where_the_top_words_say_least(variant):
    machine, top = machine_for(Build(variant, scheme="bigmod"), "bigmod_shift_modulo"), 1 << 96
    chance = random.Random(0)
    moduli = [top // 2, top // 2 + 1, top // 2 + 2**64 - 1, top - 2**64, top - 1]
    for m in moduli + [chance.randrange(top // 2, top) for _ in range(3)]:
        numbers = (0, 1, m // 2, m - 1, m - 1 - m % 2**64, chance.randrange(m))
        for x, distance in itertools.product(numbers, (0, 1, 29, 30, 31, 32, 200)):
            machine.free_buffers()
            at, modulus = (machine.put(one.to_bytes(12, "little")) for one in (x, m))
            machine.call("bigmod_shift_modulo", at, distance, modulus, 3)
            assert int.from_bytes(machine.get(at, 12), "little") == (x << distance) % m


@each_variant
def test_every_shape_of_exponent(variant):
    calls, (n, a, _) = calls_for(variant, SMALLEST), operands(SMALLEST, 1)
    calls.init(n)
    for e in (0, 1, 2, 3, 6, 65537, 0xFFFF_FFFF):
        assert calls.expmod_public(a, e)[1] == pow(a, e, n)
    for exponent in (b"", b"\0", b"\xff\xff", random.Random(0).randbytes(5)):
        assert calls.expmod_sized(a, exponent)[1] == pow(a, int.from_bytes(exponent), n)
    calls.init(1)
    assert calls.expmod_public(0, 0)[1] == calls.expmod_sized(0, b"")[1] == 0


@pytest.mark.parametrize(
    "variant",
    [pytest.param(one, marks=[pytest.mark.whole] * (one != "m4fast")) for one in VARIANTS],
)
def test_a_full_exponent_in_place(variant):
    calls, (n, a, b) = calls_for(variant, SMALLEST), operands(SMALLEST, 0)
    calls.init(n)
    number = calls.machine.put(a.to_bytes(SMALLEST.size), 1)
    assert calls.use("expmod_private", number, number, calls.number(b)).result == OK
    assert calls.machine.get(number, SMALLEST.size) == pow(a, b, n).to_bytes(SMALLEST.size)


@each_variant
def test_bad_input_is_refused_and_leaves_zeroes(variant):
    calls, (n, a, _) = calls_for(variant, SMALLEST), operands(SMALLEST, 0)
    calls.init(n)
    for run, number in (
        calls.expmod_public(n, 3),
        calls.expmod_sized(n, b"1"),
        calls.expmod_sized(a, bytes(SMALLEST.size + 1)),
    ):
        assert (run.result, number) == (ERR_INPUT, 0)
    for modulus in (0, n - 1):
        assert calls.init(modulus).result == ERR_KEY
        assert not any(calls.machine.get(calls.context, SMALLEST.context_bytes))


@each_variant
def test_only_a_whole_object_of_this_multiplier_is_taken(variant):
    """tests/test_objects.py has every cut, on the host."""
    calls, (n, a, _) = calls_for(variant, SMALLEST), operands(SMALLEST, 0)
    other = calls_for("m4fast" if variant == "ref" else "ref", SMALLEST)
    made = []
    for one in (other, calls):
        one.init(n)
        one.use("to_montgomery", x := one.value(), one.number(a))
        get = one.machine.get
        made.append((get(x, SMALLEST.value_bytes), get(one.context, SMALLEST.context_bytes)))
    (foreign_value, foreign_context), (value, context) = made

    def outcome(*objects):
        run, number = calls.result("from_montgomery", *map(calls.machine.put, objects))
        return run.result, number

    assert outcome(value, context) == (OK, a)
    for objects in (
        (foreign_value, context),
        (value, foreign_context),
        (value[:100].ljust(len(value), b"\0"), context),
        (value, context[:200].ljust(len(context), b"\0")),
    ):
        assert outcome(*objects) == (ERR_KEY, 0)


@each_set
@each_variant
def test_the_self_test_passes_within_its_stack(variant, params):
    run = calls_for(variant, params).call("self_test")
    assert run.result == OK
    power = bounds.read("bigmod")[bounds.Row(variant, "private-power", params.name)]["optimised"]
    assert run.stack <= power + params.context_bytes + params.size + 64


def test_the_self_test_finds_a_routine_that_does_nothing():
    calls = Numbers(Build("m4fast", scheme="bigmod"), SMALLEST, ("self_test",))
    calls.machine.uc.mem_write(calls.machine.symbols["bigmod_bands_square"], b"\x70\x47")  # bx lr
    assert calls.call("self_test").result == ERR_SELF_TEST
