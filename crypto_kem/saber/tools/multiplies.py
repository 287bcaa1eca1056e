"""Counts the multiplications that m0 executes, and prices them on the 32-cycle multiplier."""

from __future__ import annotations

import argparse
import random
import sys

from unicorn import unicorn_const
from unicorn.unicorn_py3.unicorn import Uc

from crypto_kem.saber.tools.calls import Kem
from crypto_kem.saber.tools.sets import SETS, ParameterSet
from mupq.library import Build, BuildError
from mupq.model import thumb
from mupq.model.machine import Fault, Machine

EXTRA_CYCLES = 31  # of a MULS on the small multiplier, over the one cycle that the model charges


def multiplies_in(code: bytes) -> int:
    """How many of these whole Thumb instructions are MULS, the only multiply of ARMv6-M."""
    return sum(thumb.decode(encoding).name == "mul" for encoding in thumb.encodings(code))


class MultiplyCounter:
    """Counts the multiplications that a machine executes from now on."""

    def __init__(self, machine: Machine) -> None:
        self._count = 0
        self._blocks: dict[tuple[int, int], int] = {}
        machine.uc.hook_add(unicorn_const.UC_HOOK_BLOCK, self._on_block)
        machine.cpu.retranslate()

    def _on_block(self, uc: Uc, address: int, size: int, _: object) -> None:
        if (address, size) not in self._blocks:
            self._blocks[address, size] = multiplies_in(bytes(uc.mem_read(address, size)))
        self._count += self._blocks[address, size]

    def take(self) -> int:
        """The count since the last call."""
        count, self._count = self._count, 0
        return count


def count(params: ParameterSet) -> dict[str, tuple[int, int]]:
    """The multiplications and the modelled cycles of each operation."""
    kem = Kem(Build("m0"), params)
    assert isinstance(kem.machine, Machine)
    counter = MultiplyCounter(kem.machine)
    coins = random.Random(0).randbytes(128)
    keypair = kem.keypair(coins[:96])
    figures = {"keypair": (counter.take(), keypair.run.cycles)}
    pk, sk = keypair.outputs
    encaps = kem.encaps(pk, coins[96:])
    figures["encaps"] = (counter.take(), encaps.run.cycles)
    decaps = kem.decaps(sk, encaps.outputs[0])
    figures["decaps"] = (counter.take(), decaps.run.cycles)
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", choices=SETS, help="all three by default")
    chosen = parser.parse_args().set
    print(f"{'':32}{'modelled cycles, with a MULS of':>36}")
    print(f"{'':20}{'MULS':>12}{'1 cycle':>14}{'32 cycles':>14}{'ratio':>8}")
    for name in [chosen] if chosen else SETS:
        try:
            figures = count(SETS[name])
        except (BuildError, Fault) as error:
            print(error, file=sys.stderr)
            return 1
        for operation, (multiplies, cycles) in figures.items():
            slow = cycles + EXTRA_CYCLES * multiplies
            row = f"{multiplies:>12,}{cycles:>14,}{slow:>14,}{slow / cycles:>8.1f}"
            print(f"{name:12}{operation:8}{row}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
