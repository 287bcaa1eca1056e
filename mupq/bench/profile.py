"""Modelled cycles by function, for each call on its own."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from crypto_kem.saber.tools.kem import OK, Kem
from crypto_kem.saber.tools.sets import ParameterSet
from mupq.bench.results import Figures
from mupq.errors import Failure
from mupq.model.machine import Fault


@dataclass(frozen=True)
class _Linked:
    elf: Path
    model_core: str

    def link(self, entries: Sequence[str]) -> Path:
        return self.elf


def by_function(images: dict[str, Path], core: str, scheme: ParameterSet) -> Figures:
    """`images` holds the library alone, linked for each family of calls."""
    kems = {api: Kem(_Linked(elf, core), scheme, api) for api, elf in images.items()}
    coins = os.urandom(32)
    try:
        calls = {"keypair": kems["plain"].keypair(os.urandom(96))}
        pk, sk = calls["keypair"].outputs
        calls["encaps"] = kems["plain"].encaps(pk, coins)
        ct, ss = calls["encaps"].outputs
        calls["decaps"] = kems["plain"].decaps(sk, ct)
        if "masked" in kems:
            calls["masked_decaps"] = kems["masked"].decaps(sk, ct)
        calls["encaps_expanded"] = kems["expanded"].encaps(pk, coins)
        calls["decaps_expanded"] = kems["expanded"].decaps(sk, ct)
    except Fault as fault:
        raise Failure(f"the model stops: {fault}") from fault
    for name, call in calls.items():
        if call.status != OK or (name != "keypair" and call.outputs[-1] != ss):
            raise Failure(f"{name} gives a wrong result, with status {call.status}")
    return {
        name: {function: [cycles] for function, cycles in call.run.by_function.items()}
        for name, call in calls.items()
    }
