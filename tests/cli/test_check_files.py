"""cvarc check on some files, on saved copies, and beside C++ sources."""

from harness import ENGINE, Case

ANDROID = "Config/Android/AndroidEngine.ini"
BAD = "[SystemSettings]\nr.VSync=True # why\n"
GOOD = "[SystemSettings]\nr.VSync=1\n"
MANIFEST = "dialect: ue5.4\nplatforms: [Android, Windows]\n"
SOURCE = 'static TAutoConsoleVariable<int32> CVarFish(TEXT("reef.Fish.Max"), 300, TEXT("How many."));\n'


def game(folder, files):
    return {f"{folder}/{name}": text for name, text in {"cvarc.yaml": MANIFEST, **files}.items()}


def warnings(tree, *arguments):
    found = tree.json("check", *arguments)["findings"]
    return [f"{item['code']} {item['file']}:{item['line']}" for item in found if item["severity"] == "warning"]


class NamedFiles(Case):
    def test_only_the_named_files_are_reported(self):
        tree = self.tree({**game("A", {ENGINE: BAD, ANDROID: BAD}), "A/README.md": ""})
        self.assertEqual(len(warnings(tree, "A")), 2)
        self.assertEqual(warnings(tree, f"A/{ANDROID}"), [f"comment-in-value A/{ANDROID}:2"])
        self.assertEqual(warnings(tree, "A/README.md", f"./A/{ENGINE}"), [f"comment-in-value ./A/{ENGINE}:2"])
        self.assertEqual(len(warnings(tree, "A/cvarc.yaml", f"A/{ENGINE}")), 2)

    def test_a_clean_file_passes_beside_a_faulty_one(self):
        tree = self.tree({**game("A", {ENGINE: GOOD, ANDROID: BAD}), "A/README.md": "", "tox.ini": "",
                          "A/Tools/tox.ini": ""})
        tree.run("check", "--werror", "A", status=1)
        self.assertIn("tox.ini: note", tree.run("check", "--werror", f"A/{ENGINE}", "tox.ini").stderr)
        self.assertIn("not checked", tree.run("check", "--werror", "A/Tools/tox.ini").stderr)
        self.assertIn("none is checked", tree.run("check", "--werror", "A/README.md").stderr)

    def test_files_of_several_projects(self):
        tree = self.tree({**game("A", {ENGINE: BAD, ANDROID: BAD}), **game("B", {ENGINE: BAD})})
        self.assertEqual(warnings(tree, f"B/{ENGINE}", f"A/{ENGINE}"),
                         [f"comment-in-value A/{ENGINE}:2", f"comment-in-value B/{ENGINE}:2"])

    def test_a_missing_file_is_refused(self):
        tree = self.tree(game("A", {ENGINE: GOOD}))
        self.assertIn("Gone.ini: error", tree.run("check", f"A/{ENGINE}", "A/Config/Gone.ini", status=2).stderr)

    def test_a_baseline_keeps_the_other_files(self):
        tree = self.tree(game("A", {ENGINE: BAD, ANDROID: BAD}))
        tree.run("check", f"A/{ENGINE}", "--write-baseline", "known.json")
        tree.run("check", "A", "--werror", "--baseline", "known.json")


class SavedCopies(Case):
    MISPLACED = "[SystemSettings]\nr.VSync=0\n"

    def test_a_saved_folder_is_read_over_its_project(self):
        saved = "A/Saved/Config/WindowsNoEditor"
        copies = {f"{saved}/Engine.ini": GOOD, f"{saved}/GameUserSettings.ini": self.MISPLACED}
        tree = self.tree({**game("A", {ENGINE: BAD}), **copies})
        for given in (saved, saved + "/", "A/Saved/Config", "A/Saved", f"{saved}/GameUserSettings.ini"):
            self.assertEqual(warnings(tree, given), [f"wrong-file {saved}/GameUserSettings.ini:1"])
        self.assertIn("move it to the saved Engine.ini", tree.run("check", saved).stderr)

    def test_without_a_project_or_an_engine_it_points_to_the_option(self):
        tree = self.tree({"A/Saved/Config/Windows/Engine.ini": GOOD})
        self.assertIn("--saved", tree.run("check", "A/Saved/Config/Windows", status=2).stderr)

    def test_a_players_settings(self):
        tree = self.tree({**game("A", {ENGINE: GOOD}), "player.ini": self.MISPLACED})
        self.assertEqual(warnings(tree, "A", "--user-settings", "player.ini"), ["wrong-file player.ini:1"])


class Sources(Case):
    def test_check_mentions_them_until_init_imports_them(self):
        tree = self.tree({ENGINE: "[SystemSettings]\nreef.Fish.Max=lots\n", "Source/Reef/Fish.cpp": SOURCE})
        self.assertEqual(tree.run("check", "--werror").stderr.count("cvarc schema import Source"), 1)
        self.assertIn("found 1 cvar in Source", tree.run("init").stdout)
        printed = tree.run("check").stderr
        self.assertIn("[wrong-type]", printed)
        self.assertNotIn("schema import", printed)

    def test_init_imports_the_engines(self):
        tree = self.tree({f"A/{ENGINE}": GOOD, "UE/Engine/Config/Base.ini": "", "UE/Engine/Source/Fish.cpp": SOURCE})
        tree.run("init", "A", "--engine", "UE", "--dialect", "ue5.4")
        self.assertIn("reef.Fish.Max", (tree.folder / "A/cvars.yaml").read_text())

    def test_init_goes_on_where_they_declare_nothing(self):
        tree = self.tree({ENGINE: GOOD, "Source/Main.cpp": "int main() {}\n"})
        tree.run("init")
        self.assertFalse((tree.folder / "cvars.yaml").exists())
        tree.run("check", "--werror")
