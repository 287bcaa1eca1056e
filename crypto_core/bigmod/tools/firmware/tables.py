"""The RSA key of the runner's images and of the tests' programs."""

import hashlib
import textwrap

from crypto_core.bigmod.tools.keys import encoded, seeded_key
from crypto_core.bigmod.tools.sets import SETS, ParameterSet
from scripts.tables.gnu_as import notice


def _array(data: bytes) -> str:
    numbers = " ".join(f"0x{byte:02x}," for byte in data)
    return (
        "{\n" + textwrap.fill(numbers, 100, initial_indent="    ", subsequent_indent="    ") + "}"
    )


def _key(params: ParameterSet) -> list[str]:
    key, size = seeded_key(params.bits), params.size
    message = encoded(hashlib.sha256(b"image").digest(), 1, size)
    members = ", ".join(map(_array, key.members(size)))
    return [
        f"#if BIGMOD_BITS == {params.bits}",
        f"static const {params.name}_rsa_key TEST_KEY = {{{members}, {key.e}}};",
        f"static const uint8_t TEST_ENCODED[] = {_array(message)};",
        "#endif",
    ]


def files() -> dict[str, str]:
    lines = [
        notice(__name__),
        "/* A key that anyone can derive, and an encoded SHA-256 digest: for tests alone. */",
        "/* clang-format off */",
        "#define TEST_DIGEST (TEST_ENCODED + sizeof TEST_ENCODED - 32)",
        *(line for params in SETS.values() if params.has_rsa for line in _key(params)),
    ]
    return {"crypto_core/bigmod/tools/firmware/test_key.h": "\n".join(lines) + "\n"}
