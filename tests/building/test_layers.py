"""Who may include or import whom (docs/develop/design.md)."""

import ast
import re
from collections import Counter

import pytest

from mupq.catalogue import ROOT, schemes, variants

HAL = ROOT / "common" / "hal"
INCLUDE = re.compile(r'^\s*#\s*include\s+(["<])([^">]+)', re.MULTILINE)
# The freestanding headers, the compilers' own, and valgrind's in the builds that ask for it.
SYSTEM = {"stddef.h", "stdint.h", "valgrind/memcheck.h"}
USERS = {"KeccakP-1600-SnP.h", "randombytes.h"}
SHAPE = """
    README.md ceilings.csv stack.csv ref/ref.variant core/core.list core/known_answers.py
    core/{0}_calls.c core/{0}_declassify.h core/{0}_key_check.c core/{0}_params.h
    core/{0}_self_test.c tools/calls.py tools/checks.py tools/mutations.py tools/proof.py
    tools/sets.py tools/vectors.py tests/test_calls.py tests/firmware/every_call.c
    tests/probes/eva.c tests/probes/fuzz.c tests/probes/secrets.c
"""
EVERY_VARIANT = [variant for scheme in schemes() for variant in variants(scheme).values()]


def scheme_of(path):
    for scheme in schemes().values():
        headers = [ROOT / name for name in scheme.words("SCHEME_HEADERS")]
        if path.is_relative_to(scheme.folder) or (path in headers and "common" not in path.parts):
            return scheme.name
    return None


def includes(variant):
    """Each (file, file that it includes) of the variant, under any condition."""
    folders = [ROOT / folder for folder in variant.words("LIB_INCLUDES")]
    pending = [
        ROOT / name for key in ("LIB_SOURCES", "LIB_SET_SOURCES") for name in variant.words(key)
    ]
    seen = set(pending)
    while pending:
        path = pending.pop()
        for quote, name in INCLUDE.findall(path.read_text()):
            if quote == "<" or name in USERS:
                assert name in SYSTEM | USERS, f"{path} depends on {name}"
                continue
            assert "/" not in name, f"{path}: flat folders cannot hold {name}"
            for found in [one / name for one in (path.parent, *folders) if (one / name).exists()][
                :1
            ]:
                yield path, found
                pending += [found] * (found not in seen)
                seen.add(found)


def trespasses(variant, pairs):
    for path, included in pairs:
        if included.is_relative_to(HAL):
            yield f"{path.name} includes the HAL"
        elif scheme_of(included) not in (None, scheme_of(path)):
            yield f"{path.name} includes {included.name} of {scheme_of(included)}"
        elif scheme_of(path) not in (None, variant.scheme):
            yield f"{path.name} belongs to {scheme_of(path)}"


@pytest.mark.parametrize("variant", EVERY_VARIANT, ids=lambda one: f"{one.scheme}-{one.name}")
def test_a_variant_takes_in_its_own_scheme_and_common_alone(variant):
    pairs = list(includes(variant))
    assert len(pairs) > 10
    assert list(trespasses(variant, pairs)) == []
    names = Counter(path.name for path in {path for pair in pairs for path in pair})
    assert [name for name, count in names.items() if count > 1] == []


def test_a_trespass_is_reported():
    sponge, header = ROOT / "common/keccak/sponge.c", ROOT / "crypto_kem/saber.h"
    assert list(trespasses(variants()["ref"], [(sponge, header), (header, HAL / "hal.h")])) == [
        "sponge.c includes saber.h of saber",
        "saber.h includes the HAL",
    ]


def test_common_names_no_header_of_a_scheme():
    theirs = {path.name for path in ROOT.glob("crypto_*/**/*") if path.is_file()}
    ours = [
        path for path in (ROOT / "common").rglob("*") if path.suffix in (".c", ".h", ".S", ".inc")
    ]
    named = {name for path in ours for _, name in INCLUDE.findall(path.read_text())}
    assert named and named & theirs == set()


def imported_schemes(path):
    modules = []
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            modules += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
    return {name.split(".")[1] for name in modules if re.match(r"crypto_\w+\.", name)}


def test_no_scheme_imports_another():
    for scheme in schemes().values():
        found = set().union(*map(imported_schemes, scheme.folder.rglob("*.py")))
        assert found == {scheme.name}


@pytest.mark.parametrize("folder", ["mupq", "scripts", "common", "tests"])
def test_shared_code_imports_no_scheme(folder):
    paths = list((ROOT / folder).rglob("*.py"))
    assert paths and [path for path in paths if imported_schemes(path)] == []


@pytest.mark.parametrize(
    "line",
    [
        "import crypto_kem.saber.tools",
        "from crypto_kem import saber",
        "from crypto_kem.saber import x",
    ],
)
def test_an_import_of_a_scheme_is_seen(line, tmp_path):
    (tmp_path / "module.py").write_text(f"def late():\n    {line}\n")
    assert imported_schemes(tmp_path / "module.py") == {"saber"}


@pytest.mark.parametrize("scheme", schemes())
def test_every_scheme_has_the_same_files(scheme):
    folder = schemes()[scheme].folder
    assert [name for name in SHAPE.format(scheme).split() if not (folder / name).exists()] == []


@pytest.mark.parametrize("scheme", schemes())
def test_a_scheme_declassifies_only_by_the_names_that_it_lists(scheme):
    listing = schemes()[scheme].folder / "core" / f"{scheme}_declassify.h"
    sources = (path for path in schemes()[scheme].folder.glob("*/*.[ch]") if path != listing)
    is_masked = any(one.masked for one in variants(scheme).values())
    shared = [*(ROOT / "common" / "masking").glob("*.[ch]")] * is_masked
    text = "".join(path.read_text() for path in (*sources, *shared))
    listed = set(re.findall(r"#define (declassify_\w+)", listing.read_text()))
    assert listed and set(re.findall(r"\b(declassify_\w+)\(", text)) == listed
    assert "VALGRIND" not in text
