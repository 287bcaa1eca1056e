"""The public calls of a variant, as its headers declare them."""

import re
from dataclasses import dataclass
from functools import cache

from mupq.catalogue import ROOT, schemes

_PROTOTYPE = re.compile(r"^(?:\w+_MUST_CHECK\s+)?(int|void)\s+(\w+)\(([^;{]*)\);", re.MULTILINE)
_PARAMETER = re.compile(r"(const )?(\w+) (\*?)(\w+)(?:\[(\w+)\])?")
_OPAQUE = re.compile(r"uint64_t opaque\[([^]]+)\];\s*} (\w+);")
_NUMBER = re.compile(r"^#define (\w+) (\d+)\b", re.MULTILINE)


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    is_pointer: bool
    is_written: bool
    size: int  # where its declaration or its opaque type tells
    is_opaque: bool

    @property
    def is_generator(self):
        return self.type.endswith("_rng")

    @property
    def is_buffer(self):
        return self.is_pointer and not self.is_generator and self.name != "context"

    @property
    def alignment(self):
        return 1 if self.type == "uint8_t" else 8


@dataclass(frozen=True)
class Prototype:
    name: str
    is_common: bool
    has_status: bool
    parameters: tuple[Parameter, ...]

    @property
    def buffers(self):
        return [one for one in self.parameters if one.is_buffer]


@cache
def _text(header):
    return re.sub(r"/\*.*?\*/", "", (ROOT / header).read_text(), flags=re.DOTALL)


def _main_header(variant):
    return schemes()[variant.scheme].words("SCHEME_HEADERS")[0]


def numbers(variant):
    """The macros of the scheme's header that are plain numbers."""
    return {name: int(value) for name, value in _NUMBER.findall(_text(_main_header(variant)))}


def prototypes(variant):
    headers = [_main_header(variant), *variant.words("LIB_HEADERS")]
    return [call for header in headers for call in _declared(header, numbers(variant))]


def _declared(header, known):
    opaque = {name: 8 * eval(words, {}, known) for words, name in _OPAQUE.findall(_text(header))}

    def parameter(text):
        const, kind, star, name, length = _PARAMETER.fullmatch(" ".join(text.split())).groups()
        size = int(known.get(length, length)) if length else opaque.get(kind, 0)
        is_pointer = bool(star or length)
        return Parameter(name, kind, is_pointer, is_pointer and not const, size, kind in opaque)

    for result, name, text in _PROTOTYPE.findall(_text(header)):
        parameters = tuple(parameter(one) for one in text.split(",") if one != "void")
        yield Prototype(name, header.startswith("common/"), result == "int", parameters)
