"""Each gadget on its own: a fixed secret against random ones, with fresh masks each time."""

from __future__ import annotations

import random
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mupq.library import Build
from scripts.leakage.assess import Experiment, Inputs
from scripts.leakage.planted import Planted
from scripts.leakage.tracer import LANES, MASK_SOURCE, Bytes, Tracer

N, PLANES, SEED_BYTES = 256, 13, 32
SHARE_1 = PLANES * N // 8
"""Where the planes of share 1 start."""
KECCAK_STATE_BYTES = 892


@dataclass(frozen=True)
class Buffer:
    """A pointer argument; `content(group, inputs)` fills it for each call."""

    size: int
    content: Callable[[int, Inputs], bytes | Bytes]


Call = tuple[str, list[Buffer | int]]
"""A gadget's symbol and its arguments."""


def _secret(size: int, group: int, inputs: Inputs, fixed: int = 0) -> Bytes:
    return inputs.secrets(size) if group else np.full((LANES, size), fixed, np.uint8)


def masks(size: int) -> Buffer:
    return Buffer(size, lambda _, inputs: inputs.masks(size))


def public(data: bytes) -> Buffer:
    return Buffer(len(data), lambda *_: data)


def boolean(size: int, gap: int = 0, total: int = 0, fixed: int = 0, start: int = 0) -> Buffer:
    """`size` secret bytes at `start`, whose share 1 lies `gap` further on. The rest holds masks."""
    gap = gap or size
    total = total or gap + size

    def content(group: int, inputs: Inputs) -> Bytes:
        data = inputs.masks(total)
        shares = data[:, start:]
        shares[:, :size] = shares[:, gap : gap + size] ^ _secret(size, group, inputs, fixed)
        return data

    return Buffer(total, content)


def _sliced(group: int, inputs: Inputs) -> Bytes:
    """The planes of two arithmetic shares."""
    mask = inputs.masks(2 * N).view("<u2")
    shares = (_secret(2 * N, group, inputs).view("<u2") - mask, mask)
    planes = [share & 1 << bit != 0 for share in shares for bit in range(PLANES)]
    return np.packbits(np.hstack(planes), axis=1, bitorder="little")


SOURCE = public(struct.pack("<II", MASK_SOURCE, 0))
"""The saber_random that gives a gadget its masks."""


def calls() -> dict[str, Call]:
    verdict, seed, plane = boolean(4, fixed=0xFF), boolean(SEED_BYTES), boolean(N // 8, SHARE_1)
    suffix = public(random.Random(0).randbytes(SEED_BYTES))
    out = public(bytes(KECCAK_STATE_BYTES + 8))
    state = boolean(200, total=KECCAK_STATE_BYTES, start=80)
    return {
        "keccak": ("saber_masked_keccak_permute", [state]),
        "absorb": ("saber_masked_sponge_start", [out, 9, seed, suffix, SOURCE]),
        "full-add": ("saber_masked_full_add", [plane, plane, plane, masks(4)]),
        "half-add": ("saber_masked_full_add", [plane, plane, out, masks(4)]),
        "to-boolean": (
            "saber_masked_to_boolean",
            [Buffer(2 * SHARE_1, _sliced), masks(96), PLANES],
        ),
        "require-zero": (
            "saber_masked_require_zero",
            [verdict, boolean(64, SHARE_1), 16, masks(4)],
        ),
        "conclude": ("saber_masked_conclude", [verdict, masks(40)]),
        "select": ("saber_masked_select", [verdict, seed, seed]),
        "checksum": ("saber_masked_checksum", [out, boolean(SEED_BYTES, total=128, start=64), 32]),
    }


def experiment(name: str, call: Call, build: Build, sources: Sequence[Path] = ()) -> Experiment:
    """`sources` take the place of the library's own files."""
    symbol, given = call
    tracer = Tracer(build.link([symbol], sources), LANES)
    arguments = [tracer.allocate(one.size) if isinstance(one, Buffer) else one for one in given]

    def prepare(group: int, inputs: Inputs) -> None:
        for address, one in zip(arguments, given, strict=True):
            if isinstance(one, Buffer):
                tracer.write(address, one.content(group, inputs))

    return Experiment(name, tracer, symbol, arguments, prepare)


OVERWRITE = Planted(
    "common/masking/masked_verdict.S",
    "    str x1, [source, #32]\n",
    "    mov x0, x1\n",
    "saber_masked_select+*: mov r6, r7 (register overwritten)",
)
"""One share is written over the other in a register."""
