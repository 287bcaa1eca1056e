"""The inner products that a variant ships, read from its descriptor; see docs/security/proof.md."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from crypto_kem.saber.tools.sets import EP, EQ, SETS, N, ParameterSet
from mupq.catalogue import ROOT, Variant
from mupq.library import Build
from mupq.model.image import Image
from scripts.bounds import plan
from scripts.bounds.prover import Setting

_PROBE = Path(__file__).with_name("proof_probe.c")
_NO_ARITHMETIC = ("_sample", "_coding")
_STEPS = "sum_bytes secret mac whole_row cache dot mac_cached finish finish_row"


class Use(Enum):
    """Where an inner product stands in the KEM."""

    KEYGEN = "keygen"
    ROWS = "rows"  # of encryption and decryption
    EXPANDED = "expanded"  # the same under an expanded key, or a masked key's cache


@dataclass(frozen=True)
class Multiplier:
    """A variant's plain or masked multiplier."""

    variant: Variant
    masked: bool

    def _key(self, name: str) -> str:
        return f"LIB_{'MASKED_' * self.masked}{name}"

    @property
    def traits(self) -> list[str]:
        return self.variant.words(self._key("TRAITS"))

    @property
    def folder(self) -> Path:
        return ROOT / self.variant.text(self._key("MULTIPLIER"))

    @property
    def sources(self) -> tuple[Path, ...]:
        files = plan.sources(self.variant, self.folder)
        return tuple(path for path in files if not path.stem.endswith(_NO_ARITHMETIC))

    @property
    def differs_by_set(self) -> bool:
        return any(ROOT / name in self.sources for name in self.variant.words("LIB_SET_SOURCES"))

    def strategy(self, use: Use) -> str:
        """A letter."""
        macro = "SHAREMUL" if self.masked else "KEYGEN" if use is Use.KEYGEN else "ENCRYPT"
        defines = dict(word.partition("=")[::2] for word in self.variant.words("LIB_DEFINES"))
        return defines[f"SABER_{macro}_STRATEGY"][-1]

    def setting(self, bits: int) -> Setting:
        return Setting(
            self.sources,
            plan.moduli(self.variant, self._key("MODULI")),
            words=(("bits", str(bits)),),
            types=(("saber_small", N, 4),),
        )


@dataclass(frozen=True)
class Case:
    """One inner product, of public polynomials of `bits` bits. `extra` is linked in as well."""

    multiplier: Multiplier
    use: Use
    params: ParameterSet
    bits: int
    float_abi: str = ""
    extra: tuple[Path, ...] = ()
    flags: tuple[str, ...] = ()

    def __str__(self) -> str:
        words = [self.multiplier.variant.name, "shares" * self.multiplier.masked, self.float_abi]
        return " ".join(filter(None, [*words, self.params.name, self.use.value, str(self.bits)]))

    @property
    def build(self) -> Build:
        return Build(self.multiplier.variant.name, float_abi=self.float_abi)

    @property
    def setting(self) -> Setting:
        return self.multiplier.setting(self.bits)

    @property
    def strategy(self) -> str:
        return self.multiplier.strategy(self.use)

    def image(self, whole_rows: bool) -> Image:
        """The probe, compiled as a file of the core that does or does not ask for whole rows."""
        flags = [f"-DSABER_RANK={self.params.rank}", *self.flags]
        if self.multiplier.masked:
            flags.append("-DPROBE_MASKED")
        else:
            flags += [f"-DARITH_STRATEGY=STRATEGY_{self.strategy}"]
            flags += ["-DARITH_WHOLE_ROWS"] * whole_rows
        steps = tuple(f"probe_{step}" for step in _STEPS.split())
        probes = (_PROBE, *self.extra)
        return plan.link(self.build, self.setting.sources, steps, probes, tuple(flags))


def cases(variant: Variant) -> Iterator[Case]:
    """Every case of a variant."""
    for masked in (False, True)[: 1 + variant.masked]:
        multiplier = Multiplier(variant, masked)
        uses = [(Use.ROWS, EQ), (Use.ROWS, EP)] + [(Use.KEYGEN, EQ)] * (not masked)
        if "cached" in multiplier.traits:
            uses += [(Use.EXPANDED, EQ), (Use.EXPANDED, EP)]
        elif not masked:  # the key holds the matrix packed, and b as it came
            uses += [(Use.EXPANDED, EQ)]
        for float_abi in ("", "soft")[: 1 + ("fpu" in multiplier.traits)]:
            for use, bits in uses:
                for params in SETS.values():
                    yield Case(multiplier, use, params, bits, float_abi)
