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
        self.assertEqual(sorted(contents(tree.folder / "baked")),
                         [f"{name}.cvb" for name in ("Android", "IOS", "Linux", "Mac", "Web", "Windows")])
        self.assertEqual(tree.findings("new/My Game", "--notes"), [])

    def test_the_starter_gives_real_and_future_gpus_their_tier(self):
        tiers = {
            "Android": {"Adreno (TM) 702": "Android_Low", "Mali-G715": "Android_High", "MALI-G52 MC2": "Android_Low",
                        "Adreno (TM) 540": "Android_Mid", "NVIDIA Tegra": "Android_Low",
                        "Adreno (TM) 642L": "Android_Mid", "Adreno (TM) 1030": "Android_High",
                        "Mali-G2-Pro": "Android_Mid", "PowerVR Rogue GE8320": "Android_Low", "Zeta 1": "Android_Mid"},
            "IOS": {"Apple A9 GPU": "IOS_Low", "Apple A13 GPU": "IOS_Mid", "Apple A21 Pro GPU": "IOS_High"},
            "Windows": {"Intel(R) UHD Graphics 620": "Low", "Intel(R) Iris(R) Xe Graphics": "Mid",
                        "NVIDIA GeForce GT 710": "Low", "NVIDIA GeForce RTX 7060": "High", "AMD Radeon(TM) 780M": "Mid",
                        "AMD Radeon(TM) R4 Graphics": "Low", "AMD Radeon RX 6700 XT": "High",
                        "Qualcomm(R) Adreno(TM) X1-85 GPU": "Mid"},
            "Mac": {"Apple M1": "Mid", "Apple M7 Max": "High"},
            "Linux": {"llvmpipe (LLVM 15.0.6, 256 bits)": "Low", "AMD Custom GPU 0405 (RADV VANGOGH)": "SteamDeck"},
            "Web": {"ANGLE (ARM, Mali-G52, OpenGL ES 3.2)": "Low", "Apple GPU": "Mid"},
        }
        tree = self.tree({})
        tree.run("init")
        for platform, wanted in tiers.items():
            tree.write({"gpus.csv": "GpuFamily,TotalPhysicalGB\n" + "".join(f'"{gpu}",8\n' for gpu in wanted)})
            rows = tree.run("match", "--platform", platform, "--devices", "gpus.csv", "--format", "tsv").stdout
            self.assertEqual(dict(zip(wanted, (row.split("\t")[0] for row in rows.splitlines()))), wanted)

    def test_the_starter_leaves_its_options_to_the_player(self):
        tree = self.tree({})
        tree.run("init")
        shown = tree.show("--fact", "TotalPhysicalMB=1800")
        self.assertEqual(shown["t.MaxFPS"].split()[0], "30")
        self.assertLessEqual({value.split()[1] for value in shown.values()}, {"DeviceDefault", "Scalability"})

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
