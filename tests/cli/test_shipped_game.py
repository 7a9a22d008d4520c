"""Defaults, limits, states and overlays, from a tree and from its blob."""

import json

from harness import LEVELS, PROFILES, Case, parse_show, rule

GAME = {
    "cvarc.yaml": "dialect: native\nschema: cvars.yaml\nplatforms: {Android: {default_profile: Phone}}\n",
    "cvars.yaml": """
    cvars:
      t.Rate: {type: int, default: 0, min: 0, max: 240}
      r.Birds: {type: int, default: 90}
      r.Title: {type: string}
    """,
    LEVELS: "".join(f"[Sky@{level}]\nr.Clouds={10 * (level + 1)}\n" for level in range(4)),
    PROFILES: """
    [Thrift DeviceProfileFragment]
    +Max = r.Birds = 20  ; spaces and comments are read as meant

    [Phone DeviceProfile]
    DeviceType=Android
    +DefaultCVars=t.Rate=60
    +Max=t.Rate=90

    [Small DeviceProfile]
    BaseProfileName=Phone
    +FragmentIncludes=Thrift
    +DefaultCVars=t.Rate=30
    +DefaultCVars=sg.Sky=0
    +Max=sg.Sky=1
    +Max_Tiniest=t.Rate=20

    [Smaller DeviceProfile]
    BaseProfileName=Small
    +CVars=r.Mist=1

    [Large DeviceProfile]
    BaseProfileName=Phone
    +Max=t.Rate=120

    [Warm State]
    +Max=t.Rate=40
    +Max=sg.Sky=2
    +CVars=r.Mist=2

    [Docked State]
    +Min=t.Rate=50
    +CVars=r.Mist=3
    """,
    "saves/eager.ini": "[ScalabilityGroups]\nsg.Sky=3\n[CVars]\nt.Rate=200\n",
}
EAGER = ("--user-settings", "saves/eager.ini")


class Shipped(Case):
    def setUp(self):
        self.game = self.tree(GAME)
        self.game.run("bake", "-o", "game.cvb")

    def values(self, *args, source="game.cvb"):
        return parse_show(self.game.run("show", source, *args, "--format", "tsv").stdout)

    def append(self, text, name=PROFILES):
        with open(self.game.folder / name, "a", encoding="utf-8") as file:
            file.write(text)

    def bake_overlay(self, name, files, *args, **options):
        self.game.write({f"{name}/{file}": text for file, text in files.items()})
        return self.game.run("bake", "--overlay", name, "-o", f"{name}.cvb", *args, **options)


class Values(Shipped):
    def test_each_rule_on_a_tree_and_on_its_blob(self):
        small, both_states = ("--profile", "Smaller"), ("--state", "docked", "--state", "Warm")
        rows = [
            ("a child's default wins", small, "t.Rate", "30 DeviceDefault"),
            ("a group's default replaces the built-in level", small, "r.Clouds", "10 Scalability"),
            ("a limit clamps the player", (*small, *EAGER), "t.Rate", "90 GameSetting"),
            ("a limited group applies the clamped level", (*small, *EAGER), "r.Clouds", "20 Scalability"),
            ("a bucket has its own limit", (*small, "--bucket", "Tiniest"), "t.Rate", "20 DeviceDefault"),
            ("a fragment's limit clamps code's default", small, "r.Birds", "20 Constructor"),
            ("a child's looser limit wins", ("--profile", "Large", *EAGER), "t.Rate", "120 GameSetting"),
            ("the console is free", (*small, "--set", "t.Rate=200"), "t.Rate", "200 Console"),
            ("a state lowers a level", ("--state", "Warm"), "r.Clouds", "30 Scalability"),
            ("a limit never raises one", (*small, "--state", "Warm"), "r.Clouds", "10 Scalability"),
            ("a Min raises", (*small, "--state", "Docked"), "t.Rate", "50 DeviceDefault"),
            ("Max beats Min", both_states, "t.Rate", "40 DeviceDefault"),
            ("the later state wins", both_states, "r.Mist", "3 GameOverride"),
        ]
        for what, args, name, expected in rows:
            with self.subTest(what):
                self.assertEqual(self.values(*args, source=".")[name], expected)
                self.assertEqual(self.values(*args), self.values(*args, source="."))

    def test_a_limit_reaches_through_profiles_that_a_package_leaves_out(self):
        self.game.run("bake", "--profile", "Smaller", "-o", "game.cvb")
        shown = self.values("--profile", "Smaller", *EAGER)
        self.assertEqual((shown["t.Rate"], shown["sg.Sky"]), ("90 GameSetting", "1 GameSetting"))

    def test_explain_names_the_limit_that_decided(self):
        for source in (".", "game.cvb"):
            answer = self.game.json("explain", "t.Rate", source, "--state", "Warm", "--state", "Docked", *EAGER)
            self.assertEqual((answer["winner"]["route"], answer["losers"][0]["value"]), ("Max of state Warm", "200"))
            limits = [(item["kind"], item["value"], item["decides"]) for item in answer["limits"]]
            self.assertEqual(limits, [("min", "50", False), ("max", "40", True)])

    def test_a_declared_string_keeps_a_word_on_every_route(self):
        self.append("[Large DeviceProfile]\n+CVars=r.Title=Off\n+CVars=r.Birds=Off\n")
        self.game.run("bake", "-o", "game.cvb")
        self.bake_overlay("words", {"Words.ini": "[ConsoleVariables]\nr.Title=Yes\n"})
        rows = [((), "Off"), (("--launch", "-dpcvars=r.Title=On"), "On"), (("--overlay", "words.cvb"), "Yes")]
        for source in ".", "game.cvb":
            for args, word in rows:
                shown = self.values("--profile", "Large", *args, source=source)
                self.assertEqual([shown[name].split()[0] for name in ("r.Title", "r.Birds")], [word, "0"])

    def test_a_saved_value_that_is_no_number_leaves_the_cvar_alone(self):
        self.game.write({"saves/odd.ini": "[ScalabilityGroups]\nsg.Sky=best\n[CVars]\nt.Rate=sixty\nr.Title=sixty\n"})
        for source in ".", "game.cvb":
            shown = self.values("--user-settings", "saves/odd.ini", source=source)
            self.assertEqual(shown, {**self.values(source=source), "r.Title": "sixty GameSetting"})

    def test_an_unknown_state_is_refused(self):
        for source in (".", "game.cvb"):
            self.assert_has(self.game.run("show", source, "--state", "Wram", status=2).stderr, "did you mean 'Warm'")

    def test_only_a_tree_that_uses_them_gets_new_required_sections(self):
        def required(profiles):
            self.game.write({PROFILES: "[Phone DeviceProfile]\n" + profiles})
            self.game.run("bake", "-o", "game.cvb")
            sections = self.game.json("inspect", "game.cvb")["sections"]
            return [item["name"] for item in sections if item["required"] and item["id"] > 17]

        self.assertEqual(required("+CVars=t.Rate=1"), [])
        self.assertEqual(required("+DefaultCVars=t.Rate=1"), ["patches"])
        self.assertEqual(required("[Idle State]\n"), ["states"])


class Overlays(Shipped):
    def test_entries_reach_descendants_and_the_later_overlay_wins(self):
        text = "[ConsoleVariables]\nr.Mist=7\n[Small DeviceProfile]\n+CVars=r.Mist=8"
        self.bake_overlay("one", {"any name.ini": text})
        self.bake_overlay("two", {"DefaultEngine.ini": "[ConsoleVariables]\nr.Mist=9\nsg.Sky=1"})
        for source in (".", "game.cvb"):
            one, two = ("--overlay", "one.cvb"), ("--overlay", "two.cvb")
            self.assertEqual(self.values(*one, source=source)["r.Mist"], "7 PluginHighPriority")
            self.assertEqual(self.values(*two, *one, "--profile", "Smaller")["r.Mist"], "8 PluginHighPriority")
            later = self.values(*one, *two, "--profile", "Smaller", source=source)
            self.assertEqual((later["r.Mist"], later["sg.Sky"]), ("9 PluginHighPriority", "1 Scalability"))
        self.assertEqual(self.game.json("explain", "r.Mist", "game.cvb", *one)["winner"]["route"], "overlay one.cvb")

    def test_groups_members_limits_and_states(self):
        text = "[Sea@0]\nr.Foam=1\n[Sea@1]\nr.Foam=2\n[Sky@3]\nr.Stars=5\n"
        text += "[Small DeviceProfile]\n+Max=sg.Sky=3\n[Storm State]\n+Max=sg.Sea=0\n"
        self.bake_overlay("more", {"More.ini": text})
        shown = self.values("--overlay", "more.cvb", "--profile", "Small", *EAGER)
        self.assertEqual([shown[name].split()[0] for name in ("sg.Sea", "r.Foam", "r.Stars")], ["1", "2", "5"])
        self.assertEqual(self.values("--overlay", "more.cvb", "--state", "Storm")["r.Foam"], "1 Scalability")
        self.assertEqual(self.game.json("inspect", "more.cvb")["states"], ["Storm"])
        self.assertEqual(self.game.json("inspect", "game.cvb", "--overlay", "more.cvb")["groups"], 2)

    def test_a_rule_aims_entries_without_changing_the_profile(self):
        text = "[Android DeviceRules]\n" + rule("Flaky", ("Driver", "Regex", "^41\\d"))
        self.bake_overlay("aimed", {"Fix.ini": text + "[Flaky DeviceProfile]\n+CVars=r.Mist=0"}, "--set-by", "hotfix")
        hit = self.game.run("show", "game.cvb", "--overlay", "aimed.cvb", "--fact", "Driver=415")
        self.assertRegex(hit.stdout, r"(?s)r\.Mist +0 +Hotfix.*profile Phone")
        self.assertNotIn("no rule reads", hit.stderr)
        self.assertNotIn("r.Mist", self.values("--overlay", "aimed.cvb", "--fact", "Driver=500"))

    def test_over_an_unreal_game(self):
        self.game = self.tree({LEVELS: "[ShadowQuality@3]\nr.Size=8\n", PROFILES: "[Android DeviceProfile]\n"}, "ue5.4")
        self.game.run("bake", "--platform", "Android", "-o", "game.cvb")
        text = "[ShadowQuality@3]\nr.Soft=1\n[ConsoleVariables]\nr.Size=4\n"
        self.bake_overlay("fix", {"Fix.ini": text}, "--platform", "Android")
        shown = parse_show(self.game.raw("show", "game.cvb", "--overlay", "fix.cvb", "--format", "tsv").stdout)
        self.assertEqual((shown["r.Soft"], shown["r.Size"]), ("1 Scalability", "4 PluginHighPriority"))

    def test_what_could_not_take_effect_is_refused(self):
        rows = [
            ("[Smal DeviceProfile]\n+CVars=r.Mist=0", "did you mean 'Small'"),
            ("[Sky@4]\nr.Stars=1", "has no such level"),
            ("[Sky@Cine]\nr.Stars=1", "has no such level"),
            ("[SystemSettings]\nr.Mist=0", "would do nothing"),
            ("[Smaller DeviceProfile]\n-CVars=r.Mist=1", "cannot remove"),
            ("[Android DeviceRules]\n" + rule("Smal", ("Driver", "Equal", "1")), "aims at no entries"),
        ]
        for text, message in rows:
            with self.subTest(text):
                self.assert_has(self.bake_overlay("bad", {"Fix.ini": text}, status=1).stderr, message, "[bad-overlay]")
                self.assertFalse((self.game.folder / "bad.cvb").exists())
        self.assert_has(self.bake_overlay("bad", {"Fix.ini": ""}, status=2).stderr, "nothing to bake")

    def test_one_group_past_the_limit_is_refused_by_name(self):
        groups = [f"[Pack{number}@0]\nr.Pack{number}=1\n" for number in range(257)]
        self.bake_overlay("full", {"Levels.ini": "".join(groups[:256])})
        said = self.bake_overlay("over", {"Levels.ini": "".join(groups)}, status=None).stderr
        self.assertRegex(said, r"Levels.ini:513.*limit of 256 groups \[limit\]")
        self.assertFalse((self.game.folder / "over.cvb").exists())

    def test_values_are_checked_against_the_schema(self):
        done = self.bake_overlay("fix", {"Fix.ini": "[ConsoleVariables]\nr.Bird=1\nt.Rate=999\n"})
        self.assert_has(done.stderr, "did you mean 'r.Birds'", "[out-of-range]")

    def test_one_file_serves_several_platforms_only_if_it_is_the_same(self):
        self.game.write({"cvarc.yaml": "dialect: native\nplatforms: [Android, IOS]\n"})
        self.bake_overlay("fix", {"Fix.ini": "[Small DeviceProfile]\n+CVars=r.Mist=0"})
        self.assertEqual(self.values("--overlay", "fix.cvb", "--profile", "Smaller")["r.Mist"], "0 PluginHighPriority")
        own = {"IOSEngine.ini": "[ConsoleVariables]\nr.Mist=4"}
        self.assert_has(self.bake_overlay("fix", own, status=2).stderr, "pass --platform")
        self.assert_has(self.bake_overlay("fix", own, "--platform", "IOS").stderr, "'Small' is no profile of IOS")
        self.assert_has(self.game.run("show", "game.cvb", "--overlay", "fix.cvb", status=2).stderr, "baked for IOS")

    def test_files_of_the_wrong_kind_and_damaged_ones(self):
        self.bake_overlay("fix", {"Fix.ini": "[ConsoleVariables]\nr.Mist=0"}, "--depfile", "fix.d")
        self.assert_has((self.game.folder / "fix.d").read_text(), "fix/Fix.ini", PROFILES)
        self.assert_has(self.game.run("show", "fix.cvb", status=2).stderr, "this is an overlay")
        self.assert_has(self.game.run("show", "game.cvb", "--overlay", "game.cvb", status=2).stderr, "not an overlay")
        self.game.write({"cut.cvb": (self.game.folder / "fix.cvb").read_bytes()[:-1]})
        self.assert_has(self.game.run("show", "game.cvb", "--overlay", "cut.cvb", status=1).stderr, "[bad-blob]")


class Checks(Shipped):
    def warnings(self, tree=None):
        return [(item["code"], item["line"]) for item in (tree or self.game).findings() if item["severity"] != "note"]

    def test_the_game_is_clean(self):
        self.assertEqual(self.warnings(), [])

    def test_an_extra_space_in_a_states_header(self):
        self.append("[Hot  State]\n+Max=t.Rate=30\n")
        [found] = [item for item in self.game.findings() if item["severity"] != "note"]
        self.assertEqual((found["code"], found["cure"]), ("unknown-section", "write [Hot State]"))

    def test_each_faulty_line_has_one_finding(self):
        profile, state = "[Odd DeviceProfile]\nBaseProfileName=Phone\n", "[Odd State]\n"
        rows = [
            (profile, "+Max=t.Rate=fast", "bad-limit"),
            (profile, "+Max=r.Title=3", "bad-limit"),
            (profile, "+Max=sg.Sky=3", "bad-limit"),
            (profile, "+Min=t.Rate=0", "bad-limit"),
            (profile + "+Max=r.Birds=5\n", "+Min=r.Birds=6", "bad-limit"),
            (state + "+Max=r.Birds=5\n", "+Min=r.Birds=6", "bad-limit"),
            (state, "+Max=t.Rate=130", "bad-limit"),
            (profile, "+Max=sg.Sky=7", "bad-level"),
            (profile, "+Max=30", "malformed-cvar-entry"),
            (profile, "+Max=r.Clouds=5", "option-locked"),
            (profile, "+DefaultCVars=r.Clouds=5", "never-wins"),
            (profile, "+Max=r.Bird=5", "unknown-cvar"),
            (state, "+CVars=r.Bird=5", "unknown-cvar"),
            (profile, "+Maximum=t.Rate=5", "wrong-entry-form"),
            (profile, "+DefaultCVar=t.Rate=5", "wrong-entry-form"),
            (profile, "+Max_Tinyest=t.Rate=5", "unknown-bucket"),
            (profile, "-Max=t.Rate=90", "removal-missed"),
            (state, "t.Rate=5", "wrong-entry-form"),
            (state, "+DefaultCVars=t.Rate=5", "ignored-line"),
            ("", "[Odd Sate]\n+Max=t.Rate=5", "unknown-section"),
            ("", "[Odd]\n+Max=t.Rate=5", "profile-header"),
        ]
        clean = (self.game.folder / PROFILES).read_text()
        for before, line, code in rows:
            with self.subTest(line):
                self.game.write({PROFILES: clean + before + line + "\n"})
                self.assertEqual(self.warnings(), [(code, (clean + before).count("\n") + 1)])

    def test_a_limit_that_lifts_an_inherited_one_is_useful(self):
        self.append("[Odd DeviceProfile]\nBaseProfileName=Small\n+Max=sg.Sky=3\n")
        self.assertEqual(self.warnings(), [])

    def test_a_limit_that_is_no_number_is_dropped(self):
        self.append("[Odd DeviceProfile]\nBaseProfileName=Phone\n+Max=t.Rate=fast\n")
        self.assert_has(self.game.run("bake", "-o", "game.cvb").stderr, "'fast' is not a number", "[bad-limit]")
        self.assertEqual(self.values("--profile", "Odd", *EAGER)["t.Rate"], "90 GameSetting")

    def test_unreal_reads_none_of_it(self):
        text = "[Android DeviceProfile]\nDeviceType=Android\n+CVars=t.Rate=60\n+Max=t.Rate=30\n"
        unreal = self.tree({PROFILES: text + "[Warm State]\n+Max=t.Rate=9\n"}, "ue5.4")
        self.assertEqual(unreal.show("--profile", "Android")["t.Rate"], "60 DeviceProfile")
        self.assertEqual(self.warnings(unreal), [("ignored-line", 4), ("ignored-line", 5)])

    def test_a_policy_at_every_level_follows_the_limits(self):
        self.append("policy:\n  - {cvar: r.Clouds, under: Small, max: 20, at_every_level: true}\n", "cvarc.yaml")
        self.assertEqual(self.warnings(), [])
        self.append("[Odd DeviceProfile]\nBaseProfileName=Small\n+Max=sg.Sky=2\n")
        self.assertEqual(self.warnings(), [("policy", 6)])
        self.assert_has(self.game.findings()[0]["message"], "30 on Odd once the player chooses sg.Sky=2")


class Differences(Shipped):
    def test_defaults_limits_and_states(self):
        text = (self.game.folder / PROFILES).read_text()
        for old, new in (("t.Rate=60", "t.Rate=50"), ("r.Birds = 20", "r.Birds = 25"), ("Docked", "Plugged")):
            text = text.replace(old, new)
        self.game.write({PROFILES: text.replace("+Max=t.Rate=40", "+Max=t.Rate=35")})
        changes = json.loads(self.game.run("diff", "game.cvb", ".", "--format", "json", status=1).stdout)["changes"]
        self.assertEqual(
            [(item["kind"], item["name"], item["before"], item["after"]) for item in changes],
            [
                ("value", "r.Birds", "20", "25"),
                ("value", "t.Rate", "60", "50"),
                ("limit", "r.Birds Max", "20", "25"),
                ("state", "Docked", "", None),
                ("state", "Plugged", None, ""),
                ("state", "Plugged: r.Mist", None, "3"),
                ("state", "Plugged: t.Rate Min", None, "50"),
                ("state", "Warm: t.Rate Max", "40", "35"),
            ],
        )

    def test_states_and_overlays_apply_to_both_sides(self):
        def values_changed(*args):
            changes = self.game.json("diff", "game.cvb", ".", *args, status=None)["changes"]
            return [(item["name"], item["before"], item["after"]) for item in changes if item["kind"] == "value"]

        self.bake_overlay("fix", {"Fix.ini": "[ConsoleVariables]\nt.Rate=15"})
        self.game.write({PROFILES: (self.game.folder / PROFILES).read_text().replace("t.Rate=60", "t.Rate=35")})
        self.assertEqual(values_changed(), [("t.Rate", "60", "35")])
        self.assertEqual(values_changed("--state", "Warm"), [("t.Rate", "40", "35")])
        self.assertEqual(values_changed("--overlay", "fix.cvb"), [])
        self.assert_has(self.game.run("diff", "game.cvb", ".", "--state", "Wram", status=2).stderr, "'Warm'")

    def test_the_heading_says_what_both_sides_have(self):
        self.bake_overlay("fix", {"Fix.ini": "[ConsoleVariables]\nt.Rate=15"})
        text = self.game.run("diff", "game.cvb", "game.cvb", "--overlay", "fix.cvb", "--state", "Warm").stdout
        self.assert_has(text, "No differences", "with overlay fix.cvb and state Warm on both sides")

    def test_an_overlay_on_the_second_side_only(self):
        self.bake_overlay("fix", {"Fix.ini": "[Small DeviceProfile]\n+CVars=t.Rate=15"})
        self.bake_overlay("old", {"Fix.ini": "[Small DeviceProfile]\n+CVars=t.Rate=18"})
        self.game.write({"cvarc.yaml": GAME["cvarc.yaml"].replace("{Android", "{Linux: {}, Android")})
        for source in ("game.cvb", "."):
            for shared, before in (((), "30"), (("--overlay", "old.cvb"), "18")):
                result = self.game.json("diff", source, *shared, "--against-overlay", "fix.cvb", status=1)
                self.assertEqual(
                    {(item["name"], item["after"]) for item in result["changes"]}, {("t.Rate", "15")})
                self.assertIn(before, [item["before"] for item in result["changes"]])
                self.assertEqual(result["platforms_compared"], 1)
                self.assertTrue(result["after"].endswith("with overlay fix.cvb"))
        self.assert_has(self.game.run("diff", "--against-overlay", "game.cvb", status=2).stderr, "not an overlay")

    def test_where_takes_overlays_and_states(self):
        self.bake_overlay("fix", {"Fix.ini": "[Small DeviceProfile]\n+CVars=t.Rate=15"})
        self.game.write({"cvarc.yaml": GAME["cvarc.yaml"].replace("{Android", "{Linux: {}, Android")})
        for source in ("game.cvb", "."):
            text = self.game.run("where", "t.Rate", source, "--overlay", "fix.cvb", "--state", "Warm").stdout
            self.assert_has(text, "= 15 on 2 profiles", "= 40 on 2 profiles", "on 1 platform")

    def test_the_console_offers_only_what_a_blob_can_take(self):
        self.assertNotRegex(self.game.run("console", "--help").stdout, "--hotfix|--feature")
        self.game.run("console", "game.cvb", "--hotfix", "fix", status=2)

    def test_a_tree_equals_its_own_blob(self):
        self.game.run("diff", "game.cvb", ".")
