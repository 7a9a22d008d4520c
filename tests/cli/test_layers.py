"""Layers, dialects and platforms as the command shows them. The rules themselves are tested in tests/unit."""

from harness import ENGINE, Case


class Layers(Case):
    def test_extra_layers_merge_and_saved_copies_replace_whole_keys(self):
        tree = self.tree({ENGINE: "[S]\n+K=a\n+K=b", "x.ini": "[S]\nK=c\nK=d"}, "ue5.6")
        self.assertEqual(tree.ini("--layer", "Engine=x.ini"), {"S": {"K": ["a", "d"]}})
        self.assertEqual(tree.ini("--saved", "Engine=x.ini"), {"S": {"K": ["c", "d"]}})

    def test_a_circle_of_includes_is_an_error(self):
        tree = self.tree({ENGINE: "#!B.ini", "Config/B.ini": "#!DefaultEngine.ini"}, "ue5.4")
        self.assert_has(tree.run("ini", "--type", "Engine", status=1).stderr, "B.ini:1: error", "[cycle]")

    def test_two_files_for_one_layer_are_an_error(self):
        for twin in ("Config/defaultengine.ini", "Config/Engine.ini"):
            self.assertIn("[ambiguous-file]", self.tree({ENGINE: "", twin: ""}).run("show", status=1).stderr)

    def test_a_build_name_stands_for_its_platform_and_is_no_folder(self):
        files = {"Config/Windows/WindowsEngine.ini": "[S]\nK=1"}
        files["Config/WindowsNoEditor/WindowsNoEditorEngine.ini"] = "[S]\nK=2"
        self.assertEqual(self.tree(files, "ue4.27").ini(platform="Win64"), {"S": {"K": ["1"]}})


class Projects(Case):
    FILES = {ENGINE: "[SystemSettings]\nr.A=1"}

    def test_an_unreal_project_without_a_version_stops(self):
        for files, args in (({"G.uproject": '{"EngineAssociation": "{A1B2}"}'}, []), ({}, ["--engine", "UE"])):
            tree = self.tree({**self.FILES, "UE/Config/Base.ini": "", **files})
            self.assert_has(tree.raw("show", *args, status=2).stderr, "--dialect", "[dialect-needed]")

    def test_an_incomplete_engine_is_said(self):
        tree = self.tree({**self.FILES, "UE/Config/BaseEngine.ini": ""})
        self.assertIn("no Base.ini", tree.raw("show", "--engine", "UE", "--dialect", "ue4.27").stderr)

    def test_every_form_of_source(self):
        tree = self.tree(
            {"G/" + ENGINE: "[SystemSettings]\nr.A=1", "G/cvarc.yaml": "dialect: native", "G/G.uproject": "{}"}
        )
        for source in ("G", "G/", "G/Config", "G/cvarc.yaml", "G/G.uproject"):
            self.assertEqual(tree.show(source), {"r.A": "1 SystemSettingsIni"})

    def test_platforms_are_listed_with_their_parents(self):
        tree = self.tree({**self.FILES, "cvarc.yaml": "platforms:\n  Deck: {parent: Box}"})
        self.assertEqual(tree.run("list", "platforms", "--format", "tsv").stdout, "Deck\tBox\n")

    def test_a_cycle_of_platforms_is_an_error(self):
        tree = self.tree({**self.FILES, "cvarc.yaml": "platforms:\n  A: {parent: B}\n  B: {parent: A}"})
        self.assert_has(tree.run("bake", "-o", "out", status=1).stderr, "cvarc.yaml:", "its own ancestor")

    def test_a_mistake_in_the_manifest_stops_the_command(self):
        tree = self.tree({**self.FILES, "cvarc.yaml": "dialect: native\nplatfroms: {}"})
        self.assert_has(tree.run("show", status=1).stderr, "cvarc.yaml:2: error", "did you mean 'platforms'")
