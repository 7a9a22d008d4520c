"""cvarc init."""

from harness import ENGINE, ROOT, Case

UPROJECT = {"Game.uproject": '{"EngineAssociation": "5.4"}', ENGINE: "[SystemSettings]\nr.A=1\n"}


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Init(Case):
    def test_writes_the_starter_which_bakes_and_checks_clean(self):
        tree = self.tree({})
        self.assertIn("new/My Game/cvarc.yaml", tree.run("init", "new/My Game").stdout)
        self.assertEqual(contents(tree.folder / "new/My Game"), contents(ROOT / "profiles" / "starter"))
        self.assertEqual(tree.run("bake", "new/My Game", "-o", "baked").stderr, "")
        self.assertEqual(sorted(contents(tree.folder / "baked")), ["Android.cvb", "Linux.cvb", "Windows.cvb"])
        self.assertEqual(tree.findings("new/My Game", "--notes"), [])

    def test_the_starters_rule_selects_its_profile(self):
        tree = self.tree({})
        tree.run("init")
        self.assertEqual(tree.show("--fact", "GpuFamily=Adreno (TM) 740")["t.MaxFPS"], "60 DeviceProfile")
        self.assertEqual(tree.show("--fact", "GpuFamily=Adreno (TM) 506")["t.MaxFPS"], "30 DeviceProfile")

    def test_existing_config_gets_only_a_manifest(self):
        for files in (UPROJECT, {ENGINE: UPROJECT[ENGINE]}):
            tree = self.tree(files)
            before = tree.show()
            tree.run("init")
            self.assertEqual(sorted(contents(tree.folder)), sorted([*files, "cvarc.yaml"]))
            self.assertEqual(tree.show(), before)

    def test_the_manifest_records_the_engine_and_the_dialect(self):
        engine = {"Epic's #1/Config/Base.ini": "", "Epic's #1/Config/BaseEngine.ini": "[SystemSettings]\nr.B=2\n"}
        tree = self.tree({**engine, **{f"Game/{name}": text for name, text in UPROJECT.items()}})
        tree.run("init", "Game", "--engine", "Epic's #1", "--dialect", "ue4.27")
        self.assertEqual(tree.show("Game")["r.B"], "2 SystemSettingsIni")
        self.assertEqual(tree.json("show", "Game", "--platform", "Android")["dialect"], "ue4.27")

    def test_never_overwrites(self):
        for files in ({"cvars.yaml": "mine"}, {"CVARC.yaml": "mine"}, {**UPROJECT, "cvarc.yaml": "mine"}):
            tree = self.tree(files)
            before = contents(tree.folder)
            self.assert_has(tree.run("init", status=2).stderr, list(files)[-1], "exists already")
            self.assertEqual(contents(tree.folder), before)

    def test_bad_options_write_nothing(self):
        rows = [
            (UPROJECT, ["--dialect", "natve"], "did you mean 'native'"),
            (UPROJECT, ["--engine", "nowhere"], "no engine folder 'nowhere'"),
            ({}, ["--dialect", "ue5.4"], "for an existing project"),
            ({"file": ""}, ["file"], "cannot write"),
        ]
        for files, arguments, message in rows:
            tree = self.tree(files)
            self.assertIn(message, tree.run("init", *arguments, status=2).stderr)
            self.assertEqual(sorted(contents(tree.folder)), sorted(files))
