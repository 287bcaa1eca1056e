"""Writes the generated tables, or checks that none has drifted from its script."""

from __future__ import annotations

import argparse
import sys

from mupq.catalogue import ROOT
from scripts.tables import generated


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a difference")
    check = parser.parse_args().check
    stale = {
        name: content
        for name, content in generated().items()
        if not (ROOT / name).exists() or (ROOT / name).read_text() != content
    }
    for name, content in stale.items():
        if check:
            print(f"{name} differs from its script: run python -m scripts.tables", file=sys.stderr)
        else:
            (ROOT / name).write_text(content)
            print(f"wrote {name}")
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
