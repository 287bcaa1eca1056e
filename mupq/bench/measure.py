"""Takes each kind of measurement of one variant and parameter set."""

import datetime
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from mupq.bench import profile
from mupq.bench.results import KINDS, Figures, Result, Setup
from mupq.catalogue import Variant
from mupq.errors import Failure
from mupq.images import Images
from mupq.model.flash import Flash
from mupq.protocol import END, END_OF_ITERATION
from mupq.rig import Rig

TIMED = ("speed", "hashing", "kernels", "profile")
METRICS = {"hash cycles": "hash_cycles", "cycles": "cycles", "stack usage": "stack"}
KEY = re.compile(rf"(.+?) ({'|'.join(METRICS)}):")
LINES_AN_ITERATION = 200


def _images_for(kind: str, variant: Variant) -> list[str]:
    if kind in ("size", "profile"):
        return [f"size-{api}" for api in variant.apis]
    return [kind]


def wanted_images(
    kinds: Iterable[str], sets: Iterable[str], variant: Variant
) -> list[tuple[str, str]]:
    """What images.build must make for these measurements."""
    names = sorted({name for kind in kinds for name in _images_for(kind, variant)})
    return [(set_name, name) for set_name in sets for name in names]


@dataclass(frozen=True)
class Meter:
    """Measures one variant on one rig, and hands each result to `keep`."""

    rig: Rig
    variant: Variant
    images: Images
    commit: str
    iterations: int
    keep: Callable[[Result], None]
    clock: str = "benchmark"  # of the profile, for which no image runs

    def measure(
        self, kind: str, set_name: str, progress: Callable[[int, int], None] | None = None
    ) -> None:
        files = {name: self.images.elf(set_name, name) for name in _images_for(kind, self.variant)}
        by_api = {name.removeprefix("size-"): elf for name, elf in files.items()}
        if kind == "size":
            sizes = {api: section_sizes(elf) for api, elf in by_api.items()}
            self._record(kind, set_name, sizes, "linker")
        elif kind == "profile":
            chip, is_fast = self.rig.platform.chip, self.clock == "fast"
            flash = Flash(chip.fast_wait_states * is_fast)
            spent = profile.by_function(by_api, chip.core, set_name, flash)
            self._record(kind, set_name, spent, "model", chip.fast_hz * is_fast)
        else:
            self._run(kind, set_name, files[kind], progress)

    def _record(self, kind: str, set_name: str, figures: Figures, source: str, hz: int = 0) -> None:
        build = self.images.compiler, self.images.flags, self.commit
        setup = Setup(self.rig.platform.name, source, hz, *build)
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds")
        self.keep(Result(kind, set_name, self.variant.name, setup, now, figures))

    def _run(
        self, kind: str, set_name: str, elf: Path, progress: Callable[[int, int], None] | None
    ) -> None:
        """Each iteration ends in a checksum, so a run that breaks keeps those before."""
        iterations = self.iterations if kind in ("speed", "hashing") else 1
        done: list[Figures] = []
        priced = kind in TIMED and self.rig.platform.is_priced
        with replace(self.rig, priced=priced).run(elf) as session:
            device = session.start(elf.stem)
            if device.emulated and kind in TIMED and not priced:
                raise Failure("the device is QEMU, which has no cycle counter")
            emulator = "model" if priced else "qemu"
            origin = (emulator, 0) if device.emulated else (self.rig.platform.kind, device.clock_hz)
            try:
                while len(done) < iterations:
                    figures = parse(session.section(LINES_AN_ITERATION))
                    _check_iteration(kind, figures, done[0] if done else figures)
                    done.append(figures)
                    if progress:
                        progress(len(done), iterations)
                session.expect(END)
            except (Failure, KeyboardInterrupt) as error:
                if done:
                    error.add_note(f"The first {len(done)} of {iterations} iterations are stored")
                raise
            finally:
                if done:
                    self._record(kind, set_name, _joined(done), *origin)


def _check_iteration(kind: str, figures: Figures, first: Figures) -> None:
    if figures.keys() != first.keys():
        raise Failure(f"the device reports {', '.join(figures)}, and before {', '.join(first)}")
    for subject, metrics in figures.items():
        if {name: len(v) for name, v in metrics.items()} != dict.fromkeys(KINDS[kind], 1):
            raise Failure(f"the device reports {metrics} for one run of {subject}")
        if metrics.get("cycles") == [0]:
            raise Failure(f"the device reports 0 cycles for {subject}: its counter stands still")


def _joined(iterations: list[Figures]) -> Figures:
    return {
        subject: {name: [one[subject][name][0] for one in iterations] for name in metrics}
        for subject, metrics in iterations[0].items()
    }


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
