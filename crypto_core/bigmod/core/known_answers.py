"""The answers of the self-tests, from Python's integers."""

import struct

from crypto_core.bigmod.tools.keys import DIGEST, E, seeded_key
from crypto_core.bigmod.tools.sets import SETS, ParameterSet
from scripts.tables.c_source import braces, define, for_each_set, header


def _checksum(size: int) -> int:
    state, checksum, number = 1, 0, bytearray()
    for _ in range(size):
        state = (state * 69069 + 1) % 2**32
        number.append(state >> 24 | 0x81)
    power = pow(int.from_bytes(number[1:]), 5 * 0xA7, int.from_bytes(number))
    for (word,) in struct.iter_unpack("<I", power.to_bytes(size)):
        checksum = (checksum * 69069 + word) % 2**32
    return checksum


def _rsa(params: ParameterSet) -> dict[str, str]:
    key, size = seeded_key(params.bits), params.size
    n, *halves = map(braces, key.members(size))
    return {
        "N": n,
        "KEY": f"{{BIGMOD_SELF_TEST_N, {', '.join(halves)}, BIGMOD_SELF_TEST_E}}",
        "SIGNATURE": braces(key.signature(DIGEST, size).to_bytes(size)),
    }


def _defines(values: dict[str, str]) -> list[str]:
    return [define(f"BIGMOD_SELF_TEST_{name}", value) for name, value in values.items()]


def _answers(params: ParameterSet) -> list[str]:
    checksum = {"CHECKSUM": f"{_checksum(params.size):#010x}U"}
    return _defines(checksum | (_rsa(params) if params.has_rsa else {}))


def files() -> dict[str, str]:
    answers = for_each_set("BIGMOD_BITS", {one.bits: _answers(one) for one in SETS.values()})
    shared = "".join(_defines({"E": str(E), "DIGEST": braces(DIGEST)}))
    return {"crypto_core/bigmod/core/bigmod_known_answers.h": header(__name__, shared, answers)}
