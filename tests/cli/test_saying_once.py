"""How `check` words its text, and which warnings `show` and `explain` print beside their answers."""

from harness import ENGINE, LEVELS, PROFILES, Case

SYSTEM = "[SystemSettings]\n"


class Text(Case):
    def test_one_entry_for_each_cause_with_its_platforms(self):
        tree = self.tree({
            "cvarc.yaml": "platforms: [Android, IOS, Windows]",
            "Engine/Config/Base.ini": "",
            "Engine/Config/Android/AndroidEngine.ini": SYSTEM + "r.X=2\nr.Y=2",
            "Engine/Config/IOS/IOSEngine.ini": SYSTEM + "r.X=2",
            ENGINE: SYSTEM + "r.X=1\nr.Y=1\n#r.Z=1",
        }, "ue5.4")
        text = tree.run("check").stderr
        self.assertRegex(text, r"(?s)\[comment-is-entry\].*\[beaten-by-engine\].*platforms: Android and IOS\n"
                               r".*the same cause on 1 more line: 3\n")
        self.assertEqual((text.count("[beaten-by-engine]"), text.count("cvarc help CODE")), (1, 1))
        self.assertEqual(tree.run("check", "--all").stderr.count("[beaten-by-engine]"), 2)
        self.assertEqual(len(tree.findings()), 3)


class Answers(Case):
    def test_only_warnings_that_bear_on_the_answer(self):
        tree = self.tree({
            ENGINE: SYSTEM + "r.X=True ; why\nr.Y=1",
            LEVELS: "[HairQuality@0]\nr.Hair=1",
            PROFILES: "[Low DeviceProfile]\nDeviceType=Android\n"
                      "[High DeviceProfile]\nDeviceType=Android\nCVars=r.Y=2\nCVars=r.Z=2",
        }, "ue5.4")
        codes = ["comment-in-value", "missing-plus", "unknown-group"]
        for arguments, expected in [
            ("show --profile High", codes),
            ("show --profile Low", ["comment-in-value", "unknown-group"]),
            ("explain r.X --profile Low", ["comment-in-value"]),
            ("explain r.Y --profile Low", []),
            ("explain r.Y --profile High", ["missing-plus"]),
            ("explain r.Hair --profile Low", ["unknown-group"]),
        ]:
            with self.subTest(arguments):
                text = tree.run(*arguments.split()).stderr
                self.assertEqual([code for code in codes if f"[{code}]" in text], expected)
