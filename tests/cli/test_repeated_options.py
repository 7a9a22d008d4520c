"""A repeated option is either used in full, or the command says what it drops."""

from harness import PROFILES, Case

NAMES = ["Android", "IOS", "Linux"]
TWO = ["--platform", "IOS", "--platform", "Android"]


def profiles(value):
    return "".join(f"[{name} DeviceProfile]\nDeviceType={name}\n+CVars=g.On{name}={value}\n" for name in NAMES)


class RepeatedOptions(Case):
    def setUp(self):
        self.game = self.tree({PROFILES: profiles(1), f"New/{PROFILES}": profiles(2)})

    def test_bake_takes_several_platforms_each_once(self):
        baked = self.game.json("bake", *TWO, "--platform", "ios", "-o", "out")["blobs"]
        self.assertEqual([blob["platform"] for blob in baked], ["IOS", "Android"])
        self.assertEqual({path.name for path in (self.game.folder / "out").iterdir()}, {"IOS.cvb", "Android.cvb"})

    def test_lists_and_diff_take_several_platforms(self):
        for command, status in [(["list", "profiles"], 0), (["list", "platforms"], 0), (["diff", ".", "New"], 1)]:
            with self.subTest(command=command):
                done = self.game.run(*command, *TWO, status=status)
                self.assert_has(done.stdout, "IOS", "Android")
                self.assertNotIn("Linux", done.stdout)
                self.assertNotIn("dropped", done.stderr)

    def test_check_and_report_take_several_platforms(self):
        self.game.write({f"Config/{name}/{name}Engine.ini": "[SystemSettings]\nno equals sign\n" for name in NAMES})
        seen = {platform for found in self.game.findings(*TWO) for platform in found["platforms"]}
        self.assertEqual(seen, {"IOS", "Android"})
        self.assertIn("2 platforms", self.game.run("report", *TWO, "-o", "page.html").stdout)

    def test_an_unknown_platform_is_refused_wherever_it_stands(self):
        for command in [["bake", "-o", "out"], ["diff", ".", "New"]]:
            self.assertIn("'Andriod'", self.game.run(*command, "--platform", "Andriod", *TWO, status=2).stderr)

    def test_where_one_value_is_wanted_the_last_counts_and_the_rest_are_named(self):
        self.game.run("bake", "--platform", "Android", "-o", "a.cvb")
        for command, option, first, last in [
            (["show"], "--platform", "IOS", "Android"),
            (["show", "a.cvb"], "--platform", "IOS", "Android"),
            (["bake", "-o", "one.cvb"], "--platform", "IOS", "Android"),
            (["list", "groups", "--bucket", "Smaller"], "--platform", "IOS", "Android"),
            (["diff", "--profile", "Android", "--against", "Android"], "--platform", "IOS", "Android"),
            (["explain", "g.OnAndroid"], "--profile", "IOS", "Android"),
            (["show", "a.cvb"], "--format", "json", "tsv"),
            (["match", "a.cvb"], "--fact", "TotalPhysicalGB=1", "TotalPhysicalGB=8"),
        ]:
            with self.subTest(command=command, option=option):
                done = self.game.run(*command, option, first, option, last)
                self.assertIn(f"{option} '{first}' is dropped", done.stderr)
                self.assertEqual(done.stdout, self.game.run(*command, option, last).stdout)

    def test_an_override_does_not_fail_the_gate(self):
        done = self.game.run("check", "--werror", "--build=test", "--build=shipping")
        self.assertIn("'test' is dropped", done.stderr)

    def test_the_same_value_twice_drops_nothing(self):
        self.assertNotIn("dropped", self.game.run("check", "--all", "--all", "--build=test", "--build=test").stderr)
