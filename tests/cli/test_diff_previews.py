"""cvarc diff: previews of one change, devices that move, and the text of a large diff."""

import json
import os

from harness import ANDROID_RULES, ENGINE, LEVELS, PROFILES, Case, rule

SHADOWS = "".join(f"[ShadowQuality@{n}]\nr.Size={i}\nr.Soft={i}\n" for i, n in enumerate((0, 1, 2, 3, "Cine")))
PHONES = (
    "[Android DeviceProfile]\nDeviceType=Android\n+CVars=t.Fps=30\n"
    "[Low DeviceProfile]\nDeviceType=Android\nBaseProfileName=Android\n+CVars=r.Soft=7\n+CVars=sg.ShadowQuality=0\n"
    "[High DeviceProfile]\nDeviceType=Android\nBaseProfileName=Android\n+CVars=t.Fps=60\n"
)
PATCH = "[High DeviceProfile]\n-CVars=t.Fps=60\n+CVars=t.Fps=45\n+CVars=r.New=1\n"


def outline(result, kind):
    return [(c["name"], c["before"], c["after"]) for c in result["changes"] if c["kind"] == kind]


class Previews(Case):
    def game(self, dialect="native"):
        hotfix = {"fix/DefaultDeviceProfiles.ini": PATCH, "fix/DefaultScalability.ini": "[ShadowQuality@1]\nr.Size=8\n"}
        hotfix["fix/DefaultEngine.ini"] = "[ConsoleVariables]\nr.Fixed=1\n"
        return self.tree({LEVELS: SHADOWS, PROFILES: PHONES, "patch.ini": PATCH, **hotfix}, dialect)

    def test_each_preview_is_the_difference_between_two_shows(self):
        previews = (("layer", "DeviceProfiles=patch.ini"), ("set", "sg.ShadowQuality=2"), ("hotfix", "fix"))
        for dialect in ("native", "ue4.27", "ue5.6"):
            game = self.game(dialect)
            before = game.show("--profile", "High")
            for option, value in previews:
                with self.subTest(dialect=dialect, option=option):
                    after = game.show("--profile", "High", f"--{option}", value)
                    result = game.json("diff", "--profile", "High", f"--against-{option}", value, status=None)
                    self.assertNotEqual(after, before)
                    self.assertEqual(
                        {c["name"]: f'{c["after"]} {c["after_set_by"]}' for c in result["changes"]},
                        {name: held for name, held in after.items() if before.get(name) != held},
                    )

    def test_a_pinned_member_does_not_follow_the_slider(self):
        result = self.game().json("diff", "--profile", "Low", "--against-set", "sg.ShadowQuality=2", status=1)
        self.assertEqual(outline(result, "value"), [("r.Size", "0", "2"), ("sg.ShadowQuality", "0", "2")])
        self.assertTrue(result["after"].endswith("with sg.ShadowQuality=2"))

    def test_a_hotfix_names_its_lines_and_changes_levels_that_nobody_boots(self):
        result = self.game().json("diff", "--against-hotfix", "fix", status=1)
        self.assertEqual(outline(result, "level"), [("r.Size", "1", "8")])
        self.assertEqual(
            {line["file"] for c in result["changes"] for line in c["lines"]},
            {"fix/DefaultDeviceProfiles.ini", "fix/DefaultEngine.ini", "fix/DefaultScalability.ini"},
        )

    def test_a_layer_that_both_sides_have_stays_on_both(self):
        result = self.game().json("diff", "--layer", "DeviceProfiles=patch.ini", "--against-set", "r.A=1", status=1)
        self.assertEqual(outline(result, "value"), [("r.A", None, "1")])

    def test_bad_previews_are_errors_and_not_differences(self):
        game = self.game()
        game.run("bake", "--platform", "Android", "-o", "game.cvb")
        for args, cause in (
            (["--against-layer", "DeviceProfiles=absent.ini"], "absent.ini"),
            (["--against-hotfix", "absent"], "absent"),
            (["--against-set", "sg.ShadowQuality=high"], "high"),
            (["game.cvb", "--against-set", "r.A=1"], "not a blob"),
        ):
            with self.subTest(args):
                self.assertIn(cause, game.run("diff", *args, status=2).stderr)


class Devices(Case):
    def setUp(self):
        def side(pattern):
            rules = rule("High", ("GpuFamily", "Regex", pattern)) + rule("Low", ("GpuFamily", "Regex", "Zeta 1"))
            return f"{ANDROID_RULES}\n{rules}{PHONES}"

        fleet = "Name,GpuFamily,ExpectedProfile\nOak,Zeta 1,Low\nElm,Zeta 2,Low\nAsh,Zeta 3,High\n"
        files = {f"old/{PROFILES}": side("Zeta"), f"new/{PROFILES}": side("Zeta 3"), "fleet.csv": fleet}
        manifests = {f"{name}/cvarc.yaml": "platforms:\n  Android: {}\n  Windows: {}\n" for name in ("old", "new")}
        self.game = self.tree({**files, **manifests})

    def moves(self, *args):
        return outline(self.game.json("diff", *args, "--devices", "fleet.csv", status=None), "device")

    def test_devices_that_move_are_named_between_trees_and_blobs(self):
        self.game.run("bake", "old", "-o", "baked")
        for old in ("old", "baked", "baked/Android.cvb"):
            self.assertEqual(self.moves(old, "new"), [("Elm", "High", "Android"), ("Oak", "High", "Low")])
        text = self.game.run("diff", "old", "new", "--devices", "fleet.csv", status=1).stdout
        self.assertIn("2 of 3 devices get another profile", text)

    def test_the_largest_install_base_comes_first(self):
        rules = f"{ANDROID_RULES}\n" + rule("High", ("GpuFamily", "Regex", "Adreno")) + PHONES
        export = "Device,RAM (TotalMem),GPU,Install base\n" + "".join(
            f"{name},8000MB,Qualcomm Adreno 740,{installs}\n" for name, installs in (("a", 1), ("b", 3))
        )
        self.game.write({f"new/{PROFILES}": rules, "fleet.csv": export})
        changes = self.game.json("diff", "old", "new", "--devices", "fleet.csv", status=1)["changes"]
        self.assertEqual([c["share"] for c in changes if c["kind"] == "device"], [0.75, 0.25])

    def test_rows_with_one_label_stay_apart(self):
        self.game.write({"fleet.csv": "Name,GpuFamily\nOak,Zeta 1\nOak,Zeta 10\n"})
        self.assertEqual(self.moves("old", "new"), [("Oak (line 2)", "High", "Low"), ("Oak (line 3)", "High", "Low")])

    def test_a_profile_keeps_those_that_enter_or_leave_it(self):
        self.assertEqual(self.moves("old", "new", "--profile", "Low"), [("Oak", "High", "Low")])
        self.assertEqual(self.moves("new", "new"), [])


class Narrowing(Case):
    def test_only_takes_a_group_or_a_texture_group_whole(self):
        old = {LEVELS: SHADOWS, PROFILES: PHONES + "+Max=t.Fps=90\n+TextureLODGroups=(Group=World,MaxLODSize=8)\n"}
        new = {LEVELS: SHADOWS.replace("r.Size=1", "r.Size=7"),
               PROFILES: old[PROFILES].replace("=90", "=80").replace("Size=8", "Size=9")}
        game = self.tree({f"{side}/{name}": text for side, files in (("old", old), ("new", new))
                          for name, text in files.items()})
        for pattern, kind in (("sg.ShadowQuality", "level"), ("r.Size", "level"), ("t.Fps", "limit"),
                              ("World", "texture"), ("*.MaxLODSize", "texture")):
            with self.subTest(pattern):
                changes = game.json("diff", "old", "new", "--only", pattern, status=1)["changes"]
                self.assertEqual([c["kind"] for c in changes], [kind])

    def test_a_device_that_changes_bucket_is_named_and_counted(self):
        sizes = "[PlatformMemoryBuckets]\nDefaultMemoryBucket_MinGB={}\nSmallerMemoryBucket_MinGB=2\n"
        game = self.tree({f"old/{PROFILES}": PHONES, f"old/{ENGINE}": sizes.format(4),
                          f"new/{PROFILES}": PHONES, f"new/{ENGINE}": sizes.format(6),
                          "fleet.csv": "Name,TotalPhysicalGB\nFour,4\nEight,8\n"})
        asked = ("diff", "old", "new", "--devices", "fleet.csv")
        self.assertEqual(outline(game.json(*asked, status=1), "bucket"), [("Four", "Default", "Smaller")])
        self.assertIn("; 1 gets another memory bucket", game.run(*asked, status=1).stdout)
        self.assertEqual(outline(game.json(*asked, "--bucket", "Largest", status=1), "bucket"), [])


class AimedOverlay(Case):
    def preview(self, condition, *args):
        fix = "[Android DeviceRules]\n" + rule("Bad", condition) + "[Bad DeviceProfile]\n+CVars=t.Fps=24\n"
        game = self.tree({PROFILES: PHONES, "fleet.csv": "Name,Driver\nOld,v5\nNew,v7\nNewer,v7\nOdd,v9\n",
                          "fix/fix.ini": fix + "[Android DeviceProfile]\n+CVars=r.Everyone=1\n"})
        game.run("bake", "--overlay", "fix", "--platform", "Android", "-o", "fix.cvb")
        return game.run("diff", "--against-overlay", "fix.cvb", *args, status=1)

    def test_it_reaches_the_devices_that_its_rules_fit(self):
        for comparison, reached in (("Equal", ["New", "Newer"]), ("NotEqual", ["Odd", "Old"])):
            with self.subTest(comparison):
                done = self.preview(("Driver", comparison, "v7"), "--devices", "fleet.csv", "--format", "json")
                self.assertEqual(
                    [(c["kind"], c["name"], c["after"], c.get("aimed")) for c in json.loads(done.stdout)["changes"]],
                    [*(("device", name, "Android", True) for name in reached),
                     ("value", "r.Everyone", "1", None), ("value", "t.Fps", "24", True)])

    def test_the_text_counts_them_and_asks_for_a_list(self):
        condition = ("Driver", "Equal", "v7")
        self.assert_has(self.preview(condition, "--devices", "fleet.csv").stdout, "rules change values on 2")
        self.assert_has(self.preview(condition).stderr, "--devices")


class LargeText(Case):
    def setUp(self):
        names = [f"r.Some.Rather.Long.Family.Of.Names.Number{n}" for n in range(30)] + ["z.Ours"]
        engines = {
            f"{folder}/Config/BaseEngine.ini": "[SystemSettings]\n" + "".join(f"{n}={value}\n" for n in names)
            for folder, value in (("first-engine-folder", 1), ("second-engine-folder", 2))
        }
        engines["second-engine-folder/Config/BaseEngine.ini"] += "[ConsoleVariables]\nz.Ours=2\n"
        own = {ENGINE: "[SystemSettings]\nz.Ours=1\n", PROFILES: PHONES + f"+CVars={names[0]}=5\n"}
        self.game = self.tree({**engines, **own})
        self.args = ("diff", "--dialect", "ue5.4", "--engine", "first-engine-folder", "--platform", "Android",
                     "--against-engine", "second-engine-folder")

    def test_summary_then_the_projects_own_then_the_rest_within_the_width(self):
        text = self.game.raw(*self.args, status=1, env={**os.environ, "COLUMNS": "70"}).stdout
        self.assertTrue(text.startswith("31 differences"), text)
        self.assertLessEqual(max(map(len, text.splitlines())), 70)
        own_part = " ".join(text[:text.index("Number0")].split())
        self.assert_has(own_part, f"in place of the project's line {ENGINE}:2")
        self.assertEqual(text.count("Engine/Config/BaseEngine.ini:"), 31)
        self.assertEqual(text.count("1 -> 2"), 31)

    def test_only_keeps_the_cvars_that_match(self):
        changes = self.game.json(*self.args, "--only", "*.number2?", status=1)["changes"]
        self.assertEqual([c["name"][-2:] for c in changes], [str(n) for n in range(20, 30)])
        self.assertIn("No differences", self.game.raw(*self.args, "--only", "t.Fps").stdout)
        self.assertIn("did you mean 'z.Ours'", self.game.raw(*self.args, "--only", "z.Oars", status=2).stderr)

    def test_a_line_for_other_devices_does_not_touch_the_project(self):
        changes = self.game.json(*self.args, status=1)["changes"]
        self.assertEqual([c["name"] for c in changes if c["touches_project"]], ["z.Ours"])
