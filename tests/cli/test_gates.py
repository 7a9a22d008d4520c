"""Severities hold in every command, an excuse covers one line, and SARIF is what its readers accept."""

import json
import shutil

from harness import ENGINE, LEVELS, PROFILES, ROOT, Case

FIXTURES = ROOT / "tests" / "fixtures"
EARLY_BASELINE = FIXTURES / "baseline1-grouped.json"
SETTINGS = "[SystemSettings]\n"
SAVED = "Config/DefaultGameUserSettings.ini"
MOST_KEPT = 100000

# In the fixture one finding of each code speaks for two lines: the code, the file, those lines, and a third fault.
GROUPED = [
    ("sticky-member", LEVELS, "r.Soft=1", "r.Contact=1", "[ShadowQuality@2]\nr.Far=1"),
    ("unread-level", LEVELS, "[ShadowQuality@4]", "[ShadowQuality@5]", "[ShadowQuality@6]\nr.Soft=6"),
    ("unknown-group", LEVELS, "[CrowdDensity@0]", "[WaterDetail@0]", "[WindDetail@0]\nr.Gusts=1"),
    ("wrong-entry-form", ENGINE, "+CVars=r.Fog=1", "+CVars=r.Haze=1", "+CVars=r.Mist=1"),
    ("saved-levels-win", SAVED, "sg.ShadowQuality=2", "sg.TextureQuality=2", "sg.EffectsQuality=2"),
]


class Severities(Case):
    def game(self, severity, line="stray words"):
        return self.tree(
            {
                "cvarc.yaml": f"platforms: [Android]\nseverities: {{ignored-line: {severity}}}",
                ENGINE: f"{SETTINGS}r.A=1\n{line}\n",
            }
        )

    def test_an_error_fails_every_command_that_meets_it(self):
        commands = {"show": 1, "explain r.A": 1, "ini --type Engine": 1, "match --fact GpuFamily=x": 1, "check": 1}
        for command, status in commands.items():
            with self.subTest(command):
                self.assertIn("error: ", self.game("error").run(*command.split(), status=status).stderr)
                self.game("warning").run(*command.split())
                self.game("error", "; cvarc: allow ignored-line\nstray words").run(*command.split())

    def test_an_error_leaves_no_output(self):
        for severity, status in (("error", 1), ("warning", 0), ("off", 0)):
            with self.subTest(severity):
                tree = self.game(severity)
                tree.run("bake", "-o", "out/game.cvb", "--stamp", "out/stamp", status=status)
                self.assertEqual((tree.folder / "out").exists(), status == 0)

    def test_an_error_is_no_difference(self):
        for severity, status in (("error", 2), ("warning", 0)):
            tree = self.game(severity)
            tree.run("diff", ".", ".", status=status)

    def test_an_unexpected_profile_fails_only_as_an_error(self):
        for severity, status in (("error", 1), ("warning", 0), ("off", 0)):
            with self.subTest(severity):
                manifest = f"platforms: [Android]\nseverities: {{unexpected-profile: {severity}}}"
                tree = self.tree(
                    {"cvarc.yaml": manifest, ENGINE: SETTINGS + "r.A=1", "d.csv": "GpuFamily,ExpectedProfile\nx,Fast"}
                )
                done = tree.run("match", "--devices", "d.csv", status=status)
                self.assertEqual("[unexpected-profile]" in done.stderr, severity != "off")


class Excuses(Case):
    def game(self):
        tree = self.tree({})
        shutil.copytree(FIXTURES / "grouped", tree.folder, dirs_exist_ok=True)
        return tree

    def faulty_lines(self, tree, code, *options):
        found = [item for item in tree.findings(*options) if item["code"] == code]
        return [(tree.folder / item["file"]).read_text().splitlines()[item["line"] - 1] for item in found]

    def test_a_waiver_uncovers_the_next_line(self):
        for code, file, first, second, _ in GROUPED:
            with self.subTest(code):
                tree = self.game()
                for line in (first, second):
                    self.assertEqual(self.faulty_lines(tree, code), [line])
                    text = (tree.folder / file).read_text()
                    tree.write({file: text.replace(line, f"; cvarc: allow {code}\n{line}")})
                self.assertEqual(self.faulty_lines(tree, code), [])

    def test_a_baseline_lets_a_new_line_through(self):
        for code, file, _, _, third in GROUPED:
            with self.subTest(code):
                tree = self.game()
                tree.write({PROFILES: (tree.folder / PROFILES).read_text() + "+CVars=sg.EffectsQuality=1"})
                tree.run("check", "--werror", "--write-baseline", "base.json")
                tree.write({file: (tree.folder / file).read_text() + third})
                tree.run("check", "--werror", "--baseline", "base.json", status=1)
                (line,) = self.faulty_lines(tree, code, "--baseline", "base.json")
                self.assertIn(line, third)

    def test_each_line_that_the_engine_clears_needs_its_own_excuse(self):
        tree = self.game()
        header = "[Linux DeviceProfile]\n"
        tree.write({"Engine/Config/Linux/LinuxDeviceProfiles.ini": header + "!CVars=ClearArray"})
        tree.write({PROFILES: header + "+CVars=r.A=1\n+CVars=r.B=1\n"})
        self.assertEqual(self.faulty_lines(tree, "beaten-by-engine"), ["+CVars=r.A=1"])
        tree.run("check", "--write-baseline", "base.json")
        tree.write({PROFILES: header + "+CVars=r.A=1\n+CVars=r.B=1\n+CVars=r.C=1"})
        self.assertEqual(self.faulty_lines(tree, "beaten-by-engine", "--baseline", "base.json"), ["+CVars=r.C=1"])

    def test_mending_the_first_line_leaves_the_next_excused(self):
        tree = self.game()
        tree.run("check", "--write-baseline", "base.json")
        tree.write({ENGINE: SETTINGS + "+CVars=r.Haze=1"})
        tree.run("check", "--werror", "--baseline", "base.json")

    def test_an_early_baseline_excuses_what_it_did(self):
        tree = self.game()
        done = tree.run("check", "--werror", "--baseline", EARLY_BASELINE)
        self.assertIn("5 in the baseline", done.stdout)
        self.assertIn("--write-baseline", done.stderr)
        tree.write({PROFILES: (tree.folder / PROFILES).read_text() + "r.New=1"})
        tree.run("check", "--werror", "--baseline", EARLY_BASELINE, status=1)

    def test_a_new_finding_shows_among_very_many(self):
        old = "".join(f"stray {i}\n" for i in range(20000))
        tree = self.tree({"cvarc.yaml": "platforms: [Android]", ENGINE: SETTINGS + "r.A=1\n" + old})
        tree.run("check", "--werror", "--write-baseline", "base.json")
        tree.write({ENGINE: SETTINGS + "r.A=1\n" + old + "stray new"})
        self.assertIn("stray new", tree.run("check", "--werror", "--baseline", "base.json", status=1).stderr)

    def test_findings_past_the_limit_are_never_excused(self):
        waived = SETTINGS + "r.A=1\n" + "; cvarc: allow ignored-line\nstray\n" * MOST_KEPT
        tree = self.tree({"cvarc.yaml": "platforms: [Android]", ENGINE: waived})
        tree.run("check", "--werror")
        tree.write({ENGINE: waived + "stray"})
        self.assert_has(tree.run("check", status=1).stderr, f"limit of {MOST_KEPT} findings", "[limit]")
        tree.write({"cvarc.yaml": "platforms: [Android]\nseverities: {ignored-line: off}"})
        tree.run("check", "--werror")


class Sarif(Case):
    def sarif(self, files, *options):
        return json.loads(self.tree(files).run("check", "--format", "sarif", *options).stdout)["runs"][0]

    def test_a_finding_in_no_file_is_placed_in_the_projects(self):
        for name, extra in (
            ("cvarc.yaml", {"cvarc.yaml": "platforms: [Android]"}),
            ("Game.uproject", {"Game.uproject": "{}"}),
            (ENGINE, {}),
        ):
            with self.subTest(name):
                results = self.sarif({ENGINE: SETTINGS + "r.A=1", **extra}, "--dialect", "ue5.4")["results"]
                self.assertIn("no-engine", [result["ruleId"] for result in results])
                for result in results:
                    self.assertEqual(
                        result["locations"][0]["physicalLocation"],
                        {"artifactLocation": {"uri": name}, "region": {"startLine": 1}},
                    )

    def test_braces_are_doubled_and_rules_have_help(self):
        run = self.sarif({LEVELS: "[CrowdDensity@0]\nr.A=1"}, "--dialect", "ue5.4")
        self.assertIn("CrowdDensity: {{levels: 2}}", "".join(result["message"]["text"] for result in run["results"]))
        self.assertEqual(run["columnKind"], "unicodeCodePoints")
        rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
        for rule in rules.values():
            self.assertIn(rule["fullDescription"]["text"][:30], rule["help"]["text"])
            self.assertIn("## Cure", rule["help"]["text"])
        self.assertIn("; cvarc: allow sticky-member", rules["sticky-member"]["help"]["text"])
        self.assertNotIn("allow", rules["cycle"]["help"]["text"])
