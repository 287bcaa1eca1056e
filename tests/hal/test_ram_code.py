"""Hot code in SRAM1, mapped at address 0, on the modelled STM32F407."""

import pytest

from mupq.model.board import Board, Fault
from mupq.model.image import RAM
from tests.support.hal_probe import attach, boot, build

CORE_COUPLED, VTOR, SYSCFG_MEMRM = 0x1000_F000, 0xE000_ED08, 0x4001_3800
LOADS = 1000


def image(compiler="gcc"):
    return build("f407", compiler, ram_code=True)


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_it_runs_without_waiting_at_the_fast_clock(compiler):
    board, probe = boot("f407", image(compiler))
    probe.ask("c", 1)
    assert board.symbols["probe_hot_code"] < 0x1_0000
    assert probe.ask("d") == 0x600DDA7A
    assert LOADS < probe.ask("H", CORE_COUPLED) < LOADS + 150


def test_data_in_the_same_ram_competes_with_it():
    _, probe = boot("f407", image())
    assert probe.ask("H", RAM + 0x8000) - probe.ask("H", CORE_COUPLED) == pytest.approx(
        LOADS, abs=5
    )


def test_faults_and_the_guard_still_work():
    _, probe = boot("f407", image())
    assert probe.ask("g", 2080, 2080) == 0
    assert probe.say("g", 2080, 2084).startswith("FAULT stack overflow")
    assert boot("f407", image())[1].say("o") == "FAULT stack overflow at pc=unknown"


def test_without_the_mapping_the_code_is_not_there():
    _, probe = boot("f407", image())
    probe.ask("P", SYSCFG_MEMRM, 0)
    assert probe.say("H", CORE_COUPLED).startswith("FAULT bad jump")


def test_without_vtor_the_vectors_are_lost():
    _, probe = boot("f407", image())
    probe.ask("P", VTOR, 0)
    with pytest.raises(Fault, match="locks up"):
        probe.say("u")


def test_a_chip_without_core_coupled_memory_refuses_the_image():
    with pytest.raises(Fault, match="outside the RAM of the f207"):
        attach(Board(image(), "f207"))
