"""Writes DEST/crypto_kem/SET/VARIANT/: flat folders that pqm4 and pqm3 build without any flag."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

from crypto_kem.saber.tools.sets import SETS, ParameterSet
from mupq.catalogue import ROOT, Variant, variants

CONFIG = "saber_config.h"
MANIFEST = "exported.txt"

_INCLUDE = re.compile(r'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)


class ExportError(Exception):
    """The export cannot go ahead; nothing was written."""


def needed_files(variant: Variant) -> dict[str, Path]:
    """The sources, the public headers, and all that they include, by file name."""
    folders = [ROOT / folder for folder in variant.words("LIB_INCLUDES")]
    sources = variant.words("LIB_SOURCES") + variant.words("LIB_SET_SOURCES")
    pending = [ROOT / name for name in (*sources, "crypto_kem/api.h", "LICENSE")]
    found: dict[str, Path] = {}
    while pending:
        path = pending.pop()
        if path.name in found:
            if found[path.name] != path:
                raise ExportError(f"{path} and {found[path.name]} cannot share a flat folder")
            continue
        found[path.name] = path
        for name in _INCLUDE.findall(path.read_text()):
            candidates = (folder / name for folder in (path.parent, *folders))
            pending += [one for one in candidates if one.exists()][:1]
    return found


def folder_content(variant: Variant, params: ParameterSet) -> dict[str, str]:
    defines = [f"SABER_RANK={params.rank}", *variant.words("LIB_DEFINES")]
    config = [f"/* {params.title}, variant {variant.name}: what make would pass as flags. */"]
    for name, _, value in (define.partition("=") for define in defines):
        config += [f"#ifndef {name}", f"#define {name} {value or 1}", "#endif"]
    content = {CONFIG: "\n".join(config) + "\n"}
    for name, path in needed_files(variant).items():
        configured = path.suffix in (".c", ".S") or name == "api.h"
        content[name] = f'#include "{CONFIG}"\n' * configured + path.read_text()
    return content | {MANIFEST: "".join(f"{name}\n" for name in sorted(content))}


def earlier_export(folder: Path) -> list[Path]:
    """What a new export may replace. A folder of somebody else's files is refused."""
    if (folder / MANIFEST).exists():
        return [folder / Path(name).name for name in (folder / MANIFEST).read_text().split()]
    if folder.exists() and any(folder.iterdir()):
        raise ExportError(f"{folder} holds another implementation: move it away first")
    return []


def export(destination: Path, names: list[str]) -> list[Path]:
    plan = {
        destination / "crypto_kem" / params.name / name: folder_content(variants()[name], params)
        for params in SETS.values()
        for name in names
    }
    for path in [path for folder in plan for path in earlier_export(folder)]:
        path.unlink(missing_ok=True)
    for folder, content in plan.items():
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in content.items():
            (folder / name).write_text(text)
    return list(plan)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("destination", type=Path, metavar="DEST")
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="all by default")
    options = parser.parse_args()
    if unknown := [name for name in options.variants if name not in variants()]:
        parser.error(f"{unknown[0]} is not one of: {' '.join(variants())}")
    destination = options.destination.expanduser()
    if destination.resolve() == ROOT:
        parser.error("DEST is this project; name a pqm4 checkout")
    try:
        folders = export(destination, options.variants or list(variants()))
    except (ExportError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"wrote {len(folders)} scheme folders under {destination / 'crypto_kem'}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
