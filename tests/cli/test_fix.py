"""`check --fix`: what it edits, what it leaves alone, and how it writes."""

import json
import os
import random
import re
import shutil
import struct
import subprocess
import unittest
from collections import Counter

from harness import ANDROID_RULES, ENGINE, LEVELS, PROFILES, Case, not_under_wine, parse_show, posix_only, run
from harness import rule as device_rule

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


class Bytes(FixCase):
    def test_a_comment_that_cannot_be_decoded_is_kept(self):
        for before, after in [(b"r.On=True ; r\xe9gl\xe9\r\n", b"; r\xe9gl\xe9\r\nr.On=True\r\n"),
                              (b"r.On\xe2\x80\x8b=1 ; Zo\xeb\r\n", b"r.On=1 ; Zo\xeb\r\n")]:
            with self.subTest(before):
                tree = self.project({ENGINE: b"[ConsoleVariables]\r\n" + before})
                tree.run("check", "--fix")
                self.assertEqual((tree.folder / ENGINE).read_bytes(), b"[ConsoleVariables]\r\n" + after)

    def test_what_cannot_be_decoded_is_not_rewritten(self):
        for dialect, text in [("ue5.4", b"ui.Name=Zo\xeb ; why\n"), ("native", b"; Zo\xeb\nui.Town=Citt\xc3\xa0\n")]:
            with self.subTest(dialect):
                tree = self.project({ENGINE: b"[ConsoleVariables]\n" + text}, dialect)
                self.assertIn("could not be decoded", tree.run("check", "--fix").stderr)
                self.assertEqual((tree.folder / ENGINE).read_bytes(), b"[ConsoleVariables]\n" + text)

    @posix_only
    @unittest.skipUnless(hasattr(os, "setxattr"), "needs extended attributes")
    def test_the_access_control_list_stays(self):
        tree = self.project({PROFILES: BROKEN})
        anyone = 0xFFFFFFFF
        entries = [(1, 6, anyone), (2, 6, 1234), (4, 0, anyone), (16, 6, anyone), (32, 0, anyone)]
        rights = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
        try:
            os.setxattr(tree.folder / PROFILES, "system.posix_acl_access", rights)
        except OSError:
            self.skipTest("this file system has no access control lists")
        tree.run("check", "--fix")
        self.assertEqual(self.text(tree), MENDED)
        self.assertEqual(os.getxattr(tree.folder / PROFILES, "system.posix_acl_access"), rights)

    @posix_only
    @unittest.skipUnless(shutil.which("git"), "needs git")
    def test_a_patch_from_another_folder_says_where_it_applies(self):
        tree = self.project({PROFILES: "; a note\r; pasted\n" + BROKEN, "Source/Game.cpp": "",
                             "cvarc.yaml": "dialect: ue5.4"})
        done = run("check", "--fix", "--dry-run", cwd=tree.folder / "Source")
        self.assertIn("Apply this patch in ...", done.stderr)
        patch = json.loads(run("check", "--fix", "--dry-run", "--format", "json", cwd=tree.folder / "Source").stdout)
        self.assertEqual(patch["fix"]["patch_folder"], "..")
        subprocess.run(["git", "apply"], input=patch["fix"]["patch"].encode(), cwd=tree.folder, check=True)
        self.assertEqual(self.text(tree), "; a note\r; pasted\n" + MENDED)


class Definitions(FixCase):
    ENGINES = {"Engine/Config/BaseDeviceProfiles.ini": MID}

    def test_a_header_is_corrected_toward_the_engines(self):
        for header in ("[Android_Mdi DeviceProfile]", "[Android_Mid]"):
            with self.subTest(header):
                tree = self.project({**self.ENGINES, PROFILES: header + "\n+CVars=r.A=1\n"})
                tree.run("check", "--fix", "--werror")
                self.assertEqual(self.text(tree), "[Android_Mid DeviceProfile]\n+CVars=r.A=1\n")

    def test_other_definitions_are_only_offered(self):
        children = "".join(f"[{name} DeviceProfile]\nBaseProfileName=Heron_Mdi\n" for name in ("One", "Two"))
        for rule, name, text in [
            ("a parent pasted twice", PROFILES, "[Heron_Mid DeviceProfile]\nDeviceType=Android\n" + children),
            ("a bare name", PROFILES, "[Presets]\n+CVars=r.A=1\n"),
            ("a studio's class", ENGINE, "[/Script/Engine.KnRendererSettings]\nr.A=1\n"),
            ("keys of another kind", ENGINE, "[SystemSetings]\nHubLevel=Hub\n"),
            ("a numbered group", PROFILES, MID + "+TextureLODGroups=(Group=TEXTUREGROUP_Projcet01)\n"),
        ]:
            with self.subTest(rule):
                tree = self.project({name: text})
                offered = [found for found in tree.findings() if found["edits"]]
                self.assertEqual({found["only_offered"] for found in offered}, {True})
                self.assertNotIn("--fix has a cure", tree.run("check", status=None).stderr)
                tree.run("check", "--fix", status=None)
                self.assertEqual(self.text(tree, name), text)

    def test_one_more_of_a_family_gets_no_edit(self):
        for group in ("Project47", "WorldHD"):
            tree = self.project({PROFILES: MID + f"+TextureLODGroups=(Group=TEXTUREGROUP_{group})\n"})
            self.assertEqual([found["edits"] for found in tree.findings()], [[]])

    def test_a_near_miss_among_many_findings_and_profiles(self):
        others = "".join(f"[P{number} DeviceProfile]\nBaseProfileName=Gone{number}\n" for number in range(300))
        tree = self.project({PROFILES: others + MID + LOW + "BaseProfileName=Android_Mdi\n"}, "native")
        tree.run("check", "--fix", status=None)
        self.assertEqual(self.text(tree), others + MID + CHILD)

    def test_a_dead_header_is_cured_although_its_lines_then_get_warnings(self):
        tree = self.project({PROFILES: "[Pad DeviceProfile] ; big\n+CVars=r.Haze\n"})
        answer = tree.json("check", "--fix")
        self.assertEqual(self.text(tree), "; big\n[Pad DeviceProfile]\n+CVars=r.Haze\n")
        self.assertEqual([found["code"] for found in answer["findings"]], ["malformed-cvar-entry"])


class TheTeamsProject(FixCase):
    COMMA = "[SystemSettings]\nr.MistDensity=0,5\n"

    def test_a_fix_must_not_break_a_platform_that_was_left_out(self):
        manifest = "platforms: [Android, IOS]\npolicy: [{cvar: r.MistDensity, platform: IOS, max: 0.4}]\n"
        tree = self.project({ENGINE: self.COMMA, "cvarc.yaml": manifest})
        self.assertIn("[policy]", tree.run("check", "--fix", "--platform", "Android").stderr)
        self.assertEqual(self.text(tree, ENGINE), self.COMMA)

    def test_a_personal_file_calls_for_no_edit(self):
        own = "[ConsoleVariables]\nr.Mist=0\nr.Sparkles=1\n[SystemSettings]\nr.Sparkles=1\n"
        shared = "[ConsoleVariables]\nr.Mist=1\nr.Sparkels=1\n"
        tree = self.project({ENGINE: shared, "Config/UserEngine.ini": own})
        self.assertIn("only a personal file or an option", tree.run("check", "--fix", "--notes").stderr)
        self.assertEqual(self.text(tree, ENGINE), shared)

    def test_a_line_that_another_build_needs_stays(self):
        repeat = "[Android_Mid DeviceProfile]\n+CVars=r.Glow=1\n"
        other = "[Android_Mid DeviceProfile]\n!CVars=ClearArray\n"
        own = "Config/Android/AndroidDeviceProfiles.ini"
        tree = self.project({PROFILES: MID, own: repeat, "Config/Custom/Lite/DefaultDeviceProfiles.ini": other})
        self.assertIn('-CustomConfig="Lite", the results are not', tree.run("check", "--fix", "--notes").stderr)
        self.assertEqual(self.text(tree, own), repeat)

    def test_a_change_that_this_run_hides_is_listed(self):
        hiding = "[ConsoleVariables]\nr.MistDensity=0.7\n"
        for rule, name, text, options, label in [
            ("a hotfix", "fix/DefaultEngine.ini", hiding, ["--hotfix", "fix"], None),
            ("a personal file", "Config/UserEngine.ini", hiding, [], None),
            ("a server", "Config/DedicatedServerEngine.ini", hiding, ["--target", "server"],
             "--build development --target game"),
            ("development", "Engine/Config/ConsoleVariables.ini", "[Startup]\nr.MistDensity=0.7\n", [],
             "--build shipping --target game"),
        ]:
            with self.subTest(rule):
                tree = self.project({ENGINE: self.COMMA, name: text})
                fix = tree.json("check", "--fix", *options)["fix"]
                self.assertEqual([(item["name"], item["after"], item.get("with")) for item in fix["changes"]],
                                 [("r.MistDensity", "0.5", label)])

    def test_what_cannot_be_compared_is_said(self):
        matched = '+MatchingRules=(RuleName=Weak,SelectedFragments=((Fragment="Weak",bEnabled=true)))\n'
        for rule, files, words in [
            ("a matched fragment", {PROFILES: MID + matched + "[Weak DeviceProfileFragment]\n+CVars=r.Haze = 2\n"},
             "MatchingRules"),
            ("a platform that is left out", {PROFILES: MID, "Config/Mac/MacEngine.ini": "[SystemSetings]\nr.A=1\n"},
             "no build reads at boot"),
        ]:
            with self.subTest(rule):
                text = self.project(files).run("check", "--fix").stdout
                self.assert_has(text, "Fixed 1 finding", words)
                self.assertNotIn("No effective value changes", text)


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

    def test_deleted_after_a_cure_and_before_one_more_proof(self):
        """Each comparison has memory of its own, although the blobs are baked once."""
        rules = ANDROID_RULES + "\n" + device_rule("Android_Mid", ("GpuFamily", "Equal", "Zeta"))
        tree = self.project({PROFILES: rules + BROKEN + CHILD + "+CVars=r.Glow=1\n"})
        self.assertRegex(tree.run("check", "--fix", "--notes").stdout, r"r\.Haze +unset -> 2")
        self.assertEqual(self.text(tree), rules + MENDED + CHILD)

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

    @not_under_wine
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

    # How a file is saved: its mark, its encoding, its line end, and the words of its comments.
    SAVINGS = [
        (b"", "utf-8", "\n", "Città 東京".encode()), (b"\xef\xbb\xbf", "utf-8", "\r\n", "réglé".encode()),
        (b"", "utf-8", "\r\n", "réglé par Zoë".encode("cp1252")), (b"", "utf-8", "\n", b"Citt\xc3\xa0 Zo\xeb"),
        (b"", "utf-8", "\r", "설정".encode("cp949")),
        (b"\xff\xfe", "utf-16-le", "\r\n", "東京 🎮".encode("utf-16-le")),
        (b"\xfe\xff", "utf-16-be", "\n", "Zoë".encode("utf-16-be")),
    ]

    @staticmethod
    def lines_of(data, saving):
        """Without the mark, and with one character for each byte or code unit that is not UTF-8."""
        mark, encoding, end, _ = saving
        assert data.startswith(mark)
        return data[len(mark):].decode(encoding, "surrogateescape").split(end)

    def assert_only_named_lines_changed(self, before, after, named):
        """Each named line may have become none, one or two, and the others are there in their order."""
        any_lines = r"(?:[^\0]*\0){0,2}"
        pattern = "".join(any_lines if number in named else re.escape(line + "\0")
                          for number, line in enumerate(before, 1))
        self.assertTrue(re.fullmatch(pattern, "".join(line + "\0" for line in after)), (before, after, named))

    @staticmethod
    def values_of(tree):
        """None if the tree does not compile."""
        values = {}
        for profile in ("Android_Mid", "Android_Low"):
            for bucket in ("Default", "Tiniest"):
                shown = tree.run("show", "--platform", "Android", "--profile", profile, "--bucket", bucket,
                                 "--format", "tsv", status=None)
                if shown.returncode != 0:
                    return None
                for name, value in parse_show(shown.stdout).items():
                    if re.fullmatch(r"[A-Za-z.]+", name):
                        values[profile, bucket, name.lower()] = value
        return values

    def test_only_edits_change_bytes_and_the_listed_changes_are_the_real_ones(self):
        compared = 0
        seeds = range(int(os.environ.get("CVARC_FIX_SEEDS", "28")))
        for seed in seeds:
            dice = random.Random(seed)
            mark, encoding, end, words = saving = self.SAVINGS[seed % len(self.SAVINGS)]
            files = {}
            for name, text in self.FILES.items():
                lines = [dice.choice(self.SLIPS)(line) if dice.random() < 0.12 and "[" not in line else line
                         for line in ("; why\n" + text).split("\n")[:-1]]
                saved = "".join(line + "\n" for line in lines).replace("\n", end).encode(encoding)
                files[name] = mark + saved.replace("why".encode(encoding), words)
            tree = self.project(files, dice.choice(["native", "ue4.27", "ue5.4", "ue5.6"]))
            with self.subTest(seed=seed):
                old_values = self.values_of(tree)
                fix = tree.json("check", "--fix", status=None)["fix"]
                for name, before in files.items():
                    after = (tree.folder / name).read_bytes()
                    named = {item["line"] for item in fix["fixed"] if item["file"] == name}
                    self.assertEqual(after.count(words), before.count(words))
                    self.assert_only_named_lines_changed(self.lines_of(before, saving), self.lines_of(after, saving),
                                                         named)
                if old_values is None or not fix["fixed"]:
                    continue
                new_values = self.values_of(tree)
                real = {key[2] for key in {*old_values, *new_values} if old_values.get(key) != new_values.get(key)}
                listed = {item["name"].lower() for item in fix["changes"]
                          if item["kind"] in ("value", "set_by") and "with" not in item}
                self.assertEqual({name for name in listed if re.fullmatch(r"[a-z.]+", name)}, real)
                compared += bool(real)
        self.assertGreater(compared, len(seeds) / 5)
