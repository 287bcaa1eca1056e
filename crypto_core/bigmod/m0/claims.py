"""The proofs of Montgomery's product on MULS: no sum overflows, and no product or carry is lost."""

from __future__ import annotations

from functools import partial

from crypto_core.bigmod.tools.sets import SETS
from mupq.catalogue import variants
from mupq.library import Build
from mupq.model.image import RAM
from scripts.bounds import plan
from scripts.bounds.prover import Prover, Setting

VARIANT = variants("bigmod")["m0"]
BUILD = Build(VARIANT.name, scheme="bigmod")
SETTING = Setting(plan.sources(VARIANT, VARIANT.folder), (), carries=True)
BITS, BLOCK_LIMBS = 14, 5
LARGEST_LIMB = (1 << BITS) - 1
FEWEST_BLOCKS = 7  # that take each way into the loop over blocks, and a second turn of it
R, A, B, MODULUS, M = (RAM + 0x2_0000 + 0x1000 * n for n in range(5))


def _montgomery(blocks: int, squares: bool, prover: Prover) -> str:
    count = BLOCK_LIMBS * blocks
    prover.start(plan.link(BUILD, SETTING.sources))
    a, b, modulus = (
        prover.operand(name, 0, LARGEST_LIMB, count=size).forms
        for name, size in (("a", count), ("b", count), ("modulus", 1 + count))
    )
    for address, limbs in ((A, a), (B, b), (MODULUS, modulus)):
        prover.memory.store_fields(address, 16, limbs)
    prover.call("bigmod_muls_montgomery", R, A, A if squares else B, MODULUS, M, blocks)
    r, m = (prover.numbers(address, 16, count, signed=False) for address in (R, M))
    prover.upper_half(r, BITS, [(a, a if squares else b), (m, modulus[1:])])
    return "it is floor((a b + m n) / R) modulo R"


def proofs() -> list[plan.Proof]:
    lengths = {-(-(one.bits + 2) // (BITS * BLOCK_LIMBS)) for one in SETS.values()}
    return [
        plan.Proof(
            f"m0 {'square' if squares else 'product'} of {blocks} blocks",
            BUILD,
            SETTING,
            partial(_montgomery, blocks, squares),
            quick=blocks == FEWEST_BLOCKS,
        )
        for blocks in sorted({FEWEST_BLOCKS, *lengths})
        for squares in (False, True)
    ]
