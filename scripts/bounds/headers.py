"""Reads the bounds that the comment above each assembly routine states; see docs/bounds.md."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from pathlib import Path

from scripts.bounds.forms import ProofError

_HEADER = re.compile(r"((?:^@.*\n)+)(?:^function (\w+)$)?", re.MULTILINE)
_PROTOTYPE = re.compile(r"^\w+ (saber_\w+)\(([^)]*)\)", re.MULTILINE)
_PARAMETER = re.compile(r"(?:const )?(\w+) \*?(\w+)((?:\[\w+\])*)")
_SECTION = re.compile(r"\b(in|out): (.*?)(?=\b(?:in|out|secret|stack): |\n(?!   )|\Z)", re.DOTALL)

_FACTOR = r"(?:\d+(?:[.,]\d+)*|[A-Z][A-Z0-9_]*\b)"
_SUM = rf"-?{_FACTOR}(?:(?: [-+*] | ?){_FACTOR})*"
_ARRAY = r"\|(?:(halves|lanes) of )?(\w+)\|"
_CLAUSE = re.compile(
    rf"(?P<least>{_SUM}) <= (?P<between>[a-z]\w*(?:, [a-z]\w*)*) (?P<below><=?) (?P<most>{_SUM})"
    rf"|(?P<arrays>(?:{_ARRAY}(?:, )?)+) (?P<relation><=?|grows by at most) (?P<size>{_SUM})"
)
_WIDTHS = {"int16_t": 16, "int32_t": 32, "saber_small": 4}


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
    sizes: tuple[str, ...]
    view: str
    least: str
    relation: str
    most: str


@dataclass(frozen=True)
class Header:
    parameters: tuple[str, ...]
    clauses: tuple[Clause, ...]


def read_headers(paths: Sequence[Path], rank: int, bits: int) -> dict[str, Header]:
    """By routine. A header that starts "The same" has the prototype and inputs of the one before.

    N stands for `rank`, also at the end of a routine's name, and {bits} for `bits`.
    """
    found: dict[str, Header] = {}
    for path in paths:
        signature = ""
        inputs: list[Clause] = []
        for block, function in _HEADER.findall(path.read_text()):
            text = re.sub(r"^@ ?", "", block, flags=re.MULTILINE)
            text = re.sub(r"(?<![A-Z_])N\b", str(rank), text).replace("{bits}", str(bits))
            prototypes = _PROTOTYPE.findall(text)
            names = [name for name, _ in prototypes] or [function] * bool(function)
            if prototypes:
                signature, inputs = prototypes[0][1], []
            elif not text.startswith("The same"):
                signature, inputs = "", []
            if names:
                parameters = _PARAMETER.findall(" ".join(signature.split()))
                try:
                    clauses = list(_clauses(text, parameters))
                except ProofError as error:
                    raise ProofError(f"{path.name}: the header of {names[0]} {error}") from None
                inputs = [clause for clause in clauses if clause.side == "in"] or inputs
                clauses = inputs + [clause for clause in clauses if clause.side == "out"]
                header = Header(tuple(name for _, name, _ in parameters), tuple(clauses))
                found |= dict.fromkeys(names, header)
    return found


def _clauses(text: str, parameters: list[tuple[str, str, str]]) -> Iterator[Clause]:
    names = [name for _, name, _ in parameters]
    for side, wrapped in _SECTION.findall(text):
        section = " ".join(wrapped.split())
        if re.search(r"<|within|grows|larger|_BOUND", rest := _CLAUSE.sub("", section)):
            raise ProofError(f"has a bound that cannot be read: {rest.strip()}")
        for match in _CLAUSE.finditer(section):
            relation, most = match["below"] or match["relation"], match["most"] or match["size"]
            arrays = re.findall(_ARRAY, match["arrays"] or "")
            for view, name in arrays or [("", one) for one in match["between"].split(", ")]:
                kind, _, sizes = parameters[names.index(name)] if name in names else ("", "", "")
                sizes = "[256]" if kind == "saber_small" else sizes
                if kind not in _WIDTHS or not sizes:
                    raise ProofError(f"bounds {name}, which is no signed array of a stated size")
                array = f"{view} of {name}" if view else name
                shown = f"{match['least']} <= {array}" if match["least"] else f"|{array}|"
                yield Clause(
                    text=f"{shown} {relation} {most}",
                    side=side,
                    argument=names.index(name),
                    width=_WIDTHS[kind],
                    sizes=tuple(re.findall(r"\w+", sizes)),
                    view=view,
                    least=match["least"] or "",
                    relation=relation,
                    most=most,
                )


def read_constants(paths: Sequence[Path]) -> dict[str, int]:
    """The plain numbers that `.equ` defines."""
    pattern = re.compile(r"\.equ (\w+), (-?\d+) *(?:@|$)", re.MULTILINE)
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
