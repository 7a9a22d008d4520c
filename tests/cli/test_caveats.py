"""An answer that may be about something else than the user thinks says so."""

from harness import ENGINE, LEVELS, PROFILES, Case

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 812\n"
WINDOWS = ["--platform", "Windows"]


class Pointers(Case):
    def test_no_reader_takes_one_for_its_file(self):
        for name, command in (
            (LEVELS, ["check"]),
            ("Engine/Config/BaseEngine.ini", ["show", *WINDOWS]),
            ("cvarc.yaml", ["check"]),
            ("cvars.yaml", ["check", "--schema", "cvars.yaml"]),
            ("known.json", ["check", "--baseline", "known.json"]),
            ("boot.log", ["verify", "boot.log"]),
        ):
            for text in (POINTER, POINTER.replace("\n", "\r\n")):
                with self.subTest(name):
                    tree = self.tree({ENGINE: "[SystemSettings]\nr.Fog=1\n", name: text}, "ue5.4")
                    status = 2 if name in ("known.json", "boot.log") else 1  # Without those there is no verdict.
                    self.assert_has(tree.run(*command, status=status).stderr, name, "Git LFS pointer", "git lfs pull")

    def test_a_uproject_fails_the_gate_and_stops_only_what_needs_it(self):
        tree = self.tree({ENGINE: "[SystemSettings]\n+CVars=r.Fog=1\n", "Game.uproject": POINTER}, "ue5.4")
        self.assert_has(tree.run("check", "--werror", status=1).stderr, "Git LFS pointer", "[wrong-entry-form]")
        tree.write({"Plugins/Rain/Rain.uplugin": "{}", "Plugins/Rain/Config/Engine.ini": "[SystemSettings]\nr.Fog=2\n"})
        self.assert_has(tree.run("check", status=1).stderr, "Game.uproject", "[bad-input]")

    def test_a_blob_and_a_folder_of_sources(self):
        tree = self.tree({"Android.cvb": POINTER, "Source/Fog.cpp": POINTER})
        for command in (["show", "Android.cvb"], ["inspect", "Android.cvb"], ["schema", "import", "Source"]):
            self.assertIn("Git LFS pointer", tree.run(*command, status=1).stderr)


class Engines(Case):
    MAPS = {ENGINE: "[SystemSettings]\nr.Fog=1\n[/Script/EngineSettings.GameMapsSettings]\nGameDefaultMap=/Game/A\n"}

    def test_an_unreal_folder_that_is_read_as_native(self):
        for manifest in ({}, {"cvarc.yaml": "platforms: {Windows: {}, Android: {}}\n"}):
            tree = self.tree({**self.MAPS, **manifest})
            for command in (["check"], ["show", *WINDOWS], ["where", "r.Fog"], ["bake", "-o", "a.cvb", *WINDOWS]):
                self.assertEqual(tree.run(*command).stderr.count("[no-engine]"), 1, command)

    def test_native_may_be_meant(self):
        self.assertNotIn("no-engine", self.tree(self.MAPS).run("check", "--dialect", "native").stderr)
        for files in (
            {**self.MAPS, "cvarc.yaml": "dialect: native\n"},
            {ENGINE: "[/Script/Engine.RendererSettings]\nr.Fog=1\n", "cvarc.yaml": "{}"},
            {PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n+CVars=r.Fog=1\n"},
        ):
            self.assertNotIn("no-engine", self.tree(files).run("check").stderr)

    def test_an_engine_of_another_version(self):
        for association, differs in (("5.0", True), ("4.4", True), ("5.4", False), ("", False), ("{1A2B-3C}", False)):
            tree = self.tree({**self.MAPS, "Game.uproject": f'{{"EngineAssociation": "{association}"}}'}, "ue5.4")
            tree.write({"Engine/Build/Build.version": '{"MajorVersion": 5, "MinorVersion": 4, "PatchVersion": 2}'})
            for command in (["check", "--werror"], ["show", *WINDOWS]):
                said = tree.raw(*command, "--engine", "Engine").stderr
                self.assertEqual(said.count(f"is for {association}, but the answers"), int(differs), said)


class Explanations(Case):
    def test_a_resolution_of_zero_leads_to_what_decides(self):
        files = {ENGINE: "[SystemSettings]\nr.ScreenPercentage.Default.Desktop.Mode=0\n"}
        rows = (("ue5.3", 0, True), ("ue5.6", 0, True), ("ue5.6", 80, False), ("ue5.2", 0, False))
        for dialect, saved, is_said in rows:
            tree = self.tree({**files, "player.ini": f"[ScalabilityGroups]\nsg.ResolutionQuality={saved}\n"}, dialect)
            for name in ("r.ScreenPercentage", "sg.ResolutionQuality"):
                said = tree.run("explain", name, *WINDOWS, "--user-settings", "player.ini").stderr
                self.assertEqual(f"Desktop.Mode is 0 here, from {ENGINE}:2" in said, is_said, (dialect, said))

    def test_a_saved_level_that_changes_nothing_is_still_read(self):
        saved = "[ScalabilityGroups]\nsg.ShadowQuality=3\nsg.ResolutionQuality=0\n"
        tree = self.tree({ENGINE: "[SystemSettings]\nr.Fog=1\n", "player.ini": saved}, "ue5.6")
        for line, name in ((2, "sg.ShadowQuality"), (3, "sg.ResolutionQuality")):
            answer = tree.json("explain", name, *WINDOWS, "--user-settings", "player.ini")
            self.assertEqual(answer["elsewhere"], [])
            self.assertEqual([item["line"] for item in answer["losers"] if "in force" in item["reason"]], [line])
