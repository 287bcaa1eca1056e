"""Constants and tables as assembly source."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def header(module: str) -> str:
    return f"/* Written by {module.replace('.', '/')}.py. Do not edit. */\n"


def equates(constants: dict[str, int]) -> str:
    return "\n" + "".join(f".equ {name}, {value}\n" for name, value in constants.items())


def word_table(name: str, comment: str, rows: Iterable[Sequence[int]]) -> str:
    """A global, read-only table of 32-bit words, in a section of its own."""
    lines = ["", f"@ {comment}", f'    .section .rodata.{name}, "a", %progbits', "    .p2align 2"]
    lines += [f"    .global {name}", f"    .type {name}, %object", f"{name}:"]
    lines += ["    .word " + ", ".join(f"{word % 2**32:#010x}" for word in row) for row in rows]
    return "\n".join([*lines, f"    .size {name}, . - {name}", ""])
