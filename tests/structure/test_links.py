"""Every link between the project's pages leads to a file, and to a heading in it."""

import re
import unittest

from harness import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *(page for folder in ("docs", "tests") for page in (ROOT / folder).rglob("*.md")
                                      if "node_modules" not in page.parts)])
FENCED = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def local_links(text):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", text))
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose) if "://" not in link]


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


class Links(unittest.TestCase):
    maxDiff = None

    def test_every_link_resolves(self):
        links = [(page, link) for page in PAGES for link in local_links(page.read_text(encoding="utf-8"))]
        self.assertGreater(len(links), 100)
        self.assertEqual([f"{page.relative_to(ROOT)}: {link}" for page, link in links if not resolves(page, link)], [])

    def test_a_missing_file_or_heading_does_not(self):
        text = "[a](config.md#layers) [b](no-page.md) [c](config.md#no-heading) [d](#none) `[e](code)`"
        broken = [link for link in local_links(text) if not resolves(ROOT / "docs/reference/config.md", link)]
        self.assertEqual(broken, ["no-page.md", "config.md#no-heading", "#none"])
