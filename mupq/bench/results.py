"""A measurement with the set-up that it came from, and its stored form (docs/measure/runner.md)."""

import dataclasses
import json
import os
import typing
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from mupq.catalogue import ROOT
from mupq.errors import WrongCall
from mupq.reading import read_json
from mupq.saving import save_work
from mupq.text import visible

STORE = ROOT / "benchmarks"
FORMAT, VERSION = "saber-benchmarks", 1
KINDS = {  # each with the metrics that its subjects have; a profile's are names of functions
    "speed": {"cycles"},
    "stack": {"stack"},
    "hashing": {"cycles", "hash_cycles"},
    "size": {"text", "data", "bss"},
    "kernels": {"cycles"},
    "profile": set(),
}
SOURCES = {
    "board": "measured on a board",
    "model": "modelled",
    "qemu": "emulated in QEMU",
    "host": "real time, measured on this host",
    "linker": "as linked",
}

Figures = dict[str, dict[str, list[int]]]  # by subject, then by metric: one value an iteration


@dataclass(frozen=True, order=True)
class Setup:
    """Results share a table only if all of this is the same."""

    platform: str
    source: str  # a key of SOURCES
    clock_hz: int
    compiler: str
    flags: str
    commit: str

    @property
    def counts_nanoseconds(self) -> bool:
        """They are stored as cycles of a clock of 1 GHz."""
        return self.source == "host"

    def title(self) -> str:
        clocked = self.clock_hz and not self.counts_nanoseconds
        clock = f" at {self.clock_hz / 1e6:g} MHz" if clocked else ""
        return f"{self.platform}{clock}, {SOURCES[self.source]}"

    def build(self) -> str:
        return f"{self.compiler}; {self.flags}; commit {self.commit}"


@dataclass(frozen=True)
class Result:
    kind: str  # one of KINDS
    set_name: str  # stored under the key "scheme", pqm4's word for it
    variant: str
    setup: Setup
    time: str  # ISO 8601, UTC
    figures: Figures


def to_json(results: Iterable[Result]) -> str:
    records = [dataclasses.asdict(result) for result in results]
    flat = [
        record.pop("setup") | {"scheme" if k == "set_name" else k: v for k, v in record.items()}
        for record in records
    ]
    return json.dumps({"format": FORMAT, "version": VERSION, "results": flat}, indent=1) + "\n"


def store(result: Result, folder: Path) -> None:
    """Each result gets a file of its own, so no run harms another's."""
    stamp = "".join(filter(str.isdigit, result.time))
    name = f"{result.set_name}_{result.variant}_{stamp}_{os.getpid()}.json"
    save_work(folder / result.setup.platform / result.kind / name, to_json([result]))


def load(path: Path) -> list[Result]:
    document = read_json(path)
    try:
        if document["format"] != FORMAT:
            raise ValueError(f"its format is not {FORMAT}")
        if (version := document["version"]) not in (VERSION, str(VERSION)):
            raise ValueError(f"it has version {version!r:.30}, and this release reads {VERSION}")
        return [_result(record) for record in document["results"]]
    except KeyError as error:
        raise WrongCall(f"{visible(path)} is no result file: {error} is missing") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise WrongCall(f"{visible(path)} is no result file: {visible(error)}") from error


def _result(record: dict[str, typing.Any]) -> Result:
    setup = Setup(**{field.name: record[field.name] for field in dataclasses.fields(Setup)})
    names = ("kind", "scheme", "variant", "time")
    for name, expected in (typing.get_type_hints(Setup) | dict.fromkeys(names, str)).items():
        if not isinstance(record[name], expected):
            raise ValueError(f"{name} is {record[name]!r}")
    if record["kind"] not in KINDS or setup.source not in SOURCES:
        raise ValueError(f"{record['kind']} from {setup.source} is an unknown kind of result")
    for subject, metrics in record["figures"].items():
        if missing := KINDS[record["kind"]] - set(metrics):
            raise KeyError(min(missing))
        for values in metrics.values():
            if not values or not all(map(_is_count, values)):
                raise ValueError(f"the figures of {subject} are not whole numbers")
    if not _is_count(setup.clock_hz):
        raise ValueError(f"clock_hz is {setup.clock_hz}")
    kind, set_name, variant, time = (record[name] for name in names)
    return Result(kind, set_name, variant, setup, time, record["figures"])


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 1 << 64


def newest(results: Iterable[Result]) -> list[Result]:
    """Of results for the same thing under the same set-up, the last one taken."""
    by_time = sorted(results, key=lambda result: result.time)
    return list({(r.setup, r.kind, r.set_name, r.variant): r for r in by_time}.values())
