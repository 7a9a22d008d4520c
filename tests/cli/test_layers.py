"""Which files are read, in which order, and how a project, its platforms and its dialect are found."""

from harness import ENGINE, LEVELS, PROFILES, Case

ORDER = [
    "Engine/Config/BaseEngine.ini",
    "Engine/Config/Android/BaseAndroidEngine.ini",
    "Config/DefaultEngine.ini",
    "Config/GeneratedEngine.ini",
    "Config/Custom/Store/DefaultEngine.ini",
    "Engine/Config/Android/AndroidEngine.ini",
    "Config/Android/AndroidEngine.ini",
    "Config/Android/GeneratedAndroidEngine.ini",
    "Config/Android/Custom/Store/AndroidEngine.ini",
    "Config/UserEngine.ini",
]
KINDS = ["", "Restricted/NotForLicensees/", "Restricted/NoRedist/", "Restricted/LimitedAccess/"]
LOCATIONS = [
    f"{kind}{folder}/AndroidEngine.ini" for folder in ("Config/Android", "Platforms/Android/Config") for kind in KINDS
]
INFO = "[DataDrivenPlatformInfo]\nIniParent="


class Layers(Case):
    def order(self, paths, dialect, *args, extra=None, platform="Android"):
        """The files that are read, in order. Each appends its own path to one key."""
        tree = self.tree({**{path: f"[S]\n.K={path}" for path in paths}, **(extra or {})}, dialect)
        return tree.ini(*args, platform=platform).get("S", {}).get("K", [])

    def test_layer_order_by_version(self):
        custom = ("--launch", "-CustomConfig=Store")
        plain = [path for path in ORDER if "Custom" not in path]
        self.assertEqual(self.order(ORDER, "ue5.4", *custom), ORDER)
        self.assertEqual(self.order(ORDER, "ue5.4"), plain)
        self.assertEqual(self.order(ORDER, "ue4.27", *custom), plain)
        self.assertEqual(self.order(ORDER, "ue4.26"), [path for path in plain if "Generated" not in path])

    def test_locations_by_version_and_build(self):
        self.assertEqual(self.order(LOCATIONS, "ue5.5", "--build", "editor"), LOCATIONS)
        self.assertEqual(self.order(LOCATIONS, "ue5.5"), [path for path in LOCATIONS if "NoRedist" not in path])
        self.assertEqual(self.order(LOCATIONS, "ue5.0"), [path for path in LOCATIONS if "Limited" not in path])

    def test_a_project_inside_the_engine_uses_the_engines_restricted_folder(self):
        tree = self.tree(
            {
                "Engine/Game/Config/DefaultEngine.ini": "[S]\n.K=1",
                "Engine/Restricted/NotForLicensees/Game/Config/DefaultEngine.ini": "[S]\n.K=2",
            },
            "ue5.4",
        )
        self.assertEqual(tree.ini("Engine/Game"), {"S": {"K": ["1", "2"]}})

    def test_the_platform_chain_is_innermost(self):
        paths = ["Config/IOS/IOSEngine.ini", "Config/TVOS/TVOSEngine.ini", "Platforms/IOS/Config/IOSEngine.ini"]
        for info in ("Engine/Config/TVOS", "Engine/Platforms/TVOS/Config"):
            extra = {f"{info}/DataDrivenPlatformInfo.ini": INFO + "IOS"}
            self.assertEqual(self.order(paths, "ue5.4", extra=extra, platform="TVOS"), paths)

    def test_only_the_newest_version_lets_a_project_choose_a_parent(self):
        paths = ["Config/IOS/IOSEngine.ini", "Config/TVOS/TVOSEngine.ini"]
        extra = {"Platforms/TVOS/Config/DataDrivenPlatformInfo.ini": INFO + "IOS"}
        self.assertEqual(self.order(paths, "ue5.8", extra=extra, platform="TVOS"), paths)
        self.assertEqual(self.order(paths, "ue5.6", extra=extra, platform="TVOS"), paths[1:])

    def test_a_server_adds_a_platform_without_a_folder(self):
        paths = ["Engine/Config/BaseDedicatedServerEngine.ini", ENGINE, ORDER[6], "Config/DedicatedServerEngine.ini"]
        self.assertEqual(self.order(paths, "ue5.4", "--target", "server"), paths)
        self.assertEqual(self.order(paths, "ue5.4"), paths[1:3])

    def test_build_names_and_saved_folders_are_no_layers(self):
        paths = [ENGINE, "Config/WindowsNoEditor/WindowsNoEditorEngine.ini", "Saved/Config/Windows/Engine.ini"]
        self.assertEqual(self.order(paths, "ue4.27", platform="Win64"), [ENGINE])

    def test_names_match_in_any_case_but_not_twice(self):
        self.assertEqual(len(self.order(["config/defaultengine.INI", "config/ANDROID/androidEngine.ini"], "ue5.4")), 2)
        tree = self.tree({ENGINE: "", "Config/defaultengine.ini": ""})
        self.assert_has(tree.run("show", status=1).stderr, "differ only in letter case", "defaultengine.ini")

    def test_plain_names_are_layers_in_native_only(self):
        self.assertEqual(self.order(["Config/Engine.ini"], "native"), ["Config/Engine.ini"])
        self.assertEqual(self.order(["Config/Engine.ini"], "ue5.8"), [])
        both = self.tree({"Config/Engine.ini": "", ENGINE: ""})
        self.assert_has(both.run("show", status=1).stderr, "two names for the same layer")

    def test_includes(self):
        files = {
            ENGINE: "#!sub/A.ini\n[S]\n.K=3",
            "Config/sub/A.ini": "#!../B.ini\n[S]\n.K=2",
            "Config/B.ini": "#!Missing.ini\n[S]\n.K=1",
        }
        self.assertEqual(self.tree(files, "ue5.4").ini(), {"S": {"K": ["1", "2", "3"]}})
        self.assertEqual(self.tree(files, "ue5.5").ini(), {"S": {"K": ["3"]}})
        circle = self.tree({**files, "Config/B.ini": "#!DefaultEngine.ini"}, "ue5.4")
        self.assert_has(circle.run("ini", "--type", "Engine", status=1).stderr, "B.ini:1: error", "[cycle]")

    def test_an_include_does_not_leave_the_given_folders(self):
        tree = self.tree({"Game/" + ENGINE: "#!../../Outside.ini\n[S]", "Outside.ini": "[S]\nK=1"}, "ue5.4")
        done = tree.run("ini", "Game", "--type", "Engine")
        self.assertEqual(done.stdout, "[S]\n")
        self.assertIn("outside the given folders", done.stderr)

    def test_redirects(self):
        files = {
            "Engine/Config/ConfigRedirects.ini": "[SectionNameRemap]\nOld=New\nNew=Newer",
            "Config/ConfigRedirects.ini": "[New]\nA=B\nB=C\nM=Other:N",
            ENGINE: "[Old]\nA=1\nM=2\nZ=3",
        }
        self.assertEqual(self.tree(files, "ue5.3").ini(), {"New": {"B": ["1"], "Z": ["3"]}, "Other": {"N": ["2"]}})
        self.assertEqual(self.tree(files, "ue5.1").ini(), {"New": {"A": ["1"], "M": ["2"], "Z": ["3"]}})
        self.assertEqual(list(self.tree(files, "ue5.0").ini()), ["Old"])

    def test_extra_layers_merge_and_saved_copies_replace_whole_keys(self):
        tree = self.tree(
            {ENGINE: "[S]\n+K=a\n+K=b\nL=1", "x.ini": ";METADATA=(Diff=true)\n[S]\nK=c\nK=d\n+L=2"}, "ue5.6"
        )
        self.assertEqual(tree.ini("--layer", "Engine=x.ini"), {"S": {"K": ["a", "d"], "L": ["1", "2"]}})
        self.assertEqual(tree.ini("--saved", "Engine=x.ini"), {"S": {"K": ["c", "d"], "L": ["1"], "+L": ["2"]}})

    def test_ini_switches(self):
        rows = [
            ("ue5.4", "-ini:Engine:[S]:K=c", {"K": ["c"]}),
            ("ue5.5", "-ini:Engine:[S]:K=c", {"K": ["a", "c"]}),
            ("ue5.4", "-ini:Engine:[S]:+K=b", {"K": ["b"]}),
            ("ue5.5", "-ini:Engine:[S]:+K=b,[S]:-K=a", {"K": ["b", "b"]}),
            ("ue4.27", "-ini:Engine:[S]:+K=c", {"K": ["a", "b"], "+K": ["c"]}),
            (
                "ue5.8",
                '-ini:Engine:[S]:L="x,y" -ini:Game:[S]:M=1 -ini:Engine:[S]:N={//}',
                {"K": ["a", "b"], "L": ["x,y"], "N": ["{//}"]},
            ),
            ("ue4.27", '-ini:Engine:[S]:L="x,y",K=1', {"K": ["a", "b"], "L": ['"x']}),
        ]
        for dialect, launch, expected in rows:
            with self.subTest(launch, dialect=dialect):
                self.assertEqual(self.tree({ENGINE: "[S]\n+K=a\n+K=b"}, dialect).ini("--launch", launch)["S"], expected)

    def test_shipping_ignores_ini_switches_except_on_a_server(self):
        tree = self.tree({ENGINE: "[S]\nK=a"}, "ue5.6")
        args = ("--launch", "-ini:Engine:[S]:K=b", "--build", "shipping")
        self.assertEqual(tree.ini(*args)["S"]["K"], ["a"])
        self.assertEqual(tree.ini(*args, "--target", "server")["S"]["K"], ["b"])


class Projects(Case):
    FILES = {ENGINE: "[SystemSettings]\nr.A=1"}
    VERSION = "UE/Engine/Build/Build.version"

    def dialect_of(self, files, *args):
        tree = self.tree({**self.FILES, "UE/Engine/Config/Base.ini": "", **files})
        done = tree.raw("show", "--platform", "Linux", *args)
        return done.stdout.splitlines()[-1].split()[-1].rstrip(")"), done.stderr

    def test_the_dialect_comes_from_the_first_that_names_one(self):
        files = {"G.uproject": '{"EngineAssociation": "5.1"}'}
        self.assertEqual(self.dialect_of({})[0], "native")
        self.assertEqual(self.dialect_of(files)[0], "ue5.1")
        files[self.VERSION] = '{"MajorVersion": 5, "MinorVersion": 2}'
        self.assertEqual(self.dialect_of(files, "--engine", "UE")[0], "ue5.2")
        files["cvarc.yaml"] = "dialect: ue5.3\nengine: UE/Engine"
        self.assertEqual(self.dialect_of(files)[0], "ue5.3")
        self.assertEqual(self.dialect_of(files, "--dialect", "ue5.4")[0], "ue5.4")

    def test_a_version_outside_the_table_uses_the_nearest_and_says_so_once(self):
        for version, nearest in (("4.22", "ue4.26"), ("4.28", "ue4.27"), ("5.10", "ue5.8")):
            dialect, stderr = self.dialect_of({}, "--dialect", "ue" + version, "--engine", "UE")
            self.assertEqual((dialect, stderr.count("[version-outside-table]")), (nearest, 1))

    def test_an_unreal_project_without_a_version_stops(self):
        for files, args in (({"G.uproject": '{"EngineAssociation": "{A1B2}"}'}, []), ({}, ["--engine", "UE"])):
            tree = self.tree({**self.FILES, "UE/Config/Base.ini": "", **files})
            self.assert_has(tree.raw("show", *args, status=2).stderr, "--dialect", "[dialect-needed]")

    def test_a_missing_engine_is_said(self):
        self.assertEqual(self.dialect_of({}, "--dialect", "ue5.4")[1].count("[no-engine]"), 1)
        self.assertNotIn("[no-engine]", self.dialect_of({})[1])
        tree = self.tree({**self.FILES, "UE/Config/BaseEngine.ini": ""})
        self.assertIn("no Base.ini", tree.raw("show", "--engine", "UE", "--dialect", "ue4.27").stderr)

    def test_every_form_of_source(self):
        tree = self.tree(
            {"G/" + ENGINE: "[SystemSettings]\nr.A=1", "G/cvarc.yaml": "dialect: native", "G/G.uproject": "{}"}
        )
        for source in ("G", "G/", "G/Config", "G/cvarc.yaml", "G/G.uproject"):
            self.assertEqual(tree.show(source), {"r.A": "1 SystemSettingsIni"})

    def test_platforms_are_device_types_and_folders_unless_the_manifest_lists_them(self):
        tree = self.tree(
            {
                PROFILES: "[A DeviceProfile]\nDeviceType=Win64\n[B DeviceProfile]\nDeviceType=Android_ASTC",
                "Platforms/Box/Config/BoxScalability.ini": "",
                "Config/Tags/Tags.ini": "",
                LEVELS: "",
            }
        )
        self.assertEqual(tree.run("list", "platforms").stdout.split(), ["Android", "Box", "Windows"])
        tree.write({"cvarc.yaml": "platforms:\n  Deck: {parent: Box}"})
        self.assertEqual(tree.run("list", "platforms", "--format", "tsv").stdout, "Deck\tBox\n")

    def test_a_cycle_of_platforms_is_an_error(self):
        tree = self.tree({**self.FILES, "cvarc.yaml": "platforms:\n  A: {parent: B}\n  B: {parent: A}"})
        self.assert_has(tree.run("bake", "-o", "out", status=1).stderr, "cvarc.yaml:", "its own ancestor")

    def test_mistakes_in_yaml_name_the_line_and_the_cause(self):
        rows = [
            ("cvarc.yaml", "dialect: native\nplatfroms: {}", 2, "did you mean 'platforms'"),
            ("cvarc.yaml", "build: shiping", 1, "did you mean 'shipping'"),
            ("cvarc.yaml", "platforms:\n\tA: {}", 2, "never with tabs"),
            ("cvarc.yaml", "platforms: {../x: {}}", 1, "usable as a file name"),
            ("cvarc.yaml", "build: test\nbuild: editor", 2, "given twice"),
            ("cvarc.yaml", "policy:\n  - {cvar: r.A}", 2, "demands nothing"),
            ("cvarc.yaml", "policy:\n  - {max: 1}", 2, "needs 'cvar'"),
            ("cvarc.yaml", "groups: {A: {levels: many}}", 1, "whole number"),
            ("cvarc.yaml", "severities: {cycle: off}", 1, "always an error"),
            ("cvarc.yaml", "- a", 1, "must be a map"),
            ("cvars.yaml", "cvars:\n  r.A: {type: flaot}", 2, "did you mean 'float'"),
            ("cvars.yaml", "cvars:\n  r.A: {flags: [cheat, scalability]}", 2, "cannot go with"),
            ("cvars.yaml", "cvars:\n  r.A: {type: int, default: x}", 2, "not a value of its type"),
            ("cvars.yaml", "cvars:\n  r.A: {min: 2, max: 1}", 2, "min is above max"),
            ("cvars.yaml", "cvars:\n  r.A: {help: a, b c}", 2, "needs quotes"),
            ("cvars.yaml", "cvars:\n" + "".join(f"  r.A{i}: {{}}\n" for i in [*range(20), 3]), 22, "given twice"),
        ]
        for name, text, line, cause in rows:
            with self.subTest(text):
                tree = self.tree({**self.FILES, "cvarc.yaml": "schema: cvars.yaml", "cvars.yaml": "", name: text})
                self.assert_has(tree.run("show", status=1).stderr, f"{name}:{line}: error", cause)

    def test_yaml_aliases_and_merge_keys(self):
        schema = "cvars:\n  r.B: &cheat {flags: [cheat]}\n  r.C: *cheat\n  r.A: {<<: *cheat, help: x}"
        tree = self.tree({ENGINE: "[SystemSettings]\nr.A=1\nr.C=1\nr.D=1", "s.yaml": schema})
        self.assertEqual(list(tree.show("--schema", "s.yaml")), ["r.D"])
