"""How findings are grouped, and which answers they stand beside."""

from harness import PROFILES, ROOT, Case, run


class Grouping(Case):
    def test_text_folds_the_lines_of_one_cause_and_json_lists_each(self):
        entries = "".join(f"+TextureLODGroups=(Group=TEXTUREGROUP_{name},LODBais=1)\n" for name in ("UI", "Bokeh"))
        tree = self.tree({PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n" + entries})
        text = tree.run("check").stderr
        self.assertEqual(text.count("[unknown-texture-field]"), 1)
        self.assertIn("the same cause on 1 more line: 4", text)
        self.assertEqual([(found["line"], len(found["edits"])) for found in tree.findings()], [(3, 1), (4, 1)])


class Subjects(Case):
    def test_explain_shows_the_warning_of_a_line_that_hides_the_name(self):
        entries = "+CVars=r.Haze=1\n+CVars=r.Glow=1\n+CVars=r.Ha\u200bze=2\n"
        tree = self.tree({PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n" + entries}, "ue5.4")
        for name, count in (("r.Haze", 1), ("r.Glow", 0)):
            said = tree.run("explain", name, "--platform", "Android", "--profile", "Android").stderr
            self.assertEqual(said.count("[stray-character]"), count)

    def test_a_blob_from_before_subjects_still_knows_which_cvars_a_doubt_concerns(self):
        for name, count in (("r.B", 1), ("r.A", 0)):
            said = run("explain", name, ROOT / "tests/fixtures/doubts1.cvb").stderr
            self.assertEqual(said.count("[config-rules]"), count)
