"""How plugins, hotfixes and config rules show in the commands' answers. The rules themselves are in tests/unit."""

from harness import Case

UNREAL = ("--dialect", "ue5.6", "--platform", "Android")
GAME = {
    "Game.uproject": '{"Plugins": [{"Name": "Snow", "Enabled": false}, {"Name": "Gone", "Enabled": true}]}',
    "Config/DefaultEngine.ini": "[SystemSettings]\nr.A=0\nr.B=0\n",
    "Plugins/Rain/Rain.uplugin": "{}",
    "Plugins/Rain/Config/Engine.ini": "[SystemSettings]\nr.A=1\n",
    "Plugins/Rain/Content/Maps/Wet.umap": "",
    "Plugins/Snow/Snow.uplugin": "{}",
    "Plugins/Snow/Config/Engine.ini": "[SystemSettings]\nr.A=2\n",
    "fix/DefaultEngine.ini": "[ConsoleVariables]\nr.A=3\n[SystemSettings]\nr.B=3\n",
}


class Plugins(Case):
    def test_the_list_says_why(self):
        rows = self.tree(GAME).run("list", "plugins", *UNREAL, "--format", "tsv").stdout.splitlines()
        self.assertEqual([row.split("\t")[:3] for row in rows],
                         [["Gone", "Android", "missing"], ["Rain", "Android", "on"], ["Snow", "Android", "off"]])
        self.assertIn("the .uproject turns it off\tPlugins/Snow/Snow.uplugin", rows[2])

    def test_text_and_json_say_the_same(self):
        tree = self.tree(GAME)
        listed = tree.json("list", "plugins", *UNREAL)["plugins"]
        self.assertEqual([(item["name"], item["platform"], item["state"], item["file"]) for item in listed],
                         [("Gone", "Android", "missing", None), ("Rain", "Android", "on", "Plugins/Rain/Rain.uplugin"),
                          ("Snow", "Android", "off", "Plugins/Snow/Snow.uplugin")])
        self.assertEqual([line.split(None, 2) for line in tree.run("list", "plugins", *UNREAL).stdout.splitlines()],
                         [[item["name"], item["state"], item["reason"]] for item in listed])

    def test_the_engine_does_without_an_optional_one(self):
        uproject = '{"Plugins": [{"Name": "Gone", "Enabled": true, "Optional": true}]}'
        listed = self.tree({**GAME, "Game.uproject": uproject}).run("list", "plugins", *UNREAL, "--format", "tsv")
        self.assertIn("Gone\tAndroid\toff\tit is optional", listed.stdout)

    def test_a_blob_says_what_its_tree_would_of_switches_and_the_selector(self):
        tree = self.tree({**GAME, "Game.uproject": '{"DisableEnginePluginsByDefault": true}'})
        tree.run("bake", *UNREAL, "-o", "a.cvb")
        for source in (".", "a.cvb"):
            said = tree.run("match", source, *UNREAL, "--fact", "GpuFamily=Zeta", "--launch", "-ExecCmds=stat").stderr
            self.assert_has(said, "[selector-off]", "leaves out -ExecCmds=")
        self.assertIn("leaves out -EnableAllPlugins", tree.run("show", "a.cvb", "--launch", "-EnableAllPlugins").stderr)

    def test_the_cure_of_a_renamed_section_keeps_its_priority(self):
        tree = self.tree({**GAME, "Plugins/Rain/Config/RainEngine.ini": "[ConsoleVariables_HighPriority]\nr.A=1\n"})
        said = tree.run("check", "--dialect", "ue5.8", "--feature", "Rain")
        self.assertIn("[PluginCVars_HighPriority]", said.stdout + said.stderr)

    def test_an_override_that_is_too_early_is_not_sent_where_it_would_lose(self):
        tree = self.tree({**GAME, "Config/PluginOverrideEngine.ini": "[SystemSettings]\nr.A=5\n"})
        cures = [found["cure"] for found in tree.findings(*UNREAL) if found["code"] == "unread-file"]
        self.assertIn("change the plugin's own file", cures[0])

    def test_explain_and_ini_name_their_lines(self):
        tree = self.tree(GAME)
        self.assert_has(tree.run("explain", "r.A", *UNREAL).stdout, "r.A = 1", "Plugins/Rain/Config/Engine.ini:2",
                        "the plugin Snow is off")
        self.assertIn("Plugins/Rain/Config/Engine.ini:2", tree.run("ini", "--type", "Engine", "--why", *UNREAL).stdout)

    def test_the_depfile_has_every_descriptor_and_no_content(self):
        tree = self.tree(GAME)
        tree.run("bake", *UNREAL, "-o", "a.cvb", "--depfile", "a.d")
        inputs = (tree.folder / "a.d").read_text()
        self.assert_has(inputs, "Game.uproject", "Rain.uplugin", "Snow.uplugin", "Rain/Config/Engine.ini")
        self.assertNotIn("Content", inputs)


class Hotfixes(Case):
    def test_explain_says_what_each_line_did(self):
        tree = self.tree(GAME)
        self.assertIn("applied after boot by the hotfix", tree.run("explain", "r.A", *UNREAL, "--hotfix", "fix").stdout)
        self.assertIn("is not applied after boot", tree.run("explain", "r.B", *UNREAL, "--hotfix", "fix").stdout)
        self.assertIn("r.B=3", tree.run("ini", "--type", "Engine", *UNREAL, "--hotfix", "fix").stdout)

    def test_a_blob_takes_none(self):
        tree = self.tree(GAME)
        tree.run("bake", *UNREAL, "-o", "a.cvb")
        self.assertIn("not a blob", tree.run("show", "a.cvb", "--hotfix", "fix", status=2).stderr)


class Unknowns(Case):
    def test_only_the_answers_that_config_rules_could_change_say_so(self):
        script = "// version:1\nset:(Profile=Low)\nset:(cvar_r.B=1)\n"
        tree = self.tree({**GAME, "Build/Android/configrules.txt": script})
        tree.run("bake", *UNREAL, "-o", "a.cvb")
        questions = {
            ("match", "--fact", "GpuFamily=Zeta"): (1, 0),
            ("show",): (0, 1),
            ("explain", "r.B"): (0, 1),
            ("explain", "r.A"): (0, 0),
        }
        for source in (UNREAL, ("a.cvb",)):
            for question, wanted in questions.items():
                with self.subTest(source=source, question=question):
                    said = tree.run(*question, *source).stderr
                    self.assertEqual((said.count("[game-may-choose]"), said.count("[config-rules]")), wanted)

    def test_explain_names_the_players_settings(self):
        settings = "[/Script/Game.OwnSettings]\nbUseVSync=True\nFrameRateLimit=45\n"
        tree = self.tree({**GAME, "Config/DefaultGameUserSettings.ini": settings})
        self.assertIn("DefaultGameUserSettings.ini:2", tree.run("explain", "r.VSync", *UNREAL).stdout)
        self.assertIn("DefaultGameUserSettings.ini:3", tree.run("explain", "t.maxfps", *UNREAL).stdout)
