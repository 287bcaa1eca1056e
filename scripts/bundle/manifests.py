"""The files that make a bundle's folder a library for PlatformIO and for Arduino."""

import json
from collections.abc import Collection
from pathlib import Path

from mupq.catalogue import PACKAGE, Scheme, version

AUTHORS = "The Saber for Cortex-M authors"


def library_manifests(held: Collection[Scheme]) -> dict[str, str]:
    """`held` are all the schemes in the folder. Arduino compiles a flat folder as it is."""
    ordered = sorted(held, key=lambda one: one.name)
    headers = [Path(one.words("SCHEME_HEADERS")[0]).name for one in ordered]
    summary = f"Cryptography for Cortex-M: {', '.join(one.title for one in ordered)}."
    platformio = {
        "name": PACKAGE,
        "version": version(),
        "description": summary,
        "keywords": ["cryptography", *(one.name for one in ordered)],
        "authors": [{"name": AUTHORS}],
        "license": "MIT",
        "frameworks": "*",
        "platforms": "*",
        "headers": headers,
        "build": {"srcDir": ".", "includeDir": "."},
    }
    arduino = {
        "name": PACKAGE,
        "version": version(),
        "author": AUTHORS,
        "maintainer": AUTHORS,
        "sentence": summary,
        "paragraph": "Its settings are in saber_config.h.",
        "category": "Data Processing",
        "url": "",
        "architectures": "*",
        "includes": ",".join(headers),
    }
    return {
        "library.json": json.dumps(platformio, indent=2) + "\n",
        "library.properties": "".join(f"{key}={value}\n" for key, value in arduino.items()),
    }
