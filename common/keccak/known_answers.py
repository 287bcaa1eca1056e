"""The answer of sha3_self_test.c, from hashlib."""

import hashlib

from scripts.tables.c_source import braces, define, header

BYTES = 176  # more than a block of each function


def files() -> dict[str, str]:
    buffer = bytes(range(BYTES))
    for bits in (224, 256, 384, 512):
        buffer = hashlib.new(f"sha3_{bits}", buffer).digest() + buffer[bits // 8 :]
    answer = hashlib.shake_256(hashlib.shake_128(buffer).digest(BYTES)).digest(32)
    defines = define("SELF_TEST_BYTES", BYTES), define("SELF_TEST_ANSWER", braces(answer))
    return {"common/keccak/sha3_known_answers.h": header(__name__, *defines)}
