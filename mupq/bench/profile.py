"""Modelled cycles by function, for each call on its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mupq.bench.results import Figures
from mupq.bench.rows import row_of
from mupq.calls import checks_of
from mupq.errors import Failure
from mupq.kinds import kind_of
from mupq.model.machine import Fault, Flash
from mupq.sets import owners


@dataclass(frozen=True)
class _Linked:
    elf: Path
    model_core: str

    def link(self, entries: Sequence[str]) -> Path:
        return self.elf


def by_function(images: dict[str, Path], core: str, set_name: str, flash: Flash) -> Figures:
    """`images` holds the library alone, linked for each way to use it."""
    scheme = owners()[set_name]
    checks, figures = checks_of(scheme.name), Figures()
    for api, elf in images.items():
        try:
            library = checks.calls_of(_Linked(elf, core), set_name, api)
            library.machine.set_flash(flash)
            runs = checks.exercise(library)
        except Fault as fault:
            raise Failure(f"the model stops: {fault}") from fault
        calls = dict(zip(kind_of(scheme).operations, row_of(scheme, api).calls, strict=False))
        for operation, run in runs.items():
            spent = {function: [cycles] for function, cycles in run.by_function.items()}
            figures[calls.get(operation) or operation] = spent
    return figures
