"""Memory in which each byte is known, or is one byte of a word with unknown bits."""

from __future__ import annotations

from collections.abc import Sequence

from mupq.model.image import RAM, Image
from scripts.bounds.forms import Form, ProofError, unknown
from scripts.bounds.words import Field, Fields, Word, cut, join, zeros

# By address: a word, and which of its bytes lies there.
Bytes = dict[int, tuple[Word, int]]


class Memory:
    """The image's code and tables, and `held` in RAM. Any other byte may be anything.

    With `beneath`, it lies over other bytes, and notes in `fetched` each that it had to look for.
    """

    def __init__(self, image: Image, held: Bytes | None = None, beneath: Bytes | None = None):
        self.image = image
        self.held: Bytes = {} if held is None else held
        self.fetched: Bytes = {}
        self._beneath = beneath or {}

    def constant(self, address: int, size: int) -> bytes:
        """Up to `size` bytes of the image; none if the address is not in it."""
        for start, data in self.image.sections:
            if start <= address < min(start + len(data), RAM):
                return data[address - start : address - start + size]
        return b""

    def store(self, address: int, size: int, word: Word) -> None:
        if address < RAM:
            raise ProofError(f"stores to {address:#x}, which is no RAM")
        if size > 4:
            for at in (0, 4):
                self.store(address + at, 4, join(cut(word, 8 * at, 32)))
            return
        for index in range(size):
            self.held[address + index] = (word, index)

    def store_fields(self, address: int, width: int, numbers: Sequence[Form]) -> None:
        """Pack numbers of `width` bits, lowest bit first."""
        if width % 8:
            self.store_stream(address, tuple((width, number, 0) for number in numbers))
            return
        for index, number in enumerate(numbers):
            self.store(address + width // 8 * index, width // 8, number)

    def store_stream(self, address: int, stream: Fields) -> None:
        """Pack fields that fill whole bytes."""
        waiting: Fields = ()
        bits = 0
        for field in stream:
            waiting, bits = (*waiting, field), bits + field[0]
            while bits >= 8:
                self.store(address, 1, join(cut(waiting, 0, 8) + zeros(24)))
                waiting, bits, address = cut(waiting, 8, bits - 8), bits - 8, address + 1

    def forget(self, start: int, end: int) -> None:
        """From now on, these bytes may be anything."""
        self.held = {at: byte for at, byte in self.held.items() if not start <= at < end}

    def load_field(self, address: int, width: int, index: int) -> Fields:
        """One of the numbers that are packed there."""
        at, offset = divmod(width * index, 8)
        return cut(self.load(address + at, (offset + width + 7) // 8), offset, width)

    def load(self, address: int, size: int) -> Word:
        """Up to four bytes, extended with zeros; or eight."""
        if size > 4:
            return join(cut(self.load(address, 4), 0, 32) + cut(self.load(address + 4, 4), 0, 32))
        if address < RAM and len(data := self.constant(address, size)) == size:
            return int.from_bytes(data, "little")
        held = self.held
        fields: list[Field] = []
        word, first = held.get(address) or self._fetch(address)
        run = 1
        for at in range(address + 1, address + size):
            following, index = held.get(at) or self._fetch(at)
            if index == first + run and (following is word or following == word):
                run += 1
            else:
                fields += cut(word, 8 * first, 8 * run)
                word, first, run = following, index, 1
        if run == 4 and not isinstance(word, tuple):
            return word
        return join((*fields, *cut(word, 8 * first, 8 * run), *zeros(32 - 8 * size)))

    def _fetch(self, address: int) -> tuple[Word, int]:
        byte = self._beneath.get(address) or (unknown(0, 255, 1, 0), 0)
        self.held[address] = self.fetched[address] = byte
        return byte
