"""Boot from the command line. Its rules are in the tables of unit/test_boot.c and unit/test_model.c."""

from harness import LEVELS, PROFILES, Case

PHONE = "[P DeviceProfile]\nDeviceType=Android\n"


class Boot(Case):
    def test_options_reach_the_boot(self):
        files = {
            "s.yaml": "cvars: {r.C: {flags: [cheat]}}",
            "u.ini": "[ScalabilityGroups]\nsg.ShadowQuality=2",
            PROFILES: PHONE + "+CVars=r.C=1\n+CVars_Smaller=r.B=2",
        }
        common = ("--profile", "P", "--schema", "s.yaml", "--user-settings", "u.ini", "--set", "r.S=On")
        expected = {"r.C": None, "r.B": "2 DeviceProfile", "r.S": "On Console", "sg.ShadowQuality": "2 Scalability"}
        for bucket in (("--bucket", "smaller"), ("--launch", "-MemBucket=3")):
            shown = self.tree(files, "ue5.4").show(*common, *bucket)
            self.assertEqual({name: shown.get(name) for name in expected}, expected)

    def test_a_games_own_group_needs_declaring_except_in_native(self):
        files = {LEVELS: "[Crowd@0]\nr.A=0\n[Crowd@1]\nr.A=1", PROFILES: PHONE + "+CVars=sg.Crowd=0"}
        self.assertEqual(self.tree(files).show("--profile", "P")["r.A"], "0 Scalability")
        shown = self.tree(files, "ue5.4").show("--profile", "P")
        self.assertEqual((shown.get("r.A"), shown["sg.Crowd"]), (None, "0 Scalability"))
        stderr = self.tree(files, "ue5.4").run("show").stderr
        self.assertEqual(stderr.count("[unknown-group]"), 1)
        cure = stderr[stderr.index("    groups:") :].splitlines()[:2]
        declared = {**files, "cvarc.yaml": "\n".join(cure), PROFILES: PHONE}
        self.assertEqual(self.tree(declared, "ue5.4").show("--profile", "P")["r.A"], "1 Scalability")

    def test_matching_rules_are_a_doubt_until_the_fragments_are_named(self):
        tree = self.tree({PROFILES: PHONE + "+MatchingRules=(RuleName=x)\n[F DeviceProfileFragment]"}, "ue5.6")
        self.assertEqual(tree.run("show", "--profile", "P").stderr.count("[matching-rules]"), 1)
        self.assertNotIn("[matching-rules]", tree.run("show", "--profile", "P", "--launch", "-DPFragments=F").stderr)

    def test_a_missing_parent_stops_a_bake_in_native_only(self):
        files = {PROFILES: PHONE + "BaseProfileName=Mobil\n[Mobile DeviceProfile]"}
        shown = self.tree(files, "ue5.8").run("show", "--profile", "P")
        self.assertIn("warning: there is no profile 'Mobil'", shown.stderr)
        done = self.tree(files).run("bake", "--platform", "Android", "-o", "out", status=1)
        self.assert_has(done.stderr, "DefaultDeviceProfiles.ini:3: error", "did you mean 'Mobile'")
