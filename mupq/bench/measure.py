"""Takes each kind of measurement of one variant and parameter set."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from crypto_kem.saber.tools.kem import apis
from crypto_kem.saber.tools.sets import ParameterSet
from mupq.bench import profile
from mupq.bench.results import KINDS, Figures, Result, Setup
from mupq.catalogue import Variant
from mupq.errors import Failure
from mupq.images import Images
from mupq.protocol import END_OF_ITERATION
from mupq.rig import Rig

TIMED = ("speed", "hashing", "kernels", "profile")
METRICS = {"hash cycles": "hash_cycles", "cycles": "cycles", "stack usage": "stack"}
KEY = re.compile(rf"(.+?) ({'|'.join(METRICS)}):")
LINES_AN_ITERATION = 200


def _images_for(kind: str, variant: Variant) -> list[str]:
    if kind in ("size", "profile"):
        return [f"size-{api}" for api in apis(variant.name)]
    return [kind]


def wanted_images(
    kinds: Iterable[str], schemes: Iterable[ParameterSet], variant: Variant
) -> list[tuple[str, str]]:
    """What images.build must make for these measurements."""
    names = sorted({name for kind in kinds for name in _images_for(kind, variant)})
    return [(scheme.name, name) for scheme in schemes for name in names]


class Meter:
    """Measures one variant on one rig."""

    def __init__(self, rig: Rig, variant: Variant, images: Images, commit: str, iterations: int):
        self._rig, self._variant, self._images = rig, variant, images
        self._commit, self._iterations = commit, iterations

    def measure(self, kind: str, scheme: ParameterSet) -> Result:
        images, platform = self._images, self._rig.platform
        files = {name: images.elf(scheme.name, name) for name in _images_for(kind, self._variant)}
        by_api = {name.removeprefix("size-"): elf for name, elf in files.items()}
        clock_hz = 0
        if kind == "size":
            source = "linker"
            figures = {api: section_sizes(elf) for api, elf in by_api.items()}
        elif kind == "profile":
            source = "model"
            figures = profile.by_function(by_api, platform.chip.core, scheme)
        else:
            figures, clock_hz, source = self._run(kind, files[kind])
        setup = Setup(platform.name, source, clock_hz, images.compiler, images.flags, self._commit)
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds")
        return Result(kind, scheme.name, self._variant.name, setup, now, figures)

    def _run(self, kind: str, elf: Path) -> tuple[Figures, int, str]:
        iterations = self._iterations if kind in ("speed", "hashing") else 1
        with self._rig.run(elf) as session:
            device = session.start(elf.stem)
            if device.emulated and kind in TIMED:
                raise Failure("the device is QEMU, which has no cycle counter")
            lines = session.report(LINES_AN_ITERATION * iterations)
        figures = parse(lines)
        for subject, metrics in figures.items():
            if {name: len(v) for name, v in metrics.items()} != dict.fromkeys(
                KINDS[kind], iterations
            ):
                raise Failure(f"the device reports {metrics} for {iterations} runs of {subject}")
        if device.emulated:
            return figures, 0, "qemu"
        return figures, device.clock_hz, self._rig.platform.kind


def parse(lines: list[str]) -> Figures:
    """A key stands on one line, and its value on the next."""
    figures: Figures = defaultdict(dict)
    rest = iter(line for line in lines if line not in (END_OF_ITERATION, "OK KEYS"))
    for line in rest:
        key, value = KEY.fullmatch(line), next(rest, "")
        if not (key and value.isdigit()):
            raise Failure(f"the device sends {line!r}, {value!r} in place of a key and a value")
        figures[key[1]].setdefault(METRICS[key[2]], []).append(int(value))
    if not figures:
        raise Failure("the device reports no figure")
    return dict(figures)


def section_sizes(elf: Path) -> dict[str, list[int]]:
    """As `size` counts them: constants are text."""
    sizes = {"text": 0, "data": 0, "bss": 0}
    with elf.open("rb") as file:
        for section in ELFFile(file).iter_sections():
            if section["sh_flags"] & SH_FLAGS.SHF_ALLOC:
                writable = section["sh_flags"] & SH_FLAGS.SHF_WRITE
                name = (
                    "bss" if section["sh_type"] == "SHT_NOBITS" else "data" if writable else "text"
                )
                sizes[name] += section["sh_size"]
    return {name: [size] for name, size in sizes.items()}
