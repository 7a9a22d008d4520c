"""cvarc where, show --only and list levels."""

import csv
import io
import json
import os

from harness import ANDROID_RULES, DEMO, ENGINE, LEVELS, PROFILES, Case, parse_show, rule, run

BUCKETS = ("Largest", "Larger", "Default", "Smaller", "Smallest", "Tiniest")
FILES = {
    ENGINE: "[PlatformMemoryBuckets]\nDefaultMemoryBucket_MinGB=4\nSmallerMemoryBucket_MinGB=1\n",
    LEVELS: "[Shadow@0]\nr.Size=1\n[Shadow@1]\nr.Size=2\nr.Soft=1\n[Water@0]\nr.Waves=0\n[Water@1]\nr.Waves=3\n",
    PROFILES: f"{ANDROID_RULES}\n"
    + rule("Low", ("GpuFamily", "Equal", "slow"))
    + rule("High", ("GpuFamily", "Equal", "fast"))
    + "[Android DeviceProfile]\nDeviceType=Android\n+CVars=t.Fps=30\n"
    "[Low DeviceProfile]\nBaseProfileName=Android\n+CVars_Smaller=t.Fps=20\n+CVars=r.Size=9\n+CVars=r.Text==1+1\n"
    "[Low_A DeviceProfile]\nBaseProfileName=Low\n+CVars=sg.Shadow=0\n"
    "[Repeats DeviceProfile]\nBaseProfileName=Android\n+CVars=t.Fps=30\n"
    "[High DeviceProfile]\nBaseProfileName=Android\n+CVars=t.Fps=60\n+CVars_Default=r.OnlyDefault=1\n",
    "fleet.csv": "Name,GpuFamily,TotalPhysicalGB\na,slow,2\nb,slow,6\nc,fast,6\nd,other,6\n",
}


def rows(done):
    return [tuple(line.split("\t")) for line in done.stdout.splitlines()]


class Where(Case):
    def setUp(self):
        self.game = self.tree(FILES)

    def tsv(self, *args):
        return rows(self.game.run("where", *args, "--format", "tsv"))

    def test_a_row_for_default_and_each_bucket_that_differs(self):
        self.assertEqual(
            self.tsv("T.FPS", "--profile", "Low", "--profile", "High"),
            [
                ("t.Fps", "60", "DeviceProfile", "Android", "High", "Default"),
                ("t.Fps", "30", "DeviceProfile", "Android", "Low", "Default"),
                ("t.Fps", "20", "DeviceProfile", "Android", "Low", "Smaller"),
            ],
        )

    def test_a_bucket_that_loses_the_value_has_an_empty_row(self):
        got = {row[5]: row[1] for row in self.tsv("r.OnlyDefault")}
        self.assertEqual(got, {name: "1" if name == "Default" else "" for name in BUCKETS})

    def test_patterns_match_whole_names(self):
        matched = {"r.s*": {"r.Size", "r.Soft"}, "?.fps": {"t.Fps"}, "*a*e*": {"r.Waves", "sg.Water"}}
        for pattern, names in matched.items():
            with self.subTest(pattern):
                self.assertEqual({row[0] for row in self.tsv(pattern)}, names)

    def test_a_pattern_that_matches_nothing_gets_a_suggestion(self):
        for pattern, meant in (("Waves", "'*Waves'"), ("r.Wavse", "'r.Waves'"), ("r.", "'r.*'")):
            self.assertIn(f"did you mean {meant}", self.game.run("where", pattern, status=2).stderr)
        self.assertIn("'Low'", self.game.run("where", "*", "--profile", "Loww", status=2).stderr)

    def test_profiles_are_grouped_by_the_ancestor_that_set_the_value(self):
        [cvar] = self.game.json("where", "t.Fps")["cvars"]
        setters = {(v["value"], s["ancestor"]): s["profiles"] for v in cvar["values"] for s in v["setters"]}
        self.assertEqual(setters["30", "Repeats"], ["Repeats"])
        self.assertEqual(setters["20", "Low"], ["Low", "Low_A"])
        text = " ".join(self.game.run("where", "t.Fps").stdout.split())
        self.assertIn(f"= 20 on 2 profiles DeviceProfile {PROFILES}:9 Low and 1 below it, bucket Smaller", text)
        self.assertIn("not set on 3 profiles", self.game.run("where", "r.Text").stdout)

    def test_shares_follow_each_devices_profile_and_bucket(self):
        fps, text = (self.game.json("where", n, "--devices", "fleet.csv")["cvars"][0] for n in ("t.Fps", "r.Text"))
        self.assertEqual([(v["value"], v["share"]) for v in fps["values"]], [("30", 0.5), ("20", 0.25), ("60", 0.25)])
        self.assertEqual(text["unset_share"], 0.5)
        self.assertEqual(sum(float(row[6]) for row in self.tsv("t.Fps", "--devices", "fleet.csv")), 1)
        self.assertIn("25.0% of devices", self.game.run("where", "t.Fps", "--devices", "fleet.csv").stdout)
        self.assertIn("--devices", self.game.run("where", "t.Fps", "--fact", "GpuFamily=x", status=2).stderr)

    def test_a_play_export_is_of_android_and_counts_by_install_base(self):
        rules = FILES[PROFILES].replace('"fast"', '"Adreno (TM) 740"')
        export = "Device,RAM (TotalMem),GPU,Install base\nbig,8000MB,Qualcomm Adreno 740,9\nold,8000MB,ARM Mali G31,1\n"
        self.game.write({PROFILES: rules, "play.csv": export, "cvarc.yaml": "platforms:\n  Android: {}\n  IOS: {}\n"})
        result = self.game.json("where", "t.Fps", "--devices", "play.csv")
        self.assertEqual([v["share"] for v in result["cvars"][0]["values"]], [0.9, 0.1, 0])
        self.assertTrue(result["weighted"])

    def test_csv_has_a_header_and_keeps_text_from_being_a_formula(self):
        first = next(csv.DictReader(io.StringIO(self.game.run("where", "r.Text", "--format", "csv").stdout)))
        self.assertEqual((first["Name"], first["Value"], first["Profile"]), ("r.Text", "'=1+1", "Low"))

    def test_it_agrees_with_show_on_a_tree_and_on_its_blob(self):
        self.game.raw("bake", DEMO, "--platform", "Android", "-o", "demo.cvb")
        for options in ([], ["--state", "Hot", "--set", "sg.ShadowQuality=1"]):
            tree, blob = (self.tsv("*", source, "--platform", "Android", *options) for source in (DEMO, "demo.cvb"))
            self.assertEqual(sorted(tree), sorted(blob))
            for profile, bucket in (("Android_Low", "Tiniest"), ("Android_High", "Default")):
                held = {row[0]: row for wanted in ("Default", bucket) for row in tree if row[4:] == (profile, wanted)}
                shown = run("show", DEMO, "--profile", profile, "--bucket", bucket, "--format", "tsv", *options)
                self.assertEqual({n: f"{r[1]} {r[2]}" for n, r in held.items() if r[2]}, parse_show(shown.stdout))

    def test_text_fits_the_terminal(self):
        text = run("where", "*", cwd=DEMO, env={**os.environ, "COLUMNS": "80"}).stdout
        self.assertLessEqual(max(map(len, text.splitlines())), 80)


class Reach(Case):
    def setUp(self):
        aimed = "[Android DeviceRules]\n" + rule("Bad", ("Driver", "Equal", "v7"))
        fleet = "Name,GpuFamily,Driver\na,slow,v7\nb,slow,v8\nc,fast,v8\nd,fast,v8\n"
        self.game = self.tree({**FILES, "fleet.csv": fleet,
                               "fix/fix.ini": aimed + "[Bad DeviceProfile]\n+CVars=t.Fps=24\n+CVars=r.New=1\n"})
        self.game.run("bake", "--overlay", "fix", "--platform", "Android", "-o", "fix.cvb")

    def shares(self, name):
        found = self.game.json("where", name, "--overlay", "fix.cvb", "--devices", "fleet.csv")["cvars"][0]
        return {value["value"]: value["share"] for value in found["values"]}, found["unset_share"]

    def test_an_overlay_reaches_the_devices_that_its_rules_fit(self):
        self.assertEqual(self.shares("t.Fps"), ({"24": 0.25, "30": 0.25, "60": 0.5, "20": 0}, 0))
        self.assertEqual(self.shares("r.New"), ({"1": 0.25}, 0.75))

    def test_a_cvar_that_the_overlay_leaves_alone_is_counted_as_without_it(self):
        asked = ("where", "r.Size", "--devices", "fleet.csv")
        self.assertEqual(*([(value["value"], value["profile_count"], value["share"], len(value["setters"]))
                            for value in self.game.json(*asked, *more)["cvars"][0]["values"]]
                           for more in ([], ["--overlay", "fix.cvb"])))

    def test_without_a_list_the_note_names_the_option_that_works(self):
        self.assertIn("--devices", self.game.run("where", "t.Fps", "--overlay", "fix.cvb").stderr)


class Only(Case):
    def test_show_keeps_the_cvars_that_match(self):
        game = self.tree(FILES)
        self.assertEqual(set(game.show("--profile", "Low", "--only", "R.S*")), {"r.Size", "r.Soft"})
        done = game.run("show", "--profile", "Low", "--only", "Size", "--format", "tsv")
        self.assertEqual(done.stdout, "")
        self.assertIn("did you mean '*Size'", done.stderr)


class Levels(Case):
    def setUp(self):
        self.game = self.tree(FILES)

    def test_a_tree_and_its_blob_list_the_same(self):
        self.game.run("bake", "-o", "game.cvb")
        expected = [("r.Size", "0", "1"), ("r.Size", "1", "2"), ("r.Soft", "1", "1")]
        for source in (".", "game.cvb"):
            got = rows(self.game.run("list", "levels", source, "--only", "shadow", "--format", "tsv"))
            self.assertEqual(got, [("Shadow", *row, "Android") for row in expected])

    def test_a_profile_adds_its_level_and_its_pins(self):
        words = " ".join(self.game.run("list", "levels", "--profile", "Low_A", "--only", "r.S*").stdout.split())
        self.assert_has(words, "Shadow, at 0", "r.Size 1 2 pinned to 9", "r.Soft - 1")
        self.assertNotIn("Water", words)

    def test_json_gives_each_line(self):
        [group] = self.game.json("list", "levels", "--only", "r.Soft")["groups"]
        cells = [{"value": None, "file": None, "line": None}, {"value": "1", "file": LEVELS, "line": 5}]
        self.assertEqual(group["members"], [{"name": "r.Soft", "levels": cells, "pinned_to": None}])

    def test_platforms_that_agree_share_a_table(self):
        self.game.write({"cvarc.yaml": "platforms:\n  Android: {}\n  IOS: {}\n",
                         "Platforms/IOS/Config/IOSScalability.ini": "[Water@1]\nr.Waves=2\n"})
        text = self.game.run("list", "levels").stdout
        self.assertEqual((text.count("Shadow"), text.count("Water on")), (1, 2))
        self.assertEqual(len(json.loads(self.game.run("list", "levels", "--format", "json").stdout)["groups"]), 4)

    def test_many_levels_continue_in_another_table(self):
        game = self.tree({LEVELS: "".join(f"[Far@{n}]\nr.Far={n * 11}\n" for n in range(9))})
        self.assertIn("level 6 7 8 r.Far 66 77 88", " ".join(game.run("list", "levels").stdout.split()))
