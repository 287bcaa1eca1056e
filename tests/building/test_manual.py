"""The manual's links lead somewhere, and the tests and pages that are named exist."""

import re

import pytest
from markdown_it import MarkdownIt

from mupq.catalogue import ROOT
from mupq.library import run_tool

FOLDERS = ("docs/*", "crypto_*/*", "crypto_*/*/*", "libopencm3", "examples/*")
PAGES = [*ROOT.glob("*.md"), *(page for one in FOLDERS for page in ROOT.glob(f"{one}/*.md"))]
each_page = pytest.mark.parametrize(
    "page",
    sorted(PAGES),
    ids=lambda page: str(page.relative_to(ROOT)),
)


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    found = tokens(page)
    titles = (found[n + 1].content for n, one in enumerate(found) if one.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    links = (one.attrs.get("href") or one.attrs.get("src") for one in inline)
    for link in (one for one in links if one and "://" not in one):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@each_page
def test_every_link_leads_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_broken_link_is_found(tmp_path):
    (page := tmp_path / "page.md").write_text("# A `b`\n[x](#a-b) [y](#c) ![z](none.svg)")
    assert list(broken_links(page)) == ["#c", "none.svg"]


def test_every_test_that_a_page_names_exists():
    patterns = (f"{top}/**/test_*.py" for top in ("tests", "common", "crypto_*", "bindings"))
    present = {file.name for pattern in patterns for file in ROOT.glob(pattern)}
    named = {name for page in PAGES for name in re.findall(r"\btest_\w+\.py", page.read_text())}
    assert named
    assert named - present == set()


def test_every_page_that_the_code_names_exists():
    folders = [one for one in ROOT.iterdir() if one.name not in ("build", "elf", "bin")]
    places = [one for one in folders if not one.name.startswith(".")]
    named = set(run_tool(["grep", "-rIohE", r"docs/[a-z0-9/-]+\.md", *places]).split())
    assert len(named) > 10
    assert {one for one in named if not (ROOT / one).exists()} == set()


def test_the_firmware_of_the_migration_compiles_after_the_listed_renames(tmp_path):
    (code,) = re.findall(r"```c\n(.*?)```", (ROOT / "README.md").read_text(), re.S)
    rows = re.findall(r"\| Of .*\|(.*)\|(.*)\|", (ROOT / "docs/use/mlkem.md").read_text())
    old, new = (re.findall(r"`(\w+)`", "".join(side)) for side in zip(*rows, strict=True))
    for before, after in zip(old, new, strict=True):
        code = re.sub(rf"\b{before}\b", after, code)
    code = code.replace("saber.h", "mlkem.h").replace("saber_", "mlkem768_")
    (tmp_path / "moved.c").write_text(code.replace("SABER_", "MLKEM768_"))
    run_tool(["cc", "-fsyntax-only", "-Werror", f"-I{ROOT}/crypto_kem", tmp_path / "moved.c"])
