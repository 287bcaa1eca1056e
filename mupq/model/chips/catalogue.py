"""The modelled boards: their memory, and how their peripherals are wired."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from mupq.model.chips import nrf51
from mupq.model.chips.peripheral import CycleCounter, Peripheral, Wiring
from mupq.model.chips.serial import Uart
from mupq.model.chips.stm32_clocks import Limits, Rcc
from mupq.model.chips.stm32_gpio import Gpio, Trigger
from mupq.model.chips.stm32_rng import Rng
from mupq.model.chips.stm32_system import SYSTEM_MEMORY, Debug, Syscfg, map_system_memory
from mupq.model.chips.stm32_usart import Usart
from mupq.model.chips.system import SystemControl
from mupq.model.image import RAM

KB = 1024
_SRAM, _CORE_COUPLED = range(RAM, RAM + 128 * KB), range(0x1000_0000, 0x1000_0000 + 64 * KB)


@dataclass(frozen=True)
class Parts:
    uart: Uart
    counter: CycleCounter
    system: SystemControl | None
    others: list[Peripheral]
    trigger: Trigger | None = None


@dataclass(frozen=True)
class Chip:
    flash: int
    flash_size: int
    rams: tuple[range, ...]
    assemble: Callable[[Wiring], Parts]
    reset_hz: int = 16_000_000


@dataclass(frozen=True)
class _Stm32Board:
    """What lies round the chip. The HAL is checked against this, so the two share no source."""

    limits: Limits
    idcode: int
    usart: int
    baud: int
    port: int
    tx_pin: int
    trigger_pin: int | None = None

    def assemble(self, wiring: Wiring) -> Parts:
        rcc, system = Rcc(wiring, self.limits), SystemControl(wiring, SYSTEM_MEMORY)
        map_system_memory(wiring)
        ports = [Gpio(rcc, number) for number in range(5)]
        port = ports[self.port]
        port.trigger = None if self.trigger_pin is None else Trigger(self.trigger_pin)
        others = [rcc, rcc.flash, rcc.power, *ports, Rng(rcc), Syscfg(rcc)]
        others += [Debug(wiring, self.idcode), system, system.dwt]
        usart = Usart(rcc, self.usart, self.baud, port, self.tx_pin)
        return Parts(usart, system.dwt.counter, system, others, port.trigger)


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
_SCOPE_CLOCKED = replace(_F407, needs_bypass=True, hse_hz=7_372_800)
_DISCOVERY = _Stm32Board(_F407, 0x1007_6413, usart=2, baud=38400, port=0, tx_pin=2)
_NUCLEO = _Stm32Board(_F207, 0x2003_6411, usart=3, baud=9600, port=3, tx_pin=8)
_CW308 = _Stm32Board(
    _SCOPE_CLOCKED, 0x1007_6413, usart=1, baud=230400, port=0, tx_pin=9, trigger_pin=12
)

# By the names of their lists in common/hal, which say what core each has.
CHIPS = {
    "f407": Chip(0x0800_0000, 1024 * KB, (_SRAM, _CORE_COUPLED), _DISCOVERY.assemble),
    "f207": Chip(0x0800_0000, 1024 * KB, (_SRAM,), _NUCLEO.assemble),
    "cw308": Chip(0x0800_0000, 1024 * KB, (_SRAM, _CORE_COUPLED), _CW308.assemble),
    "microbit": Chip(0, 256 * KB, (range(RAM, RAM + 16 * KB),), _microbit),
}
