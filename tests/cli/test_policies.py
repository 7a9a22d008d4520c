"""The bounds and the reach of a policy, and the frame cap that a game overwrites."""

from harness import ENGINE, LEVELS, PROFILES, Case

PHONE = "[Android DeviceProfile]\nDeviceType=Android\n"
SETTINGS = "Config/Android/AndroidGameUserSettings.ini"


class Policies(Case):
    def breaches(self, demand, files):
        tree = self.tree({"cvarc.yaml": f"platforms: {{Android: {{}}}}\npolicy: [{{{demand}}}]\n", **files})
        return [found["message"] for found in tree.findings() if found["code"] == "policy"]

    def test_bounds_keep_every_digit(self):
        rows = [("max: 536870912", "536870913", 1), ("max: 536870913", "536870913", 0), ("max: 0.1", "0.10", 0),
                ("min: 536870913", "536870912", 1), ("min: -536870912", "-536870913", 1), ("max: 1", "1.5", 1)]
        for bound, value, count in rows:
            with self.subTest(bound=bound, value=value):
                found = self.breaches(f"cvar: r.Pool, {bound}", {PROFILES: f"{PHONE}+CVars=r.Pool={value}\n"})
                self.assertEqual(len(found), count)

    def test_a_texture_policy_holds_at_each_level_that_the_player_can_choose(self):
        levels = "".join(f"[Detail@{n}]\nr.TextureGroup.MaxQualityLevel={3 * n}\n" for n in (0, 1))
        phone = PHONE + "+CVars=sg.Detail=0\n+TextureLODGroups=(Group=World,MaxLODSize=4096,MaxLODSize_Low=256)\n"
        at_boot = "texture: World.MaxLODSize, max: 256"
        always = at_boot + ", at_every_level: true"
        self.assertEqual(self.breaches(at_boot, {LEVELS: levels, PROFILES: phone}), [])
        self.assertEqual(self.breaches(always, {LEVELS: levels, PROFILES: phone + "+Max=sg.Detail=0\n"}), [])
        (message,) = self.breaches(always, {LEVELS: levels, PROFILES: phone})
        self.assertIn("4096 on Android once the player chooses sg.Detail=1", message)


class FrameCap(Case):
    def game(self, files, dialect="ue5.4"):
        return self.tree({PROFILES: PHONE + "+CVars=t.MaxFPS=30\n", **files}, dialect)

    def notes(self, tree, *args):
        found = tree.findings("--notes", "--platform", "Android", *args)
        return [(it["code"], it["severity"], it["file"], it["line"]) for it in found if "t.MaxFPS" in it["message"]]

    def explained(self, tree, *args):
        return tree.json("explain", "t.maxfps", "--platform", "Android", "--profile", "Android", *args)

    def test_boot_keeps_its_value_and_the_loss_is_said(self):
        for dialect in ("ue4.27", "ue5.6"):
            tree = self.game({}, dialect)
            self.assertEqual(self.notes(tree), [("frame-cap-lost", "note", PROFILES, 3)])
            self.assertEqual(self.explained(tree)["value"], "30")
            self.assertIn("FrameRateLimit=0, the default", self.explained(tree)["afterwards"])

    def test_only_the_games_own_settings_class_counts(self):
        own_class = {ENGINE: "[/Script/Engine.Engine]\nGameUserSettingsClassName=/Script/Game.Own\n"}
        base, own = "[/Script/Engine.GameUserSettings]\nFrameRateLimit=", "[/Script/Game.Own]\nFrameRateLimit="
        rows = [({}, base + "30.000", 0), ({}, base + "60", 1), ({}, own + "30", 1), (own_class, base + "30", 0),
                (own_class, f"{own}30\n{base}60", 0)]
        for files, settings, count in rows:
            with self.subTest(settings):
                self.assertEqual(len(self.notes(self.game({**files, SETTINGS: settings + "\n"}))), count)

    def test_nothing_overwrites_it_elsewhere(self):
        rows = [("native", ()), ("ue5.4", ("--target", "server")), ("ue5.4", ("--build", "editor"))]
        for dialect, args in rows:
            with self.subTest(dialect=dialect, args=args):
                tree = self.game({}, dialect)
                self.assertEqual(self.notes(tree, *args), [])
                self.assertNotIn("afterwards", self.explained(tree, *args))
        self.assertNotIn("afterwards", self.explained(self.game({}), "--set", "t.MaxFPS=20"))
