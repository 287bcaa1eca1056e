"""What is to be proved: each multiplier's moduli, and the builds and operands that it serves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from crypto_kem.saber.tools.sets import EP, EQ, SETS, ParameterSet
from mupq.catalogue import ROOT, Variant, variants
from mupq.library import Build
from scripts.bounds.forms import ProofError


@dataclass(frozen=True)
class Multiplier:
    """What the analysis is told. A wrong entry makes the proof fail, never succeed.

    There are no `primes` if it works modulo a power of two. `signed` is how it reads the fields of
    a public polynomial.
    """

    primes: tuple[int, ...] = ()
    signed: bool = True


# By folder.
MULTIPLIERS = {
    "m0": Multiplier(signed=False),
    "m3_32bit": Multiplier((40960001,)),
    "m3fast": Multiplier(signed=False),
    "m3speed": Multiplier((3329, 7681)),
    "sharemul": Multiplier((44683393, 769)),
    "m4fspeed": Multiplier((40960001,)),
    "m4fstack": Multiplier((3329, 7681)),
    "m4tiny": Multiplier(),
    "ref": Multiplier(signed=False),
}

_MASKED_FOLDER = "sharemul"
_MASKED_STRATEGY = "SABER_SHAREMUL_STRATEGY"
_PROBE = Path(__file__).with_name("probe.c")


@dataclass(frozen=True)
class Case:
    """One inner product. `strategy` is a letter; `expanded` goes through arith_dot."""

    variant: str
    float_abi: str
    strategy: str
    masked: bool
    expanded: bool
    params: ParameterSet
    bits: int

    def __str__(self) -> str:
        words = [self.variant, self.float_abi, self.strategy, "expanded" * self.expanded]
        words += [self.params.name, str(self.bits)]
        return "-".join(filter(None, words))

    @property
    def folder(self) -> str:
        return _MASKED_FOLDER if self.masked else variants()[self.variant].folder.name

    @property
    def multiplier(self) -> Multiplier:
        if self.folder not in MULTIPLIERS:
            raise ProofError(f"scripts/bounds/cases.py has no entry for {self.folder}")
        return MULTIPLIERS[self.folder]

    @property
    def build(self) -> Build:
        return Build(self.variant, float_abi=self.float_abi)

    def image(self) -> Path:
        return _image(self.build, self.masked, self.strategy, self.params.rank)


@cache
def _image(build: Build, masked: bool, strategy: str, rank: int) -> Path:
    flags = [f"-DSABER_RANK={rank}"]
    if not masked:
        flags.append(f"-DARITH_STRATEGY=STRATEGY_{strategy}")
    entries = ["probe_mac", "probe_finish", "probe_finish_row", "probe_expand", "probe_dot"]
    return build.link(entries, [_PROBE], flags)


def _strategies(variant: Variant) -> list[tuple[str, bool]]:
    """(letter, masked) of each multiplier that the variant's defines choose."""
    defines = dict(word.partition("=")[::2] for word in variant.words("LIB_DEFINES"))
    if _MASKED_STRATEGY in defines:
        return [(defines[_MASKED_STRATEGY][-1], True)]
    letters = {value[-1] for key, value in defines.items() if key.endswith("_STRATEGY")}
    return [(letter, False) for letter in sorted(letters)]


def _has_dot(variant: Variant) -> bool:
    return any("ARITH_HAS_PUBLIC" in path.read_text() for path in variant.folder.glob("*.h"))


def sources(name: str) -> list[Path]:
    """The files of the variant's multiplier. A masked variant's plain one is another variant's."""
    folder = next(cases(name)).folder
    words = variants()[name].words
    paths = (ROOT / word for word in words("LIB_SOURCES") + words("LIB_SET_SOURCES"))
    return [path for path in paths if path.parent.name in (folder, "m4_macros")]


def _float_abis(variant: Variant, folder: str) -> list[str]:
    """The default, and soft float if the multiplier's code may differ there."""
    files = [
        *(ROOT / "crypto_kem" / "saber" / folder).iterdir(),
        *ROOT.glob("crypto_kem/saber/m4_macros/*"),
    ]
    differs = variant.core == "m4" and any("SABER_FPU" in path.read_text() for path in files)
    return ["", "soft"] if differs else [""]


def cases(name: str) -> Iterator[Case]:
    """Every case of a variant."""
    variant = variants()[name]
    for strategy, masked in _strategies(variant):
        dot = strategy == "A" and not masked and _has_dot(variant)
        for float_abi in _float_abis(variant, _MASKED_FOLDER if masked else variant.folder.name):
            for expanded in (False, True)[: 1 + dot]:
                for params in SETS.values():
                    for bits in (EQ, EP):
                        yield Case(name, float_abi, strategy, masked, expanded, params, bits)
