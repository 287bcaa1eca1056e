"""Memory in which each byte is known, or is one byte of a word with unknown bits."""

from __future__ import annotations

import copy
from collections.abc import Sequence

from mupq.model.image import Image
from scripts.bounds.forms import Form, unknown
from scripts.bounds.words import Field, Fields, Word, cut, join, zeros


class Memory:
    """It starts with the image's code and tables. Any other byte may be anything."""

    def __init__(self, image: Image) -> None:
        self._sections = image.sections
        self._bytes: dict[int, tuple[Word, int]] = {}

    def constant(self, address: int, size: int) -> bytes:
        """Up to `size` bytes of the image; none if the address is not in it."""
        for start, data in self._sections:
            if start <= address < start + len(data):
                return data[address - start : address - start + size]
        return b""

    def store(self, address: int, size: int, word: Word) -> None:
        for index in range(size):
            self._bytes[address + index] = (word, index)

    def store_fields(self, address: int, width: int, numbers: Sequence[Form]) -> None:
        """Pack numbers of `width` bits, lowest bit first."""
        stream = tuple((width, number, 0) for number in numbers)
        for at in range(width * len(numbers) // 8):
            first, offset = divmod(8 * at, width)
            self.store(address + at, 1, join(cut(stream[first : first + 3], offset, 8) + zeros(24)))

    def load_field(self, address: int, width: int, index: int) -> Fields:
        """One of the numbers that are packed there."""
        at, offset = divmod(width * index, 8)
        return cut(self.load(address + at, (offset + width + 7) // 8), offset, width)

    def copy(self) -> Memory:
        twin = copy.copy(self)
        twin._bytes = self._bytes.copy()
        return twin

    def load(self, address: int, size: int) -> Word:
        """Up to four bytes, extended with zeros."""
        held = self._bytes
        if address not in held and len(data := self.constant(address, size)) == size:
            return int.from_bytes(data, "little")
        fields: list[Field] = []
        at, end = address, address + size
        while at < end:
            if at not in held:
                held[at] = (unknown(0, 255, 1, 0), 0)
            word, first = held[at]
            run = 1
            while at + run < end:
                following = held.get(at + run)
                if not following or following[0] is not word or following[1] != first + run:
                    break
                run += 1
            if run == 4 and not first and not isinstance(word, tuple):
                return word
            fields += cut(word, 8 * first, 8 * run)
            at += run
        return join((*fields, *zeros(32 - 8 * size)))
