"""Writes DEST/crypto_KIND/SET/VARIANT/: flat folders that pqm4 and pqm3 build without any flag."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path
from string import Template

from mupq.catalogue import DEFAULT_SCHEME, ROOT, Scheme, Variant, cores, schemes, variants
from mupq.sets import parameters

API, API_TEMPLATES = "api.h", Path(__file__).with_name("pqm4_api")
MANIFEST = "exported.txt"

_INCLUDE = re.compile(r'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)


class ExportError(Exception):
    """The export cannot go ahead; nothing was written."""


def needed_files(variant: Variant) -> dict[str, Path]:
    """The sources, the public headers, and all that they include, by file name."""
    folders = [ROOT / folder for folder in variant.words("LIB_INCLUDES")]
    sources = variant.words("LIB_SOURCES") + variant.words("LIB_SET_SOURCES")
    headers = schemes()[variant.scheme].words("SCHEME_HEADERS")
    pending = [ROOT / name for name in (*sources, *headers, "LICENSE")]
    found: dict[str, Path] = {}
    while pending:
        path = pending.pop()
        if path.name in found:
            if found[path.name] != path:
                raise ExportError(f"{path} and {found[path.name]} cannot share a flat folder")
            continue
        found[path.name] = path
        for name in _INCLUDE.findall(path.read_text(encoding="utf-8")):
            candidates = (folder / name for folder in (path.parent, *folders))
            pending += [one for one in candidates if one.exists()][:1]
    return found


def flattened(variant: Variant, set_name: str) -> dict[str, str]:
    """One set's files for a flat folder. Each source first includes what make would define."""
    scheme, config_name = schemes()[variant.scheme], f"{variant.scheme}_config.h"
    defines = [scheme.set_flag(set_name).removeprefix("-D"), *variant.words("LIB_DEFINES")]
    title = parameters(set_name).title
    config = [f"/* {title}, variant {variant.name}: what make would pass as flags. */"]
    for name, _, value in (define.partition("=") for define in defines):
        config += [f"#ifndef {name}", f"#define {name} {value or 1}", "#endif"]
    content = {config_name: "\n".join(config) + "\n"}
    for name, path in needed_files(variant).items():
        configured = path.suffix in (".c", ".S") or name == API
        content[name] = f'#include "{config_name}"\n' * configured + path.read_text("utf-8")
    return content


def api_header(scheme: Scheme, set_name: str) -> str:
    """For a scheme that has no api.h among its own headers."""
    calls = API_TEMPLATES / f"{scheme.kind}.h.in"
    if not calls.exists():
        raise ExportError(f"pqm4 has no interface for {scheme.title}: use `make bundle`")
    whole = (API_TEMPLATES / "common.h.in").read_text().replace("$calls", calls.read_text())
    header = Path(scheme.words("SCHEME_HEADERS")[0]).name
    title = parameters(set_name).title
    return Template(whole).substitute(
        set=set_name, SET=set_name.upper(), title=title, header=header
    )


def folder_content(variant: Variant, set_name: str) -> dict[str, str]:
    content = flattened(variant, set_name)
    if API not in content:
        content[API] = api_header(schemes()[variant.scheme], set_name)
    return content | {MANIFEST: "".join(f"{name}\n" for name in sorted(content))}


def earlier_export(folder: Path) -> list[Path]:
    """What a new export may replace. A folder of somebody else's files is refused."""
    if (folder / MANIFEST).exists():
        return [
            folder / Path(name).name
            for name in (folder / MANIFEST).read_text(encoding="utf-8").split()
        ]
    if folder.exists() and any(folder.iterdir()):
        raise ExportError(f"{folder} holds another implementation: move it away first")
    return []


def export(destination: Path, chosen: list[Variant]) -> list[Path]:
    """`destination` is pqm4's folder of the schemes' kind."""
    plan = {
        destination / set_name / variant.name: folder_content(variant, set_name)
        for variant in chosen
        for set_name in variant.sets
    }
    for path in [path for folder in plan for path in earlier_export(folder)]:
        path.unlink(missing_ok=True)
    for folder, content in plan.items():
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in content.items():
            (folder / name).write_text(text, encoding="utf-8")
    return list(plan)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("destination", type=Path, metavar="DEST")
    parser.add_argument("variants", nargs="*", metavar="VARIANT", help="all by default")
    parser.add_argument("--scheme", choices=schemes(), default=DEFAULT_SCHEME)
    options = parser.parse_intermixed_args()
    offered = {
        name: variant
        for name, variant in variants(options.scheme).items()
        if "thumb1" in cores()[variant.default_core].features
    }
    if foreign := set(options.variants) & set(variants(options.scheme)) - set(offered):
        parser.error(f"{min(foreign)} is not for a Cortex-M, and pqm4 has no place for it")
    if unknown := [name for name in options.variants if name not in offered]:
        parser.error(f"{unknown[0]} is not one of: {' '.join(offered)}")
    destination = options.destination.expanduser()
    if destination.resolve() == ROOT:
        parser.error("DEST is this project; name a pqm4 checkout")
    destination /= f"crypto_{schemes()[options.scheme].kind}"
    try:
        folders = export(destination, [offered[name] for name in options.variants or offered])
    except (ExportError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"wrote {len(folders)} folders under {destination}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
