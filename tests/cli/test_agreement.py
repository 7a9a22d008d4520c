"""A question has one answer, from the sources and from their blob; and `check` knows each refusal that `show` does."""

import json
import re
import struct

from harness import ANDROID_RULES, ENGINE, LEVELS, PROFILES, Case, parse_show, rule

PHONE = "[Android DeviceProfile]\nDeviceType=Android\n[Low DeviceProfile]\nBaseProfileName=Android\n"
SHADOWS = "".join(f"[ShadowQuality@{level}]\nr.Size={level}\nr.Only{level}=1\n" for level in range(5))
CINE = "[ShadowQuality@Cine]\nr.Size=9\n"
LOW = ("--profile", "Low")


def remarks(done):
    """The message and code of each diagnostic, without its place."""
    return sorted(re.findall(r"(?:warning|note): (.*) \[([a-z-]+)\]$", done.stderr, re.MULTILINE))


def without_places(value):
    if isinstance(value, dict):
        return {key: without_places(item) for key, item in value.items() if key not in ("file", "line")}
    return [without_places(item) for item in value] if isinstance(value, list) else value


class Agreement(Case):
    def baked(self, files, dialect="native", *options):
        tree = self.tree(files, dialect)
        tree.run("bake", "--platform", "Android", "-o", "game.cvb", *options)
        return tree

    def agreed(self, tree, command, *options):
        """The answer and its diagnostics, which must be the same both ways."""
        asked = ("--platform", "Android", "--format", "json", *options)
        answers = [
            (without_places(json.loads(done.stdout)), remarks(done))
            for done in (tree.run(*command.split(), *asked), tree.raw(*command.split(), "game.cvb", *asked))
        ]
        self.assertEqual(*answers)
        return answers[0]

    def values(self, tree, *options):
        return {cvar["name"]: cvar["value"] for cvar in self.agreed(tree, "show", *options)[0]["cvars"]}

    def codes(self, tree, command, *options):
        return {code for _, code in self.agreed(tree, command, *options)[1]}

    def test_a_blob_says_that_its_number_of_levels_is_fixed(self):
        tree = self.baked({PROFILES: PHONE, LEVELS: SHADOWS + CINE}, "ue5.4")
        said = tree.raw("list", "groups", "game.cvb", *LOW, "--set", "sg.ShadowQuality.NumLevels=2").stderr
        self.assert_has(said, "this blob ignores sg.ShadowQuality.NumLevels")

    def test_doubts_about_a_profile_and_its_choice(self):
        profiles = f'{PHONE}+MatchingRules=(RuleName="a")\n[OwnRules]\nA=1\n'
        fragment = "[Roomy DeviceProfileFragment]\n+CVars=r.A=1\n"
        rules = f"{ANDROID_RULES}\n" + rule("Low", ("GpuFamily", "Equal", "Zeta"))
        files = {PROFILES: profiles + fragment + rules}
        tree = self.baked(files, "ue5.4")
        self.assertEqual(self.codes(tree, "show", "--profile", "Android"), set())
        for command in ("show", "list groups"):
            self.assertEqual(self.codes(tree, command, *LOW), {"matching-rules"})
        for command in ("show", "match"):
            codes = self.codes(tree, command, "--fact", "GpuFamily=Zeta")
            self.assertLessEqual({"matching-rules", "game-may-choose"}, codes)
            self.assertNotIn("matching-rules", self.codes(tree, command, "--fact", "GpuFamily=Other"))
        self.assert_has(tree.raw("show", "game.cvb", *LOW).stderr, "DefaultDeviceProfiles.ini:5")
        self.assert_has(tree.raw("diff", "game.cvb", "game.cvb").stderr, "[matching-rules]")

        shipping = self.baked(files, "ue5.4", "--build", "shipping").raw("show", "game.cvb", *LOW).stderr
        self.assertIn("[matching-rules]", shipping)
        self.assertNotIn(".ini", shipping)
        named = self.baked(files, "ue5.4", "--launch", "-DPFragments=Roomy")
        self.assertEqual(remarks(named.raw("show", "game.cvb", *LOW)), [])

    def test_doubts_about_the_whole_tree(self):
        files = {PROFILES: PHONE, LEVELS: "[Crowds@0]\nr.A=1\n", "cvarc.yaml": "dialect: ue5.99\n"}
        tree = self.baked(files)
        for command in ("list profiles", "list groups"):
            self.assertEqual(self.codes(tree, command), {"no-engine", "unknown-group", "version-outside-table"})
        files["cvarc.yaml"] = "dialect: ue5.4\nseverities: {no-engine: off, unknown-group: off}\n"
        self.assertEqual(self.codes(self.baked(files), "show", *LOW), set())

    def test_an_older_reader_may_skip_the_doubts(self):
        data = (self.baked({PROFILES: PHONE + "[OwnRules]\nA=1\n"}).folder / "game.cvb").read_bytes()
        flags = dict(struct.unpack_from("<HH", data, 28 + 16 * index) for index in range(data[24]))
        self.assertEqual(flags[21] & 1, 0)

    def test_saved_settings(self):
        saved = "[ScalabilityGroups]\nr.Stray=4\n[CVars]\n"
        saved += "r.A=True\nr.Int=off\nr.Name=On\nr.God=Yes\nsg.ShadowQuality=01\n"
        schema = "cvars:\n  r.Int: {type: int}\n  r.Name: {type: string}\n  r.God: {type: bool, flags: [cheat]}\n"
        files = {"saved.ini": saved, "cvarc.yaml": "schema: [cvars.yaml]\n", "cvars.yaml": schema}
        tree = self.baked({PROFILES: PHONE, LEVELS: SHADOWS, **files})
        expected = {"r.A": "1", "r.Int": "0", "r.Name": "On", "r.Stray": "4", "r.Size": "1", "r.Only1": "1"}
        for path in ("saved.ini", "./saved.ini", tree.folder / "saved.ini"):
            self.assertEqual(self.values(tree, *LOW, "--user-settings", path), {**expected, "sg.ShadowQuality": "1"})

    def test_launch_switches(self):
        launch = "-dpcvars=sg.ResolutionQuality=60.0,r.A=on"
        tree = self.baked({PROFILES: PHONE, LEVELS: SHADOWS})
        self.assertEqual(self.values(tree, *LOW, "--launch", launch)["sg.ResolutionQuality"], "60")
        groups = self.agreed(tree, "list groups", *LOW, "--launch", launch)[0]["groups"]
        self.assertEqual(groups[0]["name"], "ResolutionQuality")
        old = self.baked({PROFILES: PHONE}, "ue4.27")
        for ignored in ("-forcedpcvars=r.A=1", "-dpcvars=r.A=1 -dpcvars=r.B=1"):
            self.assertEqual(self.codes(old, "show", *LOW, "--launch", ignored), {"ignored-option"})

    def test_the_console_lists_the_resolution_once_it_is_set(self):
        tree = self.baked({PROFILES: PHONE, LEVELS: SHADOWS})
        before = tree.raw("console", "game.cvb", input="DumpCVars\nDumpConsoleCommands").stdout
        self.assertIn("sg.ShadowQuality", before)
        self.assertNotRegex(before, "ResolutionQuality|ScreenPercentage")
        after = tree.raw("console", "game.cvb", input="sg.ResolutionQuality 50\nDumpCVars").stdout
        self.assertEqual(after.count('sg.ResolutionQuality = "50"'), 2)
        self.assertIn('r.ScreenPercentage = "50"', after)


class Refusals(Case):
    SCHEMA = """
    cvars:
      r.God: {type: bool, flags: [cheat]}
      r.Plain: {type: int, flags: []}
      sg.Own: {type: int, flags: []}
      r.ScreenPercentage: {type: float, flags: []}
    """
    OPT_IN = "[ConsoleVariables]\ndp.AllowScalabilityGroupsToChangeAtRuntime=1\n"

    def test_check_finds_what_show_refuses(self):
        def section(name, tag="ProjectSetting"):
            return f"sections:\n  - {{type: Engine, name: {name}, set_by: {tag}}}\n"

        own = PHONE + "+CVars=sg.Own=1\n"
        rows = [
            ("r.God", "cheat-refused", section("StartupTuning"), {ENGINE: "[StartupTuning]\nr.God=1\n"}),
            ("r.God", "cheat-refused", section("Startup"), {ENGINE: "[Startup]\nr.God=1\n"}),
            ("r.God", None, "", {"Engine/Config/ConsoleVariables.ini": "[Startup]\nr.God=1\n"}),
            ("r.Plain", "not-scalability", section("Soft", "Scalability"), {ENGINE: "[Soft]\nr.Plain=1\n"}),
            ("sg.Own", "not-scalability", "", {ENGINE: self.OPT_IN, PROFILES: own}),
            ("sg.Own", None, "", {PROFILES: own}),
            ("r.ScreenPercentage", "not-scalability", "", {PROFILES: PHONE + "+CVars=sg.ResolutionQuality=50\n"}),
        ]
        for name, code, manifest, files in rows:
            with self.subTest(files=files):
                project = {"cvarc.yaml": "schema: [cvars.yaml]\n" + manifest, "cvars.yaml": self.SCHEMA}
                tree = self.tree({PROFILES: PHONE, **project, **files}, "ue4.27")
                shown = parse_show(tree.run("show", "--platform", "Android", *LOW, "--format", "tsv").stdout)
                self.assertEqual(name in shown, code is None)
                found = {finding["code"] for finding in tree.findings("--engine-findings")}
                self.assertEqual(found & {"cheat-refused", "not-scalability"}, {code} if code else set())
