"""The three boards: their memory, and how their peripherals are wired."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from mupq.model.chips import nrf51
from mupq.model.chips.peripheral import CycleCounter, Peripheral, Wiring
from mupq.model.chips.serial import Uart
from mupq.model.chips.stm32_clocks import Limits, Rcc
from mupq.model.chips.stm32_rng import Rng
from mupq.model.chips.stm32_usart import Gpio, Usart
from mupq.model.chips.system import SystemControl

KB = 1024
_STM32_RAM = 128 * KB


@dataclass(frozen=True)
class Parts:
    uart: Uart
    counter: CycleCounter
    system: SystemControl | None
    others: list[Peripheral]


@dataclass(frozen=True)
class Chip:
    core: str
    flash: int
    flash_size: int
    ram_size: int
    assemble: Callable[[Wiring], Parts]
    reset_hz: int = 16_000_000


class _Debug(Peripheral):
    REGISTERS: ClassVar = {"DBGMCU_IDCODE": 0}


def _stm32(
    wiring: Wiring, *, limits: Limits, idcode: int, usart: int, baud: int, port: int, tx_pin: int
) -> Parts:
    rcc, system = Rcc(wiring, limits), SystemControl(wiring, _STM32_RAM)
    ports = [Gpio(rcc, number) for number in range(5)]
    debug = _Debug(wiring, "DBG", 0xE004_2000)
    debug.values["DBGMCU_IDCODE"] = idcode
    others = [rcc, rcc.flash, rcc.power, *ports, Rng(rcc), debug, system, system.dwt]
    return Parts(Usart(rcc, usart, baud, ports[port], tx_pin), system.dwt.counter, system, others)


def _microbit(wiring: Wiring) -> Parts:
    gpio, timer = nrf51.Gpio(wiring, "GPIO", 0x5000_0000), nrf51.Timer(wiring)
    others = [
        nrf51.Ficr(wiring, "FICR", 0x1000_0000),
        nrf51.Clock(wiring, "CLOCK", 0x4000_0000),
        nrf51.Rng(wiring, "RNG", 0x4000_D000),
    ]
    return Parts(nrf51.Nrf51Uart(gpio), timer.counter, None, [*others, gpio, timer])


_F407 = Limits(core_mhz=168, apb1_mhz=42, apb2_mhz=84, lowest_vco_mhz=100, needs_bypass=False)
_F207 = Limits(core_mhz=120, apb1_mhz=30, apb2_mhz=60, lowest_vco_mhz=192, needs_bypass=True)
_discovery = partial(_stm32, limits=_F407, idcode=0x10076413, usart=2, baud=38400, port=0, tx_pin=2)
_nucleo = partial(_stm32, limits=_F207, idcode=0x20036411, usart=3, baud=9600, port=3, tx_pin=8)

CHIPS = {
    "f407": Chip("m4", 0x0800_0000, 1024 * KB, _STM32_RAM, _discovery),
    "f207": Chip("m3", 0x0800_0000, 1024 * KB, _STM32_RAM, _nucleo),
    "microbit": Chip("m0", 0, 256 * KB, 16 * KB, _microbit),
}
