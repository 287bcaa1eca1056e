"""The HAL for the ChipWhisperer's STM32F4 target, on its model."""

import pytest

from tests.support.hal_probe import boot, build

GPIOA_MODER, GPIOA_OTYPER = 0x4002_0000, 0x4002_0004
SPIN_CYCLES = 4


@pytest.mark.parametrize("fast", [0, 1])
def test_the_core_runs_from_the_scope_and_the_pll_feeds_the_generator_alone(fast):
    board, probe = boot("cw308")
    probe.ask("c", fast)
    rcc = board.peripherals["RCC"]
    assert probe.ask("h") == board.clock_hz == 7_372_800
    assert rcc.values["CFGR"] == 0b0101  # HSE, undivided
    assert rcc.rng_hz == 17_203_200
    assert (board.uart.name, board.uart.actual_baud()) == ("USART1", 230_400)
    assert not probe.random(32)[0]


def test_input_at_full_speed_arrives_whole():
    data = bytes(range(47, 256)) * 3
    assert boot("cw308")[1].ask("l", 0, then=data + b".") == sum(data)


@pytest.mark.parametrize(("compiler", "flags"), [("gcc", "-O2"), ("clang", "-Os -flto")])
def test_the_triggers_edges_are_recorded_with_their_cycles(compiler, flags):
    board, probe = boot("cw308", build("cw308", compiler, flags))
    assert board.trigger.edges == []
    seen = []
    board.trigger.on_edge = seen.append
    probe.ask("x", 0)
    probe.ask("x", 1000)
    assert seen == board.trigger.edges
    assert [edge.rises for edge in seen] == [True, False, True, False]
    empty, full = (fall.cycle - rise.cycle for rise, fall in (seen[:2], seen[2:]))
    assert 0 < empty < 30
    assert full - empty == 1000 * SPIN_CYCLES


@pytest.mark.parametrize(
    ("register", "flipped"),
    [(GPIOA_MODER, 1 << 24), (GPIOA_OTYPER, 1 << 12)],
    ids=["input", "open"],
)
def test_a_pin_that_is_no_push_pull_output_triggers_nothing(register, flipped):
    board, probe = boot("cw308")
    probe.ask("P", register, probe.ask("p", register) ^ flipped)
    probe.ask("x", 10)
    assert board.trigger.edges == []
