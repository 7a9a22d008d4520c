"""What bake keeps, prints and leaves alone."""

import os

from harness import ANDROID_RULES, PROFILES, Case, parse_show, rule

TREE = {
    "cvarc.yaml": "platforms: [Android, Linux]",
    PROFILES: """
        [Android DeviceProfile]
        DeviceType=Android
        +CVars=r.A=1
        [Mid DeviceProfile]
        BaseProfileName=Android
        +CVars=r.B=2
        [High DeviceProfile]
        BaseProfileName=Mid
        +CVars=r.C=3
        [Kiosk DeviceProfile]
        BaseProfileName=Android
        +CVars=r.KioskOnly=4
        [Linux DeviceProfile]
        DeviceType=Linux
        +CVars=r.A=5
    """,
    "Config/Android/AndroidDeviceProfiles.ini": f"{ANDROID_RULES}\n" + rule("High", ("GpuFamily", "Equal", "Zeta")),
}


def profiles(tree, blob):
    return [line.split("\t")[0] for line in tree.run("list", "profiles", blob, "--format", "tsv").stdout.splitlines()]


class Package(Case):
    def test_keeps_the_named_profiles_and_the_default_with_what_they_inherit(self):
        tree = self.tree(TREE)
        tree.run("bake", "-o", "out", "--profile", "high")
        self.assertEqual(profiles(tree, "out/Android.cvb"), ["Android", "High"])
        self.assertEqual(profiles(tree, "out/Linux.cvb"), ["Linux"])
        shown = tree.run("show", "out/Android.cvb", "--fact", "GpuFamily=Zeta", "--format", "tsv").stdout
        self.assertEqual(parse_show(shown), tree.show("--profile", "High"))
        self.assertNotIn(b"KioskOnly", (tree.folder / "out/Android.cvb").read_bytes())

        tree.run("bake", "-o", "out", "--profile", "High", "--profile", "Kiosk")
        self.assertEqual(profiles(tree, "out/Android.cvb"), ["Android", "High", "Kiosk"])

    def test_dropping_a_profile_that_a_rule_selects_is_an_error(self):
        tree = self.tree(TREE)
        done = tree.run("bake", "-o", "out", "--profile", "Kiosk", status=1)
        self.assert_has(done.stderr, "AndroidDeviceProfiles.ini:2", "'High'", "[profile-needed]")
        self.assertFalse((tree.folder / "out").exists())

    def test_a_fixed_profile_needs_no_rules(self):
        tree = self.tree(TREE)
        tree.run("bake", "--platform", "Android", "-o", "a.cvb", "--profile", "Kiosk", "--launch", "-dp=Kiosk")
        self.assertEqual(profiles(tree, "a.cvb"), ["Kiosk"])

    def test_a_misspelt_profile_gets_a_suggestion(self):
        done = self.tree(TREE).run("bake", "-o", "out", "--profile", "High", "--profile", "Kiosc", status=2)
        self.assertIn("did you mean 'Kiosk'", done.stderr)

    def test_prints_a_line_for_each_blob(self):
        tree = self.tree(TREE)
        bake = ["bake", "-o", "out", "--build", "test"]
        lines = [" ".join(line.split()) for line in tree.run(*bake).stdout.splitlines()]
        android, linux = ((tree.folder / "out" / name).stat().st_size for name in ("Android.cvb", "Linux.cvb"))
        self.assertEqual(lines, [f"Android test 4 profiles {android} bytes out/Android.cvb",
                                 f"Linux test 1 profile {linux} bytes out/Linux.cvb"])
        self.assertEqual(tree.json(*bake)["blobs"][1],
                         {"path": "out/Linux.cvb", "platform": "Linux", "build": "test", "profiles": 1, "bytes": linux,
                          "overlay": False})

    def test_only_a_blob_that_changes_is_written(self):
        tree = self.tree(TREE)
        tree.run("bake", "-o", "out")
        for blob in (tree.folder / "out").iterdir():
            os.utime(blob, (1000, 1000))
        tree.write({"Config/Linux/LinuxEngine.ini": "[SystemSettings]\nr.D=1\n"})
        tree.run("bake", "-o", "out")
        untouched = {blob.name: blob.stat().st_mtime == 1000 for blob in (tree.folder / "out").iterdir()}
        self.assertEqual(untouched, {"Android.cvb": True, "Linux.cvb": False})
