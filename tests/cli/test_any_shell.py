"""A command line means the same in cmd, which leaves quotes and wildcards to the program, as in a POSIX shell."""

import json
import unittest

from harness import ENGINE, IS_WINDOWS, PROFILES, Case, rule

PHONES = "[Android DeviceProfile]\nDeviceType=Android\n[Low DeviceProfile]\nBaseProfileName=Android\n"
GAME = {
    ENGINE: "[SystemSettings]\nr.A=1",
    PROFILES: PHONES + "[Android DeviceRules]\n" + rule("Low", ("GpuFamily", "Equal", "Zeta 4")),
}


class Quotes(Case):
    def test_single_quotes_hold_an_argument_together(self):
        tree = self.tree(GAME)
        spellings = (
            ["--launch", "'-dpcvars=r.A=2'"],
            ["--launch", "'-log", "-dpcvars=r.A=2", "-windowed'"],
            ["--launch='-log", "-dpcvars=r.A=2'"],
        )
        for words in spellings:
            with self.subTest(words):
                self.assertEqual(tree.show(*words)["r.A"], "2 DeviceProfile")
        self.assertEqual(tree.json("match", "--fact", "'GpuFamily=Zeta", "4'")["profile"], "Low")

    def test_a_quote_inside_a_word_stays(self):
        self.assertEqual(self.tree(GAME).show("--set", "r.A='a'")["r.A"], "'a' Console")

    def test_a_launch_without_a_switch_is_reported(self):
        for launch in ("dpcvars=r.A=2", "'-dpcvars=r.A=2"):
            with self.subTest(launch):
                self.assertIn("[ignored-option]", self.tree(GAME).run("show", "--launch", launch).stderr)


class Paths(Case):
    def test_wildcards_are_expanded(self):
        declare = 'static TAutoConsoleVariable<int32> V(TEXT("{}"), 1, TEXT(""));'.format
        tree = self.tree({"src/a.cpp": declare("r.A"), "src/b.cpp": declare("r.B"), "src/c.h": declare("r.C")})
        self.assertEqual(list(tree.json("schema", "import", "src/*.cpp")["cvars"]), ["r.A", "r.B"])
        self.assertIn("src/*.cc: error", tree.run("schema", "import", "src/*.cc", status=2).stderr)

    def test_the_null_device_takes_any_output(self):
        tree = self.tree({**GAME, "cvarc.yaml": "platforms: [Android, IOS]"})
        before = sorted(tree.folder.iterdir())
        for device in ("NUL", "nul", "/dev/null"):
            with self.subTest(device):
                self.assertEqual([blob["path"] for blob in tree.json("bake", "-o", device)["blobs"]], [device] * 2)
                tree.run("report", "-o", device)
                self.assertEqual(sorted(tree.folder.iterdir()), before)

    @unittest.skipUnless(IS_WINDOWS, "only Windows separates with a backslash")
    def test_answers_have_one_kind_of_separator(self):
        tree = self.tree({f"games/one/{name}": text for name, text in GAME.items()})
        tree.write({"more/x.ini": "[SystemSettings]\nr.B=1"})
        shown = tree.json("show", "games\\one\\", "--layer", "Engine=more\\x.ini")
        self.assertEqual({cvar["file"] for cvar in shown["cvars"]}, {f"games/one/{ENGINE}", "more/x.ini"})
        self.assertNotIn("\\", json.dumps(tree.json("bake", "games\\one", "-o", "out\\blobs")))
