"""Gives each result of the command the format that its flags or its file's name ask for."""

from __future__ import annotations

import argparse
from pathlib import Path

from . import files, formats
from .errors import FormatError
from .files import Output
from .inputs import PUBLIC, SECRET, SEED, SHARED
from .keys import Key
from .library import ParameterSet


def format_of(path: Path, options: argparse.Namespace) -> str:
    by_name = "hex" if path == files.STREAM else formats.SUFFIXES.get(path.suffix.lower())
    return str(options.format or by_name or "binary")


def raw(
    path: Path, data: bytes, params: ParameterSet, kind: str, options: argparse.Namespace
) -> Output:
    if (form := format_of(path, options)) in formats.KEY_FORMATS:
        files.remark(files.about(path, f"is raw binary: {params.a(kind)} has no {form.upper()}"))
        form = "binary"
    name = f"{options.name or params.name}_{kind.replace(' ', '_')}"
    return Output(path, formats.render(data, form, name), secret=kind in (SECRET, SEED, SHARED))


def key(path: Path, key: Key, options: argparse.Namespace, strict: bool) -> Output:
    """Unless it is `strict`, a key of Saber may have any name: .pem and .der then mean binary."""
    file_format, form = format_of(path, options), options.form if key.is_secret else None
    with files.naming(path):
        if file_format in formats.KEY_FORMATS and (key.params.oid or strict):
            content = key.pem(form) if file_format == "pem" else key.der(form)
            return Output(path, content, key.is_secret)
        if form == "both":
            raise FormatError("only PEM and DER hold both a seed and an expanded key")
        if form == "seed":
            return raw(path, key.seed, key.params, SEED, options)
    data, kind = (key.secret, SECRET) if key.is_secret else (key.public, PUBLIC)
    return raw(path, data, key.params, kind, options)
