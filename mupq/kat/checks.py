"""Holds a device's entries against the official digests, or against a user's file."""

import contextlib
import hashlib
import itertools
from collections.abc import Callable
from pathlib import Path

from crypto_kem.saber.tools.sets import ParameterSet
from mupq.catalogue import ROOT
from mupq.errors import Failure
from mupq.files import write_whole
from mupq.images import build_root
from mupq.kat import device, rsp
from mupq.kat.drbg import official_seeds
from mupq.rig import Rig

# The SHA-256 of the designers' round-3 files, PQCkemKAT_1568.rsp, _2304.rsp and _3040.rsp.
OFFICIAL_DIGESTS = {
    "lightsaber": "d15eabf67e7a00aa1429369d2dd3c54a091c3bc33c733a7c50963b4d3b68f347",
    "saber": "4066d962d8e71dad0b389d321771dd509cd273ec266e032029995516fb351053",
    "firesaber": "f1cbf649d410da9fdb32dfeb7963b2b6e91c199c3e7208ed487116aa1462978a",
}

Progress = Callable[[int, int], None]  # entries done, of how many


def official(rig: Rig, elf: Path, scheme: ParameterSet, progress: Progress) -> str:
    """Like the two below, returns what passed or raises Failure."""
    requests = [rsp.Entry(n, {"seed": seed}) for n, seed in enumerate(official_seeds())]
    kept = ROOT / build_root() / "kat" / rig.platform.name / f"{elf.stem}.rsp"
    text = _generate(rig, elf, scheme, requests, progress, kept)
    if (digest := hashlib.sha256(text.encode()).hexdigest()) != OFFICIAL_DIGESTS[scheme.name]:
        write_whole(kept, text)
        raise Failure(
            f"the known answers have SHA-256 {digest}, which is not the official one. They are in "
            f"{kept}; --kat-file {rsp.official_name(scheme)}.rsp names the entry and field"
        )
    return f"{len(requests)} known answers, official SHA-256 {digest[:8]}"


def compare(
    file: rsp.KatFile, rig: Rig, elf: Path, scheme: ParameterSet, progress: Progress
) -> str:
    with contextlib.closing(device.answer(rig, elf, scheme, file.entries)) as answers:
        for done, (ours, theirs) in enumerate(zip(answers, file.entries, strict=True), 1):
            for name in rsp.ANSWERS:
                pairs = list(zip(ours.values[name], theirs.values[name], strict=True))
                if (at := next((n for n, (a, b) in enumerate(pairs) if a != b), None)) is not None:
                    raise Failure(
                        f"{file.path}, line {theirs.lines[name]}: entry {theirs.count} (count = "
                        f"{theirs.count}), field {name} differs from byte {at} on: the device has "
                        f"{pairs[at][0]:02X}, the file {pairs[at][1]:02X}"
                    )
            progress(done, len(file.entries))
    return f"{len(file.entries)} known answers of {file.path}"


def respond(
    file: rsp.KatFile, rig: Rig, elf: Path, scheme: ParameterSet, progress: Progress
) -> str:
    """Write the .rsp beside the request. A file that is there already is compared, and stays."""
    stem = file.path.stem if file.scheme else f"{file.path.stem}_{scheme.name}"
    target = file.path.with_name(f"{stem}.rsp")
    text = _generate(rig, elf, scheme, file.entries, progress, target)
    if not target.exists():
        write_whole(target, text)
    elif target.read_bytes().replace(b"\r", b"") != text.encode():
        raise Failure(f"{target} exists and differs; the answers are in {_keep(target, text)}")
    return f"{len(file.entries)} answers in {target}"


def _generate(
    rig: Rig,
    elf: Path,
    scheme: ParameterSet,
    requests: list[rsp.Entry],
    progress: Progress,
    partial: Path,
) -> str:
    """A board takes minutes over this, so a run that breaks leaves its entries beside `partial`."""
    entries: list[rsp.Entry] = []
    try:
        with contextlib.closing(device.answer(rig, elf, scheme, requests)) as answers:
            for entry in answers:
                entries.append(entry)
                progress(len(entries), len(requests))
    except (Failure, KeyboardInterrupt) as error:
        if entries:
            kept = _keep(partial.with_suffix(".partial.rsp"), rsp.write(scheme, entries))
            error.add_note(f"The {len(entries)} entries before that are in {kept}")
        raise
    return rsp.write(scheme, entries)


def _keep(near: Path, text: str) -> Path:
    """Write to a name that is still free."""
    numbered = (near.with_suffix(f".{n}.rsp") for n in itertools.count(1))
    path = next(path for path in itertools.chain([near], numbered) if not path.exists())
    write_whole(path, text)
    return path
