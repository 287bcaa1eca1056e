"""The stages of decapsulation that the trigger can go round, and the firmware that has them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from crypto_kem.saber.tools.sets import ParameterSet
from mupq.catalogue import variants
from mupq.library import Build
from scripts.capture import image


@dataclass(frozen=True)
class Stage:
    """From the call of `first` that follows `passed` others, to the next call of `last`. Without
    one of them, it starts or ends with the decapsulation. SET stands for the set's prefix."""

    name: str
    masked: bool
    first: str = ""
    last: str = ""
    passed: int = 0
    handles_ciphertext: bool = True


# The firmware knows a stage by its place here.
STAGES = (
    Stage("whole", False),
    Stage("multiply", False, "SET_indcpa_decrypt", "SET_message_decode"),
    Stage("decode", False, "SET_message_decode", "SET_key_is_cut"),
    Stage("G", False, "saber_sponge_sha3_512", "SET_indcpa_encrypt", handles_ciphertext=False),
    Stage("encrypt", False, "SET_indcpa_encrypt", "saber_copy_if"),
    Stage("select", False, "saber_copy_if", "saber_sponge_sha3_256", handles_ciphertext=False),
    Stage("H", False, "saber_sponge_sha3_256", passed=1),
    Stage("whole", True),
    Stage("refresh", True, "SET_masked_key_refresh", "SET_masked_decrypt", 0, False),
    Stage("multiply", True, "SET_masked_decrypt", "SET_masked_decode"),
    Stage("inverse", True, "saber_sharemul_intt32", "SET_masked_decode"),
    Stage("decode", True, "SET_masked_decode", "SET_masked_encrypt"),
    Stage("G", True, "SET_masked_sponge_start", "SET_masked_sponge_start", 0, False),
    Stage("sample", True, "SET_masked_sample", "SET_masked_sponge_squeeze", 0, False),
    Stage("encrypt", True, "SET_masked_sponge_start", "saber_masked_conclude", passed=1),
    Stage("compare", True, "SET_masked_compare_message", "saber_masked_conclude"),
    Stage("select", True, "saber_masked_conclude", "saber_sponge_sha3_256", 0, False),
    Stage("H", True, "SET_masked_sponge_start", passed=2),
)


def named(masked: bool) -> dict[str, Stage]:
    return {stage.name: stage for stage in STAGES if stage.masked == masked}


def offered(variant: str) -> list[Stage]:
    return [stage for stage in STAGES if variants()[variant].masked or not stage.masked]


@cache
def firmware(variant: str, params: ParameterSet) -> Path:
    """Round the archive that `make lib VARIANT=... CORE=m4` builds."""
    stages = offered(variant)
    names = sorted({name for stage in stages for name in (stage.first, stage.last) if name})
    number = {"": image.WHOLE_CALL} | {name: place for place, name in enumerate(names)}
    rows = (f"{{{s.masked:d},{{{number[s.first]},{s.passed},{number[s.last]}}}}}" for s in stages)
    flags = [f"-DCAPTURE_STAGES={','.join(rows)}", '-DHARNESS_HEADER="saber.h"']
    flags += [f"-DHARNESS_PREFIX={params.name}", f"-DHARNESS_MACRO_PREFIX={params.name.upper()}"]
    landmarks = [name.replace("SET", params.name) for name in names]
    build = Build(variant, core="" if variants()[variant].default_core == "m4" else "m4")
    return image.link(build, Path(__file__).with_name("capture.c"), landmarks, flags)
