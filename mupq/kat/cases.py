"""One test case of a vector file, and the plan that puts it to a device."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from mupq.errors import WrongCall
from mupq.kat.remote import Remote, Skipped

# The outputs of a case, under the names that its file has for them.
Answers = dict[str, "bytes | bool | int | list[Answers]"]
Origin = Literal["acvp", "wycheproof", "text"]
T = TypeVar("T")

_TYPE_NAMES = {
    str: "text",
    bool: "true or false",
    int: "a whole number",
    dict: "an object",
    list: "a list",
}


class Number(bytes):
    """An answer that a file may give with more leading zeros, or fewer."""


class WrongAnswer(Exception):
    """The device fails a case, whatever verdict the file has for it."""


@dataclass(frozen=True)
class Case:
    """The fields of a test, and behind them those of its group and of its file."""

    file: str
    label: str  # such as "tcId 7"
    fields: Mapping[str, Any]
    origin: Origin

    @property
    def is_acvp(self) -> bool:
        return self.origin == "acvp"

    @property
    def verdict(self) -> str:
        """Wycheproof's: `invalid` must be refused, and `acceptable` may be."""
        return "valid" if self.is_acvp else self.get("result", str)

    def damage(self, cause: str) -> WrongCall:
        return WrongCall(f"{self.file}, {self.label}: {cause}")

    def has(self, name: str) -> bool:
        return self.fields.get(name) is not None

    def first_of(self, *names: str) -> str:
        """The name that this file has for a field, or else the first."""
        return next(filter(self.has, names), names[0])

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self.fields[name] if self.has(name) else default
        if value is None:
            raise self.damage(f"{name} is missing")
        if type(value) is not kind:
            raise self.damage(f"{name} is {value!r:.30}, not {_TYPE_NAMES[kind]}")
        return value

    def count(self, name: str, default: int | None = None) -> int:
        if (value := self.get(name, int, default)) < 0:
            raise self.damage(f"{name} is negative")
        return value

    def part(self, name: str) -> "Case":
        """The fields of an object inside the case."""
        return Case(self.file, f"{self.label}, {name}", self.get(name, dict), self.origin)

    def parts(self, name: str) -> list["Case"]:
        """The same for a list of objects."""
        items = {f"{name}[{at}]": one for at, one in enumerate(self.get(name, list))}
        return [Case(self.file, self.label, items, self.origin).part(one) for one in items]

    def data(self, name: str, default: bytes | None = None) -> bytes:
        return self._hex(name, self.get(name, str, None if default is None else default.hex()))

    def number(self, name: str) -> int:
        """In hex, where the count of digits may be odd."""
        digits = "".join(self.get(name, str).split())
        return int.from_bytes(self._hex(name, "0" * (len(digits) % 2) + digits))

    def array(self, name: str, size: int, default: bytes | None = None) -> bytes:
        """An input whose size the library's interface fixes."""
        if len(found := self.data(name, default)) == size:
            return found
        if self.verdict != "invalid":
            raise self.damage(f"{name} has {len(found)} bytes in place of {size}")
        raise Skipped(f"{name} has a length that the library's array cannot have")

    def _hex(self, name: str, digits: str) -> bytes:
        try:
            return bytes.fromhex(digits)
        except ValueError as error:
            raise self.damage(f"{name} is not hex: {error}") from None


@dataclass(frozen=True)
class Plan:
    """`run` lets Refused through, unless the refusal is itself an answer of the case."""

    run: Callable[[Remote], Answers]
    answers: tuple[str, ...] = ()  # the fields that `run` may give
    # Where the implementation chooses the key: the fields that its group's answer must have, and a
    # check of a file's answers, which no other implementation can reproduce.
    group: Mapping[str, bytes] = field(default_factory=dict)
    judge: Callable[[Remote, Case], None] | None = None
