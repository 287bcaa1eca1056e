"""Writes one flat folder of sources that needs no defines and no other include path."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from mupq.catalogue import DEFAULT_SCHEME, ROOT, keccaks, schemes, variants
from scripts import bom
from scripts.bundle.choice import CONFIG, default_variants, use_keccak
from scripts.bundle.content import Bundle
from scripts.bundle.manifests import library_manifests

MANIFEST = "{}_bundle.txt"


class BundleError(Exception):
    """A scheme's files cannot be written; none of them was changed."""


def _config(path: Path, settings: Sequence[str]) -> dict[str, str]:
    """The settings header, unless the folder has one: that must hold the settings already."""
    text = Path(__file__).with_name(f"{CONFIG}.in").read_text()
    for name, value in dict(word.partition("=")[::2] for word in settings).items():
        line = f"#define {name} {value or 1}"
        text = re.sub(rf"/\* #define {name}\b.*|(?=\n#endif)", f"{line}\n", text, count=1)
        held = rf"^\s*#\s*define\s+{name}\s+{re.escape(value or '1')}\b"
        if path.exists() and not re.search(held, path.read_text("utf-8-sig", "replace"), re.M):
            raise BundleError(f"{path} is yours, and lacks `{line}`: add that line, and run again")
    return {} if path.exists() else {CONFIG: text.replace("\n\n\n", "\n\n")}


def _listed(manifest: Path) -> set[str]:
    return {Path(name).name for name in manifest.read_text("utf-8-sig", "replace").split()}


def write(bundle: Bundle, folder: Path, settings: Sequence[str]) -> int:
    """Replaces an earlier bundle of the scheme, and no other file. Gives the number of files."""
    manifest = folder / MANIFEST.format(bundle.scheme.name)
    content = bundle.files()
    earlier = _listed(manifest) if manifest.exists() else set()
    siblings = set(folder.glob(MANIFEST.format("*"))) - {manifest}
    theirs = {name for path in siblings for name in _listed(path)}
    held = [one for one in schemes().values() if folder / MANIFEST.format(one.name) in siblings]
    content[f"{bundle.scheme.name}{bom.SUFFIX}"] = bom.text(
        [bundle.scheme], {name: text.encode() for name, text in content.items()}
    )
    for name, text in library_manifests([bundle.scheme, *held]).items():
        if name in earlier | theirs or not (folder / name).exists():
            content[name] = text
    for name in sorted(content.keys() - earlier - theirs):
        if (folder / name).exists():
            raise BundleError(f"{folder / name} is not from a bundle: choose another DEST")
    config = _config(folder / CONFIG, [*settings, *bundle.settings()])
    folder.mkdir(parents=True, exist_ok=True)
    # Until all is written, the manifest lists both bundles, so that a broken run can be repeated.
    manifest.write_text("".join(f"{name}\n" for name in sorted({*content, *earlier})))
    for name, text in (content | config).items():
        (folder / name).write_bytes(text.encode())
    for name in earlier - content.keys() - theirs:
        (folder / name).unlink(missing_ok=True)
    manifest.write_text("".join(f"{name}\n" for name in sorted(content)))
    return len(content) + 2


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("destination", type=Path, metavar="DEST")
    parser.add_argument("--scheme", choices=schemes(), action="append", help="one or several")
    parser.add_argument("--keccak", choices=keccaks(), help="by default, the core's")
    parser.add_argument("--variant", help="of every scheme; by default, the core's")
    parser.add_argument("-D", action="append", default=[], dest="settings", metavar="NAME=VALUE")
    options = parser.parse_args()
    wanted = [schemes()[name] for name in dict.fromkeys(options.scheme or [DEFAULT_SCHEME])]
    offers = {scheme: default_variants(scheme) for scheme in wanted}
    for scheme in wanted if options.variant else ():
        known = variants(scheme.name)
        if options.variant not in known:
            advice = "; bundle one scheme at a time into the same folder" * (len(wanted) > 1)
            parser.error(f"{options.variant} is not one of: {' '.join(known)}{advice}")
        offers[scheme] = [known[options.variant]]
    settings = options.settings + ([use_keccak(options.keccak)] if options.keccak else [])
    folder = options.destination.expanduser()
    if folder.resolve() == ROOT:
        parser.error("DEST is this project; name a folder of your own")
    for scheme, offered in offers.items():
        try:
            count = write(Bundle(scheme, offered), folder, settings)
        except (BundleError, OSError) as error:
            print(error, file=sys.stderr)
            return 1
        names = " ".join(one.name for one in offered)
        print(f"wrote {scheme.title} ({names}): {count} files in {folder}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
