"""Constants and tables as C source."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from scripts.tables.gnu_as import source


def header(module: str, *parts: str) -> str:
    """A whole file, which the formatter leaves alone."""
    return source(module, "/* clang-format off */\n", *parts)


def define(name: str, value: object, why: str = "") -> str:
    """A macro, whose value may have several lines."""
    text = str(value).replace("\n", " \\\n")
    return f"#define {name} {text}" + (f" /* {why} */\n" if why else "\n")


def braces(values: Sequence[int], form: str = "{:#04x}", width: int = 16) -> str:
    """An array's initialiser, with `width` values a line; bytes, unless `form` says otherwise."""
    rows = (values[at : at + width] for at in range(0, len(values), width))
    return "{\n" + ",\n".join("    " + ", ".join(map(form.format, row)) for row in rows) + "}"


def for_each_set(macro: str, texts: Mapping[int, Iterable[str]]) -> str:
    """Each parameter set's definitions, under the value of `macro` that selects it."""
    return "".join(f"#if {macro} == {key}\n{''.join(text)}#endif\n" for key, text in texts.items())
