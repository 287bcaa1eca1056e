"""The order of a capture. It follows from the seed alone, so a capture can resume and grow."""

from __future__ import annotations

import hashlib
from enum import IntEnum


class Inputs(IntEnum):
    """The three sets of test vectors."""

    FIXED = 1
    RANDOM_CIPHERTEXT = 2
    RANDOM_KEY = 3


ROUNDS = 2
"""The verdict finds suspect samples in one round of traces, and confirms them in another."""

_BLOCK = [(inputs, round_) for inputs in Inputs for round_ in range(ROUNDS)]
BLOCK_TRACES = len(_BLOCK)


def coins(seed: int, purpose: str, size: int) -> bytes:
    return hashlib.shake_128(f"{seed} {purpose}".encode()).digest(size)


def turn(seed: int, index: int) -> tuple[Inputs, int]:
    """The set and the round of a trace. Each block of six has every pair once, in random order."""
    block, place = divmod(index, BLOCK_TRACES)
    return sorted(_BLOCK, key=lambda pair: coins(seed, f"{block} {pair[0]:d} {pair[1]}", 8))[place]
