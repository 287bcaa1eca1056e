"""An STM32's identity, and what it maps at address 0."""

from __future__ import annotations

from typing import ClassVar

from unicorn import unicorn_const

from mupq.model.chips.peripheral import Peripheral, Wiring
from mupq.model.chips.stm32_clocks import Rcc

SYSTEM_MEMORY = range(0x1FFF_0000, 0x1FFF_7C00)
UNIQUE_ID_AT, UNIQUE_ID = 0x1FFF_7A10, b"on the model"

_REVISION_A = 0x2000_6411  # by an erratum, the code of an STM32F2
_FLASH_AT_0, _SRAM1_AT_0 = 0, 3
_SRAM1_SIZE = 112 * 1024


def map_system_memory(wiring: Wiring) -> None:
    """The boot loader's ROM, which is blank here but for the unique ID."""
    wiring.cpu.uc.mem_map(SYSTEM_MEMORY.start, len(SYSTEM_MEMORY), unicorn_const.UC_PROT_READ)
    wiring.cpu.uc.mem_write(UNIQUE_ID_AT, UNIQUE_ID)


class Debug(Peripheral):
    REGISTERS: ClassVar = {"DBGMCU_IDCODE": 0}

    def __init__(self, wiring: Wiring, idcode: int) -> None:
        super().__init__(wiring, "DBG", 0xE004_2000)
        self.values["DBGMCU_IDCODE"] = idcode

    def read_dbgmcu_idcode(self) -> int:
        return _REVISION_A if self.wiring.defects.revision_a else self.values["DBGMCU_IDCODE"]


class Syscfg(Peripheral):
    REGISTERS: ClassVar = {"MEMRM": 0x00}

    def __init__(self, rcc: Rcc) -> None:
        super().__init__(rcc.wiring, "SYSCFG", 0x4001_3800)
        rcc.gate(self, "APB2ENR", 14)

    def write_memrm(self, value: int) -> None:
        if value not in (_FLASH_AT_0, _SRAM1_AT_0):
            raise self.fail("the model maps only flash or SRAM1 at address 0")
        self.values["MEMRM"] = value
        self.wiring.cpu.remap(_SRAM1_SIZE if value == _SRAM1_AT_0 else 0)
