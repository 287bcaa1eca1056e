"""What scripts/bounds proves: the half products of the M3's transforms, and the M0's product. See
docs/security/proof.md."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from crypto_core.bigmod.m0 import claims as m0
from crypto_core.bigmod.m3ntt.rings import FERMAT, LANES, PARTS, ROWS, Q
from mupq.catalogue import variants
from mupq.library import Build
from mupq.model.image import RAM
from scripts.bounds import plan
from scripts.bounds.identity import Operand, Product
from scripts.bounds.kernels import kernel_proofs
from scripts.bounds.prover import Prover, Setting
from scripts.bounds.tensor import Rule, negacyclic

VARIANT = variants("bigmod")["m3ntt"]
BUILD = Build(VARIANT.name, scheme="bigmod")
# A proof under primes cannot follow a chain of carries, so tests hold those kernels.
SOURCES = tuple(
    path
    for path in plan.sources(VARIANT, VARIANT.folder)
    if path.suffix == ".S" and path.stem != "bigmod_ntt_carry"
)
SETTING = Setting(SOURCES, plan.moduli(VARIANT), packed=False)
WORDS = ROWS * LANES
PART, PIECE = 4 * WORDS, 8 * WORDS
LIMBS, PIECES, FIXED, RESULT = (RAM + 0x2_0000 + 0x1000 * n for n in range(4))
HALVES = ("cyclic", "negacyclic")


def _parts(count: int, half: int) -> list[tuple[int, int, int]]:
    """The number of each part, and the addresses of its piece and of its fixed operand."""
    return [(half * count + i, PIECES + i * PIECE, FIXED + i * PART) for i in range(count)]


def _transform(prover: Prover, name: str, count: int, half: int, left: bool) -> Operand:
    limbs = prover.operand(name, -1024, 1024, count=count * WORDS, left=left)
    prover.memory.store_fields(LIMBS, 16, limbs.forms)
    prover.call(
        f"bigmod_ntt_split_{HALVES[half]}" if count > 1 else "bigmod_ntt_widen", PIECES, LIMBS
    )
    for part, piece, _ in _parts(count, half):
        prover.call("bigmod_ntt_forward", piece, part)
        prover.call("bigmod_fnt_forward", piece + PART, part)
    return limbs


def _product(count: int, half: int, prover: Prover) -> str:
    prover.start(plan.link(BUILD, SETTING.sources))
    b = _transform(prover, "b", count, half, left=False)
    for _, piece, fixed in _parts(count, half):
        prover.call("bigmod_ntt_fix", fixed, piece, piece + PART)
    a = _transform(prover, "a", count, half, left=True)
    for part, piece, fixed in _parts(count, half):
        prover.call("bigmod_ntt_multiply", piece, fixed, part)
        prover.call("bigmod_fnt_multiply", piece + PART, fixed, part)
        prover.call("bigmod_ntt_inverse", piece)
        prover.call("bigmod_fnt_inverse", piece + PART, part)
    if count > 1:
        prover.call(f"bigmod_ntt_crt_{HALVES[half]}", RESULT, PIECES)
    else:
        prover.call("bigmod_ntt_crt", RESULT, PIECES, half)

    size = count * WORDS
    rule = negacyclic(size)
    rule = rule if half else Rule(rule.k, rule.i, rule.j, np.abs(rule.c))
    worst = size * 1024**2
    found = prover.exact(prover.numbers(RESULT, 32, size), 32, (Product(a, b, rule),), worst)
    return f"exact; the CRT gives at most {found:,}, and may give {Q * FERMAT - worst - 1:,}"


def proofs() -> list[plan.Proof]:
    products = [
        plan.Proof(
            f"m3ntt {HALVES[half]} product of {count * WORDS} limbs",
            BUILD,
            SETTING,
            partial(_product, count, half),
            quick=(count, half) == (2, 1),  # it has the least room
        )
        for count in (1, 2)
        for half in (0, 1)
    ]
    squares = [
        replace(proof, name=f"{proof.name} in part {part}")
        for part in range(PARTS)
        for proof in kernel_proofs(BUILD, SETTING, {"part": part})
        if proof.name.endswith("square")
    ]
    return products + squares + m0.proofs()
