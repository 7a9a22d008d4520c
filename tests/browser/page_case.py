"""What the tests of the report's page share: one browser, and comparisons with what the other commands say."""

import atexit
import json
import tempfile
from pathlib import Path

from browser.browsers import Browser
from harness import Case, Tree, run

HEADING = "#heading h2"
ROW_NAMES = "[role=rowheader]"
COLUMN_NAMES = "[role=columnheader].profile"
CURSOR = ".value[aria-selected=true]"
EXPLAINED = "#explanation h2"
MISSING = ".missing h2"

# Scrolls through the whole table, and gathers {profile: {cvar: [value, set-by]}} from the cells that get drawn.
READ_TABLE = """(() => {
    const view = document.getElementById("values"), found = {};
    for (let left = 0; left < view.scrollWidth; left += 400) {
        for (let top = 0; top < view.scrollHeight; top += 400) {
            view.scrollTo(left, top);
            view.dispatchEvent(new Event("scroll"));
            const [head, ...rows] = [...view.querySelectorAll("[role=row]")].map((row) => [...row.children]);
            for (const [name, ...cells] of rows) {
                cells.forEach(({ textContent, dataset }, i) => {
                    if (!dataset.tag) return;
                    (found[head[i + 1].textContent] ??= {})[name.textContent] = [textContent, dataset.tag];
                });
            }
        }
    }
    return found;
})()"""

READ_EXPLANATION = """[...document.querySelectorAll("#explanation .set")].map((card) =>
    [".place", ".route", ".reason"].map((part) => card.querySelector(part)?.textContent ?? null))"""

# Whether all of an element's text can be seen: at each corner of each of its lines, it is the element on top.
IS_READABLE = """((node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    const lines = [...range.getClientRects()].filter((line) => line.width > 2);
    const corners = lines.flatMap(({ left, right, top, bottom }) => [[left + 1, top + 3], [right - 1, bottom - 3]]);
    return lines.length > 0 && corners.every(([x, y]) => node.contains(document.elementFromPoint(x, y)));
})"""

page = Browser()
atexit.register(page.close)


def is_readable(selector):
    return page.evaluate(f"{IS_READABLE}(document.querySelector(arguments[0]))", selector)


class PageCase(Case):
    """A report of `files`, or else of the tree that `source` names from within `folder`."""

    files, dialect, source, folder = None, "native", (), None

    @classmethod
    def setUpClass(cls):
        output = tempfile.TemporaryDirectory(prefix="cvarc-")
        cls.addClassCleanup(output.cleanup)
        cls.path = Path(output.name) / "report.html"
        if cls.files:
            tree = Tree(output.name, cls.dialect)
            tree.write(cls.files)
            cls.folder, cls.source = tree.folder, tree.options
        if cls.folder:
            run("report", *cls.source, "-o", cls.path, cwd=cls.folder)

    def tearDown(self):
        self.assertEqual(page.complaints(), [])

    def open(self, address=""):
        page.open(self.path, address)

    def open_tree(self, files, address=""):
        tree = self.tree(files)
        tree.run("report", "-o", "report.html")
        page.open(tree.folder / "report.html", address)

    def resize(self, width):
        self.addCleanup(page.resize, 1280, 800)
        page.resize(width, 800)

    def ask(self, *args):
        return json.loads(run(*args, *self.source, "--format", "json", cwd=self.folder, status=None).stdout)

    def assert_table_is_what_show_says(self, platform, bucket):
        table = page.evaluate(READ_TABLE)
        self.assertTrue(table)
        for profile, cells in table.items():
            shown = self.ask("show", "--platform", platform, "--profile", profile, "--bucket", bucket)["cvars"]
            self.assertEqual(cells, {c["name"]: [c["value"], c["set_by"]] for c in shown}, profile)

    def assert_explains_as_explain_does(self, cvar, profile, bucket="Default"):
        answer = self.ask("explain", cvar, "--platform", "Android", "--profile", profile, "--bucket", bucket)
        expected = [[f"{s['file']}:{s['line']}" if s["file"] else None, s["route"], s["reason"]]
                    for s in [answer["winner"], *answer["losers"]] if s]
        shown = page.evaluate(READ_EXPLANATION)
        self.assertEqual(page.texts(f"{EXPLAINED}, #explanation .where"), [cvar, f"on {profile}, bucket {bucket}"])
        self.assertEqual(shown[:1], expected[:1], cvar)
        self.assertCountEqual(shown, expected, cvar)
