"""Bytes as binary, as hex, or as a C array; and what a file of any format holds."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Container

from . import der, pem
from .errors import FormatError

RAW_FORMATS, KEY_FORMATS = ("binary", "hex", "c"), ("pem", "der")
SUFFIXES = {".hex": "hex", ".txt": "hex", ".c": "c", ".h": "c", ".pem": "pem", ".der": "der"}
_LEAST_BYTES = 32  # No random bytes spell so many, and nothing that is read has fewer.

_ASCII_TEXT = re.compile(r"[\t-\r -~]*")
# A comment that is never closed ends with the file, so that no part is scanned twice.
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|(?://|#)[^\r\n]*", re.DOTALL)
_ARRAY = re.compile(r"\{([^{}]*)\}")
_NUMBER = re.compile(r"(0[xX][0-9a-fA-F]{1,2}|0|[1-9][0-9]{0,2})[uU]?")


def render(data: bytes, form: str, name: str) -> bytes:
    if form == "binary":
        return data
    if form == "hex":
        return f"{data.hex()}\n".encode()
    items = " ".join(f"0x{byte:02x}," for byte in data)
    rows = textwrap.indent(textwrap.fill(items, 96), "    ")
    return f"#include <stdint.h>\n\nconst uint8_t {name}[{len(data)}] = {{\n{rows}\n}};\n".encode()


def parse(content: bytes, lengths: Container[int]) -> bytes:
    """The raw bytes or the DER that a file holds. A raw binary one has one of the `lengths`."""
    if der.is_der(content):
        return content
    text = content.decode(json.detect_encoding(content), errors="replace")
    bare = _COMMENT.sub(" ", text)
    if pem.is_pem(bare):
        return pem.decode(text)
    # No key is ASCII throughout, but a text file may happen to have the length of one.
    fits = len(content) in lengths and not _ASCII_TEXT.fullmatch(text)
    try:
        data = _from_array(bare) if "{" in bare else _from_hex(bare)
    except FormatError:
        if fits or "\N{REPLACEMENT CHARACTER}" in bare or "\0" in bare:
            return content  # It is no text, so the only fault to report is its length.
        raise
    return content if fits and len(data) < _LEAST_BYTES else data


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
        raise FormatError(
            f"is text, but not PEM, and neither hex nor a C array: {stray[0]!a} {where}"
        )
    if len(digits) % 2:
        raise FormatError(f"has an odd number of hex digits, {len(digits)}")
    return bytes.fromhex(digits)
