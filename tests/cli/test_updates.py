"""Names of levels, former names, allowed values, `unlimited` and moves, on a tree and on its blob."""

import struct

from harness import LEVELS, PROFILES, Case, parse_show, rule

MANIFEST = "dialect: native\nschema: cvars.yaml\nplatforms: {Android: {}}\n"
GAME = {
    "cvarc.yaml": MANIFEST + "groups:\n  Shade: {names: [Lowest, Off, High], was: [Shadows]}\n",
    "cvars.yaml": """
    cvars:
      r.Smoothing: {type: string, values: [none, fast, best], default: fast, was: [r.AA], flags: [player]}
      r.Samples: {type: int, values: [1, 2, 4, 8], default: 1, flags: [player]}
      t.MaxFPS: {type: int, default: 0, unlimited: 0, flags: [player]}
    """,
    LEVELS: "[Shade@0]\nr.Map=256\n[Shade@Off]\nr.Map=512\n[Shade@high]\nr.Map=2048\n",
    PROFILES: """
    [Android DeviceProfile]
    DeviceType=Android
    +CVars=sg.Shade=Lowest
    [Weak DeviceProfile]
    BaseProfileName=Android
    +Max=sg.Shade=Off
    +Max=t.MaxFPS=30
    [Lifted DeviceProfile]
    BaseProfileName=Weak
    +Max=t.MaxFPS=0
    [Strong DeviceProfile]
    BaseProfileName=Android
    +CVars=sg.Shade=High
    [Hot State]
    +Max=t.MaxFPS=24
    [Docked State]
    +Min=t.MaxFPS=20
    """,
}
DETAILS = 29


def flags_of_sections(path):
    blob = path.read_bytes()
    return dict(struct.unpack_from("<HH", blob, 28 + 16 * i) for i in range(struct.unpack_from("<I", blob, 24)[0]))


class Updated(Case):
    def setUp(self):
        self.game = self.tree(GAME)

    def append(self, name, text):
        with open(self.game.folder / name, "a", encoding="utf-8") as file:
            file.write(text)

    def assert_both_give(self, expected, *args):
        """`expected` is {name: value}. None stands for unset."""
        for source in ".", "game.cvb":
            shown = parse_show(self.game.run("show", source, *args, "--format", "tsv").stdout)
            values = {name: shown[name].split()[0] if name in shown else None for name in expected}
            self.assertEqual(values, expected, f"{source} {args}")


class Values(Updated):
    def test_a_name_serves_wherever_a_number_does(self):
        self.game.run("bake", "-o", "game.cvb")
        self.game.write({"high.ini": "[ScalabilityGroups]\nsg.Shade=High\n"})
        self.assert_both_give({"r.Map": "256"})
        self.assert_both_give({"r.Map": "2048", "sg.Shade": "2"}, "--profile", "Strong")
        self.assert_both_give({"r.Map": "512"}, "--profile", "Weak", "--user-settings", "high.ini")
        self.assert_both_give({"r.Map": "512"}, "--set", "sg.Shade=off")
        self.assert_both_give({"r.Map": "512"}, "--launch", "-dpcvars=sg.Shade=Off")

    def test_saved_settings_are_read_as_the_runtime_reads_them(self):
        self.game.write({"Config/ConfigRedirects.ini": "[CVars]\naudio.Khz=snd.Rate\nr.Away=Other:r.Gone\n"})
        self.game.run("bake", "-o", "game.cvb")
        rows = [
            ("sg.Shadows=High\nr.AA=best", {"r.Map": "2048", "r.Smoothing": "best", "r.AA": None, "sg.Shadows": None}),
            ("r.Smoothing=none\nr.AA=best", {"r.Smoothing": "none"}),
            ("sg.Shadows=Gone\nr.AA=bets\nr.Samples=3", {"r.Map": "256", "r.Smoothing": None, "r.Samples": None}),
            ("audio.Khz=44100\nr.Away=1", {"snd.Rate": "44100", "audio.Khz": None, "r.Away": "1"}),
        ]
        for lines, expected in rows:
            for section in "CVars", "ScalabilityGroups":
                self.game.write({"saved.ini": f"[{section}]\n{lines}\n"})
                self.assert_both_give(expected, "--user-settings", "saved.ini")

    def test_unlimited(self):
        self.game.run("bake", "-o", "game.cvb")
        self.game.write({"fast.ini": "[CVars]\nt.MaxFPS=120\n"})
        self.assert_both_give({"t.MaxFPS": "24"}, "--state", "Hot")
        self.assert_both_give({"t.MaxFPS": None}, "--state", "Docked")
        self.assert_both_give({"t.MaxFPS": "30"}, "--profile", "Weak")
        self.assert_both_give({"t.MaxFPS": "120"}, "--profile", "Lifted", "--user-settings", "fast.ini")
        self.assert_both_give({"t.MaxFPS": "24"}, "--profile", "Lifted", "--state", "Hot")

    def test_the_console_takes_only_the_listed_values(self):
        self.game.run("bake", "-o", "game.cvb")
        for source in ".", "game.cvb":
            said = self.game.run("show", source, "--set", "r.Samples=3", status=2).stderr
            self.assertIn("r.Samples takes one of 1, 2, 4", said)

    def test_only_the_new_keys_need_a_new_reader(self):
        plain = {LEVELS: "[Shade@0]\nr.Map=1\n", "cvarc.yaml": "platforms: {Android: {}}\n"}
        redirected = {**plain, "Config/ConfigRedirects.ini": "[CVars]\nr.Old=r.New\n"}
        for files, required in (plain, None), (redirected, 0), (GAME, 1):
            tree = self.tree(files)
            tree.run("bake", "-o", "game.cvb")
            flags = flags_of_sections(tree.folder / "game.cvb").get(DETAILS)
            self.assertEqual(flags if flags is None else flags & 1, required)


class Moves(Updated):
    def setUp(self):
        super().setUp()
        rules = rule("Weak", ("GpuFamily", "Regex", "Zeta 90")) + rule("Strong", ("GpuFamily", "Regex", "Zeta 9"))
        self.game.write({"fix/fix.ini": "[Android DeviceRules]\n" + rules})
        self.game.run("bake", "-o", "game.cvb")
        self.game.run("bake", "--overlay", "fix", "-o", "fix.cvb")

    def test_the_first_rule_that_fits_moves_the_device(self):
        fixed = ("--overlay", "fix.cvb", "--fact")
        self.assert_both_give({"r.Map": "2048"}, *fixed, "GpuFamily=Zeta 910")
        self.assert_both_give({"r.Map": "256", "t.MaxFPS": "30"}, *fixed, "GpuFamily=Zeta 900")
        self.assert_both_give({"r.Map": "256", "t.MaxFPS": None}, *fixed, "GpuFamily=Zeta 505")
        self.assert_both_give({"r.Map": "256"}, *fixed, "GpuFamily=Zeta 910", "--launch", "-dp=Android")
        self.assertEqual(flags_of_sections(self.game.folder / "fix.cvb")[DETAILS] & 1, 1)

    def test_diff_lists_the_devices_that_move(self):
        self.game.write({"phones.csv": "Name,GpuFamily\nOld,Zeta 505\nNew,Zeta 910\n"})
        report = self.game.json("diff", "--against-overlay", "fix.cvb", "--devices", "phones.csv", status=None)
        moved = [(item["before"], item["after"]) for item in report["changes"] if item["kind"] == "device"]
        self.assertEqual(moved, [("Android", "Strong")])

    def test_a_section_of_the_same_name_makes_it_no_move_and_a_note_says_so(self):
        bake = ("bake", "--overlay", "fix", "-o", "fix.cvb")
        self.assertNotIn("moves no device", self.game.run(*bake).stderr)
        self.game.write({"fix/more.ini": "[Strong DeviceProfile]\n+CVars=t.MaxFPS=50\n"})
        self.assertIn("moves no device to Strong", self.game.run(*bake).stderr)
        aimed_at = ("--overlay", "fix.cvb", "--fact", "GpuFamily=Zeta 910")
        self.assert_both_give({"r.Map": "256", "t.MaxFPS": "50"}, *aimed_at)

    def test_a_misspelt_profile_is_refused(self):
        self.game.write({"fix/fix.ini": "[Android DeviceRules]\n" + rule("Strnog", ("GpuFamily", "Regex", "Zeta"))})
        said = self.game.run("bake", "--overlay", "fix", "-o", "fix.cvb", status=1).stderr
        self.assert_has(said, "bad-overlay", "did you mean")


class Checks(Updated):
    def test_the_game_is_clean(self):
        self.assertEqual(self.game.findings(), [])

    def test_each_faulty_line_has_one_finding(self):
        rows = [
            ("+DefaultCVars=r.Smoothing=bets", "out-of-range", "did you mean 'best'"),
            ("+DefaultCVars=r.Samples=3", "out-of-range", "not one of the values"),
            ("+DefaultCVars=r.AA=best", "unknown-cvar", "is now r.Smoothing"),
            ("+CVars=sg.Shadows=1", "unknown-cvar", "is now sg.Shade"),
            ("+CVars=sg.Shade=Huge", "bad-level", "'Huge' is not a level"),
            ("+CVars=r.Samples=2", "option-locked", "the player cannot change r.Samples"),
            ("+CVars@1=r.Map=64", "wrong-entry-form", "no list for one level"),
        ]
        for line, code, words in rows:
            with self.subTest(line):
                self.game.write(GAME)
                self.append(PROFILES, f"[Other DeviceProfile]\nBaseProfileName=Android\n{line}\n")
                (found,) = self.game.findings()
                self.assertEqual(found["code"], code)
                self.assertIn(words, found["message"])

    def test_declarations_that_contradict_themselves_are_errors(self):
        rows = [
            ("cvars.yaml", "  r.X: {type: int, values: [1, x]}", "not of its type"),
            ("cvars.yaml", "  r.X: {type: int, values: [1, 2], default: 3}", "default is not one of its values"),
            ("cvars.yaml", "  r.X: {type: int, values: [1, 1]}", "twice"),
            ("cvars.yaml", "  r.X: {type: int, min: 30, unlimited: 0}", "`unlimited`"),
            ("cvars.yaml", "  r.X: {was: [r.Samples]}", "still in use"),
            ("cvars.yaml", "  r.X: {was: [r.AA]}", "former name of both"),
            ("cvarc.yaml", "  Sky: {names: [1st]}", "cannot name a level"),
            (LEVELS, "[Shade@3]\nr.Map=4096", "`names` has 3"),
        ]
        for name, line, words in rows:
            with self.subTest(line):
                self.game.write(GAME)
                self.append(name, line + "\n")
                self.assertIn(words, self.game.run("bake", "-o", "game.cvb", status=1).stderr)

    def test_a_policy_knows_names_words_and_unlimited(self):
        self.append("cvars.yaml", "  r.Api: {type: string}\n")
        self.append(PROFILES, "[Android DeviceProfile]\n+CVars=r.Api=Off\n")
        self.append("cvarc.yaml", "policy:\n  - {cvar: r.Api, value: Off}\n"
                    "  - {cvar: t.MaxFPS, under: Strong, max: 60}\n"
                    "  - {cvar: sg.Shade, under: Weak, max: Off}\n  - {cvar: sg.Shade, under: Strong, max: Off}\n")
        breaches = sorted(found["message"] for found in self.game.findings())
        self.assertEqual(len(breaches), 2, breaches)
        self.assert_has(" ".join(breaches), "sg.Shade", "t.MaxFPS", "0 (unlimited)")


class Differences(Case):
    def warnings(self, before, after):
        tree = self.tree({})
        for side, (levels, groups, option) in ("old", before), ("new", after):
            group, maps = levels.split(":")
            tree.write({
                f"{side}/cvarc.yaml": MANIFEST + f"groups: {{{groups}}}\n",
                f"{side}/cvars.yaml": f"cvars: {{{option}}}\n",
                f"{side}/{LEVELS}": "".join(f"[{group}@{i}]\nr.Map={size}\n" for i, size in enumerate(maps.split())),
            })
        tree.run("bake", "old", "-o", "old.cvb")
        said = tree.run("diff", "old.cvb", "new", status=None).stderr
        return [line for line in said.splitlines() if "[saved-settings]" in line]

    def test_diff_warns_when_saved_settings_change_their_meaning(self):
        named, option = "S: {names: [Low, High]}", "r.A: {type: string, values: [a, b], flags: [player]}"
        rows = [
            (("S:1 2", "", ""), ("S:1 3", "", ""), None),
            (("S:1 2", "", ""), ("S:1 2 3", "", ""), None),
            (("S:1 2", "", ""), ("S:0 1 2", "", ""), "a saved 0 now means another level"),
            (("S:1 2", "", ""), ("S:2 1", "", ""), "a saved 0"),
            (("S:1 2", "", ""), ("S:1", "", ""), "a saved 1"),
            (("S:1 2", "", ""), ("T:1 2", "", ""), "the group S is gone"),
            (("S:1 2", named, ""), ("T:0 1 2", "T: {names: [Min, Low, High], was: [S]}", ""), None),
            (("S:1 2", named, ""), ("S:1 2", "S: {names: [Low, Epic]}", ""), "no level 'High'"),
            (("S:1", "", option), ("S:1", "", option.replace("r.A", "r.B")), "r.A is gone"),
            (("S:1", "", option), ("S:1", "", option.replace("r.A: {", "r.B: {was: [r.A], ")), None),
            (("S:1", "", option), ("S:1", "", option.replace(", b]", "]")), "no longer allows the value 'b'"),
        ]
        for before, after, words in rows:
            with self.subTest(after=after):
                warnings = self.warnings(before, after)
                self.assertEqual([words in line for line in warnings] if words else warnings, [True] if words else [])
