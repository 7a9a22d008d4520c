"""`check --fix`: what it edits, what it leaves alone, and how it writes."""

import json
import os
import random
import shutil
import subprocess
import unittest
from collections import Counter

from harness import ENGINE, LEVELS, PROFILES, Case, posix_only

MID = "[Android_Mid DeviceProfile]\nDeviceType=Android\n+CVars=r.Glow=1\n"
LOW = "[Android_Low DeviceProfile]\nDeviceType=Android\n"
CHILD = LOW + "BaseProfileName=Android_Mid\n"
BROKEN = MID + "+CVars=r.Haze = 2\n"
MENDED = MID + "+CVars=r.Haze=2\n"


class FixCase(Case):
    def project(self, files, dialect="ue5.4"):
        return self.tree({"cvarc.yaml": "platforms: [Android, IOS]", **files}, dialect)

    @staticmethod
    def text(tree, name=PROFILES):
        return (tree.folder / name).read_bytes().decode()


class Cures(FixCase):
    def test_one_right_answer(self):
        world = "TextureLODGroups=(Group=TEXTUREGROUP_World,MaxLODSize=512)\n"
        fragment = "[Shadows DeviceProfileFragment]\n+CVars=r.Soft=1\n"
        for rule, before, after in [
            ("header comment", MID + "[Pad DeviceProfile] ; big\n", MID + "; big\n[Pad DeviceProfile]\n"),
            ("header spaces", MID + "[ Pad DeviceProfile ]\n", MID + "[Pad DeviceProfile]\n"),
            ("value comment", MID + "+CVars=r.On=True ; why\n", MID + "; why\n+CVars=r.On=True\n"),
            ("spaces", BROKEN, MENDED),
            ("plus", MID + "CVars=r.A=1\nCVars=r.B=1\n", MID + "+CVars=r.A=1\n+CVars=r.B=1\n"),
            ("two on a line", MID + "CVars=r.Haze = 2\n", MENDED),
            ("removal", MID + "-CVars=r.glow=1\n", MID + "-CVars=r.Glow=1\n"),
            ("texture removal", MID + f"+{world}-{world.replace('World', 'world')}", MID + f"+{world}-{world}"),
            ("invisible", MID + "+CVars=r.Haze\u200b=2\n", MENDED),
            ("parent", MID + LOW + "BaseProfileName=Android_Mdi\n", MID + CHILD),
            ("key", MID + LOW + "BaseProfileNam=Android_Mid\n", MID + CHILD),
            ("fragment", fragment + MID + "+FragmentIncludes=Shadws\n", fragment + MID + "+FragmentIncludes=Shadows\n"),
            ("bucket", MID + "+CVars_Tinyest=r.A=1\n", MID + "+CVars_Tiniest=r.A=1\n"),
            ("suffix", MID + "[Pad DeviceProfle]\n+CVars=r.A=1\n", MID + "[Pad DeviceProfile]\n+CVars=r.A=1\n"),
        ]:
            with self.subTest(rule):
                tree = self.project({PROFILES: before})
                tree.run("check", "--fix", "--werror")
                self.assertEqual(self.text(tree), after)

    def test_misspelt_sections(self):
        levels = "".join(f"[ShadowQuality@{level}]\nr.B=1\n" for level in (0, 1, 2, 3, "Cine"))
        tree = self.project({ENGINE: "[SystemSetings]\nr.A=1\n", LEVELS: levels.replace("Quality", "Qualty")})
        tree.run("check", "--fix")
        self.assertEqual(self.text(tree, ENGINE), "[SystemSettings]\nr.A=1\n")
        self.assertEqual(self.text(tree, LEVELS), levels)

    def test_no_one_right_answer(self):
        for rule, text in [
            ("two near misses", MID + "[Android_Mad DeviceProfile]\n" + LOW + "BaseProfileName=Android_Mod\n"),
            ("siblings", "[Tier2 DeviceProfile]\nDeviceType=Android\n" + LOW + "BaseProfileName=Tier3\n"),
            ("the start of two", MID + "+CVars_Large=r.A=1\n"),
            ("another value", MID + "-CVars=r.Glow=2\n"),
            ("waived", MID + "; cvarc: allow missing-plus\nCVars=r.Haze = 2\n"),
            ("a cycle", MID + "BaseProfileName=Android_Low\n" + LOW + "BaseProfileName=Android_Mdi\n"),
        ]:
            with self.subTest(rule):
                tree = self.project({PROFILES: text})
                tree.run("check", "--fix", "--werror", status=1)
                self.assertEqual(self.text(tree), text)

    def test_only_the_harmful_fix_is_withheld(self):
        cycle = "BaseProfileName=Android_Low\n" + LOW + "BaseProfileName=Android_Mdi\n"
        tree = self.project({PROFILES: BROKEN + cycle})
        self.assert_has(tree.run("check", "--fix").stderr, ":8: not fixed [unknown-parent]", "[cycle]")
        self.assertEqual(self.text(tree), MENDED + cycle)

    def test_says_what_changed(self):
        text = self.project({PROFILES: BROKEN}).run("check", "--fix").stdout
        self.assert_has(text, ":4: fixed [malformed-cvar-entry]", "Fixed 1 finding in 1 file.", "No problems found")
        self.assertNotIn("-> unset", text)
        self.assertRegex(text, r"r\.Haze +unset -> 2")


class Files(FixCase):
    def test_keeps_every_other_byte(self):
        for encoding, mark, end in [("utf-8", "\ufeff", "\r\n"), ("utf-16-le", "\ufeff", "\r\n"),
                                    ("utf-16-be", "\ufeff", "\n"), ("cp1252", "", "\r")]:
            with self.subTest(encoding):
                def saved(text):
                    return (mark + "; café\n" + text).replace("\n", end).encode(encoding)
                tree = self.project({PROFILES: saved(BROKEN + "[Pad DeviceProfile] ; big")})
                tree.run("check", "--fix")
                self.assertEqual((tree.folder / PROFILES).read_bytes(), saved(MENDED + "; big\n[Pad DeviceProfile]"))

    def test_engine_baseline_and_unnamed_files_stay(self):
        engines, other = "Engine/Config/BaseDeviceProfiles.ini", "Config/Android/AndroidDeviceProfiles.ini"
        files = {engines: LOW + "+CVars=r.A = 1\n", other: LOW + "+CVars=r.B = 1\n", PROFILES: BROKEN}
        tree = self.project(files)
        tree.run("check", "--write-baseline", "known.json")
        tree.run("check", "--fix", "--engine-findings", "--baseline", "known.json")
        self.assertEqual({name: self.text(tree, name) for name in files}, files)
        tree.run("check", "--fix", PROFILES)
        self.assertEqual({name: self.text(tree, name) for name in files}, {**files, PROFILES: MENDED})

    def test_files_of_two_projects(self):
        names = [f"{game}/{PROFILES}" for game in ("One", "Two")]
        tree = self.tree({name: MID + "CVars=r.Haze=2\n" for name in names})
        tree.write({"One/cvarc.yaml": "dialect: ue5.4", "Two/cvarc.yaml": "dialect: ue4.27"})
        self.assertIn("Fixed 2 findings in 2 files", tree.run("check", "--fix", *names).stdout)
        self.assertEqual([self.text(tree, name) for name in names], [MENDED, MENDED])

    @posix_only
    def test_mode_links_and_read_only(self):
        tree = self.project({"shared.txt": BROKEN, ENGINE: ""})
        real = tree.folder / "shared.txt"
        (tree.folder / PROFILES).symlink_to(real)
        real.chmod(0o444)
        self.assertIn("left alone: it is read-only", tree.run("check", "--fix", "--werror", status=1).stderr)
        self.assertIn("++CVars=r.Haze=2", tree.run("check", "--fix", "--dry-run").stdout)
        self.assertEqual(self.text(tree), BROKEN)
        real.chmod(0o640)
        tree.run("check", "--fix", "--werror")
        self.assertEqual((real.read_text(), real.stat().st_mode & 0o777), (MENDED, 0o640))
        self.assertTrue((tree.folder / PROFILES).is_symlink())

    @posix_only
    def test_link_into_the_engine(self):
        tree = self.project({"Engine/Config/Spare.ini": BROKEN, ENGINE: ""})
        (tree.folder / PROFILES).symlink_to(tree.folder / "Engine/Config/Spare.ini")
        tree.run("check", "--fix")
        self.assertEqual(self.text(tree), BROKEN)

    def test_a_copy_beside_config_is_no_warning(self):
        tree = self.project({PROFILES: MID, "before.ini": MID, "DefaultDeviceProfiles.ini": MID})
        self.assertEqual([found["file"] for found in tree.findings()], ["DefaultDeviceProfiles.ini"])

    def test_dry_run_needs_fix(self):
        self.assertIn("needs --fix", self.project({PROFILES: BROKEN}).run("check", "--dry-run", status=2).stderr)

    @posix_only
    @unittest.skipUnless(shutil.which("git"), "needs git")
    def test_the_patch_gives_what_fix_writes(self):
        text = BROKEN + "; filler\n" * 9 + CHILD + "+CVars=r.Glow=1\n[Pad DeviceProfile] ; big"
        fixed, patched = self.project({PROFILES: text}), self.project({PROFILES: text})
        fixed.run("check", "--fix", "--notes")
        patch = patched.run("check", "--fix", "--notes", "--dry-run").stdout
        self.assertEqual((self.text(patched), patch.count("@@ -")), (text, 2))
        subprocess.run(["git", "apply"], input=patch.encode(), cwd=patched.folder, check=True)
        self.assertEqual(self.text(patched), self.text(fixed))


class MachineFormats(FixCase):
    def test_the_same_edits_with_columns_in_characters(self):
        tree = self.project({PROFILES: "[Café DeviceProfile]\nDeviceType=Android\n" + LOW + "BaseProfileName=Caffé\n"})
        [edit] = tree.findings()[0]["edits"]
        self.assertEqual(edit, {"file": PROFILES, "line": 5, "column": 17, "end_line": 5, "end_column": 22,
                                "text": "Café"})
        sarif = json.loads(tree.run("check", "--format", "sarif").stdout)
        self.assertEqual(sarif["runs"][0]["results"][0]["fixes"], [{"artifactChanges": [{
            "artifactLocation": {"uri": PROFILES},
            "replacements": [{"deletedRegion": {"startLine": 5, "startColumn": 17, "endLine": 5, "endColumn": 22},
                              "insertedContent": {"text": "Café"}}]}]}])

    def test_what_was_fixed(self):
        answer = self.project({PROFILES: BROKEN}).json("check", "--fix")
        self.assertEqual([(item["code"], item["line"]) for item in answer["fix"]["fixed"]],
                         [("malformed-cvar-entry", 4)])
        self.assertIn(("r.Haze", "2"), [(item["name"], item["after"]) for item in answer["fix"]["changes"]])
        self.assertEqual(answer["findings"], [])


class IdleEntries(FixCase):
    def test_deleted(self):
        for rule, name, before, after in [
            ("repeats its parent", PROFILES, MID + CHILD + "+CVars=r.Glow=1\n", MID + CHILD),
            ("with a comment", PROFILES, MID + "+CVars=r.Glow=1 ; why\n", MID + "; why\n"),
            ("repeats the plain list", PROFILES, MID + "+CVars_Tiniest=r.Glow=1\n", MID),
            ("always loses", PROFILES, MID + "+CVars=r.Glow=2\n", MID.replace("=1", "=2")),
            ("one of two equals", ENGINE, "[SystemSettings]\nr.A=1\nr.A=1\n", "[SystemSettings]\nr.A=1\n"),
        ]:
            with self.subTest(rule):
                tree = self.project({name: before}, "native")
                tree.run("check", "--fix")
                self.assertEqual(self.text(tree, name), before)
                self.assertIn("=1' changes no value or tag", tree.run("check", "--fix", "--notes").stdout)
                self.assertEqual(self.text(tree, name), after)

    def test_kept(self):
        levels = "[ShadowQuality@0]\nr.Glow=0\n[ShadowQuality@1]\nr.Glow=1\n"
        repeat = MID + CHILD + "+CVars=r.Glow=1\n"
        for rule, files, options in [
            ("pins a level's value", {LEVELS: levels, PROFILES: MID}, []),
            ("one bucket needs it", {PROFILES: repeat.replace(LOW, "+CVars_Tiniest=r.Glow=0\n" + LOW)}, []),
            ("one platform needs it", {ENGINE: "[SystemSettings]\nr.A=1\n",
                                       "Config/IOS/IOSEngine.ini": "[SystemSettings]\nr.A=2\n"}, []),
            ("other platforms are unchecked", {PROFILES: repeat}, ["--platform", "Android"]),
            ("waived", {PROFILES: MID + CHILD + "; cvarc: allow idle-entry\n+CVars=r.Glow=1\n"}, []),
        ]:
            with self.subTest(rule):
                tree = self.project(files, "native")
                self.assertNotIn("idle-entry", [found["code"] for found in tree.findings("--notes", *options)])

    def test_a_deletion_that_changes_a_result_is_undone(self):
        """Without the first line, its waived twin would come alive and beat the line between them."""
        text = MID + "+CVars=r.Glow=2\n; cvarc: allow idle-entry\n+CVars=r.Glow=1\n"
        tree = self.project({PROFILES: text})
        self.assertIn("the results are not the same", tree.run("check", "--fix", "--notes").stderr)
        self.assertEqual(self.text(tree), text)


class MutatedTrees(FixCase):
    SLIPS = [
        lambda line: line + " ; why", lambda line: line.lstrip("+"), lambda line: " = ".join(line.rsplit("=", 1)),
        lambda line: line.lower(), lambda line: line + "\u200b", lambda line: line + "\n" + line,
        lambda line: line[:-3] + line[-2:], lambda line: line[:7] + line[8:], lambda line: "",
        lambda line: line + "\n" + line.replace("+", "-").swapcase(), lambda line: line + "\\", lambda line: " " + line,
    ]
    FILES = {
        PROFILES: "[Shadows DeviceProfileFragment]\n+CVars=r.Soft=True\n" + MID + "+CVars=sg.ShadowQuality=1\n"
                  "+CVars_Tiniest=r.Glow=0\n+FragmentIncludes=Shadows\n" + CHILD + "+CVars=r.Glow=1\n+CVars=r.Size=1\n",
        ENGINE: "[SystemSettings]\nr.Bloom=True\nr.Scale=0.5\n[ConsoleVariables]\nr.Grain=1\n",
        LEVELS: "".join(f"[ShadowQuality@{level}]\nr.Size={level}\nr.Far={level}\n" for level in range(4)),
    }

    def test_it_ends_is_idempotent_and_adds_no_warning(self):
        edited = 0
        seeds = range(int(os.environ.get("CVARC_FIX_SEEDS", "40")))
        for seed in seeds:
            dice = random.Random(seed)
            files = {name: "\n".join(dice.choice(self.SLIPS)(line) if dice.random() < 0.15 else line
                                     for line in text.split("\n")) for name, text in self.FILES.items()}
            tree = self.project(files, dice.choice(["native", "ue4.27", "ue5.4", "ue5.6"]))
            with self.subTest(seed=seed):
                before = tree.findings()
                first = tree.json("check", "--fix", "--notes", status=None)
                once = {name: self.text(tree, name) for name in files}
                self.assertEqual(tree.json("check", "--fix", "--notes", status=None)["fix"]["fixed"], [])
                self.assertEqual({name: self.text(tree, name) for name in files}, once)
                self.assertNotIn("calls for another", str(first["fix"]["not_fixed"]))
                # An error hides the warnings of its platform.
                judged = ["error"] if any(found["severity"] == "error" for found in before) else ["error", "warning"]
                counts = [Counter(found["code"] for found in findings if found["severity"] in judged)
                          for findings in (before, first["findings"])]
                self.assertEqual(counts[1] - counts[0], Counter())
                edited += once != files
        self.assertGreater(edited, len(seeds) / 2)
