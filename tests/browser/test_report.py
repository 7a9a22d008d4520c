"""The report's page in headless Chromium. What it shows is held against what the other commands say."""

import json
import tempfile
import unittest
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from browser.chromium import Browser
from harness import DEMO, ENGINE, LEVELS, PROFILES, SHARED, Case, corpus_projects, needs_shared, run

ROW_NAMES = "[role=rowheader]"
COLUMN_NAMES = "[role=columnheader]:not(.name)"
CURSOR = "[role=gridcell][aria-selected=true]"

# Scrolls through the whole table, and gathers {profile: {cvar: [value, set-by]}} from the cells that get drawn.
READ_TABLE = """(() => {
    const view = document.getElementById("values"), found = {};
    for (let left = 0; left < view.scrollWidth; left += 400) {
        for (let top = 0; top < view.scrollHeight; top += 600) {
            view.scrollTo(left, top);
            view.dispatchEvent(new Event("scroll"));
            const [head, ...rows] = [...view.querySelectorAll("[role=row]")].map((row) => [...row.children]);
            for (const [name, ...cells] of rows) {
                cells.forEach(({ textContent, dataset }, i) => {
                    const column = (found[head[i + 1].textContent] ??= {});
                    if (dataset.tag) column[name.textContent] = [textContent, dataset.tag];
                });
            }
        }
    }
    return found;
})()"""

READ_EXPLANATION = """[...document.querySelectorAll("#explanation li")].map((card) =>
    [".place", ".route", ".reason"].map((part) => card.querySelector(part)?.textContent ?? null))"""

TIME_ACTION = """(() => {
    const started = performance.now();
    document.querySelector(arguments[0]).click();
    document.body.getBoundingClientRect();
    return performance.now() - started;
})()"""

page = None


def setUpModule():
    global page
    page = Browser()
    unittest.addModuleCleanup(page.close)


class PageCase(Case):
    source, folder = (), None

    @classmethod
    def write_report(cls):
        output = tempfile.TemporaryDirectory(prefix="cvarc-")
        cls.addClassCleanup(output.cleanup)
        cls.path = Path(output.name) / "report.html"
        run("report", *cls.source, "-o", cls.path, cwd=cls.folder)

    def tearDown(self):
        self.assertEqual(page.complaints(), [])

    def ask(self, *args):
        return json.loads(run(*args, *self.source, "--format", "json", cwd=self.folder, status=None).stdout)

    def assert_table_is_what_show_says(self, platform, bucket):
        table = page.evaluate(READ_TABLE)
        self.assertTrue(table)
        for profile, cells in table.items():
            shown = self.ask("show", "--platform", platform, "--profile", profile, "--bucket", bucket)["cvars"]
            self.assertEqual(cells, {c["name"]: [c["value"], c["set_by"]] for c in shown}, profile)

    def assert_explains_as_explain_does(self, cvar, profile):
        answer = self.ask("explain", cvar, "--platform", "Android", "--profile", profile)
        expected = [[f"{s['file']}:{s['line']}" if s["file"] else None, s["route"], s["reason"]]
                    for s in [answer["winner"], *answer["losers"]] if s]
        shown = page.evaluate(READ_EXPLANATION)
        self.assertEqual(page.text("#explanation h2"), cvar)
        self.assertEqual(shown[:1], expected[:1], cvar)
        self.assertCountEqual(shown, expected, cvar)


class Demo(PageCase):
    folder = DEMO

    @classmethod
    def setUpClass(cls):
        cls.write_report()

    def setUp(self):
        page.open(self.path)

    def test_every_cell_is_what_show_says(self):
        for platform, bucket in [("Android", "Default"), ("Android", "Tiniest"), ("IOS", "Largest"),
                                 ("Windows", "Default"), ("Console", "Smaller")]:
            page.select("#platform", platform)
            page.select("#bucket", bucket)
            self.assert_table_is_what_show_says(platform, bucket)

    def test_every_explanation_of_a_profile_is_what_explain_says(self):
        page.open(self.path, "profileSearch=Android_Zeta6_OldDriver")
        page.click("#cell-0-0")
        for _ in range(int(page.find("#values").get_attribute("aria-rowcount")) - 1):
            self.assert_explains_as_explain_does(page.text("[role=rowheader].current"), "Android_Zeta6_OldDriver")
            page.press(Keys.DOWN)

    def test_the_tree_narrows_the_table_to_a_family(self):
        page.click("[role=treeitem][title=Android_Low]")
        self.assertEqual(page.texts(COLUMN_NAMES),
                         ["Mobile", "Android", "Android_Low", "Android_Default", "Android_Zeta5"])
        page.click("[role=treeitem][title=Android_Low] .twist")
        self.assertNotIn("Android_Zeta5", page.texts("#tree .name"))

    def test_search(self):
        page.press("/", "SHADOW max, voices")
        self.assertEqual(page.texts(ROW_NAMES), ["a.MaxVoices", "r.Shadow.MaxResolution"])
        page.press("zz")
        self.assertEqual(page.texts(ROW_NAMES), ["r.Shadow.MaxResolution"])

    def test_the_keyboard_alone_reaches_an_explanation(self):
        page.press("p", "zeta5", Keys.ENTER, Keys.END, "/", "PoolSize", Keys.ENTER)
        self.assertFalse(page.find("#explanation").is_displayed())
        page.press(Keys.ENTER)
        self.assert_explains_as_explain_does("r.Streaming.PoolSize", "Android_Zeta5")
        page.press(Keys.ESCAPE)
        self.assertFalse(page.find("#explanation").is_displayed())
        page.press("2")
        self.assertTrue(page.find("#levels").is_displayed())

    def test_choices_outlast_a_reload(self):
        page.select("#platform", "IOS")
        page.press(Keys.TAB, Keys.TAB, "d")
        tally = page.text("#tally")
        page.driver.execute_async_script("setTimeout(arguments[0], 400)")
        page.driver.refresh()
        self.assertEqual(page.find("#platform").get_attribute("value"), "IOS")
        self.assertEqual((page.find("#differs").is_selected(), page.text("#tally")), (True, tally))

    def test_a_stale_address_falls_back(self):
        tally = page.text("#tally")
        page.open(self.path, "platform=x&view=x&bucket=x&profile=x&explainedCvar=x&explainedProfile=x")
        self.assertEqual(page.text("#tally"), tally)

    def test_light_and_dark(self):
        def brightness():
            return int(page.find("body").value_of_css_property("background-color").split(",")[1])

        self.addCleanup(page.prefer, "light")
        page.prefer("dark")
        page.open(self.path)
        self.assertLess(brightness(), 64)
        page.press("t")
        self.assertGreater(brightness(), 192)


class SmallTrees(PageCase):
    def open(self, files, address="", dialect="native"):
        tree = self.tree(files, dialect)
        tree.run("report", "-o", "report.html")
        page.open(tree.folder / "report.html", address)

    def test_only_what_differs_goes_by_value(self):
        self.open({PROFILES: """
            [Android DeviceProfile]
            DeviceType=Android
            +CVars=r.Spelling=1
            +CVars=r.Fraction=0.5
            +CVars=r.Number=1
            +CVars=r.Text=low
            [Child DeviceProfile]
            BaseProfileName=Android
            +CVars=r.Spelling=1.0
            +CVars=r.Fraction=.50
            +CVars=r.Number=1.5
            +CVars=r.Text=high
            +CVars=r.New=0
            """})
        self.assertEqual(len(page.texts(ROW_NAMES)), 5)
        page.click("#differs")
        self.assertEqual(page.texts(ROW_NAMES), ["r.New", "r.Number", "r.Text"])

    def test_levels_stand_side_by_side_with_locks_marked(self):
        self.open({
            LEVELS: "[Fog@0]\nr.F=0\n[Fog@1]\nr.F=1\n[Sea@0]\nr.S=4\nr.T=5\n[Sea@1]\nr.S=8\n[Sky@0]\nr.K=1\n",
            "Config/ConsoleVariables.ini": "[Startup]\nsg.Sky=0\n",
            PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n+CVars=r.F=9\n+CVars=r.S=6\n+CVars=sg.Sea=0\n",
        }, "view=levels")
        self.assertEqual(page.texts("[aria-label=Sea] td"), ["4", "8", "pinned to 6", "5", "·", "5"])
        self.assertEqual(page.texts("[aria-label=Sea] .current"), ["0", "4", "5"])
        self.assertEqual(page.texts(".locked h2"), ["Fog", "Sky"])
        page.click("[aria-label=Fog] .boot button")
        self.assertIn("DeviceProfile outranks Scalability", page.text("#explanation"))

    def test_a_caveat_is_shown_above_the_values(self):
        self.open({"cvarc.yaml": "dialect: ue5.4", ENGINE: "[SystemSettings]\nr.A=1\n"})
        self.assertIn("no engine folder", page.find("#caveat").text)
        page.click("#caveat")
        self.assertIn("--engine", page.find("#findings").text)

    def test_markup_stays_text(self):
        name, profile, group = "r.<i>x</i>", "<img src=x onerror=alert(1)>", "<u>G"
        for value in ["</script><i>x", "<!--<script>", "=1+2", "a\" onclick='x' `|`", "&lt;i&gt;\u2028x"]:
            with self.subTest(value):
                self.open({LEVELS: f"[{group}@0]\n{name}={value}\n",
                           PROFILES: f"[{profile} DeviceProfile]\nDeviceType=Android\n+CVars={name}={value}\n"
                                     f"[<i>stray]\n+CVars={name}={value}\n"})
                page.press("p", "img", Keys.ENTER, Keys.END, Keys.ENTER, Keys.ENTER)
                self.assertEqual((page.texts(COLUMN_NAMES), page.texts(ROW_NAMES)[0]), ([profile], name))
                self.assertEqual([page.text(CURSOR), page.text(".winner .value")], [value, value])
                page.press("2")
                self.assertEqual([page.text("#levels h2"), page.text("#levels td")], [group, value])
                page.press("3")
                self.assertIn("[<i>stray]", page.texts("#findings pre"))
                self.assertEqual(page.texts("i, u, img, [onclick]"), [])


@needs_shared
class LargestRealTree(PageCase):
    folder = SHARED / "corpus"

    @classmethod
    def setUpClass(cls):
        cls.source = dict(corpus_projects())["fortnite-39.51"]
        cls.write_report()

    def test_it_stays_small_and_quick(self):
        self.assertLess(self.path.stat().st_size, 4 << 20)
        page.open(self.path, "platform=Android")
        self.assertGreater(int(page.find("#values").get_attribute("aria-colcount")), 250)
        self.assertLess(len(page.texts("[role=gridcell]")), 600)
        for selector in ("#differs", "#cell-3-3", "#show-levels"):
            self.assertLess(page.evaluate(TIME_ACTION, selector), 2000, selector)

    def test_cells_are_what_show_says(self):
        page.open(self.path, "platform=Android&bucket=Smallest&profileSearch=Xclipse")
        self.assert_table_is_what_show_says("Android", "Smallest")

    def test_the_far_corner_is_explained_as_explain_does(self):
        page.open(self.path, "platform=Android&differs=on")
        page.click("#cell-0-0")
        page.press(Keys.END)
        for _ in range(12):
            page.press(Keys.PAGE_DOWN)
            self.assertTrue(page.find(CURSOR).is_displayed())
            self.assert_explains_as_explain_does(page.text("[role=rowheader].current"), page.text(".head .current"))

    def test_findings_are_those_of_check(self):
        page.open(self.path, "view=findings")
        expected = [f["message"] for f in self.ask("check")["findings"] if f["severity"] != "note"]
        self.assertTrue(expected)
        self.assertEqual(page.texts("#findings .message"), expected[:200])
