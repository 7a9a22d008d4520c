"""Commands spare themselves the boots, or the parts of them, that repeat an earlier one. No answer may show it."""

from harness import ENGINE, LEVELS, PROFILES, Case

GRASS = "".join(f"[FoliageQuality@{level}]\nr.Grass={level}\n" for level in range(3))


def profile(name, parent="", *entries, kind="Android"):
    lines = [f"DeviceType={kind}" * bool(kind), f"BaseProfileName={parent}" * bool(parent)]
    return "\n".join([f"[{name} DeviceProfile]", *lines, *(f"+CVars={entry}" for entry in entries), ""])


def profiles_of(code, tree, *options):
    return [found["profiles"] for found in tree.findings("--notes", "--platform", "Android", *options)
            if found["code"] == code]


class Checking(Case):
    def test_a_finding_names_each_profile_that_has_it_in_order(self):
        text = (profile("Android") + profile("B", "Android", "r.Grass=1") + profile("A", "B") +
                profile("C", "B", "r.Other=1") + profile("D", "Android") + profile("E", "C"))
        tree = self.tree({LEVELS: GRASS, PROFILES: text})
        self.assertEqual(profiles_of("option-locked", tree), [["A", "B", "C", "E"]])

    def test_a_mere_parent_is_not_named_with_its_child(self):
        text = profile("Base", "", "r.Grass=1", kind="") + profile("Android", "Base") + profile("Card", "Base")
        tree = self.tree({LEVELS: GRASS, PROFILES: text})
        self.assertEqual(profiles_of("level-outranked", tree), [["Android", "Card"]])

    def test_a_hotfix_reaches_a_profile_that_had_nothing_of_its_own(self):
        tree = self.tree({"Engine/Config/BaseScalability.ini": GRASS,
                          PROFILES: profile("Android") + profile("Android_A", "Android"),
                          "fix/DefaultDeviceProfiles.ini": "[Android_A DeviceProfile]\n+CVars=r.Mist=2\n"}, "ue5.6")
        changes = tree.run("diff", "--platform", "Android", "--against-hotfix", "fix", status=1).stdout
        self.assertRegex(changes, r"r\.Mist .*2 .*on Android_A\b")


class Watching(Case):
    def test_a_blob_forgets_a_list_between_two_that_stay(self):
        text = (profile("Android", "", "r.Root=1") + profile("B", "Android", "r.Middle=1") + profile("C", "B") +
                profile("D", "Android"))
        tree = self.tree({PROFILES: text, ENGINE: "[SystemSettings]\nr.First=1\n",
                          "Config/ConsoleVariables.ini": "[Startup]\nr.Last=1\n"})
        tree.run("bake", "--platform", "Android", "-o", "game.cvb")
        rows = tree.run("where", "r.Middle", "game.cvb", "--format", "tsv").stdout
        self.assertEqual(rows, tree.run("where", "r.Middle", "--platform", "Android", "--format", "tsv").stdout)
        self.assertEqual(len(rows.splitlines()), 2)
