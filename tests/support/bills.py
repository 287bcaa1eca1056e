"""Holds a bill of materials to CycloneDX's own validator, and to the files that it lists."""

import hashlib
import json

from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator

from mupq.catalogue import version


def checked_bill(path):
    """The names of its components, by their type."""
    validator, text = JsonStrictValidator(SchemaVersion.V1_6), path.read_text()
    assert validator.validate_str(text) is None
    assert validator.validate_str(text.replace("SHA-256", "SHA-255")) is not None
    bill, names = json.loads(text), {}
    assert bill["metadata"]["component"]["version"] == version()
    for one in bill["components"]:
        names.setdefault(one["type"], set()).add(one["name"])
        if one["type"] == "file":
            digest = hashlib.sha256((path.parent / one["name"]).read_bytes()).hexdigest()
            assert one["hashes"] == [{"alg": "SHA-256", "content": digest}]
    return names
