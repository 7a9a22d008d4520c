"""One slip in a file of profiles is blamed on the line that has it, and gets the cure that fits."""

from harness import PROFILES, Case

FAMILY = """
    [Handheld DeviceProfile]
    DeviceType=Handheld
    [Handheld_Low DeviceProfile]
    BaseProfileName=Handheld
    +CVars=r.A=1
    [Handheld_Oled DeviceProfile]
    BaseProfileName=Handheld_Low
    """


class Blame(Case):
    def codes(self, text, dialect):
        return sorted(finding["code"] for finding in self.tree({PROFILES: text}, dialect).findings())

    def test_a_misspelt_header_is_reported_as_well_as_the_child_that_misses_it(self):
        for dialect in ("native", "ue4.27", "ue5.6"):
            with self.subTest(dialect):
                codes = self.codes(FAMILY.replace("[Handheld_Low", "[Hanheld_Low"), dialect)
                self.assertEqual(codes, ["profile-header", "unknown-parent"])

    def test_a_misspelt_parent_leaves_the_header_alone(self):
        self.assertEqual(self.codes(FAMILY.replace("=Handheld_Low", "=Hanheld_Low"), "native"), ["unknown-parent"])

    def test_the_fix_does_not_spread_the_slip(self):
        tree = self.tree({PROFILES: FAMILY.replace("[Handheld_Low", "[Hanheld_Low")}, "ue5.6")
        tree.run("check", "--fix", status=None)
        # The header is a definition, so its correction is only offered.
        self.assertIn("BaseProfileName=Handheld_Low", (tree.folder / PROFILES).read_text())
        [header] = [found for found in tree.findings() if found["code"] == "profile-header"]
        self.assertEqual((header["edits"][0]["text"], header["only_offered"]), ("Handheld_Low", True))

    def test_a_lost_comma_is_not_taken_for_a_new_texture_group(self):
        text = "[Windows DeviceProfile]\n+TextureLODGroups=(Group=TEXTUREGROUP_UI;MaxLODSize=256)"
        cures = [finding["cure"] for finding in self.tree({PROFILES: text}, "ue5.4").findings()]
        self.assertEqual(cures, ["put a comma between the group's name and the next field"])

    def test_a_conflict_inside_a_list_is_one_finding(self):
        conflict = "<<<<<<< HEAD\n    +CVars=r.A=1\n    =======\n    +CVars=r.B=2\n    >>>>>>> topic"
        self.assertEqual(self.codes(FAMILY.replace("+CVars=r.A=1", conflict), "ue5.6"), ["merge-conflict"])
