"""The language server, over its protocol. tests/editors drives it with real editors."""

import json
import os
import random
import re
import sys
import unittest
from pathlib import Path

from harness import DEMO, ENGINE, IS_WINDOWS, LEVELS, PROFILES, Case, posix_only, rule, run
from lsp_client import Editor, file_name, framed, position, units, uri_of

PROFILE_NAME = "DefaultDeviceProfiles.ini"
FILES = {
    "cvarc.yaml": "schema: cvars.yaml\n",
    "cvars.yaml": """
    cvars:
      r.Haze: {type: int, default: 7, max: 9, help: "How *thick* the haze is."}
      r.Shadow: {type: int, flags: [scalability]}
      t.MaxFPS: {type: int}
    """,
    ENGINE: "[SystemSettings]\nr.Haze=1\nt.MaxFPS=90\n",
    LEVELS: "[Shadows@0]\nr.Shadow=0\n[Shadows@1]\nr.Shadow=1\n",
    PROFILES: """
    [Android DeviceProfile]
    DeviceType=Android
    +CVars=t.MaxFPS=60

    [Low DeviceProfile]
    BaseProfileName=Android
    +FragmentIncludes=Dim
    +CVars=t.MaxFPS=30
    +CVars=sg.Shadows=0

    [Lower DeviceProfile]
    BaseProfileName=Low
    +CVars_Smallest=t.MaxFPS=20

    [Dim DeviceProfileFragment]
    +CVars=r.Haze=2

    [Android DeviceRules]
    """
    + rule("Low", ("GpuFamily", "Equal", "Old")),
}
UNREAL_FILES = {
    "Game.uproject": "{}",
    "Engine/Config/BaseDeviceProfiles.ini": "[Android DeviceProfile]\nDeviceType=Android\n+CVars=r.Haze=5\n",
    ENGINE: "[SystemSettings]\nr.Fog=1\n",
    PROFILES: "[Low DeviceProfile]\nBaseProfileName=Android\n+CVars=r.Haze=2\n",
}
RELEASE = {
    "UE/Engine/Config/Base.ini": "",
    "UE/Engine/Build/Build.version": '{"MajorVersion": 5, "MinorVersion": 4, "PatchVersion": 2}',
}


def places(locations):
    return [(file_name(item["uri"]), item["range"]["start"]["line"] + 1) for item in locations]


class LspCase(Case):
    def editor(self, folder, *args, **options):
        editor = Editor(folder, *args, **options)
        self.addCleanup(lambda: editor.process.returncode is not None or self.assertEqual(editor.stop(), 0))
        return editor

    def start(self, files=FILES, dialect="native", **settings):
        self.project = self.tree(files, dialect)
        return self.editor(self.project.folder, "--stdio", *self.project.options).start(**settings)

    def hover(self, editor, name, marked):
        return editor.ask_at("hover", name, marked)["contents"]["value"]

    def hints(self, editor, name):
        return {hint["position"]["line"] + 1: hint["label"] for hint in editor.ask_of_all("inlayHint", name)}

    def described(self, editor, name):
        command = {"command": "cvarc.describeProject", "arguments": [editor.uri(name)]}
        return editor.ask("workspace/executeCommand", command)

    def messages(self, editor, name):
        editor.profiles()
        return "\n".join(item["message"] for item in editor.published[editor.uri(name)]["diagnostics"])

    def completed(self, editor, name, marked):
        """What each suggestion writes, at the `|` of lines that are added to the file for a moment."""
        before = editor.texts[name]
        editor.rewrite(name, before + marked.replace("|", ""))
        editor.profiles()  # The half-typed line has been checked, as after a pause.
        cursor = {**editor.document(name), "position": editor.at(name, len(before) + marked.index("|"))}
        found = editor.ask("textDocument/completion", cursor)
        editor.rewrite(name, before)
        return [item["textEdit"]["newText"] for item in found["items"]]

    def apply(self, editor, name, action):
        (edits,) = action["edit"]["changes"].values()
        editor.change(name, *({"range": edit["range"], "text": edit["newText"]} for edit in reversed(edits)))


class Findings(LspCase):
    def test_follow_the_buffer_and_carry_its_version(self):
        editor = self.start().open(PROFILES)
        self.assertEqual(editor.findings(), [])
        editor.replace(PROFILES, "BaseProfileName=Low", "BaseProfileName=Lwo")
        while editor.receive().get("params", {}).get("version") != 2:
            pass
        (found,) = (item for item in editor.published[editor.uri(PROFILES)]["diagnostics"] if item["severity"] <= 2)
        self.assertEqual((found["code"], found["range"]["start"]["line"]), ("unknown-parent", 11))
        editor.notify("textDocument/didClose", editor.document(PROFILES))
        self.assertEqual(editor.findings(), [])

    def test_are_those_of_check(self):
        editor = self.editor(DEMO).start().open(PROFILES)
        listed = json.loads(run("check", DEMO, "--notes", "--format", "json").stdout)["findings"]
        self.assertGreater(len(listed), 0)
        expected = sorted((os.path.basename(item["file"]), item["line"], item["code"]) for item in listed)
        self.assertEqual(editor.findings(least_severity=4), expected)

    def test_cross_files_and_are_cleared(self):
        editor = self.start().open("cvars.yaml")
        editor.replace("cvars.yaml", "max: 9", "min: 2")
        self.assertEqual(editor.findings(), [("DefaultEngine.ini", 2, "out-of-range")])
        self.assertNotIn("version", editor.published[editor.uri(ENGINE)])
        editor.replace("cvars.yaml", "min: 2", "min: 0")
        self.assertEqual(editor.findings(), [])

    def test_a_buffer_that_was_never_saved_is_a_layer(self):
        editor = self.start().open("Config/Android/AndroidEngine.ini", "[SystemSettings]\nr.Haze=12\n")
        self.assertIn(("AndroidEngine.ini", 2, "out-of-range"), editor.findings())

    def test_positions_count_utf16_units(self):
        line = "+CVars=t.Name=é😀😀"
        editor = self.start().open(PROFILES, f"[Low DeviceProfile]\r\n; \0 \ud83d x\r\n{line}\r\n")
        editor.replace(PROFILES, " x\r\n", "\r\n")
        editor.replace(PROFILES, "😀\r\n", "😀\r\nBaseProfileName=😀x\r\n")
        self.assertEqual(editor.findings(), [(PROFILE_NAME, 4, "unknown-parent")])
        (found,) = (item for item in editor.published[editor.uri(PROFILES)]["diagnostics"] if item["severity"] <= 2)
        self.assertEqual(found["range"]["end"], position(3, units("BaseProfileName=😀x")))

    def test_a_quick_fix_cures_its_finding(self):
        editor = self.start().open(PROFILES)
        editor.replace(PROFILES, "r.Haze=2", "r.Hzae=2")
        self.assertEqual(editor.findings(), [(PROFILE_NAME, 16, "unknown-cvar")])
        (fix,) = (action for action in editor.ask_of_all("codeAction", PROFILES) if action.get("isPreferred"))
        self.assertEqual(fix["title"], "Change to r.Haze")
        self.apply(editor, PROFILES, fix)
        self.assertEqual(editor.findings(), [])

    def test_allow_here_waives_in_the_files_own_line_ends(self):
        editor = self.start().open(ENGINE, "[SystemSettings]\r\nr.Haze=12\r\n")
        (action,) = editor.ask_of_all("codeAction", ENGINE)
        self.assertEqual(action["title"], "Allow out-of-range here")
        self.assertEqual(action["edit"]["changes"][editor.uri(ENGINE)][0]["newText"], "; cvarc: allow out-of-range\r\n")
        self.apply(editor, ENGINE, action)
        self.assertEqual(editor.findings(), [])

    def test_an_error_cannot_be_allowed(self):
        editor = self.start().open(PROFILES, "[A DeviceProfile]\nBaseProfileName=A\n")
        self.assertEqual(editor.findings(), [(PROFILE_NAME, 2, "cycle")])
        self.assertEqual(editor.ask_of_all("codeAction", PROFILES), [])

    def test_in_a_large_project_the_edited_lines_come_first(self):
        settings = "".join(f"r.Filler{n}=1\n" for n in range(4500))
        manifest = "schema: cvars.yaml\nplatforms: {Android: {}, IOS: {}, Windows: {}}\n"
        files = {**FILES, "cvarc.yaml": manifest, ENGINE: f"[SystemSettings]\n{settings}"}
        editor = self.start(files).open(PROFILES)
        editor.replace(PROFILES, "r.Haze=2", "r.Haze=12")
        self.assertEqual(editor.findings(), [(PROFILE_NAME, 16, "out-of-range")])
        editor.replace(PROFILES, "[Lower DeviceProfile]", "+CVars=t.MaxFPS=fast\n[Lower DeviceProfile]")
        for _ in ("first", "all"):
            while (params := editor.receive().get("params", {})).get("version") != 3:
                pass
            warnings = (item for item in params["diagnostics"] if item["severity"] <= 2)
            found = [(item["range"]["start"]["line"] + 1, item["code"]) for item in warnings]
            self.assertEqual(sorted(found), [(11, "wrong-type"), (17, "out-of-range")])

    def test_a_baseline_excuses(self):
        project = self.tree({**FILES, ENGINE: "[SystemSettings]\nr.Haze=12\n"})
        project.run("check", "--write-baseline", "known.json")
        self.assertEqual(self.editor(project.folder, "--baseline", "known.json").start().open(ENGINE).findings(), [])

    def test_changes_on_disk_are_seen_with_and_without_a_notice(self):
        editor = self.start().open(PROFILES)
        self.assertEqual(editor.findings(), [])
        self.assertIn("client/registerCapability", [message["method"] for message in editor.heard])
        self.project.write({ENGINE: "[SystemSettings]\nr.Haze=12\n"})
        editor.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": editor.uri(ENGINE), "type": 2}]})
        while editor.receive().get("params", {}).get("uri") != editor.uri(ENGINE):
            pass
        (self.project.folder / ENGINE).unlink()
        self.project.write({"Config/Android/AndroidEngine.ini": "[SystemSettings]\nr.Haze=13\n"})
        self.assertEqual(editor.findings(), [("AndroidEngine.ini", 2, "out-of-range")])


class Answers(LspCase):
    def test_hover_says_where_a_line_wins_and_loses(self):
        editor = self.start().open(PROFILES).open(ENGINE).open(LEVELS)
        self.assert_has(
            self.hover(editor, ENGINE, "r.H|aze"),
            "r.Haze: int, default 7, at most 9\n\nHow *thick* the haze is.",
            "Wins on:\n- Android: Android\n",
            f"Loses to {PROFILE_NAME}:16, which gives 2 (DeviceProfile outranks SystemSettingsIni) on:\n"
            "- Android: Low and Lower",
        )
        self.assert_has(self.hover(editor, PROFILES, "MaxFPS=3|0"), f"{PROFILE_NAME}:13", "- Android: Lower (Smallest)")
        self.assert_has(self.hover(editor, LEVELS, "|r.Shadow=0"), "Wins on:\n- Android: Low and Lower", "Waits")
        self.assertIsNone(editor.ask_at("hover", PROFILES, "60\n|\n"))

    def test_hover_says_the_chosen_devices_outcome_first_and_once(self):
        text = self.hover(self.start(profile="Low").open(ENGINE), ENGINE, "r.H|aze")
        self.assertEqual(text.count("Loses"), 1, text)
        self.assert_has(text, "on Low, the chosen device. That is so on:\n- Android: Low and Lower\n\nWins on:")

    def test_hover_knows_limits_and_states(self):
        editor = self.start().open(PROFILES)
        editor.replace(PROFILES, "[Dim ", "+Max=r.Haze=3\n[Hot State]\n+Max=r.Haze=4\n+CVars=t.MaxFPS=24\n[Dim ")
        self.assert_has(self.hover(editor, PROFILES, "r.Haze=|3"), "Holds on:\n- Android: Lower")
        self.assert_has(self.hover(editor, PROFILES, "r.Haze=|4"), "state Hot", "Holds on", "(Max of profile Lower)")
        self.assert_has(self.hover(editor, PROFILES, "|t.MaxFPS=24"), "Wins on:\n- Android: Android, Low and Lower")

    def test_hover_on_a_texture_group(self):
        editor = self.start().open(PROFILES)
        for header, size in (("[Low ", 8), ("[Dim ", 4)):
            editor.replace(PROFILES, header, f"+TextureLODGroups=(Group=Sky,MaxLODSize={size})\n{header}")
        self.assert_has(
            self.hover(editor, PROFILES, "Size=|8"), "Wins on:\n- Android: Android and Low\n", f"to {PROFILE_NAME}:16"
        )

    def test_hover_says_what_is_not_emulated(self):
        rules = '+MatchingRules=(RuleName="A",OnTrue="Dim")\n[Dim DeviceProfileFragment]\n+CVars=r.Haze=9\n'
        editor = self.start({**UNREAL_FILES, PROFILES: UNREAL_FILES[PROFILES] + rules}, "ue5.4").open(PROFILES)
        for marked in ("r.Haze=|2", "r.Haze=|9"):
            self.assert_has(self.hover(editor, PROFILES, marked), "Not certain: 'Low' picks fragments by MatchingRules")

    def test_hover_on_a_name_with_a_space_says_that_it_sets_nothing(self):
        editor = self.start(UNREAL_FILES, "ue5.4").open(PROFILES)
        editor.replace(PROFILES, "r.Haze=2", "r.Haze = 2")
        text = self.hover(editor, PROFILES, "r.H|aze")
        self.assertIn("This line sets nothing: its name is read as 'r.Haze '", text)
        self.assertNotIn("Wins", text)

    def test_markdown_leaves_users_text_as_text(self):
        capabilities = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
        editor = self.editor(self.tree(FILES).folder).start(capabilities)
        self.assert_has(self.hover(editor.open(ENGINE), ENGINE, "r.H|aze"), r"How \*thick\* the", "Profiles.ini#L16)")

    def test_hints_follow_the_chosen_profile(self):
        editor = self.start().open(ENGINE).open(PROFILES)
        self.assertEqual(self.hints(editor, ENGINE), {3: f"overridden by {PROFILE_NAME}:3 and 2 more"})
        self.assertEqual(self.hints(editor, PROFILES), {})
        self.assertIn({"profile": "Lower", "platform": "Android", "parent": "Low"}, editor.profiles())
        editor.heard.clear()
        editor.notify("workspace/didChangeConfiguration", {"settings": {"cvarc": {"profile": "Low"}}})
        self.assertEqual(self.hints(editor, PROFILES), {3: f"overridden on Low by {PROFILE_NAME}:8 (30)"})
        self.assertIn("workspace/inlayHint/refresh", [message["method"] for message in editor.heard])
        editor.notify("workspace/didChangeConfiguration", {"settings": {"profile": "Lower", "bucket": "Smallest"}})
        self.assertEqual(list(self.hints(editor, PROFILES)), [3, 8])

    def test_a_line_that_merging_drops_has_a_hint(self):
        editor = self.start().open(ENGINE, "[SystemSettings]\nr.Fog=1\nr.Fog=2\n")
        self.assertEqual(list(self.hints(editor, ENGINE)), [2])

    def test_an_unknown_profile_is_told(self):
        editor = self.start(profile="Nowhere").open(PROFILES)
        self.assertEqual(self.hints(editor, PROFILES), {})
        self.assertIn("window/showMessage", [message["method"] for message in editor.heard])

    def test_a_profile_that_is_renamed_is_told_once(self):
        editor = self.start(profile="Lower").open(PROFILES)
        edits = (("", "", 0), ("[Lower", "[Lowest", 1), ("[Lowest", "[Least", 0), ("[Least", "[Lower", 0))
        for old, new, told in edits:
            editor.heard.clear()
            editor.replace(PROFILES, old, new)
            self.assertEqual(self.described(editor, PROFILES)["lacksDevice"], new not in ("", "[Lower"))
            self.assertEqual(str(editor.heard).count("the chosen device (Lower)"), told)

    def test_each_profile_is_listed_once_with_its_own_platform(self):
        profiles = "[Mobile DeviceProfile]\n+CVars=r.A=1\n" + "".join(
            f"[{name} DeviceProfile]\nDeviceType={name}\nBaseProfileName={parent}\n"
            for name, parent in (("TVOS", "IOS"), ("IOS", "Mobile"), ("Android", "Mobile"))
        )
        files = {PROFILES: profiles, "cvarc.yaml": "platforms: [TVOS, Android, IOS]\n"}
        rows = self.start(files).open(PROFILES).profiles()
        self.assertEqual(sorted(row["profile"] for row in rows), ["Android", "IOS", "Mobile", "TVOS"])
        self.assertEqual([row["profile"] for row in rows if row["platform"] != row["profile"]], ["Mobile"])

    def test_definitions(self):
        editor = self.start().open(PROFILES).open(ENGINE)
        for name, marked, expected in (
            (PROFILES, "Name=L|ow", [(PROFILE_NAME, 5)]),
            (PROFILES, "Includes=|Dim", [(PROFILE_NAME, 15)]),
            (PROFILES, 'Profile="L|ow', [(PROFILE_NAME, 5)]),
            (PROFILES, "Shadows=|0", [("DefaultScalability.ini", 1)]),
            (PROFILES, "|t.MaxFPS=20", [(PROFILE_NAME, 13)]),
            (ENGINE, "r.|Haze", [(PROFILE_NAME, 16)]),
        ):
            with self.subTest(marked):
                self.assertEqual(places(editor.ask_at("definition", name, marked)), expected)

    def test_references(self):
        editor = self.start().open(PROFILES)
        found = editor.ask_at("references", PROFILES, "t.Max|FPS")
        self.assertEqual(places(found), [(PROFILE_NAME, n) for n in (3, 8, 13)] + [("DefaultEngine.ini", 3)])
        self.assertEqual(found[0]["range"], {"start": position(2, 7), "end": position(2, 15)})
        found = editor.ask_at("references", PROFILES, "[L|ow ")
        self.assertEqual(places(found), [(PROFILE_NAME, n) for n in (5, 12, 19)])

    def test_outline(self):
        editor = self.start().open(LEVELS)
        found = editor.ask("textDocument/documentSymbol", editor.document(LEVELS))
        ends = [(item["name"], item["range"]["end"]["line"]) for item in found]
        self.assertEqual(ends, [("Shadows@0", 1), ("Shadows@1", 3)])

    def test_completion(self):
        editor = self.start().open(PROFILES).open(ENGINE).open(LEVELS)
        self.assertEqual(editor.findings(), [])
        profile, rules = "[New DeviceProfile]\n", "[Android DeviceRules]\n+MatchProfile=("
        for name, typed, offered, replaced in (
            (ENGINE, "[SystemSettings]\nr.ha", "r.Haze", "r.ha"),
            (ENGINE, "[Sys", "SystemSettings", "Sys"),
            (LEVELS, "[Shadows@", "Shadows@1", "Shadows@"),
            (PROFILES, profile + "CV", "+CVars_Smallest", "CV"),
            (PROFILES, profile + "+De", "DefaultCVars", "De"),
            (PROFILES, profile + "+CVars=fps", "t.MaxFPS", "fps"),
            (PROFILES, profile + "+Max=sg.", "sg.Shadows", "sg."),
            (PROFILES, profile + "+CVars=sg.Shadows=", "1", ""),
            (PROFILES, profile + "BaseProfileName=Lo", "Lower", "Lo"),
            (PROFILES, profile + "+FragmentIncludes=", "Dim", ""),
            (PROFILES, profile + "+TextureLODGroups=(Group=Sky,Max", "MaxLODSize", "Max"),
            (PROFILES, profile + "; cvarc: allow never-wins, stic", "sticky-member", "stic"),
            (PROFILES, "[Hot St", "Hot State", "Hot St"),
            (PROFILES, rules + 'Profile="', "Low", ""),
            (PROFILES, rules + 'Profile="Low",Match=((', "SourceType", ""),
            (PROFILES, rules + 'Profile="Low",Match=((SourceType=SRC_G', "SRC_GpuFamily", "SRC_G"),
            (PROFILES, rules + 'Profile="Low",Match=((MatchString="(,=",CompareType=', "CMP_Regex", ""),
        ):
            with self.subTest(typed):
                before = editor.texts[name]
                editor.rewrite(name, before + typed)
                end = editor.at(name, len(before + typed))
                found = editor.ask("textDocument/completion", {**editor.document(name), "position": end})
                editor.rewrite(name, before)
                edits = {item["label"]: item["textEdit"] for item in found["items"]}
                self.assertEqual(edits[offered]["range"]["start"]["character"], end["character"] - len(replaced))

    def test_completion_closes_what_it_writes(self):
        editor = self.start({**FILES, "cvars.yaml": "cvars: {r.Haze: {type: int}, r.Glow: {type: bool}}"})
        editor.open(PROFILES).open(ENGINE).profiles()
        profile = "[New DeviceProfile]\n"
        for name, marked, expected in (
            (ENGINE, "[ConsoleV|", ["ConsoleVariables]"]),
            (ENGINE, "[ConsoleV|]", ["ConsoleVariables"]),
            (ENGINE, "r.Ha|\nr.Glow=1", ["r.Haze="]),
            (ENGINE, "r.Ha| = 1", ["r.Haze"]),
            (ENGINE, "r.Glow=|", ["True", "False"]),
            (PROFILES, profile + "+CVars=r.Glow=fa|", ["False"]),
            (PROFILES, profile + "BaseP|", ["BaseProfileName="]),
            (PROFILES, profile + "+TextureLODGroups=(MinMagF|,Group=Sky)", ["MinMagFilter="]),
        ):
            with self.subTest(marked):
                self.assertEqual(self.completed(editor, name, marked), expected)

    def test_a_whole_value_leaves_enter_nothing_to_accept(self):
        editor = self.start().open(PROFILES)
        editor.profiles()
        for typed, expected in (
            ("DeviceType=Andr", ["Android"]),
            ("DeviceType=Android", []),
            ("BaseProfileName=Low", []),
            ("BaseProfileName=Lowe", ["Lower"]),
            ("+CVars=sg.Shadows=1", []),
        ):
            self.assertEqual(self.completed(editor, PROFILES, f"[New DeviceProfile]\n{typed}|\n"), expected)

    def test_completion_of_texture_groups(self):
        entry = "+TextureLODGroups=(Group=TEXTUREGROUP_Sky,MaxLODSize=8)\n"
        files = {PROFILES: f"[Low DeviceProfile]\nDeviceType=Android\n{entry}"}
        for dialect, expected in (("native", "TEXTUREGROUP_Sky"), ("ue5.4", "TEXTUREGROUP_Skybox")):
            found = self.start(files, dialect).open(PROFILES).ask_at("completion", PROFILES, "GROUP_Sk|y")
            self.assertEqual([item["label"] for item in found["items"]], [expected])


class Projects(LspCase):
    def test_the_engines_files_answer_for_the_project(self):
        editor = self.start(UNREAL_FILES, "ue5.4").open(PROFILES)
        base = "Engine/Config/BaseDeviceProfiles.ini"
        found = editor.ask_at("definition", PROFILES, "=|Android")
        self.assertEqual([item["uri"] for item in found], [editor.uri(base)])
        editor.open(base).notify("textDocument/didClose", editor.document(PROFILES))
        self.assert_has(self.hover(editor, base, "r.|Haze"), f"Loses to {PROFILE_NAME}:3")

    def test_settings_name_the_engine_and_the_dialect(self):
        editor = self.editor(self.tree(UNREAL_FILES, "ue5.4").folder).start().open(PROFILES)
        self.assertEqual(editor.findings(), [("Game.uproject", 1, "dialect-needed")])
        editor.notify("workspace/didChangeConfiguration", {"settings": {"dialect": "ue5.4", "engine": "Engine"}})
        self.assertEqual(editor.findings(), [])

    def test_an_unreal_project_that_names_no_engine_is_told_so(self):
        for manifest in ({}, {"cvarc.yaml": "{}"}):
            files = {ENGINE: "[/Script/Engine.GameEngine]\nA=1\n[SystemSettings]\nr.Fog=1\n", **RELEASE, **manifest}
            editor = self.start(files).open(ENGINE)
            self.assertEqual(editor.findings(least_severity=3), [("DefaultEngine.ini", 1, "no-engine")])
            self.assertIn("set `cvarc.engine`", self.messages(editor, ENGINE))
            self.assertNotIn("--", self.messages(editor, ENGINE))
            self.assertIn("the engine's own files are missing", self.hover(editor, ENGINE, "r.|Fog"))
            self.assertTrue(self.described(editor, ENGINE)["lacksEngine"])

            editor.notify("workspace/didChangeConfiguration", {"settings": {"engine": "Nowhere"}})
            self.assertIn("cvarc.engine: there is no engine folder", self.messages(editor, ENGINE))
            editor.notify("workspace/didChangeConfiguration", {"settings": {"engine": "UE"}})
            about = self.described(editor, ENGINE)
            self.assertEqual((about["dialect"], about["release"], about["lacksEngine"]), ("ue5.4", "5.4.2", False))
            self.assertNotIn("missing", self.hover(editor, ENGINE, "r.|Fog"))

    def test_a_setting_may_start_at_the_workspace_or_at_home(self):
        folder = self.tree({f"Game/{ENGINE}": "[SystemSettings]\nr.Fog=1\n", **RELEASE}).folder
        home = {**os.environ, "HOME": str(folder), "USERPROFILE": str(folder)}
        for path in ["${workspaceFolder}/../UE"] + ["~/UE"] * (not IS_WINDOWS):
            editor = self.editor(folder / "Game", env=home).start(engine=path).open(ENGINE)
            self.assertEqual(self.described(editor, ENGINE)["release"], "5.4.2")

    def test_a_manifest_outranks_the_settings(self):
        for manifest, expected in (
            ("dialect: native", ("native", None)),
            ("{}", ("native", None)),
            ("dialect: ue5.1", ("ue5.1", "5.4.2")),
            ("engine: Own", ("ue5.2", None)),
            ("engine: NotOnThisMachine", ("ue5.2", "5.4.2")),
        ):
            with self.subTest(manifest):
                own = {"Own/Config/Base.ini": "", "Game.uproject": '{"EngineAssociation": "5.3"}'}
                files = {ENGINE: FILES[ENGINE], "cvarc.yaml": manifest, **RELEASE, **(own if "Own" in manifest else {})}
                editor = self.editor(self.tree(files).folder).start(engine="UE", dialect="ue5.2")
                about = self.described(editor.open(ENGINE), ENGINE)
                self.assertEqual((about["dialect"], about["release"]), expected)

    def test_a_hotfix_is_told_that_it_is_not_checked(self):
        hotfix = "Hotfix/DefaultDeviceProfiles.ini"
        editor = self.editor(DEMO).start().open(hotfix)
        self.assert_has(self.messages(editor, hotfix), "this file is not checked here", "bake --overlay")
        self.assertIsNone(editor.ask_at("hover", hotfix, "r.Vul|kan"))
        self.assertEqual(self.described(editor, hotfix)["dialect"], "native")

    def test_a_relative_engine_follows_the_editors_first_folder(self):
        folder = self.tree(UNREAL_FILES, "ue5.4").folder.resolve()
        editor = self.editor(folder).start(dialect="ue5.4", engine="Engine").open(PROFILES)
        own, other = ([{"uri": uri_of(path), "name": ""}] for path in (folder, folder / "Config"))
        for removed, added, is_found in ((own, other, False), (other, own, True)):
            editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": added, "removed": removed}})
            self.assertEqual(editor.findings() == [], is_found)

    def test_several_projects_keep_apart(self):
        files = {f"{game}/{name}": text for game in ("a", "b b") for name, text in FILES.items()}
        editor = self.start({**files, "a/cvarc.yaml": "{}"})
        for game in ("a", "b b"):
            editor.open(f"{game}/{ENGINE}", "[SystemSettings]\nr.Haze=12\n")
        self.assertEqual(editor.findings(), [("DefaultEngine.ini", 2, "out-of-range")])
        self.assertIn("out-of-range", str(editor.published[editor.uri(f"b b/{ENGINE}")]))

    def test_another_spelling_of_a_uri_is_the_same_file(self):
        editor = self.start()
        spelling = editor.uri(ENGINE).replace("file://", "FILE://localhost").replace("Config", "%43onfig")
        if IS_WINDOWS:
            spelling = editor.uri(ENGINE).lower().replace(":/", "%3A/").replace("file%3A", "file:")
        editor.open(spelling, "[SystemSettings]\nr.Haze=12\n")
        self.assertEqual(editor.findings(), [(file_name(spelling), 2, "out-of-range")])
        self.assertEqual(editor.published[spelling]["version"], 1)

    def test_documents_outside_any_project(self):
        editor = self.start({"notes/setup.ini": ""})
        for name in ("notes/setup.ini", "untitled:Untitled-1", "file:///c%3A/No%20Such/Config/Game.ini"):
            editor.open(name, "[Low DeviceProfile]\n+CVars=r.Haze = 2\n")
            self.assertEqual(len(editor.ask("textDocument/documentSymbol", editor.document(name))), 1)
            self.assertIsNone(editor.ask_at("hover", name, "r.|Haze"))
        self.assertEqual(editor.findings(), [])

    def test_a_broken_manifest_is_a_finding(self):
        editor = self.start().open(ENGINE).open("cvarc.yaml")
        self.assertEqual(editor.findings(), [])
        editor.rewrite("cvarc.yaml", "schema: [")
        self.assertEqual([(name, code) for name, _, code in editor.findings()], [("cvarc.yaml", "bad-yaml")])
        self.assertEqual([item["label"] for item in editor.ask_at("completion", ENGINE, "r.Ha|")["items"]], ["r.Haze"])
        editor.rewrite("cvarc.yaml", FILES["cvarc.yaml"])
        self.assertEqual(editor.findings(), [])


class Robustness(LspCase):
    def test_every_half_typed_state_is_answered(self):
        editor = self.start().open(PROFILES)
        whole = editor.texts[PROFILES]
        for length in range(0, len(whole), 5):
            editor.rewrite(PROFILES, whole[:length])
            cursor = {**editor.document(PROFILES), "position": editor.at(PROFILES, length)}
            for method in ("completion", "hover", "definition", "references", "documentSymbol"):
                editor.ask(f"textDocument/{method}", cursor)
            editor.ask_of_all("inlayHint", PROFILES)
        editor.rewrite(PROFILES, whole)
        self.assertEqual(editor.findings(), [])

    def test_many_changes_in_one_message_apply_in_turn(self):
        editor = self.start().open(ENGINE, "")
        chance = random.Random(1)
        pieces = ["[A]", "[Bé]", "[😀]", "x", "\n", "\n", "\r\n", "\r"]
        text = ""
        for _ in range(30):
            changes = []
            for _ in range(20):
                stops = [at for at in range(len(text) + 1) if text[max(at - 1, 0):at + 1] != "\r\n" or at == 0]
                first = chance.randrange(len(stops))
                start, end = stops[first], stops[min(first + chance.randrange(5), len(stops) - 1)]
                above = [re.split("\r\n|\r|\n", text[:at]) for at in (start, end)]
                ends = [position(len(lines) - 1, units(lines[-1])) for lines in above]
                typed = "".join(chance.choices(pieces, k=chance.randrange(4)))
                changes.append({"range": dict(zip(("start", "end"), ends)), "text": typed})
                text = text[:start] + typed + text[end:]
            editor.change(ENGINE, *changes)
            editor.open("untitled:Whole", text)
            changed, whole = (
                editor.ask("textDocument/documentSymbol", editor.document(name)) for name in (ENGINE, "untitled:Whole")
            )
            self.assertEqual(changed, whole)
        self.assertGreater(len(whole), 20)

    def test_replace_all_and_hints_in_a_file_of_very_many_profiles(self):
        count = 5000
        phones = "".join(
            f"[P{n} DeviceProfile]\nBaseProfileName=Android\n+CVars=r.Mist=0\n+CVars=r.Mist=1\n" for n in range(count)
        )
        editor = self.start({PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n+CVars=r.Mist=3\n" + phones})
        lines = range(6, 4 * count + 3, 4)
        editor.open(PROFILES).profiles()
        editor.change(
            PROFILES, *({"range": {"start": position(n, 14), "end": position(n, 15)}, "text": "7"} for n in lines[::-1])
        )
        expected = {n: f"overridden by {PROFILE_NAME}:{n + 1} (7)" for n in lines}
        self.assertTrue(self.hints(editor, PROFILES) == expected)

    def test_a_malformed_message_gets_an_error(self):
        editor = self.start().open(ENGINE)
        editor.findings()
        hover = {"id": 9, "method": "textDocument/hover"}
        for data, code in (
            (framed(b"{]"), -32700),
            (framed(b"[" * 100000), -32700),
            (framed(b"[]"), -32600),
            (framed({"id": {}, "method": "shutdown"}), -32600),
            (framed({"id": 9, "method": "no/such"}), -32601),
            (framed({**hover, "params": 4}), -32602),
            (framed({**hover, "params": {**editor.document(ENGINE), "position": position(-1, 0)}}), -32602),
            (b"noise\r\n\r\nContent-Length: x\r\n\r\n{}" + framed(b""), -32700),
            (b"Content-Length: 9999999999\r\n\r\n", -32600),
            (framed(b" " * (128 * 2**20 + 1)), -32600),
        ):
            with self.subTest(data[:60]):
                editor.write(data)
                self.assertEqual(editor.receive()["error"]["code"], code)
        self.assertIn("Wins", self.hover(editor, ENGINE, "r.|Haze"))

    def test_the_order_of_start_and_end(self):
        editor = self.editor(self.tree(FILES).folder)
        self.assertEqual(editor.reply_to("shutdown", None)["error"]["code"], -32002)
        editor.start().process.communicate(framed({"method": "exit"}))
        self.assertEqual(editor.process.returncode, 1)

    @posix_only
    @unittest.skipUnless(sys.platform == "linux", "this limits another process's memory")
    def test_running_out_of_memory_ends_only_the_check(self):
        import resource

        editor = self.start().open(ENGINE)
        self.assertEqual(editor.findings(), [])
        size = int(Path(f"/proc/{editor.process.pid}/statm").read_text().split()[0]) * resource.getpagesize()
        if size > 2**40:
            self.skipTest("AddressSanitizer ends a process that runs out of memory")
        resource.prlimit(editor.process.pid, resource.RLIMIT_AS, (size + 24 * 2**20,) * 2)
        editor.rewrite(ENGINE, "[SystemSettings]\n" + "".join(f"r.{n}=1\n" for n in range(200000)))
        editor.profiles()
        self.assertIn("out of memory", str(editor.heard))
        editor.rewrite(ENGINE, "[SystemSettings]\nr.Haze=12\n")
        self.assertEqual(editor.findings(), [("DefaultEngine.ini", 2, "out-of-range")])
