"""The report's findings: their groups, their platforms, their links, and the views that show them."""

from urllib.parse import quote

from browser.page_case import HEADING, MISSING, PageCase, page
from harness import LEVELS, PROFILES, SHARED, corpus_projects, needs_shared, run

GAME = {
    "cvarc.yaml": "dialect: ue5.4\nengine: Engine\nplatforms: [Android, IOS]\n",
    "Engine/Config/Base.ini": "",
    "Engine/Config/BaseScalability.ini": "".join(
        f"[EffectsQuality@{level}]\nfx.Sparks={number}\n" for number, level in enumerate([0, 1, 2, 3, "Cine"])),
    LEVELS: "[EffectsQuality@3]\nfx.Haze=1\n[EffectsQuality@Cine]\nfx.Haze=1\n"
            "[ShadowQuality@0]\nr.Size=1\nr.Free=1\n",
    PROFILES: """
    [Android DeviceProfile]
    DeviceType=Android
    +CVars=r.Size=7
    +CVars=r.First==1
    +CVars=r.Second==1
    +CVars=r.Third==1
    +TextureLODGroups=(Group=TEXTUREGROUP_World,MaxLODSize=2048)
    +TextureLODGroups=(Group=TEXTUREGROUP_UI,MaxLODSzie=256)
    [IOS DeviceProfile]
    DeviceType=IOS
    +CVars=r.Size=8
    [Pad DeviceProfile]
    DeviceType=IOS
    BaseProfileName=IOS
    """,
}


def open_first(case, code):
    case.open(f"finding=&code={code}")
    page.click(".title")


class Findings(PageCase):
    files = GAME

    def test_each_platform_has_its_own_message_and_profiles(self):
        open_first(self, "level-outranked")
        self.assertIn("holds it at 7", page.text(".message"))
        page.click(".heirs a", "IOS")
        self.assertIn("holds it at 8", page.text(".message"))
        self.assertRegex(page.text(".where"), "^On IOS, profile (IOS|Pad),.* is 8$")
        page.type_address("profile=Pad&view=findings&search=outranked")
        self.assertIn("on IOS", page.text(".message"))

    def test_a_sticky_member_shows_the_levels_that_lack_it(self):
        self.open("finding=&code=sticky-member&find=fx.Haze")
        page.click(".title")
        self.assertEqual(page.texts(".levels td"), ["not listed"] * 3 + ["1", "1"])
        page.click(".where a")
        self.assertEqual((page.text("#tabs [aria-current=true]"), page.texts("tbody th")), ("Levels", ["fx.Haze"]))

    def test_a_texture_warning_shows_its_group(self):
        open_first(self, "unknown-texture-field")
        self.assertEqual(page.texts(".textures tbody th"), ["TEXTUREGROUP_UI"])
        page.click(".where a")
        self.assertEqual((page.text(HEADING), page.texts(".textures tbody th")), ("Android", ["TEXTUREGROUP_UI"]))

    def test_one_cause_is_one_card_that_opens(self):
        self.open("finding=&code=malformed-cvar-entry")
        self.assertEqual(page.texts(".finding pre"), ["+CVars=r.First==1"])
        page.click(".same-cause .more", "The same cause on 2 more lines")
        page.click(".same-cause a", f"{PROFILES}:6")
        self.assertEqual(page.text(".finding pre"), "+CVars=r.Third==1")

    def test_the_counts_agree(self):
        warnings = str(self.ask("check")["warnings"])
        self.open("finding=")
        self.assertEqual(page.texts("#findings .chip, #chosen .chip"), [warnings] * 2)
        self.assertIn(f"{warnings} warnings from {len(page.texts('.finding'))} causes", page.text("#heading"))

    def test_a_link_outlasts_another_folder_and_an_added_line(self):
        open_first(self, "malformed-cvar-entry")
        address = page.evaluate("location.hash.slice(1)")
        moved = self.tree(GAME)
        moved.write({PROFILES: GAME[PROFILES].replace("+CVars=r.First", "+CVars=r.New==1\n    +CVars=r.First")})
        run("report", moved.folder, "-o", moved.folder / "report.html", cwd=moved.folder.parent)
        page.open(moved.folder / "report.html", address)
        self.assertEqual((page.text(".finding pre"), page.texts(".by-line")), ("+CVars=r.First==1", []))

        moved.write({PROFILES: GAME[PROFILES].replace("r.First==1", "r.Other==1")})
        moved.run("report", "-o", "report.html")
        page.open(moved.folder / "report.html", address)
        self.assertIn("No such finding", page.text(MISSING))

    def test_a_link_by_line_takes_windows_paths_and_says_that_lines_move(self):
        for path in (r"D:\Work\My Game\config\DefaultDeviceProfiles.ini", r"..\Game\Config\DefaultDeviceProfiles.ini",
                     "DefaultDeviceProfiles.ini", PROFILES):
            with self.subTest(path):
                self.open("finding=" + quote(f"malformed-cvar-entry@{path}:5"))
                self.assertEqual(page.text(".finding pre"), "+CVars=r.Second==1")
                page.click(".by-line a")
                self.assertEqual((page.text(".finding pre"), page.texts(".by-line")), ("+CVars=r.Second==1", []))
        page.type_address("finding=" + quote(r"malformed-cvar-entry@D:\Game\Config\DefaultEngine.ini:5"))
        self.assertIn("No such finding", page.text(MISSING))


@needs_shared
class Lyra(PageCase):
    folder = SHARED / "corpus"

    @classmethod
    def setUpClass(cls):
        cls.source = dict(corpus_projects())["lyra56"]
        super().setUpClass()

    def test_its_warnings_are_grouped_as_check_prints_them(self):
        printed = run("check", *self.source, cwd=self.folder, status=None)
        lines = (printed.stdout + printed.stderr).splitlines()
        self.open("finding=")
        places = [line.split(": warning: ")[0] for line in lines if ": warning: " in line]
        self.assertTrue(places)
        self.assertEqual(page.texts(".finding > .line .place"), places)

    def test_ios_differs_from_mobile(self):
        self.open("profile=IOS&platform=IOS&differs=on")
        self.assertEqual(page.texts(".chain a"), ["Mobile"])
        self.assertTrue(page.texts("[role=rowheader]"))


@needs_shared
class ActionRpg(PageCase):
    folder = SHARED / "corpus"

    @classmethod
    def setUpClass(cls):
        cls.source = dict(corpus_projects())["actionrpg426"]
        super().setUpClass()

    def test_its_locked_options_are_those_of_list_groups(self):
        self.open("cvar=&platform=Android")
        page.click(".summary a")
        page.click(".locked-on a")
        profile = page.text(HEADING)
        listed = run("list", "groups", *self.source, "--platform", "Android", "--profile", profile, cwd=self.folder)
        locked = [line.split()[0] for line in listed.stdout.splitlines() if line.endswith("locked")]
        self.assertTrue(locked)
        self.assertEqual(page.texts("[aria-label=Locked] a"), locked)
        self.assertTrue(page.texts(".locked [aria-label='Locked by'] .place"))
