"""A folder of traces that only ever grows: settings.json, and records of one size in traces.bin."""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from mupq.errors import Failure, WrongCall
from mupq.reading import read_json
from mupq.text import visible
from scripts.capture.plan import Inputs
from scripts.capture.rig import Trace

FORMAT = 1
SETTINGS, TRACES = "settings.json", "traces.bin"

_HEAD, _CHECKSUM = struct.Struct("<IHHI"), struct.Struct("<I")

Settings = dict[str, Any]


@dataclass(frozen=True)
class Record:
    inputs: Inputs
    round: int
    trace: Trace


class Store:
    """`settings` are all that decides what the traces mean. Their checksum seeds each record's, so
    neither file can be paired with another capture's."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self.folder, self.settings = folder, settings
        self._size: int = _HEAD.size + 2 * settings["samples"] + _CHECKSUM.size
        self._seed = _checksum(settings)

    @classmethod
    def at(cls, folder: Path) -> Store:
        return cls(folder, _read_settings(folder / SETTINGS))

    def records(self) -> Iterator[Record]:
        """Each is checked. A last one that an interruption cut short is passed over."""
        path = self.folder / TRACES
        if not path.is_file():
            raise WrongCall(f"{visible(path)} is missing")
        with path.open("rb") as file:
            for index in range(path.stat().st_size // self._size):
                yield self._decode(index, file.read(self._size))

    @contextlib.contextmanager
    def appending(self) -> Iterator[Appender]:
        """Start the store, or resume it. One that is refused stays as it is."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if not (self.folder / TRACES).exists() and any(self.folder.glob("[!.]*")):
            raise WrongCall(f"{visible(self.folder)} has other files and no {TRACES}: name another")
        with (self.folder / TRACES).open("ab", buffering=0) as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError as error:
                raise Failure(f"another capture is writing to {visible(self.folder)}") from error
            if os.fstat(file.fileno()).st_size:
                self._require_own_settings()
            else:
                self._write_settings()
            count = sum(1 for _ in self.records())
            file.truncate(count * self._size)
            yield Appender(file, self._seed, count)

    def _write_settings(self) -> None:
        """They reach the disk before any trace does."""
        with (self.folder / SETTINGS).open("w", encoding="utf-8") as file:
            json.dump({"format": FORMAT, **self.settings, "checksum": self._seed}, file, indent=2)
            print(file=file, flush=True)
            os.fsync(file.fileno())

    def _require_own_settings(self) -> None:
        stored = _read_settings(self.folder / SETTINGS)
        if differences := [
            f"{key} {visible(stored.get(key))}, not {self.settings.get(key)}"
            for key in self.settings | stored
            if stored.get(key) != self.settings.get(key)
        ]:
            raise WrongCall(
                f"{visible(self.folder)} was captured with {'; '.join(differences)}."
                " Use its settings, or name another folder"
            )

    def _decode(self, index: int, data: bytes) -> Record:
        body, (checksum,) = data[: -_CHECKSUM.size], _CHECKSUM.unpack(data[-_CHECKSUM.size :])
        number, inputs, round_, stage_samples = _HEAD.unpack_from(body)
        if zlib.crc32(body, self._seed) != checksum or number != index:
            cause = "is out of place" if number != index else "fails its checksum"
            advice = f"To keep the {index:,} before it, cut a copy to {index * self._size} bytes"
            raise WrongCall(
                f"{visible(self.folder / TRACES)} is damaged: trace {index:,} {cause}. "
                + (advice if index else f"It may belong to another {SETTINGS}")
            )
        samples = np.frombuffer(body, "<i2", offset=_HEAD.size)
        return Record(Inputs(inputs), round_, Trace(samples, stage_samples))


@dataclass
class Appender:
    """`count` traces are on the disk."""

    file: BinaryIO
    seed: int
    count: int

    def add(self, record: Record) -> None:
        body = _HEAD.pack(self.count, record.inputs, record.round, record.trace.stage_samples)
        body += record.trace.samples.astype("<i2").tobytes()
        data = body + _CHECKSUM.pack(zlib.crc32(body, self.seed))
        if self.file.write(data) != len(data):
            raise Failure(f"no room for another trace in {visible(self.file.name)}")
        os.fsync(self.file.fileno())
        self.count += 1


def _checksum(settings: Settings) -> int:
    """Of the values, however the file spells them: an editor may turn 25.0 into 25."""
    plain = {key: repr(value).removesuffix(".0") for key, value in settings.items()}
    return zlib.crc32(json.dumps(plain, sort_keys=True).encode())


def _read_settings(path: Path) -> Settings:
    settings = read_json(path)
    if not isinstance(settings, dict) or not {"format", "checksum", "samples"} <= set(settings):
        raise WrongCall(f"{visible(path)} does not hold the settings of a capture")
    if (found := settings.pop("format")) != FORMAT:
        raise WrongCall(f"{visible(path)} has format {visible(found)}, and we read {FORMAT}")
    if settings.pop("checksum") != _checksum(settings):
        raise WrongCall(f"{visible(path)} was changed after the capture: it fails its checksum")
    return settings
