"""Which project a SOURCE means, and how its descriptors are read."""

import json

from harness import ENGINE, Case, run

APPLE_DOUBLE = b"\0\5\26\7\0\2\0\0Mac OS X"
LAYERS = {
    ENGINE: "[SystemSettings]\ng.Shared=1\n",
    "Config/Android/AndroidEngine.ini": "[SystemSettings]\ng.Folder=2\n",
    "Platforms/Android/Config/AndroidEngine.ini": "[SystemSettings]\ng.Extension=3\n",
    "Source/Game/Game.cpp": "",
}
MARKS = {
    "ue5.3": {"cvarc.yaml": "dialect: ue5.3\n"},
    "ue5.4": {"Game.uproject": '{"EngineAssociation": "5.4"}'},
    "native": {},
}
WHOLE = {"g.Shared", "g.Folder", "g.Extension"}


def answer(folder, *source):
    """The dialect, and the names of the game's cvars."""
    shown = json.loads(run("show", *source, "--platform", "Android", "--format", "json", cwd=folder).stdout)
    return shown["dialect"], {cvar["name"] for cvar in shown["cvars"] if cvar["name"].startswith("g.")}


class Finding(Case):
    def test_a_source_inside_the_config_folders_means_the_project(self):
        for dialect, mark in MARKS.items():
            root = self.tree({**LAYERS, **mark}).folder
            for source in ["Config", "Config/", "Config/Android/..", "Platforms/Android", ENGINE, root / "Config"]:
                with self.subTest(dialect=dialect, source=source):
                    self.assertEqual(answer(root, source), (dialect, WHOLE))
            self.assertEqual(answer(root / "Config/Android", "."), (dialect, WHOLE))

    def test_no_source_searches_upward(self):
        for dialect, mark in MARKS.items():
            root = self.tree({**LAYERS, **mark}).folder
            for folder in ["Config", "Config/Android", "Platforms/Android", "Source/Game"]:
                with self.subTest(dialect=dialect, folder=folder):
                    self.assertEqual(answer(root / folder), (dialect, WHOLE))

    def test_the_nearest_project_wins(self):
        inner = {"Config/Inner/cvarc.yaml": "dialect: native\n", f"Config/Inner/{ENGINE}": "[SystemSettings]\ng.In=1\n"}
        root = self.tree({**LAYERS, **MARKS["ue5.3"], **inner}).folder
        self.assertEqual(answer(root / "Config/Inner/Config"), ("native", {"g.In"}))
        self.assertEqual(answer(root, "Config/Inner"), ("native", {"g.In"}))

    def test_a_tree_elsewhere_in_a_project_is_read_alone_only_when_named(self):
        root = self.tree({**LAYERS, **MARKS["ue5.3"], f"Old/{ENGINE}": "[SystemSettings]\ng.Old=1\n"}).folder
        self.assertEqual(answer(root, "Old"), ("native", {"g.Old"}))
        self.assertEqual(answer(root / "Old"), ("ue5.3", WHOLE))
        self.assertIn("the project in '..'", run("show", "--platform", "Android", cwd=root / "Old").stderr)

    def test_a_folder_that_is_merely_called_config_marks_nothing(self):
        root = self.tree({"config/game/DefaultEngine.ini": "[SystemSettings]\ng.A=1\n"}).folder
        self.assertEqual(answer(root, "config/game"), ("native", {"g.A"}))

    def test_layers_beside_the_manifest(self):
        flat = {name.removeprefix("Config/"): text for name, text in LAYERS.items()}
        root = self.tree({**flat, **MARKS["ue5.3"]}).folder
        for source in ["Android", "DefaultEngine.ini"]:
            self.assertEqual(answer(root, source), ("ue5.3", WHOLE))

    def test_links_lead_to_the_project_either_way(self):
        root = self.tree({**LAYERS, **MARKS["ue5.3"]}).folder
        outside = self.tree({}).folder
        (outside / "link").symlink_to(root / "Config/Android")
        self.assertEqual(answer(outside, "link"), ("ue5.3", WHOLE))
        (root / "Config").rename(outside / "moved")
        (root / "Config").symlink_to(outside / "moved")
        self.assertEqual(answer(root, "Config"), ("ue5.3", WHOLE))

    def test_diff_searches_upward_too(self):
        tree = self.tree({**LAYERS, **MARKS["ue5.3"]})
        tree.write({"A/Config/BaseEngine.ini": "", "B/Config/BaseEngine.ini": "[SystemSettings]\ng.New=1\n"})
        done = run("diff", "--engine", "../A", "--against-engine", "../B", cwd=tree.folder / "Source", status=1)
        self.assert_has(done.stdout, "g.New", "ue5.3")

    def test_a_subfolder_bakes_the_same_blob_and_is_no_input(self):
        root = self.tree({**LAYERS, **MARKS["ue5.3"]}).folder
        run("bake", "--platform", "Android", "-o", "top.cvb", cwd=root)
        run("bake", "--platform", "Android", "-o", "a.cvb", "--depfile", "a.d", cwd=root / "Source/Game")
        self.assertEqual((root / "Source/Game/a.cvb").read_bytes(), (root / "top.cvb").read_bytes())
        inputs = (root / "Source/Game/a.d").read_text().split()
        self.assertIn("../../cvarc.yaml", inputs)
        self.assertNotIn("../", inputs)


class Descriptors(Case):
    def test_slips_that_are_read(self):
        for text in [
            '{"EngineAssociation": "5.4", "Plugins": [{"Enabled": True, "Optional": FALSE, "Url": Null}]}',
            '{"Plugins": [1, 2,\r\n], "EngineAssociation": "5.4",\n}',
            '{"Description": "a \\"quote,}\\\\", "engineassociation": "5.4"}',
            '{"EngineAssociation": "5.4"}'.encode("utf-16"),
        ]:
            with self.subTest(text=text):
                self.assertEqual(answer(self.tree({**LAYERS, "Game.uproject": text}).folder)[0], "ue5.4")

    def test_a_malformed_one_is_called_so(self):
        for name in ["Game.uproject", "Engine/Build/Build.version"]:
            for text, message in [
                ('{\n"A": 1\n"B": 2\n}', ":3: error: this is not valid JSON"),
                ('{\r"A": 1,\r<<<<<<< HEAD\r}', ":3: error: this is not valid JSON"),
                ('{\n"A": "cut\\', ":2: error: this is not valid JSON"),
                ("", ": error: this file should hold a JSON object, but is empty"),
                ("[]", ": error: this file should hold a JSON object"),
            ]:
                with self.subTest(name=name, text=text):
                    tree = self.tree({**LAYERS, "Engine/Config/Base.ini": "", name: text})
                    errors = tree.raw("show", "--engine", "Engine", status=1).stderr
                    self.assertIn(name + message, errors)
                    self.assertNotIn("which version", errors)
                    tree.raw("show", "--engine", "Engine", "--dialect", "ue5.4")

    def test_a_second_uproject_is_mentioned(self):
        tree = self.tree({**LAYERS, **MARKS["ue5.4"], "Old.uproject": '{"EngineAssociation": "5.1"}'})
        self.assertIn("'Old.uproject' beside it is not read", tree.raw("show").stderr)
        self.assertEqual(answer(tree.folder, "Old.uproject")[0], "ue5.1")

    def test_macos_attribute_files_are_passed_over_everywhere(self):
        code = 'TAutoConsoleVariable<int32> A(TEXT("g.A"), 1, TEXT(""));'
        tree = self.tree({**LAYERS, **MARKS["ue5.4"], "Source/A.cpp": code})
        tree.raw("bake", "-o", "blobs")
        commands = [["check", "--notes"], ["diff", "blobs", "blobs"], ["schema", "import", "Source"]]
        before = [tree.raw(*command) for command in commands]
        for path in list(tree.folder.rglob("*")):
            path.with_name("._" + path.name).write_bytes(APPLE_DOUBLE)
        for command, clean in zip(commands, before):
            done = tree.raw(*command)
            self.assertEqual((done.stdout, done.stderr), (clean.stdout, clean.stderr))
