"""The runtime's examples, on the demo game's blob."""

import shutil
import subprocess
import threading
import unittest
from pathlib import Path

from harness import CVARC, DEMO, Case, parse_show

EXAMPLES = Path(CVARC).parent / "runtime" / "examples"


@unittest.skipUnless((EXAMPLES / "example_game").exists(), "the examples were not built")
class Examples(Case):
    def setUp(self):
        self.game = self.tree({})
        shutil.copytree(DEMO, self.game.folder, dirs_exist_ok=True)
        self.blob = self.game.folder / "Android.cvb"
        self.bake()

    def bake(self, *args):
        self.game.run("bake", "--platform", "Android", "-o", self.blob, *args)

    def output_of(self, name):
        return subprocess.run([EXAMPLES / name, self.blob], check=True, capture_output=True, text=True).stdout

    def test_the_game_sees_a_level_on_the_next_frame_and_has_a_weaker_set_refused(self):
        self.assertRegex(
            self.output_of("example_game"),
            r"(?s)frame 1: the sink sees shadow maps of (\d+).*frame 2: the player.*"
            r"frame 3: the sink sees shadow maps of (?!\1,).*frame 4: .*log: .*t\.MaxFPS.*lower priority",
        )

    def test_the_game_takes_up_a_new_bake_and_keeps_the_players_level(self):
        with subprocess.Popen(
            [EXAMPLES / "example_game", self.blob, "--watch"], stdout=subprocess.PIPE, text=True
        ) as game:
            deadline = threading.Timer(120, game.kill)
            deadline.start()
            try:
                before = next(line for line in game.stdout if line.startswith("frame 3"))
                self.bake("--launch", "-forcedpcvars=t.MaxFPS=17")
                after = next(line for line in game.stdout if "the sink sees" in line)
            finally:
                deadline.cancel()
                game.kill()
        self.assert_has(after, "at most 17 fps", before[before.index("shadow maps") : before.index(",")])

    def test_a_host_with_its_own_cvars_gets_the_winners(self):
        heading, *rows = self.output_of("example_own_cvars").splitlines()
        fed = {name: " ".join(rest) for name, *rest in map(str.split, rows)}
        bucket = self.output_of("example_game").splitlines()[0].split()[-1]
        shown = self.game.run("show", "--profile", heading.split()[-1], "--bucket", bucket, "--format", "tsv")
        self.assertEqual(fed, parse_show(shown.stdout))
