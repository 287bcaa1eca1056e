"""The seals of contexts and values, and results that lie over operands, on the host."""

import pytest

from crypto_core.bigmod.tests.host import OnHost
from crypto_core.bigmod.tools.calls import ERR_INPUT, ERR_KEY, OK
from crypto_core.bigmod.tools.checks import operands
from crypto_core.bigmod.tools.sets import SETS

N, A, B = operands(SETS["bigmod1024"], 0)
REFUSED = (ERR_KEY, 0)


@pytest.fixture(scope="module")
def host():
    return OnHost(1024)


def mixtures(new, old):
    """What a copy leaves that stops anywhere, from either end, over `old` or over fill."""
    for under in (old, bytes(len(new)), b"\xff" * len(new)):
        for cut in range(400):
            yield from (new[:cut] + under[cut:], bytearray(under[:cut] + new[cut:]))


def test_a_context_that_is_copied_part_way_is_refused(host):
    moduli = N, N ^ 1 << 500
    right = {(OK, pow(A, 3, n)) for n in moduli}
    outcomes = [
        host.number("expmod_public", host.bytes(A), 3, context)
        for context in mixtures(*map(host.context, moduli))
    ]
    assert set(outcomes) == {REFUSED, *right}
    assert outcomes.count(REFUSED) > 6 * 2 * host.size


def test_a_value_that_is_copied_part_way_is_refused(host):
    context = host.context(2**1024 - 1)  # here a value holds its number as it is
    numbers = 1 << 300, 1 << 700
    values = mixtures(*(host.value(one, context) for one in numbers))
    outcomes = {host.number("from_montgomery", value, context) for value in values}
    assert outcomes == {REFUSED, *((OK, one) for one in numbers)}


def test_a_value_serves_only_its_modulus(host):
    context, again, other = map(host.context, (N, N, N - 2))
    ours, theirs, wiped = host.value(A, context), host.value(A, other), host.value(A, context)
    host.call("wipe_value", wiped)
    assert host.number("from_montgomery", ours, again) == (OK, A)
    for bad in (theirs, wiped, context[: len(ours)]):
        assert host.number("from_montgomery", bad, context) == REFUSED
        for name, *given in (("mulmod", ours, bad), ("mulmod", bad, ours), ("sqrmod", bad)):
            assert host.new_value(name, *given, context) == (ERR_KEY, bytes(len(ours)))


def test_every_call_refuses_a_wiped_context(host):
    context, number = host.context(N), host.bytes(A)
    value = host.value(A, context)
    host.call("wipe_context", context)
    assert not any(context)
    for name, *given in (("to_montgomery", number), ("mulmod", value, value), ("sqrmod", value)):
        assert host.new_value(name, *given, context) == (ERR_KEY, bytes(len(value)))
    for name, *given in (
        ("from_montgomery", value),
        ("expmod_public", number, 3),
        ("expmod_private", number, number),
        ("expmod_sized", number, number, 1),
    ):
        assert host.number(name, *given, context) == REFUSED


def test_a_result_replaces_either_operand_but_no_part_of_one(host):
    context, size = host.context(N), host.params.value_bytes
    for replaced in (0, 1):
        values = host.value(A, context), host.value(B, context)
        assert host.call("mulmod", values[replaced], *values, context) == OK
        assert host.number("from_montgomery", values[replaced], context) == (OK, A * B % N)
    before = bytes(8) + host.value(A, context) + bytes(8)
    memory = memoryview(bytearray(before))
    for start in (0, 16):
        assert host.call("sqrmod", memory[start:][:size], memory[8:], context) == ERR_INPUT
        assert memory == before


def test_a_missing_operand_is_no_square(host):
    context = host.context(N)
    value = host.value(A, context)
    assert host.new_value("mulmod", value, None, context) == (ERR_INPUT, bytes(len(value)))


@pytest.mark.parametrize("shift", [0, 1, 64])
def test_a_number_may_lie_anywhere_in_its_result(host, shift):
    def holding(number, size):
        memory = memoryview(bytearray((bytes(shift) + host.bytes(number)).ljust(size, b"\0")))
        return memory, memory[shift:]

    context, modulus = holding(N, host.params.context_bytes)
    assert host.call("init", context, modulus) == OK
    value, number = holding(A, host.params.value_bytes)
    assert host.call("to_montgomery", value, number, context) == OK
    assert host.call("from_montgomery", number, value, context) == OK
    assert number[: host.size] == host.bytes(A)
    assert host.call("expmod_private", value, number, number, context) == OK
    assert value[: host.size] == host.bytes(pow(A, A, N))
