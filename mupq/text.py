"""Keeps text from users' files as text: in a terminal, in Markdown and in a spreadsheet."""

import re

# What would start emphasis, code, a link, HTML, an entity, mathematics or another cell. An
# underscore inside a word starts nothing.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_HARMLESS = "\N{NO-BREAK SPACE}\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


class Markup(str):
    """Markdown of our own, which is not to be escaped."""


def visible(text: object) -> str:
    """With control characters, line ends among them, spelled out as in `\\x1b`."""
    return "".join(c if c.isprintable() or c in _HARMLESS else ascii(c)[1:-1] for c in str(text))


def visible_lines(text: str) -> str:
    return "\n".join(visible(line.expandtabs()) for line in text.split("\n"))


def in_markdown(text: str) -> str:
    return text if isinstance(text, Markup) else _MARKUP.sub(r"\\\g<0>", visible(text))


def in_spreadsheet(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking the cell for a formula."""
    shown = visible(text)
    return f"'{shown}" if shown.lstrip().startswith(("=", "+", "-", "@")) else shown
