"""Holds a device's entries against the official digests, or against a user's .rsp or .req file."""

import contextlib
import hashlib
from pathlib import Path

from mupq.catalogue import ROOT
from mupq.errors import Failure, WrongCall
from mupq.images import build_root
from mupq.kat import device, rsp
from mupq.kat.drbg import official_seeds
from mupq.kat.vectors import Progress, vectors_of
from mupq.rig import Rig
from mupq.saving import save_beside, save_work
from mupq.sets import KemSet, owners
from mupq.text import visible


class Uncompared(str):
    """The report of a run that only wrote answers. It is no pass."""


def official(params: KemSet, rig: Rig, elf: Path, progress: Progress) -> str:
    """Like the two below, returns what passed or raises Failure."""
    requests = [rsp.Entry(n, {"seed": seed}) for n, seed in enumerate(official_seeds())]
    kept = ROOT / build_root() / "kat" / rig.platform.name / f"{elf.stem}.rsp"
    text = rsp.write(params, _generate(rig, elf, params, requests, progress, kept))
    digest = hashlib.sha256(text.encode()).hexdigest()
    if digest != vectors_of(owners()[params.name]).rsp_digests[params.name]:
        save_work(kept, text)
        raise Failure(
            f"the known answers have SHA-256 {digest}, which is not the official one. They are in "
            f"{visible(kept)}; --kat-file {rsp.official_name(params)}.rsp names the entry and field"
        )
    return f"{len(requests)} known answers, official SHA-256 {digest[:8]}"


def compare(file: rsp.KatFile, params: KemSet, rig: Rig, elf: Path, progress: Progress) -> str:
    with contextlib.closing(device.answer(rig, elf, params, file.entries)) as answers:
        for done, (ours, theirs) in enumerate(zip(answers, file.entries, strict=True), 1):
            for name in rsp.ANSWERS:
                if how := difference(ours.values[name], theirs.values[name]):
                    raise Failure(
                        f"{visible(file.path)}, line {theirs.lines[name]}: entry {theirs.count} "
                        f"(count = {theirs.count}), field {name} {how}"
                    )
            progress(done, len(file.entries))
    return f"{len(file.entries)} known answers of {visible(file.path)}"


def difference(ours: bytes, theirs: bytes) -> str:
    """Empty where there is none."""
    if len(ours) != len(theirs):
        return f"differs: the device has {len(ours)} bytes, the file {len(theirs)}"
    for at, (a, b) in enumerate(zip(ours, theirs, strict=True)):
        if a != b:
            return f"differs from byte {at} on: the device has {a:02X}, the file {b:02X}"
    return ""


def response_path(file: rsp.KatFile, params: KemSet) -> Path:
    suffix = "" if file.params else f"_{params.name}"
    return file.path.with_name(f"{rsp.stem(file.path)}{suffix}.rsp")


def respond(
    file: rsp.KatFile, params: KemSet, was_there: bool, rig: Rig, elf: Path, progress: Progress
) -> str:
    """Write the .rsp beside the request. A file that is there already is compared, and stays. That
    is a pass only if it `was_there` before this run."""
    target = response_path(file, params)
    entries = _generate(rig, elf, params, file.entries, progress, target)
    if not target.exists():
        save_work(target, rsp.write(params, entries))
    elif objection := _objection(target, entries):
        kept = save_beside(target, rsp.write(params, entries))
        raise Failure(
            f"{visible(target)} exists and differs ({objection}); the answers are in {kept}"
        )
    report = f"{len(entries)} answers in {visible(target)}"
    return f"{report} are the device's too" if was_there else Uncompared(report)


def _objection(path: Path, entries: list[rsp.Entry]) -> str:
    """Content decides, however the file was saved."""
    try:
        found = rsp.read(path).entries
    except WrongCall as error:
        return str(error)
    for ours, theirs in zip(entries, found, strict=False):
        if ours != theirs:
            return f"from the entry at line {theirs.lines['count']} on"
    return f"it has {len(found)} entries, not {len(entries)}" * (len(found) != len(entries))


def _generate(
    rig: Rig,
    elf: Path,
    params: KemSet,
    requests: list[rsp.Entry],
    progress: Progress,
    partial: Path,
) -> list[rsp.Entry]:
    """A board takes minutes over this, so a run that breaks leaves its entries beside `partial`."""
    entries: list[rsp.Entry] = []
    try:
        with contextlib.closing(device.answer(rig, elf, params, requests)) as answers:
            for entry in answers:
                entries.append(entry)
                progress(len(entries), len(requests))
    except (Failure, KeyboardInterrupt, OSError) as error:
        if entries:
            kept = save_beside(partial.with_suffix(".partial.rsp"), rsp.write(params, entries))
            error.add_note(f"The {len(entries)} entries before that are in {kept}")
        raise
    return entries
