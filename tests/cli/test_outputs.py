"""No output destroys an input, a project's config or another output, however its path is spelt."""

import os
import sys

from harness import ENGINE, IS_WINDOWS, Case

UNREAD = "Config/IOS/IOSEngine.ini"
SETTING = "[SystemSettings]\nr.A=1\n"
BAKE = ["bake", "--platform", "Android", "-o", "out/a.cvb"]


class Outputs(Case):
    def test_one_file_cannot_be_two_outputs(self):
        tree = self.tree({ENGINE: SETTING})
        (tree.folder / "here").symlink_to(".")
        spellings = ["./out/a.cvb", "out//a.cvb", "out/new/../a.cvb", "here/out/./a.cvb", tree.folder / "out/a.cvb"]
        for option in ("--stamp", "--depfile"):
            for path in spellings:
                self.assertIn("another output", tree.run(*BAKE, option, path, status=2).stderr)
                self.assertFalse((tree.folder / "out").exists())

    def test_names_that_differ_in_case_are_one_file_where_the_system_says_so(self):
        tree = self.tree({ENGINE: SETTING})
        if IS_WINDOWS or sys.platform == "darwin":
            self.assertIn("another output", tree.run(*BAKE, "--depfile", "out/A.cvb", status=2).stderr)
        else:
            tree.run(*BAKE, "--depfile", "out/A.cvb")
            self.assertIn("r.A", tree.show("out/a.cvb"))

    def test_two_platforms_cannot_share_a_blob_through_a_link(self):
        tree = self.tree({ENGINE: SETTING, "cvarc.yaml": "platforms: [A, B]", "out/A.cvb": "old"})
        (tree.folder / "out/B.cvb").symlink_to("A.cvb")
        self.assertIn("another output", tree.run("bake", "-o", "out", status=2).stderr)
        self.assertEqual((tree.folder / "out/A.cvb").read_text(), "old")

    def test_a_stamp_is_touched_and_keeps_what_it_holds(self):
        tree = self.tree({ENGINE: SETTING, "out/IOS.cvb": "another run's blob"})
        stamp = tree.folder / "out/IOS.cvb"
        os.utime(stamp, (0, 0))
        tree.run(*BAKE, "--stamp", stamp)
        self.assertEqual(stamp.read_text(), "another run's blob")
        self.assertGreaterEqual(stamp.stat().st_mtime_ns, (tree.folder / "out/a.cvb").stat().st_mtime_ns)

    def test_config_that_the_run_did_not_read_is_never_replaced(self):
        config = {UNREAD: SETTING, "other/Loose.INI": SETTING, "other/cvarc.yaml": "{}", "other/Game.uproject": "{}"}
        tree = self.tree({
            **config, ENGINE: SETTING, "cvars.yaml": "cvars: {r.A: {type: int}}",
            "game.cpp": 'static TAutoConsoleVariable<int32> A(TEXT("r.A"), 1, TEXT("Help."));',
        })
        (tree.folder / "link").symlink_to(UNREAD)
        commands = [
            [*BAKE, "--stamp"], [*BAKE, "--depfile"], ["report", "--platform", "Android", "-o"],
            ["check", "--platform", "Android", "--write-baseline"], ["schema", "header", "cvars.yaml", "-o"],
            ["schema", "import", "game.cpp", "-o"],
        ]
        for command in commands:
            for path in [*config, "link"]:
                with self.subTest(command=command, path=path):
                    self.assertIn("cannot write this file", tree.run(*command, path, status=2).stderr)
        self.assertEqual({name: (tree.folder / name).read_text() for name in config}, config)
        self.assertEqual(list(tree.folder.glob("out/*")), [])
