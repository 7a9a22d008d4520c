"""bake, show, explain, list, ini, inspect and console, as a user meets them."""

import os
import pty
import re
import select
import subprocess
from pathlib import Path

from harness import CVARC, DEMO, ENGINE, LEVELS, PROFILES, Case, run

GAME = {
    ENGINE: '[SystemSettings]\nt.MaxFPS=120\nr.Text="a\\tb\\\\c\\n\\033[31m"\n[/Script/Engine.Engine]\nr.Shadow=7\n',
    LEVELS: "[ShadowQuality@0]\nr.Shadow=512\nr.Soft=0\n[ShadowQuality@1]\nr.Shadow=2048\nr.Soft=1\n",
    PROFILES: """
    [Android DeviceProfile]
    DeviceType=Android
    +CVars=r.Shadow=1024
    [Android_Low DeviceProfile]
    BaseProfileName=Android
    +CVars=r.Shadow=128
    -CVars=r.Shadow=128
    +CVars=r.Shadow=256
    +CVars=sg.ShadowQuality=0
    +CVars_Tiniest=r.Shadow=64
    [Linux DeviceProfile]
    DeviceType=Linux
    +CVars=r.Shadow=4096
    """,
    "Config/Old.ini": "[SystemSettings]\nr.Shadow=9\n",
}


class Commands(Case):
    def setUp(self):
        self.game = self.tree(GAME)
        self.game.run("bake", "-o", "out")

    def test_every_command_has_help_with_an_example(self):
        names = re.findall(r"^  ([a-z]+(?: [a-z]+)?)  ", run("--help").stdout, re.M)
        self.assertGreaterEqual(len(names), 11)
        for name in names:
            text = run(*name.split(), "--help").stdout
            self.assert_has(text, f"Usage: cvarc {name}", f"Example:\n  cvarc {name}")
        self.assertRegex(run("--version").stdout, r"^cvarc \d+\.\d+\.\d+\n$")

    def test_what_cannot_run_exits_with_2_and_suggests(self):
        (self.game.folder / "empty").mkdir()
        rows = [
            ("shwo", "did you mean 'show'"),
            ("list profile", "did you mean 'profiles'"),
            ("show --profle x", "did you mean '--profile'"),
            ("show --profile Android_Lwo", "did you mean 'Android_Low'"),
            ("show --platform Andriod", "did you mean 'Android'"),
            ("show out/Android.cvb --profile Android_Lwo", "did you mean 'Android_Low'"),
            ("show", "Android and Linux"),
            ("explain r.Shadw --profile Linux", "did you mean 'r.Shadow'"),
            ("explain r.Shadw out/Linux.cvb", "did you mean 'r.Shadow'"),
            ("show --profile Linux --bucket Large", "did you mean 'Larger'"),
            ("show --format xml", "choose from text, tsv and json"),
            ("show --dialect unreal", "ue5.8"),
            ("show --set r.A", "NAME=VALUE"),
            ("show --profile Linux --set sg.ShadowQuality=Cine", "takes an int"),
            ("show out/Linux.cvb --set sg.ShadowQuality=Cine", "takes an int"),
            ("show --layer DeviceProfile=Config/Old.ini", "did you mean 'DeviceProfiles'"),
            ("show --saved DefaultEngine=Config/Old.ini", "did you mean 'Engine'"),
            ("show nowhere", "nowhere: error: there is no such"),
            ("show --engine nowhere", "no engine folder"),
            ("bake empty -o x", "empty: error: there are no ini files"),
            ("bake -o x --set a=1", "does not take --set"),
            ("bake -o x --user-settings u", "does not take --user-settings"),
            ("bake -o x.cvb", "one file holds one platform"),
            ("bake", "-o"),
            ("show out/Linux.cvb --platform Android", "contradicts"),
            ("show out/Linux.cvb --build shipping", "contradicts"),
            ("show out/Linux.cvb --engine x", "cannot change a blob"),
            ("ini --type Scalabilty", "did you mean 'Scalability'"),
            ("ini --type Engine --section SystemSetting", "did you mean"),
            ("inspect none.cvb", "cannot read"),
            ("show a b", "too many"),
            ("explain", "missing"),
        ]
        for line, hint in rows:
            with self.subTest(line):
                done = self.game.run(*line.split(), status=2)
                self.assertEqual(done.stdout, "")
                self.assertIn(hint, done.stderr)

    def test_files_without_content_do_not_bake(self):
        self.assertIn("nothing to bake", self.tree({ENGINE: "; soon"}).run("bake", "-o", "out", status=2).stderr)

    def test_a_failed_bake_leaves_every_earlier_output(self):
        before = {path: path.read_bytes() for path in (self.game.folder / "out").iterdir()}
        self.game.write({ENGINE: "[SystemSettings]\nr.New=1", "Config/Linux/LinuxScalability.ini": "[Gap@1]"})
        self.game.run("bake", "-o", "out", status=1)
        self.assertEqual({path: path.read_bytes() for path in (self.game.folder / "out").iterdir()}, before)

    def test_a_blob_shows_what_its_sources_do(self):
        self.game.write({"u.ini": "[ScalabilityGroups]\nsg.ShadowQuality=1\n[CVars]\nr.Mine=2"})
        for args in (
            [],
            ["--bucket", "Tiniest"],
            ["--set", "sg.ShadowQuality=7", "--set", "r.New=On"],
            ["--user-settings", "u.ini"],
            ["--launch", "-dpcvars=r.Shadow=1 -forcedpcvars=r.F=True -MemBucket=5"],
            ["--set", "sg.ResolutionQuality=50.0"],
        ):
            with self.subTest(args):
                self.assertEqual(
                    self.game.show("out/Android.cvb", "--profile", "android_low", *args),
                    self.game.show("--profile", "Android_Low", *args),
                )

    def test_set_and_launch_honour_the_schema_on_sources_and_blobs(self):
        schema = "cvars: {r.N: {type: int, min: 1, max: 3}, r.Wire: {flags: [cheat]}}"
        tree = self.tree({ENGINE: "[SystemSettings]\nr.N=1", "s.yaml": schema, "cvarc.yaml": "schema: s.yaml"})
        tree.run("bake", "--platform", "Android", "-o", "a.cvb")
        for source in (".", "a.cvb"):
            for value, why in (("1.5", "takes an int"), ("0", "is at least 1"), ("4", "is at most 3")):
                self.assertIn(why, tree.run("show", source, "--set", f"r.N={value}", status=2).stderr)
            self.assertEqual(tree.show(source, "--set", "r.N=3", "--launch", "-dpcvars=r.Wire=1"), {"r.N": "3 Console"})
        self.assertIn("r.N", tree.show("a.cvb", platform="Android_ASTC"))

    def test_a_blob_says_where_it_differs_from_its_engine(self):
        tree = self.tree(
            {ENGINE: "[SystemSettings]\nr.N=1", "u.ini": "[ScalabilityGroups]\nsg.ShadowQuality=1"}, "ue4.27"
        )
        tree.run("bake", "--platform", "Android", "-o", "a.cvb")
        self.assertIn("tag GameSetting", tree.raw("show", "a.cvb", "--user-settings", "u.ini").stderr)
        self.assertIn("this engine skips", tree.raw("show", "a.cvb", "--launch=-dpcvars=sg.ShadowQuality=0").stderr)

    def test_a_default_profile_without_a_section_finds_its_platform(self):
        tree = self.tree({"Config/Android/AndroidEngine.ini": "", "Config/Windows/WindowsGame.ini": ""}, "ue4.27")
        for profile, platform in (("Android_Default", "Android"), ("WindowsNoEditor", "Windows")):
            self.assertEqual(tree.json("show", "--profile", profile)["platform"], platform)

    def test_native_reads_an_overriding_cvars_entry_as_meant(self):
        shown = self.game.show(
            "--profile", "Android_Low", "--launch", '"-ini:DeviceProfiles:[Android_Low DeviceProfile]:CVars=r.New = 1"'
        )
        self.assertEqual(shown, {**self.game.show("--profile", "Android_Low"), "r.New": "1 DeviceProfile"})

    def test_users_text_stays_text(self):
        self.assertEqual(self.game.show()["r.Text"], "a\\tb\\\\c\\n\033[31m SystemSettingsIni")
        shown = self.game.json("show", "--platform", "Linux")["cvars"]
        self.assertIn("a\tb\\c\n\033[31m", [cvar["value"] for cvar in shown])
        self.assertNotIn("\033", self.game.run("show", "--platform", "Linux").stdout)

    def test_explain_names_the_winner_every_loser_and_idle_lines(self):
        answer = self.game.json("explain", "R.SHADOW", "--profile", "Android_Low")
        self.assertEqual((answer["name"], answer["value"], answer["winner"]["line"]), ("r.Shadow", "256", 8))
        self.assertEqual(
            [(loser["value"], loser["reason"]) for loser in answer["losers"]],
            [
                ("1024", "overridden by profile Android_Low"),
                ("512", "DeviceProfile outranks Scalability"),
                ("2048", "DeviceProfile outranks Scalability"),
                ("128", f"removed by {PROFILES}:7"),
                ("128", "a removal"),
            ],
        )
        self.assertIn(f"chosen by sg.ShadowQuality=0 at {PROFILES}:9", answer["losers"][1]["route"])
        self.assertEqual(
            {line["value"]: line["reason"] for line in answer["elsewhere"]},
            {
                "7": "this boot does not apply this section",
                "64": "only for bucket Tiniest",
                "9": "this boot of Android does not read this file",
            },
        )
        self.assertEqual(answer["lines_in_other_profiles"], 1)
        text = self.game.run("explain", "r.Shadow", "--profile", "Android_Low").stdout
        self.assertTrue(text.startswith("r.Shadow = 256, set by DeviceProfile\n"))

    def test_an_entry_that_only_has_the_name_as_its_value_is_still_an_entry(self):
        tree = self.tree({LEVELS: "[Preview]\n+Skipped=r.Pool\n", ENGINE: "[SystemSettings]\nr.Pool=1\n"})
        reasons = [line["reason"] for line in tree.json("explain", "r.Pool")["elsewhere"]]
        self.assertEqual(reasons, ["this boot does not apply this section"])

    def test_explain_on_a_blob_uses_its_origins(self):
        answer = self.game.json("explain", "r.Shadow", "out/Android.cvb", "--profile", "Android_Low")
        self.assertEqual((answer["winner"]["file"], answer["winner"]["line"]), ("Project/" + PROFILES, 8))
        self.assertEqual([loser["value"] for loser in answer["losers"]], ["512"])

    def test_lists(self):
        for source in (".", "out/Android.cvb"):
            tsv = self.game.run("list", "profiles", source, "--platform", "Android", "--format", "tsv").stdout
            self.assertEqual(tsv, "Android\t\tAndroid\nAndroid_Low\tAndroid\tAndroid\n")
            (group,) = self.game.json("list", "groups", source, "--profile", "Android_Low")["groups"]
            self.assertEqual((group["levels"], group["default"], group["level"]), (2, 1, "0"))
            self.assertEqual([pin["name"] for pin in group["pinned"]], ["r.Shadow"])
        self.assertRegex(self.game.run("list", "profiles").stdout, r"^Android .*default\n  Android_Low .*\nLinux ")

    def test_a_blob_holds_the_profiles_of_its_platform(self):
        self.game.write(
            {
                "cvarc.yaml": "platforms: {Deck: {parent: Linux}}",
                "Config/Deck/DeckDeviceProfiles.ini": "[Any DeviceProfile]\n"
                "[Deck DeviceRules]\n+MatchProfile=(Profile=Android_Low)",
            }
        )
        self.game.run("bake", "-o", "deck.cvb")
        names = [profile["name"] for profile in self.game.json("list", "profiles", "deck.cvb")["profiles"]]
        self.assertEqual(names, ["Android_Low", "Any", "Deck", "Linux"])

    def test_ini_says_why(self):
        args = ("--section", "Android_Low DeviceProfile", "--key", "CVars")
        self.assertEqual(
            self.game.ini(*args, kind="DeviceProfiles"), {args[1]: {"CVars": ["r.Shadow=256", "sg.ShadowQuality=0"]}}
        )
        self.assertRegex(
            self.game.run("ini", "--type", "DeviceProfiles", *args, "--why").stdout,
            rf"\+CVars=r.Shadow=128 +{PROFILES}:6 +removed by {PROFILES}:7",
        )

    def test_inspect_accounts_for_every_byte_and_shipping_has_no_origins(self):
        self.game.run("bake", "-o", "ship", "--build", "shipping")
        for folder, has_origins in (("out", True), ("ship", False)):
            info = self.game.json("inspect", f"{folder}/Android.cvb")
            self.assertEqual(info["bytes"], 28 + sum(16 + section["bytes"] for section in info["sections"]))
            self.assertEqual("origins" in [section["name"] for section in info["sections"]], has_origins)

    def test_a_damaged_blob_is_named_with_its_fault(self):
        good = (self.game.folder / "out/Android.cvb").read_bytes()
        for damaged, cause in (
            (good[:-1], "truncated"),
            (good[:-1] + b"\xff", "checksum"),
            (b"text", "not a cvarc blob"),
            (good[:8] + b"\2" + good[9:], "newer format"),
        ):
            self.game.write({"bad.cvb": damaged})
            for command in ("inspect", "show", "console"):
                self.assert_has(self.game.run(command, "bad.cvb", status=1).stderr, "bad.cvb: error:", cause)


class Console(Case):
    def setUp(self):
        self.folder = self.tree({}).folder
        self.blob = self.folder / "demo.cvb"
        run("bake", DEMO, "--platform", "Android", "-o", self.blob)

    def test_from_a_pipe_with_the_schemas_types_and_help(self):
        lines = "t.maxfps 50.0\nt.maxfps?\nt.maxfps lots\nr.Vulkan 0\n"
        lines += "sg.PhysicsQuality 3\np.Substeps\nexplain a.MaxVoices\nnonsense\n"
        replies = run("console", self.blob, "--profile", "Android_Low", input=lines + "exit\nt.maxfps 1\n").stdout
        self.assertTrue(replies.startswith("t.MaxFPS = \"50\"\nHELP for 't.MaxFPS':\nFrame rate limit"))
        self.assert_has(
            replies,
            't.MaxFPS = "50"      LastSetBy: Console',
            "Error: r.Vulkan is read only!",
            'p.Substeps = "8"      LastSetBy: Scalability',
            "Project/" + PROFILES,
            "Command not recognized: nonsense",
        )
        self.assertNotIn('t.MaxFPS = "1"', replies)

    def test_a_shipping_blob_hides_cheats(self):
        self.assertIn('game.ShowWind = "true"', run("console", self.blob, input="game.ShowWind 1").stdout)
        run("bake", DEMO, "--platform", "Android", "--build", "shipping", "-o", self.blob)
        self.assertIn("not recognized", run("console", self.blob, input="game.ShowWind 1").stdout)

    def test_a_terminal_has_colour_completion_and_history(self):
        if b"el_init" not in Path(CVARC).read_bytes():
            self.skipTest("cvarc was built without libedit")
        ours, theirs = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
        with subprocess.Popen(
            [CVARC, "console", self.blob], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
        ) as console:

            def type_and_wait(keys, pattern):
                os.write(ours, keys)
                seen = b""
                while not re.search(pattern, seen, re.S):
                    if not select.select([ours], [], [], 60)[0]:
                        console.kill()
                        self.fail(f"no {pattern} in {seen}")
                    seen += os.read(ours, 4096)

            type_and_wait(b"", rb"\x1b\[2mOn profile.*> ")
            type_and_wait(b"t.ma\t44\n", rb't.MaxFPS = "44".*> ')
            type_and_wait(b"r.Shadow.\t", rb"r.Shadow.Cascades.*r.Shadow.Contact.*> ")
            type_and_wait(b"\x15\x1b[A\n", rb't.MaxFPS = "44".*> ')
            os.write(ours, b"exit\n")
        self.assertEqual(console.returncode, 0)
        os.close(ours)
        os.close(theirs)
