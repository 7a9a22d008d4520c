"""Each diagnostic of `check`, what stays quiet, and the means of using it as a gate."""

import json
import re

from harness import ANDROID_RULES, DEMO, ENGINE, LEVELS, PROFILES, ROOT, Case, rule, run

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
P = "[Android_Default DeviceProfile]\n"
S = "[SystemSettings]\n"
R = ANDROID_RULES + "\n"
GPU, MODEL = ("GpuFamily", "Regex", "Zeta"), ("DeviceModel", "Equal", "X")
TWO_PLATFORMS = {"cvarc.yaml": "platforms: [Android, IOS]"}
SCHEMA = "cvars:\n  r.Shadow.Size: {type: int, min: 1, max: 9}\n  r.Wire: {flags: [cheat]}\n  r.Mip1: {}"


def policy(text):
    return {"cvarc.yaml": f"platforms: [Android]\npolicy:\n  - {text}"}


# The code, its severity, the file that has the fault and the line, a part of the message, and any other files.
FAULTS = [
    ("encoding", "warning", ENGINE, S.encode("utf-16-le"), 1, "UTF-16"),
    ("encoding", "warning", ENGINE, b"[SystemSettings]\n; \xe9\nr.X=\xe9", 3, "not UTF-8"),
    ("not-a-header", "warning", ENGINE, "[Other]\n  [SystemSettings]\nr.X=1", 2, "land in [Other]"),
    ("not-a-header", "warning", ENGINE, "[SystemSettings] ; see [X]\nr.X=1", 1, "opens a section named"),
    ("not-a-header", "warning", PROFILES, "[ Low DeviceProfile ]\nDeviceType=Android", 1, "opens a section named"),
    ("not-a-header", "warning", LEVELS, "[Other]\nShadowQuality@1]\nr.A=1", 2, "land in [Other]"),
    ("not-a-header", "warning", LEVELS, "[Other]\n[ShadowQuality@1] (a=b)\nr.A=1", 2, "land in [Other]"),
    ("not-a-header", "warning", LEVELS, "[ShadowQuality@1] ; low\nr.A=1\nr.B=1", 1, "are ignored"),
    ("not-a-header", "warning", LEVELS, "[ShadowQuality@1] ; see [doc]\nr.A=1", 1, "opens a section named"),
    ("not-a-header", "warning", PROFILES, "[ Low DeviceProfile ]\n+CVars=r.X=1", 1, "opens a section named"),
    ("comment-in-value", "warning", PROFILES, "[X DeviceProfile]\nBaseProfileName=Low ; why", 2, "not 'Low'"),
    ("joined-line", "warning", PROFILES, P + "+CVars=r.X=1 \\\n  +CVars=r.Y", 2, "joins the next line"),
    ("malformed-cvar-entry", "warning", PROFILES, P + "+CVars=r.X==1", 2, "second '='"),
    ("malformed-cvar-entry", "warning", PROFILES, P + "+CVars=r.X=1, r.Y=2", 2, "so r.Y is untouched"),
    ("malformed-cvar-entry", "warning", ENGINE, S + "r.X=1 r.Y=2", 2, "so r.Y is untouched"),
    ("malformed-cvar-entry", "warning", PROFILES, "[F DeviceProfileFragment]\n+CVars=r.X =1", 2, "ends with a space"),
    ("missing-plus", "warning", PROFILES, R + rule("Low", GPU) + rule("Low", MODEL)[1:], 3, "replaces"),
    (
        "missing-plus",
        "warning",
        PROFILES,
        P + "FragmentIncludes=F\nFragmentIncludes=G\n[G DeviceProfileFragment]",
        3,
        "'F'",
    ),
    ("unread-level", "warning", LEVELS, "[ShadowQuality]\nr.A=1", 1, "no '@'"),
    ("unread-file", "warning", "DefaultEngine.ini", S + "r.X=1", 1, "no layer reads"),
    ("unread-file", "warning", "Platforms/Android/AndroidEngine.ini", S + "r.X=1", 1, "no layer reads"),
    ("unread-file", "warning", "Config/Platforms/Android/AndroidEngine.ini", S + "r.X=1", 1, "no layer reads"),
    ("unknown-platform", "warning", "Config/Andriod/AndriodEngine.ini", S + "r.X=1", 1, "did you mean 'Android'"),
    ("unknown-platform", "warning", PROFILES, "[X DeviceProfile]\nDeviceType=Andriod", 2, "did you mean 'Android'"),
    (
        "wrong-file",
        "warning",
        "Config/IOS/IOSDeviceProfiles.ini",
        P + "+CVars=r.X=1",
        1,
        "it is for Android",
        TWO_PLATFORMS,
    ),
    ("unknown-section", "warning", ENGINE, "[System Settings]\nr.X=1", 1, "did you mean 'SystemSettings'"),
    ("unknown-section", "warning", ENGINE, "[/Script/Engine.RenderSettings]\nr.X=1", 1, "RendererSettings"),
    ("unknown-section", "warning", PROFILES, R.replace("Rules", "Rule") + rule("Low", GPU), 1, "MatchingRules"),
    ("wrong-file", "warning", "Config/IOS/IOSDeviceProfiles.ini", R + rule("Low", GPU), 1, "it is for Android"),
    (
        "wrong-file",
        "warning",
        ENGINE,
        "[Mine]\nr.X=1",
        1,
        "Game ini",
        {"cvarc.yaml": "sections: [{type: Game, name: Mine}]"},
    ),
    ("wrong-entry-form", "warning", PROFILES, P + "+CVarsSmaller=r.X=1", 2, "'CVars_Smaller'"),
    ("wrong-entry-form", "warning", PROFILES, R + "+MatchProfiles=(Profile=Low)", 2, "'MatchProfile'"),
    (
        "wrong-entry-form",
        "warning",
        LEVELS,
        "[ShadowQuality@0]\n+CVars=r.A=1",
        2,
        "no CVars list",
        {ENGINE: "[SystemSettings]\n; cvarc: allow wrong-entry-form\n+CVars=r.B=1"},
    ),
    ("profile-header", "warning", PROFILES, "[Low  DeviceProfile]\n+CVars=r.X=1", 1, "extra space"),
    ("removal-missed", "warning", PROFILES, P + "-CVars_Smaller=r.E=1.0", 2, "very same list"),
    ("removal-missed", "warning", PROFILES, R + rule("Low", GPU) + "-" + rule("Lwo", GPU)[1:], 3, "very same text"),
    (
        "removal-missed",
        "warning",
        PROFILES,
        P + "+FragmentIncludes=F\n-FragmentIncludes=f\n[F DeviceProfileFragment]",
        3,
        "'F' stays",
    ),
    (
        "beaten-by-engine",
        "warning",
        PROFILES,
        R + rule("Low", GPU) + rule("Low", MODEL),
        2,
        "MatchProfile is cleared",
        {"Engine/Config/Android/AndroidDeviceProfiles.ini": R + "!MatchProfile=ClearArray"},
    ),
    (
        "beaten-by-engine",
        "warning",
        PROFILES,
        "[X DeviceProfile]\nBaseProfileName=Low",
        2,
        "and not Low",
        {"Engine/Config/Android/AndroidDeviceProfiles.ini": "[X DeviceProfile]\nBaseProfileName=Android_Default"},
    ),
    (
        "beaten-by-engine",
        "warning",
        ENGINE,
        "[PlatformMemoryBuckets]\nLargerMemoryBucket_MinGB=8",
        2,
        "is 6 and not 8",
        {"Engine/Config/Android/AndroidEngine.ini": "[PlatformMemoryBuckets]\nLargerMemoryBucket_MinGB=6"},
    ),
    ("sticky-member", "warning", LEVELS, "[ShadowQuality@1]\n-r.A=1", 2, "@1 does not list r.A"),
    ("comment-is-entry", "warning", ENGINE, S + "#r.X=1", 2, "'#r.X'"),
    ("comment-in-value", "warning", PROFILES, P + "+CVars=r.X=True ; why", 2, "reads as 0"),
    ("open-brace", "warning", ENGINE, "[Other]\n; {\n" + S + "r.X=1\n; }", 2, "next 3 lines"),
    ("joined-line", "warning", ENGINE, S + "; in C:\\\nr.X=1", 2, "joins the next line"),
    ("value-cut", "warning", ENGINE, S + "r.X=http://a", 2, "'http:'"),
    ("value-cut", "warning", ENGINE, S + "; off|on=1", 2, "'|' ends the line"),
    ("value-cut", "warning", ENGINE, S + "r.X={a}", 2, "braces are deleted"),
    ("value-cut", "warning", ENGINE, S + 'r.X="a" b', 2, "closing quote"),
    ("ignored-line", "warning", PROFILES, P + "!CVars", 2, "nothing is cleared"),
    ("ignored-line", "warning", ENGINE, "r.X=1\n" + S, 1, "before the first header"),
    ("ignored-line", "warning", ENGINE, S + "r.X 1", 2, "ignored"),
    ("stray-operator", "warning", PROFILES, P + "+ CVars=r.X=1", 2, "' CVars'"),
    ("stray-operator", "warning", ENGINE, S + "r.X=1\n=====", 3, "starts with '='"),
    ("name-suffix-cut", "warning", ENGINE, S + "r.Tap_2=1", 2, "sets 'r.Tap'"),
    ("malformed-cvar-entry", "warning", PROFILES, P + "+CVars=r.X 1", 2, "dropped"),
    ("malformed-cvar-entry", "warning", PROFILES, P + '+CVars=r.X="2"', 2, "reads as 0"),
    ("missing-plus", "warning", PROFILES, P + "CVars=r.X=1", 2, "r.E is lost"),
    ("unknown-parent", "warning", PROFILES, P + "BaseProfileName=Lwo", 2, "did you mean 'Low'"),
    ("unknown-fragment", "warning", PROFILES, P + "+FragmentIncludes=F", 2, "[F DeviceProfileFragment]"),
    ("unknown-bucket", "warning", PROFILES, P + "+CVars_Large=r.X=1\n+CVars_Large=r.Y=1", 2, "'CVars_Larger'"),
    ("unknown-group", "warning", LEVELS, "[ShadowQualty@0]\nr.A=1", 1, "did you mean 'ShadowQuality'"),
    ("unread-level", "warning", LEVELS, "[ShadowQuality@4]\nr.A=1\n[ShadowQuality@High]\nr.A=1", 1, "@4 and @High"),
    ("unread-file", "warning", "Config/DefaultDeviceProfile.ini", P + "+CVars=r.X=1", 1, "no layer reads"),
    ("unread-file", "warning", "Config/Android/DefaultEngine.ini", S + "r.X=1", 1, "no layer reads"),
    ("unread-file", "warning", "Config/WindowsNoEditor/WindowsNoEditorEngine.ini", S + "r.X=1", 1, "no layer reads"),
    ("unread-file", "warning", "Config/ConsoleVariables.ini", "[Startup]\nr.X=1", 1, "no layer reads"),
    ("wrong-file", "warning", "Config/DefaultGame.ini", S + "r.X=1", 1, "Engine ini"),
    ("wrong-file", "warning", PROFILES, "[ShadowQuality@0]\nr.A=1", 1, "Scalability ini"),
    ("wrong-entry-form", "warning", LEVELS, "[ShadowQuality@0]\n+CVars=r.A=1", 2, "no CVars list"),
    ("wrong-entry-form", "warning", PROFILES, P + "r.X=1", 2, "does nothing"),
    ("wrong-entry-form", "warning", PROFILES, P + "+CVar=r.X=1", 2, "did you mean 'CVars'"),
    ("profile-header", "warning", PROFILES, "[Low]\n+CVars=r.X=1", 1, "no profile"),
    ("removal-missed", "warning", PROFILES, P + "-CVars=r.e=1.0", 2, "'r.E=1.0' stays"),
    ("removal-missed", "warning", PROFILES, "[Low DeviceProfile]\n-CVars=r.E=1.0", 2, "from Android_Default"),
    (
        "removal-missed",
        "warning",
        PROFILES,
        R + rule("Low", GPU) + "-" + rule("Low", GPU)[1:].replace(",", ", "),
        3,
        "very same text",
    ),
    ("idle-removal", "note", PROFILES, P + "-CVars=r.X=1", 2, "matches no entry"),
    (
        "beaten-by-engine",
        "warning",
        LEVELS,
        "[ShadowQuality@0]\nr.A=7",
        2,
        "is 8 and not 7",
        {"Engine/Config/Android/AndroidScalability.ini": "[ShadowQuality@0]\nr.A=8"},
    ),
    ("repeated-entry", "note", ENGINE, S + "r.X=1\nr.X=2", 2, "line 3"),
    ("rule-without-profile", "warning", PROFILES, R + rule("Lwo", GPU), 2, "did you mean 'Low'"),
    ("hidden-rule", "warning", PROFILES, R + rule("Low", GPU) + rule("Android_Default", MODEL, GPU), 3, "rule for Low"),
    ("hidden-rule", "warning", PROFILES, R + rule("Low") + rule("Android_Default", GPU), 3, "never win"),
    ("dead-pattern", "warning", PROFILES, R + rule("Low", ("GpuFamily", "Regex", "[8-11]")), 2, "never matches"),
    ("unknown-fact", "warning", PROFILES, R + rule("Low", ("GpuFamly", "Equal", "x")), 2, "'GpuFamily'"),
    ("bad-pattern", "error", PROFILES, R + rule("Low", ("GpuFamily", "Regex", r"(a)\1")), 2, "back-reference"),
    ("bad-rule", "error", PROFILES, R + rule("Low", ("GpuFamily", "Regx", "a")), 2, "'CMP_Regex'"),
    ("bad-rule", "error", PROFILES, R + rule("Low", GPU)[:-2], 2, "')' is missing"),
    (
        "level-outranked",
        "warning",
        LEVELS,
        "[ShadowQuality@0]\nr.A=7",
        2,
        "at 5 with the tag DeviceProfile",
        {PROFILES: P + "+CVars=r.A=5"},
    ),
    (
        "never-wins",
        "warning",
        ENGINE,
        "[/Script/Engine.RendererSettings]\nr.X=1\n" + S + "r.X=2",
        2,
        "outranks ProjectSetting",
    ),
    ("never-wins", "warning", ENGINE, "[ConsoleVariables]\nr.E=2", 2, "DeviceProfile outranks"),
    (
        "option-locked",
        "warning",
        PROFILES,
        "[Low DeviceProfile]\n+CVars=r.A=1\n+CVars=r.B=1",
        2,
        "ShadowQuality option does nothing on Low",
    ),
    ("option-locked", "warning", ENGINE, "[ConsoleVariables]\nsg.ShadowQuality=1", 2, "outranks the menu"),
    ("pinned-member", "note", PROFILES, P + "+CVars=r.A=1", 2, "holds r.A"),
    ("sticky-member", "warning", LEVELS, "[ShadowQuality@3]\nr.X=1\nr.Y=1", 2, "@0, @1, @2 and @Cine"),
    (
        "shared-member",
        "warning",
        LEVELS,
        "".join(f"[TextureQuality@{level}]\nr.A=1\n" for level in range(4)),
        2,
        "both",
    ),
    (
        "saved-levels-win",
        "warning",
        "Config/DefaultGameUserSettings.ini",
        "[ScalabilityGroups]\nsg.ShadowQuality=3",
        2,
        "Low",
        {PROFILES: "[Low DeviceProfile]\n+CVars=sg.ShadowQuality=0"},
    ),
    ("early-group-set", "warning", ENGINE, S + "sg.ShadowQuality=1", 2, "resets it to 3"),
    ("bad-level", "warning", PROFILES, P + "+CVars=sg.ShadowQuality=Cine", 2, "reads as 0"),
    ("bad-level", "warning", PROFILES, P + "+CVars=sg.ShadowQuality=5", 2, "no level 5"),
    ("unknown-cvar", "warning", PROFILES, P + "+CVars=sg.ShadowQualty=1", 2, "'sg.ShadowQuality'"),
    ("unknown-cvar", "warning", ENGINE, S + "r.ShadowSize=1", 2, "'r.Shadow.Size'", {"cvars.yaml": SCHEMA}),
    ("unknown-cvar", "warning", ENGINE, S + "r.Other=1", 2, "unknown", {"cvars.yaml": SCHEMA + "\ncomplete: true"}),
    ("wrong-type", "warning", ENGINE, S + "r.Shadow.Size=1.5", 2, "reads as 1", {"cvars.yaml": SCHEMA}),
    ("out-of-range", "warning", ENGINE, S + "r.Shadow.Size=10", 2, "maximum", {"cvars.yaml": SCHEMA}),
    ("cheat-refused", "warning", ENGINE, S + "r.Wire=1", 2, "cheat", {"cvars.yaml": SCHEMA}),
    (
        "not-scalability",
        "warning",
        LEVELS,
        "[ShadowQuality@0]\nr.Shadow.Size=1",
        2,
        "cvars.yaml:2",
        {"cvars.yaml": SCHEMA},
    ),
    ("bad-waiver", "warning", ENGINE, S + "; cvarc: allow stiky-member", 2, "'sticky-member'"),
    ("unselected-profiles", "note", PROFILES, "[Spare DeviceProfile]\nDeviceType=Android", 1, "Spare"),
    ("matching-rules", "note", PROFILES, P + "+MatchingRules=(RuleName=x)", 2, "not checked"),
    (
        "policy",
        "error",
        PROFILES,
        P + "+CVars_Tiniest=r.X=5",
        2,
        "at most 4",
        policy("{cvar: r.X, under: Low, max: 4}"),
    ),
    ("policy", "error", PROFILES, P + "+CVars=r.X=0.5", 2, "at least 1", policy("{cvar: r.X, min: 1}")),
    ("policy", "error", ENGINE, S + "r.X=0", 2, "must be true", policy("{cvar: r.X, value: true}")),
    ("policy", "error", ENGINE, S + "r.X=0", 2, "must not be set", policy("{cvar: r.X, banned: true}")),
    (
        "policy",
        "error",
        PROFILES,
        P + "+CVars_Larger=r.X=1",
        2,
        "in bucket Larger",
        policy("{cvar: r.X, uniform: true}"),
    ),
    ("policy", "error", "cvarc.yaml", policy("{cvar: r.X, value: 1}")["cvarc.yaml"], 3, "unset"),
    ("policy", "error", "cvarc.yaml", policy("{cvar: r.E, under: Lwo, max: 1}")["cvarc.yaml"], 3, "did you mean 'Low'"),
]

QUIET = [
    {ENGINE: S + "r.X=1 ; a note, http://a {b} c|d\nr.Y=2// note\nr.Z=False ; note\nA title\n  ; a remark"},
    {ENGINE: "[Other]\nUrl=http://a\n ; x=1\nList={\n1,\n2}\n#K=1"},
    {PROFILES: P + " ;+CVars=r.X=1\n-CVars=r.E=1.0\n+CVars=r.E=2\n;+X={\n;1}"},
    {PROFILES: P + "-CVars=r.E=1\n+CVars=r.E=2"},
    {PROFILES: R + rule("Low", MODEL, GPU) + rule("Android_Default", GPU).replace(",Match", ",\\\nMatch")},
    {
        PROFILES: R
        + rule("Low", GPU, ("PreviousRegexMatch", "Less", "5"))
        + rule("Android_Default", GPU, ("GlVersion", "Regex", "(.)"), ("PreviousRegexMatch", "Less", "5"))
    },
    {ENGINE: S + "r.X=1", "Config/Android/AndroidEngine.ini": S + "r.X=2"},
    {
        LEVELS: "[ShadowQuality@0]\nr.A=7",
        "Engine/Config/Android/AndroidScalability.ini": "[ShadowQuality@0]\nr.A=8",
        "Config/Android/AndroidScalability.ini": "[ShadowQuality@0]\nr.A=7",
    },
    {LEVELS: "[ShadowQuality@0]\nr.A=7", PROFILES: "[Low DeviceProfile]\n+CVars=r.A=1"},
    {
        "Config/IOS/IOSEngine.ini": S + "r.X=1",
        "Config/Custom/Store/DefaultEngine.ini": S + "r.X=1",
        "Config/Notes.ini": "[A]\nb=1",
    },
    {ENGINE: S + "r.Other=1\nr.Mip2=1\nr.Shadow.Size=2.0", "cvars.yaml": SCHEMA},
    {
        ENGINE: S + "r.Lod.Max=1\nr.Quality.SSR=1\nr.Text=a=b.c\nr.List=1,2.5",
        "cvars.yaml": "cvars: {r.Lod.Min: {}, r.Quality.SSS: {}}",
    },
    {
        "Config/IOS/IOSDeviceProfiles.ini": P
        + "+CVars=r.X=1\n[IOS DeviceProfile]\nDeviceType=IOS\nBaseProfileName=Low",
        **TWO_PLATFORMS,
    },
    {
        ENGINE: S + 'ui.Prompt="=1"\ng.Map=0,a.b=1',
        "cvars.yaml": "cvars: {ui.Prompt: {type: string}, g.Map: {type: string}}",
    },
    {"Config/Switch/SwitchDeviceProfiles.ini": "[Dock DeviceProfile]\nDeviceType=Switch\n+CVars=r.X=1"},
    {BASE_LEVELS: "[ShadowQuality@0] ; no header\n[ShadowQuality@1]\nr.A=1\n#r.B=1"},
    {ENGINE: S + "r.X=1.0", **policy("{cvar: r.X, value: 1, uniform: true, min: 1, max: 1}")},
]


class Findings(Case):
    def test_each_fault_gives_one_finding_at_its_line(self):
        for code, severity, name, text, line, part, *others in FAULTS:
            with self.subTest(code, text=text):
                found = self.tree({**STOCK, name: text, **dict(*others)}, "ue5.4").findings("--notes")
                mine = [item for item in found if item["code"] == code]
                self.assertEqual(
                    [(item["severity"], item["file"], item["line"]) for item in mine], [(severity, name, line)], found
                )
                self.assertIn(part, mine[0]["message"])
                self.assertEqual([item for item in found if item not in mine and item["severity"] != "note"], [])

    def test_ordinary_config_is_quiet(self):
        for files in QUIET:
            with self.subTest(files):
                self.assertEqual(self.tree({**STOCK, **files}, "ue5.4").findings(), [])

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
        tree = self.tree({**STOCK, **QUIET[-2]}, "ue5.4")
        self.assertIn("not-a-header", [item["code"] for item in tree.findings("--engine-findings")])

    def test_a_finding_names_its_profiles_and_the_other_line(self):
        tree = self.tree({**STOCK, LEVELS: "[ShadowQuality@0]\nr.A=7", ENGINE: S + "r.A=1"}, "ue5.4")
        (found,) = tree.findings()
        self.assertEqual((found["profile_count"], found["platforms"]), (2, ["Android"]))
        self.assertEqual((found["related"][0]["file"], found["related"][0]["line"]), (ENGINE, 2))

    def test_every_code_is_documented_and_tested(self):
        codes = [
            item["id"]
            for item in json.loads(run("check", DEMO, "--format", "sarif").stdout)["runs"][0]["tool"]["driver"]["rules"]
        ]
        documented = re.findall(r"^\| `([a-z-]+)` \|", (ROOT / "docs" / "diagnostics.md").read_text(), re.M)
        self.assertEqual(sorted(documented), sorted(codes))
        tests = "".join(path.read_text() for path in (ROOT / "tests").glob("*/test_*.py"))
        self.assertEqual([code for code in codes if f'"{code}",' not in tests and f"[{code}]" not in tests], [])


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

    def test_a_waiver_covers_its_code_on_the_next_line(self):
        self.game.write(
            {
                ENGINE: S + "; cvarc: allow policy, name-suffix-cut because\n; more\n"
                "r.A_1=1\nr.B_1=1\n; cvarc: allow policy\nr.C_1=1"
            }
        )
        self.assertEqual([item["line"] for item in self.game.findings() if item["code"] == "name-suffix-cut"], [5, 7])

    def test_a_baseline_survives_moved_lines_and_lets_new_findings_through(self):
        self.game.run("check", "--werror", "--write-baseline", "base.json")
        self.game.write({ENGINE: "; moved\n" + S + "r.Z=1\nr.Tap_2=1\n"})
        self.assertIn("1 in the baseline", self.game.run("check", "--werror", "--baseline", "base.json").stdout)
        self.game.write({ENGINE: S + "r.Tap_2=1\n[ConsoleVariables]\nr.Tap_2=1"})
        self.assertEqual([item["line"] for item in self.game.findings("--baseline", "base.json")], [4])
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
