"""Each gadget on its own: a fixed secret against random ones, with fresh masks each time."""

from __future__ import annotations

import random
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from crypto_kem.saber.tools.masked_format import header
from crypto_kem.saber.tools.sets import EQ, POLY_Q_BYTES, SEED_BYTES, N, ParameterSet
from mupq.library import Build
from scripts.leakage.assess import Experiment, Inputs
from scripts.leakage.tracer import MASK_SOURCE, Tracer

SHARE_1 = EQ * N // 8
"""Where the planes of share 1 start."""
SCRATCH_BYTES, KECCAK_STATE_BYTES = 1536, 892


@dataclass(frozen=True)
class Buffer:
    """A pointer argument; `content(group, inputs)` fills it for each call."""

    size: int
    content: Callable[[int, Inputs], bytes]


def _secret(size: int, group: int, inputs: Inputs, fixed: int = 0) -> NDArray[np.uint8]:
    return np.frombuffer(
        inputs.secrets.randbytes(size) if group else bytes([fixed]) * size, np.uint8
    )


def masks(size: int) -> Buffer:
    return Buffer(size, lambda _, inputs: inputs.masks(size))


def public(data: bytes) -> Buffer:
    return Buffer(len(data), lambda *_: data)


def boolean(size: int, gap: int = 0, total: int = 0, fixed: int = 0) -> Buffer:
    """`size` secret bytes, whose share 1 starts at `gap`. The rest of the buffer holds masks."""
    gap = gap or size
    total = total or gap + size

    def content(group: int, inputs: Inputs) -> bytes:
        data = np.frombuffer(bytearray(inputs.masks(total)), np.uint8)
        data[:size] = data[gap : gap + size] ^ _secret(size, group, inputs, fixed)
        return data.tobytes()

    return Buffer(total, content)


def _arithmetic_bits(group: int, inputs: Inputs) -> NDArray[np.uint8]:
    """Bit b of coefficient i of share s, modulo q, at [s, i, b]."""
    mask = np.frombuffer(inputs.masks(2 * N), "<u2")
    shares = np.stack([_secret(2 * N, group, inputs).view("<u2") - mask, mask])
    return np.array(shares[:, :, None] >> np.arange(EQ) & 1, np.uint8)


def _packed(group: int, inputs: Inputs) -> bytes:
    return np.packbits(_arithmetic_bits(group, inputs), bitorder="little").tobytes()


def _sliced(group: int, inputs: Inputs) -> bytes:
    return np.packbits(_arithmetic_bits(group, inputs).swapaxes(1, 2), bitorder="little").tobytes()


def _polynomials(count: int) -> Buffer:
    """Polynomials in packed arithmetic shares."""

    def content(group: int, inputs: Inputs) -> bytes:
        return b"".join(_packed(group, inputs) for _ in range(count))

    return Buffer(count * 2 * POLY_Q_BYTES, content)


def _joined(*parts: Buffer) -> Buffer:
    def content(group: int, inputs: Inputs) -> bytes:
        return b"".join(part.content(group, inputs) for part in parts)

    return Buffer(sum(part.size for part in parts), content)


def _masked_key(params: ParameterSet) -> Buffer:
    """Its checksum is right, but its secret does not belong to its public key."""
    pk_and_hash = public(random.Random(0).randbytes(params.pk_bytes + SEED_BYTES))
    parts = _joined(_polynomials(params.rank), boolean(SEED_BYTES), pk_and_hash)

    def content(group: int, inputs: Inputs) -> bytes:
        body = parts.content(group, inputs)
        return header(params, body) + body

    return Buffer(8 + parts.size, content)


def calls(params: ParameterSet) -> dict[str, tuple[str, list[Buffer | int]]]:
    """For each gadget, its symbol and its arguments."""
    source = public(struct.pack("<II", MASK_SOURCE, 0))
    verdict, seed, plane = boolean(4, fixed=0xFF), boolean(SEED_BYTES), boolean(N // 8, SHARE_1)
    ciphertext = public(random.Random(0).randbytes(params.ct_bytes))
    out, prefix = public(bytes(SCRATCH_BYTES)), f"{params.name}_masked"
    coins = boolean(N * params.mu // 8, total=SCRATCH_BYTES)
    state = _joined(masks(80), boolean(200, total=KECCAK_STATE_BYTES - 80))
    return {
        "keccak": ("saber_masked_keccak_permute", [state]),
        "absorb": (f"{prefix}_sponge_start", [out, 9, seed, ciphertext, source]),
        "full-add": ("saber_masked_full_add", [plane, plane, plane, masks(4)]),
        "half-add": ("saber_masked_full_add", [plane, plane, out, masks(4)]),
        "to-arithmetic": ("saber_masked_to_arithmetic", [out, boolean(128), masks(516), 4]),
        "sampler": (f"{prefix}_sample", [out, coins, source]),
        "to-boolean": ("saber_masked_to_boolean", [Buffer(2 * SHARE_1, _sliced), masks(96), EQ]),
        "require-zero": (
            "saber_masked_require_zero",
            [verdict, boolean(64, SHARE_1), 16, masks(4)],
        ),
        "conclude": ("saber_masked_conclude", [verdict, masks(40)]),
        "select": ("saber_masked_select", [verdict, seed, seed]),
        "refresh": (f"{prefix}_key_refresh", [_masked_key(params), source, 0, out, out]),
        "check-key": (f"{prefix}_key_refresh", [_masked_key(params), source, 1, out, out]),
        "decrypt": (f"{prefix}_decrypt", [out, source, ciphertext, _polynomials(params.rank), 0]),
    }


def experiments(
    build: Build, params: ParameterSet, sources: Sequence[Path] = ()
) -> dict[str, Experiment]:
    """`sources` take the place of the library's own files."""
    listed = calls(params)
    tracer = Tracer(build.link([symbol for symbol, _ in listed.values()], sources))
    return {name: _experiment(name, tracer, *call) for name, call in listed.items()}


def _experiment(name: str, tracer: Tracer, symbol: str, given: list[Buffer | int]) -> Experiment:
    arguments = [tracer.allocate(one.size) if isinstance(one, Buffer) else one for one in given]

    def prepare(group: int, inputs: Inputs) -> None:
        for address, one in zip(arguments, given, strict=True):
            if isinstance(one, Buffer):
                tracer.write(address, one.content(group, inputs))

    return Experiment(name, tracer, symbol, arguments, prepare)
