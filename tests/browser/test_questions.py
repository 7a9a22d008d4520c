"""A platform engineer's day with the report: each test is a question, asked by the clicks and keys that it takes."""

from selenium.webdriver.common.keys import Keys

from browser.page_case import (COLUMN_NAMES, CURSOR, EXPLAINED, HEADING, IS_READABLE, MISSING, ROW_NAMES, PageCase,
                               is_readable, page)
from harness import ENGINE, LEVELS, PROFILES


def profile(name, parent, *lines, device_type="Android"):
    base = f"BaseProfileName={parent}\n" if parent else ""
    return f"[{name} DeviceProfile]\nDeviceType={device_type}\n{base}" + "".join(f"{line}\n" for line in lines)


DEEP = [f"Android_Deep{depth}" for depth in range(12)]
LONG_NAMES = [f"Android_Galaxy_Note20_Ultra_Adreno650_Vulkan_{end}" for end in ("LowMem", "HighMem", "60Hz")]
LONG_CVARS = [f"r.Scalability.AthenaPlayerBudget.SkeletalMeshUpdateRate.Interpolation{end}" for end in "AB"]
SLIP = "+CVars_Smallest=r.Pool==200"

GAME = {
    "cvarc.yaml": "platforms: [Android, IOS]",
    ENGINE: "[SystemSettings]\n" + "".join(f"z.Plain{number:03}={number}\n" for number in range(150)),
    "Config/ConsoleVariables.ini": "[Startup]\nsg.Sky=0\n",
    LEVELS: "[Fog@0]\nr.F=0\nr.G=0\n[Fog@1]\nr.F=1\nr.G=1\n[Sea@0]\nr.S=4\nr.T=5\n[Sea@1]\nr.S=8\n[Sky@0]\n"
            + "".join(f"z.Star{number}=1\n" for number in range(20)),
    PROFILES: "".join([
        profile("Android", None, "+CVars=r.Scale=1", *(f"+CVars={name}=1" for name in LONG_CVARS)),
        profile("Android_Lowest", "Android", "+CVars=r.Scale=0.5"),
        profile("Android_Low", "Android", "+CVars=r.Scale=0.8", "+CVars=r.F=9", "+CVars=r.G=7", "+CVars=r.S=6",
                "+CVars=sg.Sea=0", *(f"+CVars_Smallest=a.Small{number}=1" for number in range(9))),
        profile("Android_High", "Android", "+CVars=r.Scale=1.5", SLIP),
        *(profile(name, parent, f"+CVars=r.Depth={name}") for name, parent in zip(DEEP, ["Android", *DEEP])),
        *(profile(name, DEEP[5]) for name in LONG_NAMES),
        profile("IOS", None, "+CVars=r.Scale=2", "+CVars=ios.Only=1", device_type="IOS"),
        profile("Phone6S", "IOS", "+CVars=r.Scale=2", "+CVars=sg.Sea=0", device_type="IOS"),
        profile("Phone6SPlus", "Phone6S", device_type="IOS"),
        profile("Phone9", "IOS", "+CVars=r.Scale=3", device_type="IOS"),
    ]),
}

TOP_ROW = """(() => {
    const { left, bottom } = document.querySelector(".head").getBoundingClientRect();
    const row = document.elementFromPoint(left + 30, bottom + 2).closest("[role=row]");
    return [row.firstChild.textContent, Math.round(row.getBoundingClientRect().top - bottom)];
})()"""


def place_of(line):
    return f"{PROFILES}:{GAME[PROFILES].splitlines().index(line) + 1}"


def scroll(selector, offset):
    page.evaluate("document.querySelector(arguments[0]).scrollTo(0, arguments[1])", selector, offset)
    page.settle()


class Questions(PageCase):
    files = GAME

    def test_a_warning_leads_to_its_profile_bucket_and_value(self):
        self.open("finding=&code=malformed-cvar-entry")
        page.click(".finding .message")
        self.assertEqual(page.text(".where"), "On Android, profile Android_High, bucket Smallest: r.Pool is =200")
        self.assertEqual(page.text(".set.subject .place"), place_of(SLIP))
        page.reload()
        page.click(".where .chip")
        self.assertEqual((page.text(HEADING), page.value("#bucket")), ("Android_High", "Smallest"))
        self.assertEqual((page.text(CURSOR), page.text(EXPLAINED)), ("=200", "r.Pool"))
        page.click("#explanation .chip.warning")
        self.assertEqual(page.text(HEADING), "malformed-cvar-entry")

    def test_back_gives_the_view_before(self):
        def view():
            return page.value("#bucket"), page.text(HEADING), page.text("#tabs [aria-current=true]")

        self.open("profile=Android")
        scroll("#values", 900)
        place = page.evaluate(TOP_ROW)
        page.select("#bucket", "Smaller")
        page.click("#list .label", "Android_Low")
        scroll("#values", 0)
        page.click("#tab-levels")
        page.press("/", "fog")
        for expected in [("Smaller", "Android_Low", "Levels"), ("Smaller", "Android_Low", "Values"),
                         ("Smaller", "Android", "Values"), ("Default", "Android", "Values")]:
            page.back()
            self.assertEqual(view(), expected)
        self.assertEqual(page.evaluate(TOP_ROW), place)

    def test_a_search_for_a_cvar_says_who_sets_it_and_to_what(self):
        for key in "c/":
            with self.subTest(key):
                self.open("profile=IOS")
                page.press(key, "R.SCALE")
                self.assertEqual(page.texts(".taken .value"), ["2", "3"])
                # Phone6S repeats its parent's value, and is a setter all the same.
                self.assertCountEqual(page.texts(".setter .route a"), ["IOS", "Phone6S", "Phone9"])
                self.assertEqual(page.texts(".setter .heirs"), ["Inherited by Phone6SPlus"])
        page.click(".setter .heirs a")
        self.assertEqual((page.text(HEADING), page.text(".winner .route")), ("Phone6SPlus", "parent profile Phone6S"))

    def test_a_line_that_repeats_the_parents_value_does_not_look_inherited(self):
        self.open("profile=IOS&beside=descendants&search=r.Scale")
        cells = zip(page.texts(COLUMN_NAMES), page.evaluate("[...document.querySelectorAll('#cells .value')]"))
        self.assertEqual({name: cell.value_of_css_property("font-weight") for name, cell in cells},
                         {"IOS": "700", "Phone6S": "700", "Phone6SPlus": "400", "Phone9": "700"})

    def test_two_profiles_are_compared_and_no_others(self):
        ways = {"typed": lambda: page.press("+", "android_high", Keys.ENTER),
                "searched": lambda: page.press("p", "Android_Low, Android_High")}
        for way, compare in ways.items():
            with self.subTest(way):
                self.open("profile=Android_Low")
                compare()
                self.assertEqual(page.texts(COLUMN_NAMES), ["Android_Low", "Android_High"])
        page.click("#differs")
        self.assertEqual(page.texts(ROW_NAMES), ["r.F", "r.G", "r.S", "r.Scale", "r.T", "sg.Sea"])
        page.click("#list .compare[aria-current=true]")
        self.assertEqual(page.texts(COLUMN_NAMES), ["Android_Low"])

    def test_a_compared_profile_stays_while_others_are_chosen(self):
        self.open("profile=Android_Low&with=Android_High")
        page.click("#list .label", "Android_Lowest")
        self.assertEqual(page.texts(COLUMN_NAMES), ["Android_Lowest", "Android_High"])
        page.click("#compared [aria-label]")
        self.assertEqual(page.texts(COLUMN_NAMES), ["Android_Lowest"])

    def test_a_mistyped_profile_is_no_such_profile(self):
        for key, columns in [("p", ["Android_High"]), ("+", ["Android_Low", "Android_High"])]:
            with self.subTest(key):
                self.open("profile=Android_Low&differs=on")
                page.press(key, "Android_Hihg", *([Keys.ENTER] if key == "+" else []))
                self.assertEqual(page.text(MISSING), "No such profile: “Android_Hihg”")
                self.assertNotIn("differ", page.text("#sheet"))
                page.click(".missing a")
                self.assertEqual(page.texts(COLUMN_NAMES), columns)

    def test_a_search_in_levels_shows_that_profiles_levels(self):
        def shown():
            return page.text(HEADING), page.text("[aria-label=Sea] thead .current")

        self.open("profile=IOS&view=levels")
        self.assertEqual(shown(), ("IOS", "1"))
        page.press("p", "phone6s")
        self.assertEqual(shown(), ("Phone6S", "0"))
        for key in "p/":
            with self.subTest(f"from another platform, with {key}"):
                self.open("profile=Android&view=levels")
                page.press(key, "Phone6S")
                self.assertEqual(page.texts("#sheet table"), [])
                page.press(Keys.ENTER)
                self.assertEqual(shown(), ("Phone6S", "0"))

    def test_a_deep_profile_is_in_view_and_is_the_one_explained(self):
        self.open("profile=Android&beside=ancestors")
        page.press("p", DEEP[-1], Keys.ENTER)
        self.assertEqual(page.texts(COLUMN_NAMES)[0], DEEP[-1])
        self.assertTrue(is_readable(COLUMN_NAMES) and is_readable("#chosen .label"))
        page.press(Keys.PAGE_UP, Keys.ENTER)
        self.assert_explains_as_explain_does("r.Depth", DEEP[-1])

    def test_a_locked_option_shows_the_lines_that_lock_it(self):
        self.open("profile=Android_Low&view=levels")
        self.assertEqual(page.texts(".locked h2"), ["Fog", "Sky"])
        self.assertEqual(page.texts("[aria-label=Fog] [aria-label='Locked by'] .place"),
                         [place_of("+CVars=r.F=9"), place_of("+CVars=r.G=7")])
        self.assertEqual(page.texts("[aria-label=Sky] [aria-label='Locked by'] .place"),
                         ["Config/ConsoleVariables.ini:2"])
        self.assertEqual(page.texts("[aria-label=Sea] td"), ["4", "8", "pinned to 6", "5", "·", "5"])
        self.assertEqual(page.texts("[aria-label=Sea] .current"), ["0", "4", "5"])
        page.click("[aria-label=Fog] .locking .chip")
        self.assertIn("DeviceProfile outranks Scalability", page.text("#explanation"))
        page.click("[aria-label=Fog] .aside")
        self.assertEqual(page.text(".locked-on"), "Locked on Android_Low")

    def test_the_explanation_closes_for_a_search_and_follows_the_cursor(self):
        self.open("profile=Android_Low&explain=r.Scale")
        page.press("/", "r.F, r.G")
        self.assertEqual(page.texts(EXPLAINED), [])
        page.press(Keys.ENTER, Keys.ENTER, Keys.DOWN)
        self.assertEqual(page.text(EXPLAINED), "r.G")
        page.press(Keys.ESCAPE)
        self.assertEqual(page.texts(EXPLAINED), [])

    def test_another_bucket_keeps_the_place(self):
        self.open("profile=Android_Low")
        scroll("#values", 1507)
        place, tally = page.evaluate(TOP_ROW), page.text("#tally")
        page.select("#bucket", "Smallest")
        self.assertNotEqual(page.text("#tally"), tally)
        self.assertEqual(page.evaluate(TOP_ROW), place)
        page.click("#tab-levels")
        scroll("#sheet", 60)
        page.select("#bucket", "Default")
        self.assertEqual(page.evaluate("document.getElementById('sheet').scrollTop"), 60)

    def test_long_names_can_be_told_apart(self):
        def readable(selector):
            return page.evaluate(f"[...document.querySelectorAll(arguments[0])].filter({IS_READABLE})"
                                 ".map((node) => node.textContent)", selector)

        for width in (700, 1280):
            with self.subTest(width):
                self.resize(width)
                self.open(f"profile={LONG_NAMES[0]}&with={LONG_NAMES[1]}&search=Athena")
                self.assertEqual((readable(COLUMN_NAMES), readable(ROW_NAMES)), (LONG_NAMES[:2], LONG_CVARS))
                self.assertTrue(is_readable(HEADING))
                page.press("p")
                self.assertLessEqual(set(LONG_NAMES), set(readable("#list .label")))
                self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), width)

    def test_an_unknown_name_in_an_address_says_so(self):
        self.open()
        for address, heading, offered in [
            ("profile=Nokia", "No such profile: “Nokia”", []),
            ("profile=Phone9&platform=Android", "Android has no profile “Phone9”", ["IOS"]),
            ("profile=r.Scale", "No such profile: “r.Scale”", ["r.Scale"]),
            ("cvar=r.Scael", "No such cvar: “r.Scael”", ["r.Scale"]),
            ("cvar=ios.only&platform=Android", "Android has no cvar “ios.only”", ["IOS"]),
            ("profile=Android&explain=r.Poll", "No such cvar: “r.Poll”", ["r.Pool"]),
            ("finding=gone@a.ini:1", "No such finding: “gone@a.ini:1”", ["those that remain"]),
            ("platform=Amiga", "No such platform: “Amiga”", ["Android", "IOS"]),
            ("bucket=Huge", "No such bucket: “Huge”", ["Largest", "Larger"]),
            ("view=constructor", "No such view: “constructor”", ["values", "levels"]),
        ]:
            with self.subTest(address):
                page.type_address(address)
                self.assertEqual((page.text(MISSING), page.texts(".missing a")[:2]), (heading, offered))

    def test_a_name_alone_finds_its_platform(self):
        self.open("profile=phone9")
        self.assertEqual((page.text(HEADING), page.value("#platform")), ("Phone9", "IOS"))

    def test_names_in_sentences_are_links(self):
        self.open("profile=Android_Low&explain=r.S")
        self.assertEqual(page.texts(".set .route a")[:3], ["Android_Low", "Sea", "sg.Sea"])
        page.click(".set .route a", "sg.Sea")
        self.assertEqual(page.text(HEADING), "sg.Sea")

    def test_the_keys_move_through_the_tree(self):
        self.open("profile=Android")
        page.press("p", Keys.TAB, Keys.RIGHT, Keys.RIGHT)
        self.assertEqual(page.text(HEADING), DEEP[1])
        page.press(Keys.LEFT)
        self.assertNotIn(DEEP[2], page.texts("#list .label"))
        page.press(Keys.DOWN, "2")
        self.assertEqual((page.text(HEADING), page.text("#tabs [aria-current=true]")), ("Android_High", "Levels"))


class ManyFindings(PageCase):
    PHONES = [f"Phone{number:03}" for number in range(230)]
    files = {
        LEVELS: "[Fog@0]\nr.F=0\nr.G=0\n[Fog@1]\nr.F=1\nr.G=1\n",
        PROFILES: profile("Android", None, "+CVars=r.F=5", "-CVars=r.Absent=1") + "".join(
            profile(name, "Android", f"+CVars=r.Slip{name}==1") for name in PHONES),
    }

    def test_all_of_them_can_be_reached(self):
        expected = [f"{f['file']}:{f['line']}" for f in self.ask("check")["findings"] if f["severity"] != "note"]
        self.assertGreater(len(expected), 200)
        self.open("finding=")
        while page.texts(".same-cause > .more"):
            page.click(".same-cause > .more")
        self.assertCountEqual(page.texts(".finding > .line .place, .same-cause a"), expected)

    def test_a_search_finds_the_profiles_that_they_name(self):
        self.open()
        page.press("f", "Phone229")
        self.assertLessEqual({"warning malformed-cvar-entry", "warning level-outranked"}, set(page.texts(".title")))
        page.click(".title", "warning level-outranked")
        page.click(".touched .more")
        page.click(".touched a", "Phone229")
        self.assertEqual((page.text(HEADING), page.text(EXPLAINED)), ("Phone229", "r.F"))

    def test_a_search_finds_a_note_by_its_code(self):
        self.open("finding=")
        self.assertEqual(page.texts(".finding.note"), [])
        page.press("/", "idle-removal")
        self.assertEqual(page.texts(".finding pre"), ["-CVars=r.Absent=1"])

    def test_a_profile_and_a_cvar_list_their_own(self):
        self.open("profile=Phone007&view=findings&search=malformed")
        self.assertEqual(page.texts(".finding pre"), ["+CVars=r.SlipPhone007==1"])
        page.click(".finding pre a")
        self.assertEqual(page.text(HEADING), "r.SlipPhone007")
        self.assertEqual(page.texts(".finding pre"), ["+CVars=r.SlipPhone007==1"])

    def test_the_keys_step_through_them(self):
        self.open("finding=&code=malformed-cvar-entry")
        page.click(".title")
        page.press("j", "j", "k")
        self.assertEqual(page.text(".finding pre"), "+CVars=r.SlipPhone001==1")
