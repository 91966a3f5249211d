"""Every relative link in the Markdown files leads to a file, and to a heading if it names one."""

import re
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from tests.harness.club import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def tokens(page):
    return MarkdownIt().parse(page.read_text("utf-8"))


def links(page):
    for block in tokens(page):
        for token in block.children or []:
            if link := token.attrGet("href") or token.attrGet("src"):
                yield link


def anchors(page):
    """As GitHub makes them from the headings."""
    blocks = iter(tokens(page))
    headings = (next(blocks).content for block in blocks if block.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    url = urlsplit(unquote(link))
    if url.scheme:
        return True
    target = page.parent / url.path if url.path else page
    return target.exists() and (not url.fragment or url.fragment in anchors(target))


def test_every_link_resolves():
    found = [(page, link) for page in PAGES for link in links(page)]
    assert found
    assert [f"{page}: {link}" for page, link in found if not resolves(page, link)] == []
