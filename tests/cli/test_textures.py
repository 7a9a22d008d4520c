"""cvarc list textures, and explain of a texture group."""

from harness import PROFILES, Case

TEXT = """
    [Android DeviceProfile]
    DeviceType=Android
    +TextureLODGroups=(Group=World,MaxLODSize=2048,LODBias=1)
    +TextureLODGroups=(Group=Sky)
    [Low DeviceProfile]
    BaseProfileName=Android
    +TextureLODGroups=(Group=World,MaxLODSize=1024,MaxLODSize_Smaller=512)
    """
LOW = ("--profile", "Low")


class Textures(Case):
    def setUp(self):
        self.game = self.tree({PROFILES: TEXT})
        self.game.run("bake", "-o", "game.cvb")

    def test_the_text_lists_what_differs_from_the_defaults(self):
        lines = self.game.run("list", "textures", *LOW).stdout.splitlines()
        self.assertRegex(lines[0], r"^World +MaxLODSize=1024, MaxLODSize_Smaller=512 +\S+\.ini:7$")
        self.assertIn("1 of 2 texture groups differs from the defaults on profile Low", lines[-1])

    def test_json_has_every_field_as_the_bucket_has_it(self):
        for source in (".", "game.cvb"):
            with self.subTest(source):
                world, sky = self.game.json("list", "textures", source, *LOW, "--bucket", "Smaller")["textures"]
                self.assertEqual((world["name"], world["line"], sky["name"], sky["line"]), ("World", 7, "Sky", 4))
                self.assertEqual((world["fields"]["MaxLODSize"], world["fields"]["LODBias"]), ("512", "0"))

    def test_explain_names_the_entry_that_loses_and_the_field_that_goes_with_it(self):
        text = self.game.run("explain", "World", *LOW).stdout
        self.assertRegex(text, r"wins +\S+\.ini:7\n")
        self.assertRegex(text, r"loses +\S+\.ini:3\n.*\[Low DeviceProfile\] has an entry of its own")
        self.assertRegex(text, r"LODBias +0 +the default.* 1\b")

    def test_explain_of_a_field_says_what_adjusted_it(self):
        for source, loser_lines in ((".", [3]), ("game.cvb", [])):
            with self.subTest(source):
                found = self.game.json("explain", "world.MaxLODSize", source, *LOW, "--bucket", "Smaller")
                self.assertEqual(found["fields"],
                                 [{"name": "MaxLODSize", "value": "512", "source": "bucket", "instead_of": "1024"}])
                self.assertEqual([loser["line"] for loser in found["losers"]], loser_lines)
