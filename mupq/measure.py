"""Modelled cycles, stack and flash of the library alone, without firmware around it."""

from __future__ import annotations

import random
from dataclasses import dataclass

from crypto_kem.saber.tools.kem import OK, OPERATIONS, Kem
from crypto_kem.saber.tools.sets import ParameterSet
from mupq.library import Build
from mupq.model.machine import Fault, Run


@dataclass(frozen=True)
class Measurement:
    runs: dict[str, Run]
    flash: int

    @property
    def figures(self) -> dict[str, int]:
        """Cycles of each operation, the largest of their stacks, and flash."""
        cycles = {f"{name}_cycles": run.cycles for name, run in self.runs.items()}
        return cycles | {"stack": max(run.stack for run in self.runs.values()), "flash": self.flash}


def measure(build: Build, params: ParameterSet, api: str = "plain") -> Measurement:
    """One exchange; the code runs in constant time, so any other would cost the same."""
    coins = random.Random(0).randbytes(128)
    plain = Kem(build, params)
    kem = plain if api == "plain" else Kem(build, params, api)
    keypair = plain.keypair(coins[:96])
    pk, sk = keypair.outputs
    encaps = (kem if "encaps" in OPERATIONS[api] else plain).encaps(pk, coins[96:])
    ct, ss = encaps.outputs
    decaps = kem.decaps(sk, ct)
    outcomes = {"keypair": keypair, "encaps": encaps, "decaps": decaps}
    if decaps.outputs != (ss,) or any(one.status != OK for one in outcomes.values()):
        raise Fault(f"{build}: the {api} calls of {params.name} do not agree on a secret")
    runs = {name: outcomes[name].run for name in OPERATIONS[api]}
    return Measurement(runs, kem.machine.flash_bytes)
