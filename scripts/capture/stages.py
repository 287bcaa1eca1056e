"""The stages of decapsulation that the trigger can go round, and the firmware that has them.

A KEM joins by its `tools/capture_cases.py`. That lists its STAGES, which the firmware knows by
their places, and has what `device.Vectors` needs.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from mupq.catalogue import variants
from mupq.library import Build
from mupq.sets import KemSet, kem_sets, optional_tool, owners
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


def sets() -> dict[str, KemSet]:
    """Those of the schemes that have joined."""
    joined = (name for name, one in owners().items() if optional_tool(one, "capture_cases"))
    return {name: kem_sets()[name] for name in joined}


def cases(params: KemSet) -> ModuleType:
    return owners()[params.name].tool("capture_cases")


def named(params: KemSet, masked: bool) -> dict[str, Stage]:
    return {stage.name: stage for stage in cases(params).STAGES if stage.masked == masked}


def offered(variant: str, params: KemSet) -> list[Stage]:
    masked = variants(owners()[params.name].name)[variant].masked
    return [stage for stage in cases(params).STAGES if masked or not stage.masked]


@cache
def firmware(variant: str, params: KemSet) -> Path:
    """Round the archive that `make lib VARIANT=... CORE=m4` builds."""
    scheme, stages = owners()[params.name], offered(variant, params)
    names = sorted({name for stage in stages for name in (stage.first, stage.last) if name})
    number = {"": image.WHOLE_CALL} | {name: place for place, name in enumerate(names)}
    rows = (f"{{{s.masked:d},{{{number[s.first]},{s.passed},{number[s.last]}}}}}" for s in stages)
    flags = [f"-DCAPTURE_STAGES={','.join(rows)}", f'-DHARNESS_HEADER="{scheme.name}.h"']
    flags += [f"-DHARNESS_PREFIX={params.name}", f"-DHARNESS_MACRO_PREFIX={params.name.upper()}"]
    landmarks = [name.replace("SET", params.name) for name in names]
    core = "" if variants(scheme.name)[variant].default_core == "m4" else "m4"
    return image.link(Build(variant, core=core, scheme=scheme.name), landmarks, flags)
