"""`check` as a command and as a gate. The table of its findings is in unit/test_checks.c."""

import json
import re

from harness import DEMO, ENGINE, LEVELS, PROFILES, ROOT, Case, rule, run

BASE_LEVELS = "Engine/Config/BaseScalability.ini"
BASE_PROFILES = "Engine/Config/BaseDeviceProfiles.ini"
STOCK = {
    "cvarc.yaml": "platforms: [Android]\nschema: cvars.yaml",
    "cvars.yaml": "",
    BASE_LEVELS: "".join(
        f"[ShadowQuality@{level}]\nr.A={i}\nr.B={i}\n" for i, level in enumerate("0 1 2 3 Cine".split())
    ),
    BASE_PROFILES: "[Android_Default DeviceProfile]\nDeviceType=Android\n+CVars=r.E=1.0\n"
    "[Low DeviceProfile]\nBaseProfileName=Android_Default",
    ENGINE: "",
}
S = "[SystemSettings]\n"
GPU = ("GpuFamily", "Regex", "Zeta")


def policy(text):
    return {"cvarc.yaml": f"platforms: [Android]\npolicy:\n  - {text}"}


class Findings(Case):
    def test_utf16_without_a_mark(self):
        (found,) = self.tree({**STOCK, ENGINE: S.encode("utf-16-le")}, "ue5.4").findings()
        self.assertEqual((found["code"], found["file"], found["line"]), ("encoding", ENGINE, 1))
        self.assertIn("UTF-16", found["message"])

    def test_a_caret_before_a_mapping_is_an_anchor_until_it_becomes_an_operator(self):
        for dialect, codes in (("ue5.5", []), ("ue5.6", ["stray-operator"])):
            tree = self.tree({**STOCK, PROFILES: "[IOSDeviceMappings]\n^iPad=Low"}, dialect)
            self.assertEqual([item["code"] for item in tree.findings()], codes)

    def test_without_the_engine_a_level_that_only_adds_is_not_called_sticky(self):
        for levels, severity in ((range(1), "note"), (range(4), "warning")):
            tree = self.tree({LEVELS: "".join(f"[ShadowQuality@{n}]\nr.A{n}=1\n" for n in levels)})
            found = tree.findings("--notes", "--dialect", "ue5.4")
            self.assertEqual([item["severity"] for item in found if item["code"] == "sticky-member"], [severity])

    def test_a_policy_that_the_engine_breaks_is_cured_in_the_project(self):
        (found,) = self.tree({**STOCK, **policy("{cvar: r.A, max: 1}")}, "ue5.4").findings()
        self.assertEqual(found["file"], BASE_LEVELS)
        self.assertIn("choose another level", found["cure"])

    def test_native_findings(self):
        rules = "[Linux DeviceRules]\n" + rule("Linux", GPU)
        rows = [
            ({PROFILES: rules.replace("[Linux", "[Linx")}, ["unknown-platform"]),
            ({"Config/Windows/WindowsDeviceProfiles.ini": rules}, ["wrong-file"]),
            ({LEVELS: "[G@0]\nr.A=0\n[G@2]\nr.A=2"}, ["level-gap"]),
        ]
        for files, codes in rows:
            with self.subTest(files):
                self.assertEqual([item["code"] for item in self.tree({ENGINE: S + "r.X=1", **files}).findings()], codes)

    def test_a_servers_file_is_sent_to_the_servers_layer(self):
        (found,) = self.tree({**STOCK, "Config/LinuxServer/LinuxServerEngine.ini": S + "r.X=1"}, "ue5.4").findings()
        self.assertIn("Config/DedicatedServerEngine.ini", found["cure"])

    def test_the_demo_is_clean(self):
        run("check", DEMO, "--werror")

    def test_engine_findings_are_shown_on_request(self):
        tree = self.tree({**STOCK, BASE_LEVELS: "[ShadowQuality@0] ; no header\n[ShadowQuality@1]\nr.A=1"}, "ue5.4")
        self.assertIn("not-a-header", [item["code"] for item in tree.findings("--engine-findings")])

    def test_a_finding_names_its_profiles_and_the_other_line(self):
        tree = self.tree({**STOCK, LEVELS: "[ShadowQuality@0]\nr.A=7", ENGINE: S + "r.A=1"}, "ue5.4")
        (found,) = tree.findings()
        self.assertEqual((found["profile_count"], found["platforms"]), (2, ["Android"]))
        self.assertEqual((found["related"][0]["file"], found["related"][0]["line"]), (ENGINE, 2))

    def test_every_code_is_tested(self):
        codes = [
            item["id"]
            for item in json.loads(run("check", DEMO, "--format", "sarif").stdout)["runs"][0]["tool"]["driver"]["rules"]
        ]
        sources = [*(ROOT / "tests").glob("*/test_*.py"), *(ROOT / "tests").glob("unit/test_*.c")]
        tests = "".join(path.read_text() for path in sources)
        # A test expects a code as "code", as [code] in a message, or as "code File.ini:line" from findings_text.
        tested = re.findall(r'"([a-z-]+)"[,}]|\[([a-z-]+)\]|(?:"|[,|] )([a-z-]+) (?:[\w-]*\.\w|--\w|built in)', tests)
        self.assertEqual(set(codes) - {"".join(forms) for forms in tested}, set())


class OtherCommands(Case):
    def test_codes_and_exit_statuses(self):
        many = "".join(f"[P{i} DeviceProfile]\nDeviceType=Android\n" for i in range(10))
        rows = [
            ("usage", 2, "show --frob", {}),
            ("unknown-name", 2, "show --profile X", {}),
            ("cannot-read", 2, "show nowhere", {}),
            ("empty-input", 2, "bake -o x", {ENGINE: ""}),
            ("empty-input", 2, "check", {ENGINE: "; soon"}),
            ("bad-level", 0, "show", {LEVELS: "[G@0]", ENGINE: S + "sg.G=Cine"}),
            ("unread-level", 0, "show", {LEVELS: "[G@0]\n[G@01]\nr.A=1"}),
            ("unread-level", 0, "bake -o x", {LEVELS: "[ResolutionQuality@0]\nr.A=1"}),
            ("ambiguous-file", 1, "show", {"Config/Engine.ini": ""}),
            ("bad-yaml", 1, "show", {"cvarc.yaml": "{"}),
            ("unknown-key", 1, "show", {"cvarc.yaml": "a: 1"}),
            ("level-gap", 1, "show", {LEVELS: "[G@1]"}),
            ("unexpected-profile", 1, "match --devices d.csv", {"d.csv": "GpuFamily,ExpectedProfile\nx,y"}),
            ("ignored-option", 0, "show --build shipping --launch=-dpcvars=a=1", {}),
            ("assumed", 0, "show", {}),
            ("game-may-choose", 0, "match --fact GpuFamily=x", {PROFILES: many}),
        ]
        for code, status, line, files in rows:
            with self.subTest(code):
                tree = self.tree({ENGINE: S + "r.A=1", **files})
                self.assertIn(f"[{code}]", tree.run(*line.split(), status=status).stderr)


class Gate(Case):
    def setUp(self):
        self.game = self.tree({**STOCK, ENGINE: S + "r.Tap_2=1\n"}, "ue5.4")

    def test_warnings_fail_only_with_werror(self):
        done = self.game.run("check")
        self.assertRegex(done.stderr, rf"^{ENGINE}:2: warning: .* \[name-suffix-cut\]\n    \| r.Tap_2=1\n    cure: ")
        self.assertEqual(done.stdout, "0 errors, 1 warning.\n")
        self.game.run("check", "--werror", status=1)

    def test_the_manifest_sets_severities(self):
        for severity, status, shown in (("error", 1, ["error"]), ("note", 0, []), ("off", 0, [])):
            self.game.write({"cvarc.yaml": f"platforms: [Android]\nseverities: {{name-suffix-cut: {severity}}}"})
            self.game.run("check", "--werror", status=status)
            self.assertEqual([item["severity"] for item in self.game.findings()], shown)

    def test_a_baseline_survives_moved_lines_and_lets_new_findings_through(self):
        self.game.run("check", "--werror", "--write-baseline", "base.json")
        self.game.write({ENGINE: "; moved\n" + S + "r.Z=1\nr.Tap_2=1\n"})
        self.assertIn("1 in the baseline", self.game.run("check", "--werror", "--baseline", "base.json").stdout)
        self.game.write({ENGINE: S + "r.Tap_2=2"})
        self.game.run("check", "--werror", "--baseline", "base.json", status=1)
        self.game.write({"base.json": "{\n[["})
        self.assert_has(
            self.game.run("check", "--baseline", "base.json", status=2).stderr, "base.json:2: error", "[bad-input]"
        )

    def test_text_prints_a_few_of_each_code_and_counts_the_rest(self):
        self.game.write({ENGINE: S + "".join(f"r.T{i}_2=1\n" for i in range(30))})
        self.assertIn("25 more [name-suffix-cut]", self.game.run("check").stderr)
        self.assertEqual(self.game.run("check", "--all").stderr.count("warning:"), 30)

    def test_sarif(self):
        tree = self.tree({"my gäme/" + ENGINE: S + "stray [x](y) words"})
        sarif = json.loads(tree.run("check", "my gäme", "--format", "sarif").stdout)
        (result,) = sarif["runs"][0]["results"]
        self.assertEqual((sarif["version"], result["level"]), ("2.1.0", "warning"))
        self.assertEqual(sarif["runs"][0]["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], result["ruleId"])
        self.assertEqual(
            result["locations"][0]["physicalLocation"],
            {"artifactLocation": {"uri": "my%20g%C3%A4me/" + ENGINE}, "region": {"startLine": 2}},
        )
