"""One test case of an ACVP or Wycheproof file, and what a scheme's tools/vectors.py makes of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from mupq.errors import WrongCall
from mupq.kat.remote import Remote, Skipped

# The outputs of a case, under the names that its file has for them.
Answers = dict[str, bytes | bool]
Plan = Callable[[Remote], Answers]
T = TypeVar("T")

_TYPE_NAMES = {str: "text", bool: "true or false", int: "a whole number", dict: "an object"}


@dataclass(frozen=True)
class Case:
    """The fields of a test, and behind them those of its group and of its file."""

    where: str  # the file and the tcId, for messages
    fields: Mapping[str, Any]
    is_acvp: bool

    def has(self, name: str) -> bool:
        return self.fields.get(name) is not None

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self.fields[name] if self.has(name) else default
        if value is None:
            raise WrongCall(f"{self.where}: {name} is missing")
        if not isinstance(value, kind):
            raise WrongCall(f"{self.where}: {name} is {value!r:.30}, not {_TYPE_NAMES[kind]}")
        return value

    def part(self, name: str) -> "Case":
        """The fields of an object inside the case."""
        return Case(f"{self.where}, {name}", self.get(name, dict), self.is_acvp)

    def data(self, name: str, default: bytes | None = None) -> bytes:
        digits = self.get(name, str, None if default is None else default.hex())
        try:
            return bytes.fromhex(digits)
        except ValueError as error:
            raise WrongCall(f"{self.where}: {name} is not hex: {error}") from None

    def array(self, name: str, size: int, default: bytes | None = None) -> bytes:
        """An input whose size the library's interface fixes."""
        if len(found := self.data(name, default)) == size:
            return found
        if self.is_acvp or self.fields.get("result") != "invalid":
            raise WrongCall(f"{self.where}: {name} has {len(found)} bytes in place of {size}")
        raise Skipped(f"{name} has a length that the library's array cannot have")


class Vectors(Protocol):
    """What tools/vectors.py offers, if there are such files for its scheme."""

    HEX_ANSWERS: tuple[str, ...]  # the fields of a case that may hold an output

    def set_of(self, case: Case) -> str | None:
        """The parameter set, if the case is for this scheme."""

    def plan(self, case: Case, set_name: str) -> Plan:
        """Reads every input at once, so that damage shows before anything runs. May raise Skipped.

        The plan lets Refused through, unless the refusal is itself an answer of the case.
        """
