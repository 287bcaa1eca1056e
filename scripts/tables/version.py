"""Copies the library's version into each scheme's public header."""

import re

from mupq.catalogue import ROOT, VERSION_HEADER, schemes, version


def files() -> dict[str, str]:
    major, minor, patch = map(int, version().split("."))
    number = 10000 * major + 100 * minor + patch
    headers = [VERSION_HEADER, *(one.words("SCHEME_HEADERS")[0] for one in schemes().values())]
    content = {}
    for name in headers:
        text = re.sub(r'(?<=_VERSION ")[^"]*', version(), (ROOT / name).read_text())
        content[name] = re.sub(r"(?<=_VERSION_NUMBER )\d+", str(number), text)
    return content
