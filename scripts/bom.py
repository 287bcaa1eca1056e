"""Writes a bill of materials, in CycloneDX 1.6, into the folder of a source package."""

from __future__ import annotations

import argparse
import hashlib
import json
import re
import uuid
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from mupq.catalogue import PACKAGE, Scheme, schemes, version

SUFFIX = ".cdx.json"
Component = dict[str, object]

_PRIMITIVES = {"kem": "kem", "sign": "signature"}
_REQUIREMENT = re.compile(r"^(\w[\w.-]*)(?:\[.*\])?(?:==([\w.]+))?", re.MULTILINE)


def _algorithms(scheme: Scheme) -> Iterator[Component]:
    for name in scheme.sets:
        properties = {
            "primitive": _PRIMITIVES.get(scheme.kind, "other"),
            "parameterSetIdentifier": name,
            "certificationLevel": ["none"],
        }
        yield {
            "type": "cryptographic-asset",
            "name": name,
            "description": scheme.text("SCHEME_SUMMARY"),
            "cryptoProperties": {"assetType": "algorithm", "algorithmProperties": properties},
        }


def _python_packages(requirements: str, scope: str) -> Iterator[Component]:
    for name, pinned in sorted(set(_REQUIREMENT.findall(requirements))):
        purl = f"pkg:pypi/{name.lower().replace('_', '-')}{f'@{pinned}' * bool(pinned)}"
        known = {"type": "library", "name": name, "version": pinned, "scope": scope, "purl": purl}
        yield {key: value for key, value in known.items() if value}


def text(held: Iterable[Scheme], files: Mapping[str, bytes], more: Iterable[Component] = ()) -> str:
    """The same content gives the same bill. The C depends on nothing, and the bill says so."""
    components = [one for scheme in held for one in _algorithms(scheme)]
    for name, content in sorted(files.items()):
        digest = {"alg": "SHA-256", "content": hashlib.sha256(content).hexdigest()}
        components.append({"type": "file", "name": name, "hashes": [digest]})
    subject = {"type": "library", "bom-ref": PACKAGE, "name": PACKAGE, "version": version()}
    bill = {
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "version": 1,
        "metadata": {"component": subject | {"licenses": [{"license": {"id": "MIT"}}]}},
        "components": [*components, *more],
        "dependencies": [{"ref": PACKAGE, "dependsOn": []}],
    }
    serial = uuid.uuid5(uuid.NAMESPACE_OID, json.dumps(bill))
    return json.dumps(bill | {"serialNumber": serial.urn}, indent=1) + "\n"


def main() -> None:
    import tomllib  # of Python 3.11, which a bundle does not need

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    paths = (path for path in folder.rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    # The Python package's needs are optional to a user of the C. The tools' are in no product.
    project = tomllib.loads(files["pyproject.toml"].decode())["project"]
    of_tools = "".join(path.read_text() for path in folder.glob("requirements*.txt"))
    packages = [
        *_python_packages("\n".join(project.get("dependencies", [])), "optional"),
        *_python_packages(of_tools, "excluded"),
    ]
    (folder / f"{PACKAGE}{SUFFIX}").write_text(text(schemes().values(), files, packages))


if __name__ == "__main__":
    main()
