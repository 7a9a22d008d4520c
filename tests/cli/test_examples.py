"""The runtime's examples, on the demo game's blob."""

import os
import re
import shutil
import subprocess
import sys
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

    def output_of(self, name, *args):
        return subprocess.run([EXAMPLES / name, self.blob, *args], check=True, capture_output=True, text=True).stdout

    def device(self, *args):
        printed = subprocess.run([EXAMPLES / "example_device", *args], check=True, capture_output=True, text=True)
        return dict(line.split("=", 1) for line in printed.stdout.splitlines())

    @unittest.skipUnless(sys.platform == "linux", "this reads /proc")
    def test_the_gathered_facts_are_this_machines(self):
        facts = self.device()
        kibibytes = int(re.search(r"MemTotal: +(\d+)", Path("/proc/meminfo").read_text())[1])
        self.assertGreaterEqual(int(facts["TotalPhysicalMB"]), kibibytes // 1024)  # A container may show less.
        self.assertLess(int(facts["TotalPhysicalMB"]), 1 << 24)
        self.assertEqual(int(facts["CpuCores"]), os.sysconf("SC_NPROCESSORS_CONF"))
        self.assertEqual(facts["OsVersion"], os.uname().release)
        self.assertNotIn("GpuFamily", facts)

    def test_the_gpus_name_is_trimmed_cut_and_chooses_the_profile(self):
        self.assertEqual(self.device("Zeta 730 \n")["GpuFamily"], "Zeta 730")
        self.assertEqual(self.device("x" * 300)["GpuFamily"], "x" * 255)
        self.assertEqual(self.device("Zeta 730", self.blob)["Profile"], "Android_Zeta7")

    def test_the_game_lives_through_a_menu_two_states_and_a_hotfix(self):
        self.game.run("bake", "--platform", "Android", "--overlay", "Hotfix", "--set-by", "Hotfix", "-o", "hotfix.cvb")
        output = self.output_of("example_game", self.game.folder / "hotfix.cvb")
        seen = re.findall(r"frame (\d+): the sink sees shadow maps of (\d+),.* at most (\d+) fps", output)
        self.assertEqual(
            [" ".join(frame) for frame in seen], ["1 1024 30", "3 2048 60", "5 1024 24", "9 2048 60", "11 512 60"]
        )

    def test_the_player_can_lower_the_frame_rate_and_cannot_reach_a_pool_above_the_policy(self):
        self.game.write({"player.txt": "[ScalabilityGroups]\nsg.TextureQuality=3\n[CVars]\nt.MaxFPS=40\n"})
        high, low = (
            self.game.show(self.blob, "--profile", name, "--user-settings", "player.txt")
            for name in ("Android_High", "Android_Low")
        )
        self.assertEqual((high["t.MaxFPS"], low["r.Streaming.PoolSize"]), ("40 GameSetting", "300 Scalability"))

    def test_the_game_takes_up_a_new_bake_and_keeps_the_players_level(self):
        with subprocess.Popen(
            [EXAMPLES / "example_game", self.blob, "--watch"], stdout=subprocess.PIPE, text=True
        ) as game:
            deadline = threading.Timer(120, game.kill)
            deadline.start()
            try:
                before = next(line for line in game.stdout if line.startswith("frame 9"))
                self.bake("--launch", "-forcedpcvars=t.MaxFPS=17")
                after = next(line for line in game.stdout if "the sink sees" in line)
            finally:
                deadline.cancel()
                game.kill()
        self.assert_has(after, "at most 17 fps", before[before.index("shadow maps") : before.index(",")])

    def test_the_game_sizes_its_textures_by_their_groups(self):
        self.assert_has(self.output_of("example_game"), "Sea load at 1024 pixels, filtered as AnisotropicLinear",
                        "Charts load at 2048 pixels, filtered as Bilinear")

    def test_a_host_with_its_own_cvars_gets_the_winners(self):
        heading, *rows = self.output_of("example_own_cvars").splitlines()
        fed = {name: " ".join(rest) for name, *rest in map(str.split, rows)}
        bucket = self.output_of("example_game").splitlines()[0].split()[-1]
        shown = self.game.run("show", "--profile", heading.split()[-1], "--bucket", bucket, "--format", "tsv")
        self.assertEqual(fed, parse_show(shown.stdout))
