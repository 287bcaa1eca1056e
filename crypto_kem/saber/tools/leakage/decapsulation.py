"""The stages of Saber's masked decapsulation, and its keys of format 1."""

from __future__ import annotations

from typing import ClassVar

from common.masking.leakage.device import MaskedDevice
from crypto_kem.saber.tools.masked_format import header
from crypto_kem.saber.tools.sets import SETS
from scripts.leakage.assess import Experiment, Inputs


class Device(MaskedDevice):
    stages: ClassVar = {
        "refresh": "*_masked_key_refresh",
        "multiply": "*_masked_decrypt",
        "decode": "*_masked_decode",
        "G": "*_masked_encrypt",
        "sample": "*_masked_sample",
        "compare b'": "*_masked_compare_row",
        "compare c": "*_masked_compare_message",
        "select, H": "saber_masked_conclude",
    }
    mixed: ClassVar = {
        "saber_sharemul_*": "multiply",
        "saber_share_clear": "multiply",
        "saber_share_add_public": None,
    }
    key_calls = ("check", "format-1", "expand")

    def key_call(self, name: str) -> Experiment:
        experiment = super().key_call(name)
        if name == "format-1":
            experiment.prepare = self._by_misfit_of_format_1
        return experiment

    def _by_misfit_of_format_1(self, group: int, inputs: Inputs) -> None:
        self._by_misfit(group, inputs)
        self.tracer.write(self.key, header(SETS[self.params.name], b"", version=1))
