"""The engine is found from the .uproject as Unreal's tools find it, except by a build step."""

import json
import os
import subprocess
import unittest

from harness import COMMAND, ENGINE, IS_WINDOWS, Case, posix_only

ID = "1A2B3C4D-0000-1111-2222-333344445555"
GAME = {f"work/Game/{ENGINE}": "[SystemSettings]\nr.A=1"}
INSTALL_INI = "home/.config/Epic/UnrealEngine/Install.ini"
LAUNCHER = "data/Epic/UnrealEngineLauncher/LauncherInstalled.dat"


def engine(folder, value=2):
    return {
        f"{folder}/Engine/Config/BaseEngine.ini": f"[SystemSettings]\nr.B={value}",
        f"{folder}/Engine/Build/Build.version": '{"MajorVersion": 5, "MinorVersion": 4}',
    }


class Machine(Case):
    def machine(self, association, files=(), **fields):
        uproject = json.dumps({"EngineAssociation": association, **fields})
        tree = self.tree({**GAME, "work/Game/Game.uproject": uproject, **engine("UE 5.4"), **dict(files)})
        self.environment = {**os.environ, "HOME": str(tree.folder / "home"), "ProgramData": str(tree.folder / "data")}
        self.environment.pop("UE_ROOT", None)
        return tree

    def ask(self, tree, *arguments, **options):
        return tree.run(*arguments, "work/Game", "--platform", "Windows", env=self.environment, **options)

    def assert_found(self, tree, *said):
        done = self.ask(tree, "show", "--format", "tsv")
        self.assertIn("r.B\t2\t", done.stdout)
        self.assert_has(done.stderr, "using the engine in", *said)


class Association(Machine):
    def test_an_empty_one_means_an_engine_above(self):
        self.assert_found(self.machine("", engine("work")), "'work'", "lies inside it")

    def test_one_with_a_slash_is_a_path(self):
        self.assert_found(self.machine("../../UE 5.4"), "gives its path")

    @posix_only
    def test_install_ini_with_and_without_braces(self):
        for written, listed in ((f"{{{ID}}}", ID), (ID, f"{{{ID.lower()}}}"), ("5.4", "UE_5.4")):
            with self.subTest(written=written, listed=listed):
                tree = self.machine(written)
                tree.write({INSTALL_INI: f"[Installations]\nOther=/nowhere\n{listed}={tree.folder}/UE 5.4\n"})
                self.assert_found(tree, "Install.ini lists it")

    @posix_only  # Wine puts its own ProgramData in the environment.
    def test_the_launchers_list(self):
        tree = self.machine("5.4", engine("UE 5.3", 3))
        apps = {"UE_5.3": "UE 5.3", "Plugin_5.4": "UE 5.3", "UE_5.4": "UE 5.4"}
        installs = [{"AppName": name, "InstallLocation": f"{tree.folder}\\{folder}"} for name, folder in apps.items()]
        tree.write({LAUNCHER: json.dumps({"InstallationList": installs})})
        self.assert_found(tree, "LauncherInstalled.dat lists it")

    @unittest.skipUnless(IS_WINDOWS, "only Windows has a registry")
    def test_the_registry(self):
        tree = self.machine(ID)
        reg = [*COMMAND[:-1], "reg"]
        value = [r"HKCU\Software\Epic Games\Unreal Engine\Builds", "/v", f"{{{ID}}}", "/f"]
        subprocess.run([*reg, "add", *value, "/d", tree.folder / "UE 5.4"], check=True, capture_output=True)
        self.addCleanup(subprocess.run, [*reg, "delete", *value], capture_output=True)
        self.assert_found(tree, "registry lists it")

    @posix_only
    def test_a_failed_search_says_why(self):
        tree = self.machine("5.4")
        self.assert_has(self.ask(tree, "show").stderr, "[no-engine]", "no engine '5.4' is registered")
        tree.write({INSTALL_INI: "[Installations]\n5.4=/deleted\n"})
        self.assert_has(self.ask(tree, "show").stderr, "[no-engine]", "at '/deleted'")

    def test_a_named_engine_or_native_ends_the_search(self):
        tree = self.machine("", engine("work", 3))
        self.assertIn("r.B\t2\t", self.ask(tree, "show", "--engine", "UE 5.4", "--format", "tsv").stdout)
        self.assertNotIn("r.B", self.ask(tree, "show", "--dialect", "native").stdout)

    def test_bake_only_names_the_engine_that_it_could_use(self):
        tree = self.machine("", engine("work"))
        self.assertIn('pass --engine "work"', self.ask(tree, "bake", "-o", "a.cvb", status=2).stderr)
        done = self.ask(tree, "bake", "-o", "a.cvb", "--dialect", "ue5.4", "--depfile", "a.d")
        self.assert_has(done.stderr, "[no-engine]", 'pass --engine "work"')
        self.assertNotIn("r.B", tree.run("show", "a.cvb").stdout)
        self.assertNotIn("work/Engine", (tree.folder / "a.d").read_text())


class Variables(Machine):
    def test_a_manifests_path_may_hold_one(self):
        tree = self.machine(ID, {"work/Game/cvarc.yaml": "engine: ${UE_ROOT}/Engine"})
        self.assert_has(self.ask(tree, "show", status=2).stderr, "cvarc.yaml:1", "${UE_ROOT}", "is not set")
        self.ask(tree, "show", "--engine", "UE 5.4")
        self.environment["UE_ROOT"] = str(tree.folder / "UE 5.4")
        self.ask(tree, "bake", "-o", "a.cvb")
        self.assertIn("r.B", tree.run("show", "a.cvb").stdout)


class Init(Machine):
    def manifest(self, tree, *options):
        tree.run("init", "work/Game", *options, env=self.environment)
        return (tree.folder / "work/Game/cvarc.yaml").read_text()

    def test_paths_are_relative(self):
        tree = self.machine("5.4")
        self.assertIn("\nengine: '../../UE 5.4'\n", self.manifest(tree, "--engine", tree.folder / "UE 5.4"))
        self.assertIn("\nengine: '..'\n", self.manifest(self.machine("", engine("work"))))

    def test_an_extensions_folder_joins_targets_that_are_listed(self):
        files = {"work/Game/Platforms/Switch/Source/a.txt": "", "work/Game/Platforms/Notes": "",
                 "work/Game/Platforms/.svn/a": "", "work/Game/Platforms/windows/Config/a.txt": ""}
        listing = self.machine("5.4", files, TargetPlatforms=["Win64"])
        self.assertIn("\nplatforms: [Windows, Switch]\n", self.manifest(listing))
        self.assertIn("\n# platforms:", self.manifest(self.machine("5.4", files, TargetPlatforms=[])))

    def test_a_fake_platform_is_only_a_parent(self):
        info = "Engine/Config/{}/DataDrivenPlatformInfo.ini"
        tree = self.tree({
            info.format("Posix"): "[DataDrivenPlatformInfo]\nbIsFakePlatform=True",
            info.format("Box"): "[DataDrivenPlatformInfo]\nbIsFakePlatform=false\nIniParent=Posix",
            "Config/Posix/PosixEngine.ini": "[SystemSettings]\nr.A=1",
            "Config/Box/BoxEngine.ini": "[SystemSettings]\nr.B=1",
        }, "ue5.4")
        self.assertEqual(tree.run("list", "platforms", "--format", "tsv").stdout, "Box\tPosix\n")
        for named in ("Box", "Posix"):
            self.assertIn("r.A", tree.show(platform=named))

    def test_platforms_are_the_projects_targets(self):
        tree = self.machine("5.4", TargetPlatforms=["WindowsNoEditor", "Android_ASTC", "Win64", "PS5"])
        self.assertIn("\nplatforms: [Windows, Android, PS5]\n", self.manifest(tree))
        listed = tree.run("list", "platforms", "work/Game", "--format", "tsv", env=self.environment).stdout
        self.assertEqual([line.split("\t")[0] for line in listed.splitlines()], ["Android", "PS5", "Windows"])
