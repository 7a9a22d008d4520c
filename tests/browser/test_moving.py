"""Moving about the report: what Back gives, what stays in its place, and what a search finds."""

from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

from browser.page_case import COLUMN_NAMES, EXPLAINED, HEADING, MISSING, ROW_NAMES, PageCase, page
from harness import DEMO, LEVELS, PROFILES

MEMBERS = [f"r.Crowds.AnimationBudgetAllocator.InterpolationFalloff{number:02}" for number in range(70)]
PHONES = [f"Phone{number:02}" for number in range(14)]

GAME = {
    "cvarc.yaml": "dialect: ue5.4\nplatforms: [Android]",
    LEVELS: "".join(f"[EffectsQuality@{level}]\n" + "".join(f"{name}={level}\n" for name in MEMBERS)
                    + f"r.Remarked={level} ; as the engine's own levels remark on theirs\nr.Sizes=1;2\n"
                    + f"[ShadowQuality@{level}]\nr.Shadow.Size={level}\nr.Shadow.Bias={level}\nr.ShadowMode={level}\n"
                    + f"[FoliageQuality@{level}]\nr.Grass={level}\n" for level in range(4)),
    PROFILES: "[Mobile DeviceProfile]\nDeviceType=Mobile\n+CVars=r.Shared=1\n+CVars=r.Own=1\n"
              "[Android DeviceProfile]\nDeviceType=Android\nBaseProfileName=Mobile\n+CVars=r.Own=2\n"
              "[Held DeviceProfile]\nDeviceType=Android\nBaseProfileName=Android\n"
              "+CVars=r.Grass=9\n+CVars=r.Shadow.Bias=9\n"
              + "".join(f"[{name} DeviceProfile]\nDeviceType=Android\nBaseProfileName=Android\n"
                        "+CVars=sg.ShadowQuality=0\n" for name in PHONES),
}


def top_of(selector):
    return page.evaluate("Math.round(document.querySelector(arguments[0]).getBoundingClientRect().top)", selector)


def bring_into_view(selector):
    page.evaluate("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector)
    page.settle()


def focused(attribute):
    return page.evaluate("document.activeElement.getAttribute(arguments[0])", attribute)


class Moving(PageCase):
    files = GAME
    DEEP_CHIP = f"#sheet [title='Explain {MEMBERS[55]}']"

    def test_each_search_is_a_step_for_back(self):
        self.open()
        for name in ("r.Grass", "r.Own", "r.Shared"):
            page.press("c", name, Keys.ENTER)
        for name in ("r.Own", "r.Grass"):
            page.back()
            self.assertEqual(page.text(HEADING), name)

    def test_a_value_counts_lines_and_not_the_ways_to_them(self):
        self.open("cvar=r.Shadow.Size")
        self.assertEqual(page.texts(".taken > .line .muted")[0], "14 profiles, from 1 line")
        self.assertEqual(len(page.texts(".taken:nth-of-type(1) .place")), 1)
        page.click(".setter > .more")
        self.assertCountEqual(page.texts(".taken:nth-of-type(1) .heirs a"), PHONES)

    def test_locked_and_pinned_options_are_summed_up_and_can_be_searched_for(self):
        self.open("profile=Held&view=levels")
        self.assertEqual(page.texts(".summary"), ["Locked: FoliageQuality", "Pinned members: ShadowQuality (1 of 3)"])
        page.click(".summary a", "ShadowQuality (1 of 3)")
        self.assertEqual(page.texts(".levels tbody th"), ["r.Shadow.Bias"])
        for word, found in [("locked", ["r.Grass"]), ("pinned", ["r.Shadow.Bias", "r.Grass"])]:
            page.press("/", word, Keys.ENTER)
            self.assertEqual(page.texts(".levels tbody th"), found)
        page.click("#cvars")
        self.assertEqual(page.text(".summary"), "Locked on some profiles: FoliageQuality")

    def test_a_clicked_value_of_a_level_stays_put(self):
        self.open("profile=Android&view=levels")
        bring_into_view(self.DEEP_CHIP)
        top = top_of(self.DEEP_CHIP)
        for clicked, explained in [(self.DEEP_CHIP, [MEMBERS[55]]), ("#explanation .close", [])]:
            page.click(clicked)
            page.settle()
            self.assertEqual(page.texts(EXPLAINED), explained)
            self.assertAlmostEqual(top_of(self.DEEP_CHIP), top, delta=1)

    def test_a_double_click_in_a_comparison_explains_that_value(self):
        self.open("profile=Android&with=Held")
        cell = "#cell-8-1"
        top, name = top_of(cell), page.evaluate(f"document.querySelector('{cell}').parentNode.firstChild.textContent")
        ActionChains(page.driver).double_click(page.find(cell)).perform()
        page.settle()
        self.assertEqual(page.texts(f"{EXPLAINED}, #explanation .where"), [name, "on Held, bucket Default"])
        self.assertAlmostEqual(top_of(cell), top, delta=1)

    def test_a_parent_of_another_device_type_is_a_parent(self):
        self.open("profile=Android&differs=on")
        self.assertEqual((page.texts(".chain a"), page.texts(ROW_NAMES)), (["Mobile"], ["r.Own"]))
        page.click(".chain a")
        self.assertEqual(page.text("#heading .chip"), "only a parent on Android")
        self.assert_table_is_what_show_says("Android", "Default")
        page.type_address("cvar=r.Own")
        self.assertEqual(page.texts(".setter .route a"), ["Android"])

    def test_choosing_a_compared_profile_swaps_the_two(self):
        self.open("profile=Phone01&with=Phone02")
        page.click("#list .label", "Phone02")
        self.assertEqual(page.texts(COLUMN_NAMES), ["Phone02", "Phone01"])
        page.press(Keys.UP, Keys.UP)
        self.assertEqual(page.texts(COLUMN_NAMES), ["Phone00", "Phone01"])

    def test_escape_drops_half_a_name(self):
        for key, typed in [("+", "Pho"), ("p", "Phx")]:
            with self.subTest(key):
                self.open("profile=Android&with=Held")
                page.press(key, typed, Keys.ESCAPE)
                self.assertEqual((page.texts(MISSING), page.texts(COLUMN_NAMES)), ([], ["Android", "Held"]))

    def test_back_gives_the_unfolded_list_and_the_link_that_was_followed(self):
        self.open("cvar=r.Own")
        page.click(".names .more")
        page.click(".heirs a", PHONES[-1])
        self.assertEqual(page.text(HEADING), PHONES[-1])
        page.back()
        self.assertEqual(page.texts(".names .more"), [])
        self.assertEqual(page.evaluate("document.activeElement.textContent"), PHONES[-1])

    def test_the_focus_outlasts_the_explanation(self):
        self.open("profile=Android&view=levels")
        page.evaluate("document.querySelector(arguments[0]).focus()", self.DEEP_CHIP)
        page.press(Keys.ENTER)
        self.assertEqual(page.text(EXPLAINED), MEMBERS[55])
        page.press(Keys.ESCAPE, Keys.TAB, Keys.TAB)
        self.assertEqual(focused("title"), f"Explain {MEMBERS[56]}")

    def test_a_pattern_finds_what_where_finds(self):
        expected = ["r.Shadow.Bias", "r.Shadow.Size"]
        for key, names in [("c", "#sheet .pair a"), ("/", ROW_NAMES)]:
            for pattern in ("r.Shadow.*", "R.*.?i??"):
                with self.subTest(key=key, pattern=pattern):
                    self.open("profile=Android")
                    page.press(key, pattern)
                    self.assertEqual(page.texts(names), expected)
        page.press(Keys.ENTER, "c", "r.Sea.*")
        self.assertEqual(page.text(MISSING), "No such cvar: “r.Sea.*”")

    def test_levels_show_values_without_their_comments(self):
        self.open("profile=Android&view=levels&search=r.Remarked,r.Sizes&explain=r.Remarked")
        cells = page.texts(".levels td")
        self.assertEqual((cells[:4], cells[5], cells[6]), (["0", "1", "2", "3"], "3", "1;2"))
        self.assertIn("remark", page.text(".winner .value"))


class Demo(PageCase):
    folder = DEMO

    def test_levels_that_a_limit_forbids_are_marked(self):
        self.open("profile=Android_Low&view=limits")
        rules = [rule.split() for rule in page.texts("[aria-label=Limits] .rule") if rule.startswith("sg.")]
        self.assertTrue(rules)
        page.click("#tab-levels")
        self.assertCountEqual(page.texts("[aria-label=Limited] a"), [rule[0][3:] for rule in rules])
        for name, _, _, most in rules:
            card = f"[aria-label={name[3:]}]"
            allowed = page.texts(f"{card} thead [scope]:not(.forbidden)")
            self.assertEqual(allowed, [str(level) for level in range(int(most) + 1)])
            self.assertTrue(page.texts(f"{card} thead .forbidden"))
            self.assertIn(f"at most {most}", page.text(f"{card} .rule"))

    def test_an_option_that_limits_lock_shows_them(self):
        self.open_tree({LEVELS: "[Fog@0]\nr.F=0\n[Fog@1]\nr.F=1\n[Fog@2]\nr.F=2\n",
                        PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n+Min=sg.Fog=1\n+Max=sg.Fog=1\n"},
                       "view=levels")
        self.assertEqual(page.texts("thead .forbidden"), ["0", "2"])
        self.assertEqual(page.texts("[aria-label='Locked by'] .rule"), ["sg.Fog at least 1", "sg.Fog at most 1"])
