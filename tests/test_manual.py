"""The Markdown pages link only to files and headings that exist."""

import re
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/*.md"))
OTHER_PAGES = ("*.md", "benchmarks/**/*.md", "corpus/**/*.md", "src/**/*.md")
PAGES = MANUAL + sorted(page for pattern in OTHER_PAGES for page in ROOT.glob(pattern))


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def relative_links(page):
    """The path and the anchor of each link or image that does not lead to a web site."""
    spans = (span for token in tokens(page) for span in token.children or ())
    links = (
        urlsplit(span.attrs.get("href") or span.attrs["src"])
        for span in spans
        if span.tag in ("a", "img") and span.attrs
    )
    return [
        ((page.parent / link.path).resolve() if link.path else page, link.fragment) for link in links if not link.scheme
    ]


def anchors(page):
    """The anchors that GitHub gives to the page's headings."""
    headings = (text.content for opening, text in pairwise(tokens(page)) if opening.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_relative_links_and_anchors_resolve(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in relative_links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_lists_every_page_of_the_manual():
    linked = {path.name for path, _ in relative_links(ROOT / "README.md")}
    assert MANUAL
    assert {page.name for page in MANUAL} <= linked


def test_the_source_names_only_pages_that_exist():
    sources = (
        path for pattern in ("src/**/*.py", "src/**/*.toml", "benchmarks/**/*.py") for path in ROOT.glob(pattern)
    )
    named = {name for path in sources for name in re.findall(r"docs/([\w-]+\.md)", path.read_text(encoding="utf-8"))}
    assert named
    assert named <= {page.name for page in MANUAL}
