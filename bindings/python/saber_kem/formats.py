"""Keys, ciphertexts and secrets as binary, as hex, or as a C array."""

from __future__ import annotations

import json
import re
import string
import textwrap

FORMATS = ("binary", "hex", "c")
SUFFIXES = {".hex": "hex", ".txt": "hex", ".c": "c", ".h": "c"}

_COMMENT = re.compile(r"/\*.*?\*/|(?://|#)[^\r\n]*", re.DOTALL)
_ARRAY = re.compile(r"\{([^{}]*)\}")
_NUMBER = re.compile(r"(0[xX][0-9a-fA-F]{1,2}|0|[1-9][0-9]{0,2})[uU]?")


class FormatError(Exception):
    """Text that is neither hex nor a C array. The message never quotes more than a character."""


def render(data: bytes, form: str, name: str) -> bytes:
    if form == "binary":
        return data
    if form == "hex":
        return f"{data.hex()}\n".encode()
    items = " ".join(f"0x{byte:02x}," for byte in data)
    rows = textwrap.indent(textwrap.fill(items, 96), "    ")
    return f"#include <stdint.h>\n\nconst uint8_t {name}[{len(data)}] = {{\n{rows}\n}};\n".encode()


def parse(content: bytes) -> bytes:
    """The bytes that a file of any of the formats holds. Random bytes never read as text."""
    text = content.decode(json.detect_encoding(content), errors="replace")
    if 4 * sum(one in string.printable for one in text) <= 3 * len(text):
        return content
    text = _COMMENT.sub(" ", text)
    return _from_array(text) if "{" in text else _from_hex(text)


def _from_array(text: str) -> bytes:
    arrays = _ARRAY.findall(text)
    if len(arrays) != 1:
        raise FormatError("holds several C arrays" if arrays else "its C array is cut short")
    values = []
    for place, item in enumerate(arrays[0].replace(",", " ").split(), 1):
        number = _NUMBER.fullmatch(item)
        if not number or int(number[1], 0) > 255:
            raise FormatError(f"item {place} of its C array is not a byte")
        values.append(int(number[1], 0))
    return bytes(values)


def _from_hex(text: str) -> bytes:
    digits = re.sub(r"\b0[xX]|[\s:,]", "", text)
    if stray := re.search(r"[^0-9a-fA-F]", digits):
        where = f"after {stray.start()} digits"
        raise FormatError(f"is text, but neither hex nor a C array: {stray[0]!a} {where}")
    if len(digits) % 2:
        raise FormatError(f"has an odd number of hex digits, {len(digits)}")
    return bytes.fromhex(digits)
