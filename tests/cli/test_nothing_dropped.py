"""Links that lead nowhere, and other input that cannot be used, are reported and never just left out."""

from harness import ENGINE, LEVELS, PROFILES, Case, posix_only

PROJECT = {
    ENGINE: "[SystemSettings]\nr.Pool=2000",
    PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n[IOS DeviceProfile]\nDeviceType=IOS",
}


@posix_only
class DanglingLinks(Case):
    def with_link(self, name, files=PROJECT, dialect="native", target="gone"):
        tree = self.tree(files, dialect)
        (tree.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (tree.folder / name).symlink_to(target)
        return tree

    def test_each_place_of_a_layer_stops_the_bake(self):
        for name in (
            "Config/Android", "Config/android", "Config/Android/AndroidEngine.ini", "Config/DefaultScalability.ini",
            "Platforms", "Platforms/Android", "Platforms/Android/Config", "Restricted", "Restricted/NotForLicensees",
            "Engine/Config/Android", "Engine/Platforms/Android", "cvarc.yaml",
        ):
            with self.subTest(name):
                tree = self.with_link(name, dialect="ue5.4")
                done = tree.run("bake", "--platform", "Android", "-o", "a.cvb", status=2)
                self.assertEqual(done.stderr.count(f"{name}: error: this is listed in its folder"), 1, done.stderr)
                self.assertFalse((tree.folder / "a.cvb").exists())

    def test_the_config_folder_itself(self):
        tree = self.with_link("Config", {"cvarc.yaml": "dialect: native"})
        self.assert_has(tree.run("check", status=2).stderr, "Config: error", "if it is a link")

    def test_a_link_to_itself(self):
        tree = self.with_link("Config/Android", target="Android")
        self.assert_has(tree.run("show", "--platform", "Android", status=2).stderr, "Config/Android: error")

    def test_a_platform_known_only_by_its_folder_is_not_lost(self):
        for name in ("Config/Linux", "Platforms/Handheld", "Platforms/Handheld/Config"):
            with self.subTest(name):
                tree = self.with_link(name)
                self.assert_has(tree.run("bake", "-o", "out", status=2).stderr, f"{name}: error")
                self.assertEqual(tree.show(platform="IOS")["r.Pool"].split()[0], "2000")

    def test_an_unknown_name_in_config_is_only_noted(self):
        self.assert_has(self.with_link("Config/Notes").run("bake", "-o", "out").stderr, "Config/Notes: note")

    def test_links_that_are_no_layers_do_no_harm(self):
        for name in ("Config/.#DefaultEngine.ini", "Config/notes.txt", "Platforms/README.md", "Content"):
            with self.subTest(name):
                done = self.with_link(name).run("check")
                self.assertNotIn(name, done.stdout + done.stderr)


class LinksCheckedOutAsText(Case):
    def with_link(self, name, target="../shared"):
        tree = self.tree(PROJECT, "ue5.4")
        (tree.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (tree.folder / name).write_bytes(target.encode())
        return tree

    def test_each_place_of_a_layer_stops_the_bake(self):
        for name in (
            "Config/Android", "Config/Linux", "Config/Android/AndroidEngine.ini", "Platforms", "Platforms/Android",
            "Platforms/Handheld", "Platforms/Handheld/Config",
        ):
            with self.subTest(name):
                done = self.with_link(name).run("bake", "-o", "out", status=2)
                self.assertEqual(done.stderr.count(f"{name}: error: this looks like a link to '../shared'"), 1)

    def test_a_link_to_a_neighbour(self):
        tree = self.with_link("Config/Android", "IOS")
        tree.write({"Config/IOS/IOSEngine.ini": "[SystemSettings]\nr.Pool=1"})
        self.assert_has(tree.run("show", "--platform", "Android", status=2).stderr, "core.symlinks")

    def test_other_short_files_do_no_harm(self):
        for name, text in (("Config/Version", "1.2"), ("Platforms/README.md", "../a.md"), ("Config/Notes", "../a")):
            with self.subTest(name):
                self.assertNotIn("error", self.with_link(name, text).run("bake", "-o", "out").stderr)


class Containment(Case):
    def test_a_folder_in_another_letter_case_is_outside(self):
        tree = self.tree({"Game/" + ENGINE: "#!../../shared/Other.ini\n[S]", "GAME/Other.ini": "[S]\nK=1"}, "ue5.4")
        if (tree.folder / "GAME").samefile(tree.folder / "Game"):
            self.skipTest("this file system ignores letter case")
        (tree.folder / "shared").symlink_to("GAME")
        done = tree.run("ini", "Game", "--type", "Engine")
        self.assertEqual(done.stdout, "[S]\n")
        self.assertIn("outside the given folders", done.stderr)


class Yaml(Case):
    def refusal(self, schema):
        tree = self.tree({**PROJECT, "cvars.yaml": schema})
        done = tree.run("show", "--platform", "IOS", "--schema", "cvars.yaml", status=None)
        self.assertNotEqual(done.returncode, 0)
        return done.stderr

    def test_a_nul_in_a_value_or_a_key(self):
        for entry in (r'r.A: {help: "a\0b"}', r'r.A: {default: "1\x002"}', r'"r.A\u0000B": {}', r'r.A: {help: "\0"}'):
            with self.subTest(entry):
                self.assert_has(self.refusal(f"cvars:\n  {entry}"), "cvars.yaml:2: error", "NUL", "[bad-yaml]")

    def test_a_second_merge_key(self):
        start = "cvars:\n  r.A: &a {type: int}\n  r.B: &b {default: 7}\n  r.C:\n"
        self.assert_has(self.refusal(start + "    <<: *a\n    <<: *b"), "cvars.yaml:6: error", "'<<' is given twice")
        cured = self.tree({**PROJECT, "cvars.yaml": start + "    <<: [*a, *b]"})
        cured.run("show", "--platform", "IOS", "--schema", "cvars.yaml")


class ShortNames(Case):
    def test_a_removal_in_a_section_with_a_short_name(self):
        tree = self.tree({**PROJECT, LEVELS: "[Fog@0]\nr.A=1\n-r.B=2"})
        self.assertIn("idle-removal", [finding["code"] for finding in tree.findings("--notes")])
        tree.run("report", "-o", "page.html")
