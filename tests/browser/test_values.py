"""What the report's page shows, held against what the other commands say and against what the config holds."""

import unittest

from selenium.webdriver.common.keys import Keys

from browser.page_case import COLUMN_NAMES, CURSOR, HEADING, ROW_NAMES, PageCase, is_readable, page
from harness import DEMO, ENGINE, LEVELS, PROFILES, SHARED, corpus_projects, needs_shared, run


class Demo(PageCase):
    folder = DEMO

    def test_every_cell_is_what_show_says(self):
        self.open("beside=all")
        for platform, bucket in [("Android", "Default"), ("Android", "Tiniest"), ("IOS", "Largest"),
                                 ("Windows", "Default"), ("Console", "Smaller")]:
            page.select("#platform", platform)
            page.select("#bucket", bucket)
            self.assert_table_is_what_show_says(platform, bucket)

    def test_every_explanation_of_a_profile_is_what_explain_says(self):
        self.open("profile=Android_Zeta6_OldDriver")
        page.press(Keys.ENTER)
        for _ in range(int(page.find("#values").get_attribute("aria-rowcount")) - 1):
            self.assert_explains_as_explain_does(page.text(f".current {ROW_NAMES}"), "Android_Zeta6_OldDriver")
            page.press(Keys.DOWN)

    def test_a_link_to_a_value_brings_it_into_view(self):
        for width in (700, 1280):
            self.resize(width)
            self.open("profile=Android_Zeta6_OldDriver&with=Android_High&explain=r.Shadow.MaxResolution")
            page.settle()
            self.assertTrue(is_readable(CURSOR), width)

    def test_search(self):
        self.open("profile=Android")
        page.press("/", "SHADOW max, voices")
        self.assertEqual(page.texts(ROW_NAMES), ["a.MaxVoices", "r.Shadow.MaxResolution"])
        page.press("zz")
        self.assertEqual(page.texts(ROW_NAMES), ["r.Shadow.MaxResolution"])

    def test_choices_outlast_a_reload(self):
        self.open("profile=IOS")
        page.select("#beside", "Children")
        page.click("#differs")
        tally = page.text("#tally")
        page.reload()
        self.assertEqual((page.value("#platform"), page.text("#tally")), ("IOS", tally))

    @unittest.skipUnless(page.name == "chromium", "only Chromium can feign the system's setting")
    def test_light_and_dark(self):
        def brightness():
            return int(page.find("body").value_of_css_property("background-color").split(",")[1])

        self.addCleanup(page.prefer, "light")
        self.addCleanup(page.evaluate, "localStorage.clear()")
        page.prefer("dark")
        self.open()
        self.assertLess(brightness(), 64)
        page.press("t")
        page.reload()
        self.assertGreater(brightness(), 192)


class SmallTrees(PageCase):
    def test_only_what_differs_goes_by_value(self):
        self.open_tree({PROFILES: """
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
            """}, "profile=Child")
        self.assertEqual(len(page.texts(ROW_NAMES)), 5)
        page.click("#differs")
        self.assertEqual(page.texts(ROW_NAMES), ["r.New", "r.Number", "r.Text"])

    def test_a_removed_line_shows_only_on_the_profiles_that_lost_it(self):
        self.open_tree({PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n"
                                  "[A DeviceProfile]\nBaseProfileName=Android\n+CVars=r.X=1\n-CVars=r.X=1\n"
                                  "[B DeviceProfile]\nBaseProfileName=Android\n",
                        ENGINE: "[SystemSettings]\nr.X=7\n"}, "profile=A&explain=r.X")
        self.assertEqual(page.texts(".set .value"), ["7", "1", "1"])
        page.click("#list .label", "B")
        self.assertEqual(page.texts(".set .value"), ["7"])

    def test_a_caveat_is_shown_above_the_values(self):
        self.open_tree({"cvarc.yaml": "dialect: ue5.4", ENGINE: "[SystemSettings]\nr.A=1\n"})
        self.assertIn("no engine folder", page.text("#caveat"))
        page.click("#caveat a")
        self.assertIn("--engine", page.text("#sheet"))

    def test_markup_stays_text(self):
        name, profile, group = "r.<i>x</i>", "<img src=x onerror=alert(1)>", "<u>G"
        for value in ["</script><i>x", "<!--<script>", "a\" onclick='x' `|`&lt;i&gt;"]:
            with self.subTest(value):
                self.open_tree({LEVELS: f"[{group}@0]\n{name}={value}\n",
                                PROFILES: f"[{profile} DeviceProfile]\nDeviceType=Android\n+CVars={name}={value}\n"
                                          f"[<i>stray]\n+CVars={name}={value}\n"})
                page.press("p", "img", Keys.ENTER, Keys.ENTER)
                self.assertEqual((page.texts(COLUMN_NAMES), page.texts(ROW_NAMES)[0]), ([profile], name))
                self.assertEqual([page.text(CURSOR), page.text(".winner .value")], [value, value])
                page.press("2")
                self.assertEqual([page.text("#sheet h2"), page.texts("#sheet td")[0]], [group, value])
                page.click("#sheet th a")
                self.assertEqual([page.text(HEADING), page.texts(".taken .value")[0]], [name, value])
                page.press("f")
                self.assertIn("[<i>stray]", page.texts(".finding pre"))
                self.assertEqual(page.texts("i, u, img, [onclick]"), [])

    def test_controls_that_reorder_text_are_spelt_out(self):
        self.open_tree({PROFILES: "[A\u202eB DeviceProfile]\nDeviceType=Android\n+CVars=r.\u2066X=1\u202e0\n"
                                  "[Stray\u202e]\n+CVars=r.Y=1\n"},
                       "profile=A\u202eB&explain=r.\u2066X")
        self.assertEqual([page.text(HEADING), page.text(f".current {ROW_NAMES}"), page.text(CURSOR)],
                         [r"A\u202eB", r"r.\u2066X", r"1\u202e0"])
        for selector in ("#explanation h2 a", "#findings", ".title"):
            page.click(selector)
            drawn = page.evaluate("document.title + document.getElementById('panes').outerHTML")
            self.assertIn(r"\u202e", drawn)
            self.assertNotRegex(drawn, "[\u202e\u2066]")


class TexturesLimitsAndStates(PageCase):
    files = {
        LEVELS: "[Fog@0]\nr.F=0\n[Fog@1]\nr.F=1\n[Fog@2]\nr.F=2\n",
        PROFILES: """
            [Android DeviceProfile]
            DeviceType=Android
            +TextureLODGroups=(Group=TEXTUREGROUP_World,MaxLODSize=2048,MaxLODSize_Smallest=256,MipFilter=linear)
            +TextureLODGroups=(Group=TEXTUREGROUP_UI,LODBias=1)
            +DefaultCVars=t.MaxFPS=60
            [Low DeviceProfile]
            BaseProfileName=Android
            +TextureLODGroups=(Group=TEXTUREGROUP_UI,MaxLODSize=512)
            +Max=sg.Fog=1
            +Max_Smallest=t.MaxFPS=30
            +Min=t.MaxFPS=20
            [Hot State]
            +Max=t.MaxFPS=24
            +CVars=r.Haze=0
            """,
    }

    def test_texture_groups_are_what_list_textures_says(self):
        for profile, bucket in [("Android", "Default"), ("Low", "Default"), ("Low", "Smallest")]:
            device = ["--profile", profile, "--bucket", bucket]
            listed = run("list", "textures", *device, "--format", "tsv", cwd=self.folder)
            fields = {(group, field): value for group, field, value in map(str.split, listed.stdout.splitlines())}
            self.open(f"profile={profile}&bucket={bucket}&view=textures")
            self.assertEqual(page.texts(".textures tbody :is(th, td:not(.words))"), [
                cell for group in ("TEXTUREGROUP_World", "TEXTUREGROUP_UI")
                for cell in [group, *(fields[group, field] for field in ("MinLODSize", "MaxLODSize", "LODBias"))]])
        self.assertIn("256", page.texts(".textures td"))
        self.assertEqual(page.texts(".textures td a.name"), ["Android", "Low"])

    def test_a_limit_that_decides_a_value_says_so(self):
        self.open("profile=Low&bucket=Smallest&view=limits")
        self.assertCountEqual(page.texts("[aria-label=Limits] :is(.rule, .chip)"), [
            "sg.Fog at most 1", "clamped to 1", "t.MaxFPS at least 20", "at boot: 30", "t.MaxFPS at most 30",
            "clamped to 30"])
        self.assertEqual(page.texts("[aria-label=Hot] .rule"), ["r.Haze is set to 0", "t.MaxFPS at most 24"])
        page.click(".chip", "clamped to 30")
        self.assert_explains_as_explain_does("t.MaxFPS", "Low", "Smallest")
        page.select("#bucket", "Default")
        self.assertEqual(page.texts(".winner :is(.value, .chip)"), ["60", "DeviceDefault"])
        page.click("#explanation h2 a")
        self.assertEqual(page.texts(".rule"), ["t.MaxFPS at least 20", "t.MaxFPS at most 24"])

    def test_every_cell_is_what_show_says(self):
        self.open("profile=Android&bucket=Smallest&beside=all")
        self.assert_table_is_what_show_says("Android", "Smallest")


class LargeTree(PageCase):
    files = {PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n" + "".join(
        f"[P{number} DeviceProfile]\nBaseProfileName=Android\n+CVars=r.Own{number}=1\n+CVars=r.All={number}\n"
        for number in range(4000))}

    def test_only_what_is_near_the_reader_is_drawn(self):
        for address, selector, text in [("profile=P999&beside=all&explain=r.Own999", CURSOR, "1"),
                                        ("profile=P999", "#chosen .label", "P999"),
                                        ("cvar=r.Own999", "#chosen .label", "r.Own999"),
                                        ("cvar=r.All", HEADING, "r.All")]:
            with self.subTest(address):
                self.open(address)
                self.assertEqual((page.text(selector), is_readable(selector)), (text, True))
                self.assertLess(page.evaluate("document.querySelectorAll('*').length"), 2500)


@needs_shared
class LargestRealTree(PageCase):
    folder = SHARED / "corpus"

    @classmethod
    def setUpClass(cls):
        cls.source = dict(corpus_projects())["fortnite-39.51"]
        super().setUpClass()

    def test_cells_are_what_show_says(self):
        self.assertLess(self.path.stat().st_size, 4 << 20)
        self.open("profile=Android_Xclipse_5xx&bucket=Smallest&beside=children")
        self.assert_table_is_what_show_says("Android", "Smallest")

    def test_the_far_corner_is_explained_as_explain_does(self):
        self.open("profile=Android&beside=all&differs=on")
        page.press(Keys.ENTER, Keys.END)
        for _ in range(6):
            page.press(Keys.PAGE_DOWN)
            self.assertTrue(is_readable(f".current {ROW_NAMES}"))
            self.assert_explains_as_explain_does(page.text(f".current {ROW_NAMES}"), page.texts(COLUMN_NAMES)[-1])
