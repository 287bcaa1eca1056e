"""Reads the bounds that the comment above each assembly routine states; see
docs/security/proof.md."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod
from pathlib import Path

from scripts.bounds.forms import ProofError

_HEADER = re.compile(r"((?:^(?:@|//).*\n)+)(?:^function (\w+)$)?", re.MULTILINE)
_PROTOTYPE = re.compile(r"^\w+ (\w+)\(([^)]*)\)", re.MULTILINE)
_PARAMETER = re.compile(r"(?:const )?(\w+) (\*?)(\w+)((?:\[\w+\])*)")
_SECTION = re.compile(r"\b(in|out): (.*?)(?=\b(?:in|out|secret|stack): |\n(?!   )|\Z)", re.DOTALL)

_FACTOR = r"(?:\d+(?:[.,]\d+)*|[A-Z][A-Z0-9_]*\b)"
_SUM = rf"-?{_FACTOR}(?:(?: [-+*] | ?){_FACTOR})*"
_ARRAY = r"\|(?:(halves|lanes) of )?(\w+)\|"
_CLAUSE = re.compile(
    rf"(?P<least>{_SUM}) <= (?P<between>[a-z]\w*(?:, [a-z]\w*)*) (?P<below><=?) (?P<most>{_SUM})"
    rf"|(?P<arrays>(?:{_ARRAY}(?:, )?)+) (?P<relation><=?|grows by at most) (?P<size>{_SUM})"
)
_ELEMENT = re.compile(r"(u?)int(8|16|32|64)_t")
_GENERIC = re.compile(r"(?<![A-Z_])N\b")


@dataclass(frozen=True)
class Clause:
    """least <= each element <= most, or `<` for `relation`; or a bound on growth.

    The array is argument number `argument`; its length is the product of `sizes`, which are numbers
    or arguments. A `view` splits each of its words in two.
    """

    text: str
    side: str
    argument: int
    width: int
    signed: bool
    sizes: tuple[str, ...]
    view: str
    least: str
    relation: str
    most: str

    def count(self, arguments: Mapping[str, int]) -> int:
        if unknown := [size for size in self.sizes if not (size.isdigit() or size in arguments)]:
            raise ProofError(f"the size {unknown[0]} in `{self.text}` is not known")
        return prod(int(arguments.get(size, size)) for size in self.sizes)


@dataclass(frozen=True)
class Header:
    """`scalars` are the parameters that are no pointers. The name of a `generic` one ends in N."""

    parameters: tuple[str, ...]
    scalars: tuple[str, ...]
    clauses: tuple[Clause, ...]
    generic: bool

    def side(self, side: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.side == side]


def read_headers(
    paths: Sequence[Path], words: Mapping[str, str], types: Sequence[tuple[str, int, int]] = ()
) -> dict[str, Header]:
    """By routine. A header that starts "The same" has the prototype and inputs of the one before.

    Each of `words` replaces its {name}. `types` are packed arrays: name, count and signed width.
    """
    found: dict[str, Header] = {}
    packed = {name: (width, f"[{count}]") for name, count, width in types}
    for path in paths:
        signature = ""
        inputs: list[Clause] = []
        for block, function in _HEADER.findall(path.read_text()):
            text = re.sub(r"^(@|//) ?", "", block, flags=re.MULTILINE)
            text = re.sub(r"\{(\w+)\}", lambda match: words.get(match[1], match[0]), text)
            prototypes = _PROTOTYPE.findall(text)
            names = [name for name, _ in prototypes] or [function] * bool(function)
            if prototypes:
                signature, inputs = prototypes[0][1], []
            elif not text.startswith("The same"):
                signature, inputs = "", []
            if names:
                parameters = _PARAMETER.findall(" ".join(signature.split()))
                try:
                    clauses = list(_clauses(text, parameters, packed))
                except ProofError as error:
                    raise ProofError(f"{path.name}: the header of {names[0]} {error}") from None
                inputs = [clause for clause in clauses if clause.side == "in"] or inputs
                header = Header(
                    tuple(name for _, _, name, _ in parameters),
                    tuple(name for _, star, name, sizes in parameters if not (star or sizes)),
                    (*inputs, *(clause for clause in clauses if clause.side == "out")),
                    names[0].endswith("N"),
                )
                found |= dict.fromkeys(names, header)
    return found


def header_of(routine: str, headers: Mapping[str, Header]) -> Header | None:
    """Its own; or else the generic one, with the number that ends the routine's name for N."""
    stem = routine.rstrip("0123456789")
    if routine in headers or stem == routine or f"{stem}N" not in headers:
        return headers.get(routine)
    header = headers[f"{stem}N"]

    def numbered(text: str) -> str:
        return _GENERIC.sub(routine.removeprefix(stem), text)

    clauses = (
        replace(
            clause,
            text=numbered(clause.text),
            sizes=tuple(map(numbered, clause.sizes)),
            least=numbered(clause.least),
            most=numbered(clause.most),
        )
        for clause in header.clauses
    )
    return replace(header, clauses=tuple(clauses))


def _clauses(
    text: str, parameters: list[tuple[str, str, str, str]], packed: Mapping[str, tuple[int, str]]
) -> Iterator[Clause]:
    names = [name for _, _, name, _ in parameters]
    for side, wrapped in _SECTION.findall(text):
        section = " ".join(wrapped.split())
        if re.search(r"<|within|grows|larger|_BOUND", rest := _CLAUSE.sub("", section)):
            raise ProofError(f"has a bound that cannot be read: {rest.strip()}")
        for match in _CLAUSE.finditer(section):
            relation, most = match["below"] or match["relation"], match["most"] or match["size"]
            arrays = re.findall(_ARRAY, match["arrays"] or "")
            for view, name in arrays or [("", one) for one in match["between"].split(", ")]:
                kind, _, _, sizes = parameters[names.index(name)] if name in names else [""] * 4
                element = _ELEMENT.fullmatch(kind)
                width, sizes = packed.get(kind) or (int(element[2]) if element else 0, sizes)
                if not (width and sizes):
                    raise ProofError(f"bounds {name}, which is no array of a stated type and size")
                array = f"{view} of {name}" if view else name
                shown = f"{match['least']} <= {array}" if match["least"] else f"|{array}|"
                yield Clause(
                    text=f"{shown} {relation} {most}",
                    side=side,
                    argument=names.index(name),
                    width=width,
                    signed=not (element and element[1]),
                    sizes=tuple(re.findall(r"\w+", sizes)),
                    view=view,
                    least=match["least"] or "",
                    relation=relation,
                    most=most,
                )


def read_constants(paths: Sequence[Path]) -> dict[str, int]:
    """The plain numbers that `.equ` defines."""
    pattern = re.compile(r"\.equ (\w+), (-?\d+) *(?:@|//|$)", re.MULTILINE)
    return {name: int(value) for path in paths for name, value in pattern.findall(path.read_text())}


def evaluate(expression: str, names: Mapping[str, int]) -> Fraction:
    """A sum of products of numbers and names."""

    def factor(word: str) -> Fraction:
        if word[0].isdigit():
            return Fraction(word.replace(",", ""))
        if word not in names:
            raise ProofError(f"a header uses {word}, which no constants file defines")
        return Fraction(names[word])

    terms = re.findall(r"([-+]?)([^-+]+)", expression)
    products = (prod(map(factor, re.findall(_FACTOR, term))) * int(f"{s}1") for s, term in terms)
    return Fraction(sum(products))
