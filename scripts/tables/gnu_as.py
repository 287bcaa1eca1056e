"""Constants and tables as assembly source."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from scripts.tables.modular import Row

Equate = tuple[str, int, str]


def notice(module: str) -> str:
    """The first line of every generated file, be it assembly or C."""
    return f"/* Written by {module.replace('.', '/')}.py. Do not edit. */"


def source(module: str, *parts: str) -> str:
    """A whole file: the notice of that generator, and each part after an empty line."""
    return "\n".join([notice(module) + "\n", *parts])


def equates(constants: Iterable[Equate], comment: str = "@") -> str:
    """A line for each name, value and comment. scripts/bounds reads the values, as decimals."""
    return "".join(f"    .equ {f'{n}, {v}':30} {comment} {why}\n" for n, v, why in constants)


def in_rows(words: Row, width: int) -> list[Row]:
    return [words[at : at + width] for at in range(0, len(words), width)]


def word_table(symbol: str, comment: str, rows: Iterable[Sequence[int]], bits: int = 32) -> str:
    """A global, read-only table of words of 32, 16 or 8 bits, in a section of its own."""
    directive, width = {32: (".word", 11), 16: (".hword", 6), 8: (".byte", 4)}[bits]
    lines = [
        f"@ {comment}",
        f'    .section .rodata.{symbol}, "a", %progbits',
        "    .p2align 2",
        f"    .global {symbol}",
        f"    .type {symbol}, %object",
        f"{symbol}:",
        *(f"    {directive} " + ", ".join(f"{word:{width}}" for word in row) for row in rows),
        f"    .size {symbol}, . - {symbol}",
    ]
    return "\n".join(lines) + "\n"


def aarch64_table(symbol: str, comment: str, directive: str, rows: Iterable[Sequence[int]]) -> str:
    """A read-only table, by the macros of aarch64.inc. `directive` is byte, hword or word."""
    width = {"byte": 4, "hword": 6, "word": 11}[directive]
    lines = [
        f"// {comment}",
        f"constants {symbol}",
        *(f"    .{directive} " + ", ".join(f"{value:{width}}" for value in row) for row in rows),
        f"end_constants {symbol}",
    ]
    return "\n".join(lines) + "\n"
