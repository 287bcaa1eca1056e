"""A small fault, with the tests that must catch it. Each scheme's tools/mutations.py lists some."""

from __future__ import annotations

from dataclasses import dataclass

from mupq.catalogue import schemes


@dataclass(frozen=True)
class Mutation:
    """The first `old` in the file becomes `new`. `tests` is a pytest node."""

    name: str
    path: str
    old: str
    new: str
    tests: str


def mutations(scheme: str) -> list[Mutation]:
    return list(schemes()[scheme].tool("mutations").MUTATIONS)
