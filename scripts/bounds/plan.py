"""How a scheme's proofs are found and run. Its tools/proof.py has `proofs() -> list[Proof]`."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mupq import elf
from mupq.catalogue import ROOT, Variant, schemes
from mupq.library import Build
from mupq.model.image import Image
from scripts.bounds.forms import ProofError
from scripts.bounds.prover import Prover, Setting

SCRIPT = Path(__file__).with_name("image.ld")


@dataclass(frozen=True)
class Proof:
    """`run` makes its claims, and says in a line what holds. `quick` is in `make check`."""

    name: str
    build: Build
    setting: Setting
    run: Callable[[Prover], str]
    quick: bool = False


def proofs(scheme: str) -> list[Proof]:
    """None, if the scheme has no tools/proof.py."""
    if not (schemes()[scheme].folder / "tools" / "proof.py").exists():
        return []
    return list(schemes()[scheme].tool("proof").proofs())


def by_setting(chosen: Sequence[Proof]) -> dict[Setting, list[Proof]]:
    """Proofs that share a prover share its work too."""
    groups: dict[Setting, list[Proof]] = {}
    for proof in chosen:
        groups.setdefault(proof.setting, []).append(proof)
    return groups


def prove(proof: Proof, prover: Prover) -> str:
    """Raises ProofError unless the proof succeeds."""
    before = prover.claims
    gc.disable()  # nearly all that a proof allocates lives as long as its prover
    try:
        summary = proof.run(prover)
    finally:
        gc.enable()
    if prover.claims == before:
        raise ProofError("the proof claims nothing")
    return summary


def sources(variant: Variant, folder: Path) -> tuple[Path, ...]:
    """Those of the variant's sources that lie in or under a folder."""
    names = variant.words("LIB_SOURCES") + variant.words("LIB_SET_SOURCES")
    return tuple(ROOT / name for name in names if (ROOT / name).is_relative_to(folder))


def moduli(variant: Variant, key: str = "LIB_MODULI") -> tuple[int, ...]:
    return tuple(map(int, variant.words(key)))


@cache
def routines(build: Build, files: tuple[Path, ...]) -> tuple[str, ...]:
    """The global functions that the library has from these files."""
    stems = {path.stem for path in files}
    symbols = elf.symbols(build.library(), lambda member: member.partition("-")[0] in stems)
    return tuple(sorted({one.name for one in symbols if one.is_function and one.is_global}))


@cache
def link(
    build: Build,
    files: tuple[Path, ...],
    entries: tuple[str, ...] = (),
    probes: tuple[Path, ...] = (),
    flags: tuple[str, ...] = (),
) -> Image:
    """All routines of `files`, and those `entries` that the `probes` define."""
    return Image(build.link([*routines(build, files), *entries], probes, flags, SCRIPT))


def unwalked(chosen: Sequence[Proof], walked: set[str]) -> Iterator[str]:
    """The routines of the proofs' sources that none of them has walked."""
    linked = {(proof.build, proof.setting.sources) for proof in chosen}
    yield from sorted({name for one in linked for name in routines(*one)} - walked)
