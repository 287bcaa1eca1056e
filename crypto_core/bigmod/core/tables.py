"""The answers of bigmod_self_test.c, from Python's integers."""

import struct

from crypto_core.bigmod.tools.sets import SETS
from scripts.tables.gnu_as import notice


def _checksum(size: int) -> int:
    state, checksum, number = 1, 0, bytearray()
    for _ in range(size):
        state = (state * 69069 + 1) % 2**32
        number.append(state >> 24 | 0x81)
    power = pow(int.from_bytes(number[1:]), 5 * 0xA7, int.from_bytes(number))
    for (word,) in struct.iter_unpack("<I", power.to_bytes(size)):
        checksum = (checksum * 69069 + word) % 2**32
    return checksum


def files() -> dict[str, str]:
    lines = [notice(__name__)]
    for one in SETS.values():
        lines += [f"#if BIGMOD_BITS == {one.bits}"]
        lines += [f"#define BIGMOD_SELF_TEST_CHECKSUM 0x{_checksum(one.size):08x}U", "#endif"]
    return {"crypto_core/bigmod/core/bigmod_self_test_answers.h": "\n".join(lines) + "\n"}
