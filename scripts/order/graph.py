"""The values of a loop's body, and which instructions must come before which."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import count

from mupq.model.traced.decode import Instruction, decode, operands
from scripts.order import Loop

NAME = re.compile(r"\b[qr]_\w+")
_REGISTER = re.compile(rf"{NAME.pattern}|\b(?:[qr]\d+|sp|lr)\b")
_ADDRESS = re.compile(r"(?:(\d+) bytes at )?\[(\w+)(?:, #([^]]+))?\]")


@dataclass(frozen=True)
class Node:
    """An instruction, with the numbers of values for its registers."""

    text: str
    instruction: Instruction
    roles: list[list[int]]  # as in costs.py; a store also writes a value, which loads read
    named: list[int]  # the value of each name in the text
    tied: dict[int, int]  # a result that takes the register of an operand
    after: frozenset[int]

    @property
    def reads(self) -> list[int]:
        return [value for role in self.roles[:3] for value in role]

    @property
    def writes(self) -> list[int]:
        return self.roles[3]

    @property
    def spares_its_operands(self) -> bool:
        """Whether the result may not share a register with an operand."""
        one = self.instruction
        return one.vector and bool(one.shifted or one.name in ("vrev64", "vmullb", "vmullt"))


def _decoded(text: str) -> tuple[Instruction, list[tuple[str, int]]]:
    """With another register at each mention of one: what stood there, and its first number."""
    numbers, mentions = {"q": count(), "r": count()}, []

    def stand_in(match: re.Match[str]) -> str:
        bank = "q" if match[0][0] == "q" else "r"
        register = f"{bank}{next(numbers[bank])}"
        mentions.append((match[0], operands(register)[0][0]))
        return register

    mnemonic, _, rest = _REGISTER.sub(stand_in, text).partition(" ")
    return decode(4, mnemonic, rest), mentions


def _memory(line: str, one: Instruction) -> list[Hashable]:
    """The words that it reaches."""
    if not one.transfers:
        return []
    size, base, offset = _ADDRESS.findall(line)[-1]
    if not re.fullmatch(r"\d*", offset):
        return [(base, offset)]
    start = int(offset or 0)
    return [(base, at) for at in range(start, start + int(size or 4 * one.words), 4)]


class Graph:
    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        self.nodes: list[Node] = []
        self.names: list[str] = []  # of each value; empty for that of a store
        self._current: dict[Hashable, int] = {}
        self._writer: dict[int, int] = {}
        self._readers: defaultdict[Hashable, set[int]] = defaultdict(set)
        self.incoming = {self._value(name): at for name, at in loop.carried.items()}
        for line in loop.lines:
            self._add(line)
        self.outgoing = {self._current[name]: at for name, at in loop.carried.items()}

    def bank(self, value: int) -> str:
        """q or r if it needs a register to be chosen, and else nothing."""
        return self.names[value][0] if NAME.match(self.names[value]) else ""

    def _value(self, name: str) -> int:
        self.names.append(name)
        self._current[name] = len(self.names) - 1
        return len(self.names) - 1

    def _read(self, name: str) -> int:
        if name not in self._current and NAME.match(name):
            raise ValueError(f"{self.loop.name}: {name} is read before it is written")
        self._readers[name].add(len(self.nodes))
        return self._current[name] if name in self._current else self._value(name)

    def _overwrite(self, place: Hashable) -> set[int]:
        """Those that have to be done with a register or a word of memory by then."""
        writer = self._writer.get(self._current.get(place, -1))
        return self._readers.pop(place, set()) | ({writer} if writer is not None else set())

    def _add(self, line: str) -> None:
        text, number = line.partition("@")[0].strip(), len(self.nodes)
        one, mentions = _decoded(text)
        read = {
            at: self._read(name)
            for name, at in mentions
            if at in one.reads + one.shifted + one.late
        }
        roles = [
            [read[at] for at in role if at in read] for role in (one.reads, one.shifted, one.late)
        ]
        after: set[int] = set()
        written: dict[int, int] = {}
        for name, at in (each for each in mentions if each[1] in one.writes + one.updates):
            earlier = self._overwrite(name)
            after |= earlier if at in read or not NAME.match(name) else set()
            written[at] = self._value(name)
        roles += [list(written.values()), []]
        words = _memory(line, one)
        if one.kind == "store":
            roles[3].append(self._value(""))
            for word in words:
                after |= self._overwrite(word)
                self._current[word] = roles[3][-1]
        else:
            roles[0] += sorted({self._current[word] for word in words if word in self._current})
            for word in words:
                self._readers[word].add(number)
        after |= {self._writer[v] for role in roles[:3] for v in role if v in self._writer}
        self._writer |= dict.fromkeys(roles[3], number)
        named = [(read | written)[at] for name, at in mentions if NAME.match(name)]
        tied = {written[at]: read[at] for at in written if at in read}
        self.nodes.append(Node(text, one, roles, named, tied, frozenset(after - {number})))
