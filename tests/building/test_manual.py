"""The manual's links lead somewhere, and the tests that it names exist."""

import re

import pytest
from markdown_it import MarkdownIt

from mupq.catalogue import ROOT

FOLDERS = ("docs", "crypto_*/*", "crypto_*/*/*", "libopencm3", "examples/*")
PAGES = [*ROOT.glob("*.md"), *(page for one in FOLDERS for page in ROOT.glob(f"{one}/*.md"))]
each_page = pytest.mark.parametrize(
    "page",
    [page for page in sorted(PAGES) if page.parent.name != "tools"],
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
    patterns = ("tests/**/test_*.py", "crypto_*/**/test_*.py")
    present = {file.name for pattern in patterns for file in ROOT.glob(pattern)}
    named = {name for page in PAGES for name in re.findall(r"\btest_\w+\.py", page.read_text())}
    assert named
    assert named - present == set()
