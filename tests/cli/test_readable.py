"""What the text for people looks like, where machine formats say the same at length."""

import re

from harness import ANDROID_RULES, LEVELS, PROFILES, Case, rule, run

FAR = "some/long/way/to/UE_5.4/Engine"
PHONE = "[Android DeviceProfile]\nDeviceType=Android\n"


class EnginePaths(Case):
    def setUp(self):
        self.game = self.tree({
            f"{FAR}/Config/Base.ini": "",
            f"{FAR}/Config/BaseScalability.ini": "[ShadowQuality@1]\nr.Size=1\n",
            f"{FAR}/Config/BaseDeviceProfiles.ini": PHONE + "+CVars=sg.ShadowQuality=1\n"
            "+TextureLODGroups=(Group=TEXTUREGROUP_UI,MaxLODSize=8)\n"
            f"{ANDROID_RULES}\n" + rule("Android", ("GpuFamily", "Equal", "Zeta")),
            PROFILES: "", LEVELS: "",
        })

    def ask(self, words, *more):
        options = ("--engine", FAR, "--dialect", "ue5.4", "--platform", "Android")
        return self.game.raw(*words.split(), *options, *more).stdout

    def test_text_starts_them_at_the_engine(self):
        for words in ("show --profile Android", "explain r.Size --profile Android", "where r.Size",
                      "list textures --profile Android", "explain TEXTUREGROUP_UI --profile Android",
                      "ini --type Scalability --why", "match --fact GpuFamily=Zeta"):
            with self.subTest(words):
                text = self.ask(words)
                self.assertIn(" Engine/Config/Base", text)
                self.assertNotIn("UE_5.4", text)

    def test_machine_formats_keep_the_path_that_opens_the_file(self):
        self.assertEqual(self.ask("explain r.Size --profile Android", "--format", "json").count(FAR), 2)
        self.assertIn(FAR, self.ask("match --fact GpuFamily=Zeta", "--format", "tsv"))


class Guidance(Case):
    def test_help_groups_the_commands_by_job(self):
        groups = dict(re.findall(r"^([A-Z][a-z ]+):\n((?:  \S.*  .*\n)+)", run("--help").stdout, re.M))
        self.assertEqual(list(groups), ["Ask what a device gets", "Find mistakes", "Build", "Set up and get help"])
        self.assertEqual(re.findall(r"^  (.+?)  ", groups["Find mistakes"], re.M), ["check", "diff", "verify"])

    def test_a_codes_page_is_printed_without_its_links(self):
        self.assertIn("\ndeletes them.\n", run("help", "idle-entry").stdout)
        self.assertIn("[ConsoleVariables]", run("help", "idle-after-boot").stdout)

    def test_part_of_a_profiles_name_suggests_the_whole(self):
        names = ("Meta_Quest_3", "Meta_Quest_3S", "Android_Low", "Windows_Low")
        game = self.tree({PROFILES: "".join(f"[{name} DeviceProfile]\nDeviceType=Android\n" for name in names)})
        for typed, advice in (("Quest3", "did you mean 'Meta_Quest_3'?"), ("quest 3s", "did you mean 'Meta_Quest_3S'?"),
                              ("Low", "choose from")):
            with self.subTest(typed):
                self.assertIn(advice, game.run("show", "--profile", typed, status=2).stderr)

    def test_an_overlay_for_an_unreal_project_says_who_can_load_it(self):
        for dialect in ("ue5.4", "native"):
            game = self.tree({PROFILES: PHONE, "fix/fix.ini": "[Android DeviceProfile]\n+CVars=r.A=1\n"}, dialect)
            said = game.run("bake", "--overlay", "fix", "--platform", "Android", "-o", "fix.cvb").stderr
            self.assertEqual("Unreal cannot load" in said, dialect != "native")
