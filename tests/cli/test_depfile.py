"""Make, Ninja and cvarc_bake run cvarc when an input changes, appears or goes, and otherwise do nothing."""

import re
import shlex
import shutil
import string

from harness import CVARC, ENGINE, LEVELS, ROOT, Case, parse_show, posix_only
from toolchain import next_tick, tool

BAKE = "cvarc bake 'my #1 $$game' --platform Android -o out/a.cvb --depfile out/a.d"
LAYER = "Config/Android/AndroidEngine.ini"

MAKEFILE = f"""
    out/used: out/a.cvb
    \tcp $< $@
    out/a.cvb: out/a.stamp ;
    out/a.stamp:
    \t{BAKE} --stamp $@
    -include out/a.d
"""
NINJA_FILE = f"""
    rule bake
      command = {BAKE}
      depfile = out/a.d
      restat = 1
    rule copy
      command = cp $in $out
    build out/a.cvb: bake
    build out/used: copy out/a.cvb
"""
CMAKE_LISTS = f"""
    cmake_minimum_required(VERSION 3.21)
    project(game NONE)
    include("{ROOT}/cmake/CvarcBake.cmake")
    add_custom_command(OUTPUT used COMMAND cp a.cvb used DEPENDS "${{PROJECT_BINARY_DIR}}/a.cvb")
    add_custom_target(game ALL DEPENDS used)
    cvarc_bake(TARGET game SOURCE "my game" PLATFORM Android OUTPUT a.cvb)
"""


def setting(value):
    return f"[SystemSettings]\nr.A={value}\n"


@posix_only
class Rebuilds:
    """The same story for each build tool. The file out/used is made from the blob."""

    source = "my #1 $game"

    def bakes(self):
        printed = self.build()
        next_tick(self.project.folder)
        return bool(re.search(r"\d bytes .*a\.cvb", printed))

    def expect(self, value):
        self.assertTrue(self.bakes())
        self.assertFalse(self.bakes())
        shown = self.project.run("show", "out/used", "--format", "tsv").stdout
        self.assertEqual(parse_show(shown)["r.A"], f"{value} SystemSettingsIni")

    def test_follows_its_inputs(self):
        self.project = self.tree({**self.files, f"{self.source}/{ENGINE}": setting(1)})
        game = self.project.folder / self.source
        self.expect(1)

        (game / ENGINE).write_text(setting(2))
        self.expect(2)

        used = (self.project.folder / "out/used").stat().st_mtime_ns
        (game / ENGINE).write_text(setting(2) + "; only a comment more\n")
        self.expect(2)
        self.assertEqual((self.project.folder / "out/used").stat().st_mtime_ns, used)

        self.project.write({f"{self.source}/{LAYER}": setting(3)})
        self.expect(3)

        shutil.rmtree((game / LAYER).parent)
        self.expect(2)

        self.project.write({f"{self.source}/Platforms/Android/Config/AndroidEngine.ini": setting(4)})
        self.expect(4)

        (game / "cvarc.yaml").write_text("not_a_key: 1")
        self.assertIn("not_a_key", self.build(fails=True))
        self.assertIn("not_a_key", self.build(fails=True))
        (game / "cvarc.yaml").unlink()
        self.expect(4)


class Make(Rebuilds, Case):
    files = {"Makefile": MAKEFILE}

    def build(self, **options):
        return tool("make", cwd=self.project.folder, **options)


class Ninja(Rebuilds, Case):
    files = {"build.ninja": NINJA_FILE}

    def build(self, **options):
        return tool("ninja", cwd=self.project.folder, **options)


class CMakeWithMake(Rebuilds, Case):
    cmake = "cmake"
    generator = "Unix Makefiles"
    source = "my game"
    files = {"CMakeLists.txt": CMAKE_LISTS}

    def build(self, **options):
        if not (self.project.folder / "out").exists():
            tool(self.cmake, "-B", "out", "-G", self.generator, f"-DCVARC_EXECUTABLE={CVARC}", cwd=self.project.folder)
        return tool(self.cmake, "--build", "out", cwd=self.project.folder, **options)


class CMakeWithNinja(CMakeWithMake):
    generator = "Ninja"


class Depfile(Case):
    @posix_only
    def test_cvarc_bake_follows_an_overlays_folder_and_its_game(self):
        call = 'cvarc_bake(TARGET game SOURCE "my game" PLATFORM Android OVERLAY fix SET_BY Hotfix)'
        tree = self.tree({
            "CMakeLists.txt": f"{CMAKE_LISTS}\n    {call}\n", f"my game/{ENGINE}": setting(1),
            "fix/One.ini": "[ConsoleVariables]\nr.A=2\n",
        })
        tool("cmake", "-B", "out", "-G", "Ninja", f"-DCVARC_EXECUTABLE={CVARC}", cwd=tree.folder)

        def bakes():
            printed = tool("cmake", "--build", "out", cwd=tree.folder)
            next_tick(tree.folder)
            return "Baking Android-fix.cvb" in printed

        self.assertEqual([bakes(), bakes()], [True, False])
        for change in ({"fix/Two.ini": "[ConsoleVariables]\nr.A=3\n"}, {f"my game/{ENGINE}": setting(4)}):
            tree.write(change)
            self.assertEqual([bakes(), bakes()], [True, False])
        self.assertEqual(tree.show("out/a.cvb", "--overlay", "out/Android-fix.cvb")["r.A"], "3 Hotfix")

    @posix_only
    def test_a_blob_written_among_its_inputs_is_up_to_date(self):
        rule = "a.cvb:\n\tcvarc bake -o $@ --depfile a.d\n-include a.d\n"
        tree = self.tree({ENGINE: setting(1), "Makefile": rule})
        next_tick(tree.folder)
        tree.write({"Config.c": "Make must not try to build the folder Config from this."})
        self.assertIn("cvarc bake", tool("make", cwd=tree.folder))
        self.assertIn("is up to date", tool("make", cwd=tree.folder))

    def test_names_every_output_and_every_kind_of_input(self):
        tree = self.tree({
            ENGINE: setting(1), "cvarc.yaml": "platforms: [A, B]\nschema: [cvars.yaml]", "cvars.yaml": "cvars: {}",
            "extra.ini": setting(2), "Engine/Config/BaseEngine.ini": setting(3),
        }, dialect="ue5.4")
        tree.run("bake", "-o", "out", "--depfile", "out/d", "--layer", "Engine=extra.ini")
        targets, inputs = (tree.folder / "out/d").read_text().split("\n\n")[0].split(":")
        self.assertEqual(targets, "out/A.cvb out/B.cvb")
        wanted = {ENGINE, "cvarc.yaml", "cvars.yaml", "extra.ini", "Engine/Config/BaseEngine.ini", "Engine/Config/"}
        self.assertEqual(wanted - set(inputs.split()), set())

    @posix_only
    def test_refusals_write_nothing(self):
        tree = self.tree({ENGINE: setting(1), f"a\tb/{ENGINE}": setting(1)})
        rows = [
            (["--depfile", "out/a.cvb"], "another output"),
            (["--depfile", "out/d", "--stamp", "out/d"], "another output"),
            (["--stamp", ENGINE], "one of the inputs"),
            (["a\tb", "--depfile", "out/d"], "a tab or a line end"),
        ]
        for arguments, message in rows:
            self.assertIn(message, tree.run("bake", "-o", "out/a.cvb", *arguments, status=2).stderr)
            self.assertEqual(list(tree.folder.glob("out/*")), [])
        self.assertEqual((tree.folder / ENGINE).read_text(), setting(1))

    def test_no_rule_ends_in_the_bare_colon_that_old_cmake_misreads(self):
        tree = self.tree({ENGINE: setting(1)})
        tree.run("bake", "-o", "out/a.cvb", "--depfile", "out/a.d")
        depfile = (tree.folder / "out/a.d").read_text()
        self.assertIn(f"\n{ENGINE}: \n", depfile)
        self.assertNotIn(":\n", depfile)


@posix_only
class OddPaths(Case):
    """Whatever character a folder's name holds, each tool follows it or is named in one warning."""

    def check_each_character(self, name, build_file, rule):
        for character in string.punctuation.replace("/", "") + " é":
            with self.subTest(character):
                folder = f"a{character}b"
                script = f'exec cvarc bake {shlex.quote(folder)} -o out/a.cvb --depfile out/a.d "$@"'
                tree = self.tree({
                    f"{folder}/{ENGINE}": setting(1), f"{folder}/{LEVELS}": "", "bake.sh": script, build_file: rule,
                })
                warnings = tool(name.lower(), cwd=tree.folder).count(f"{name} cannot follow '{folder}/")
                self.assertLessEqual(warnings, 1)
                if not warnings:
                    next_tick(tree.folder)
                    self.assertNotIn(" bytes ", tool(name.lower(), cwd=tree.folder))
                    (tree.folder / folder / LEVELS).unlink()
                    self.assertIn(" bytes ", tool(name.lower(), cwd=tree.folder))
                self.assertFalse(warnings and character in " é#$()+,-._@")

    def test_make(self):
        self.check_each_character("Make", "Makefile", "out/s:\n\tsh bake.sh --stamp $@\n-include out/a.d\n")

    def test_ninja(self):
        rule = "builddir = out\nrule bake\n command = sh bake.sh\n depfile = out/a.d\nbuild out/a.cvb: bake\n"
        self.check_each_character("Ninja", "build.ninja", rule)

    def test_cvarc_bake_warns_of_what_cmake_loses(self):
        rows = [("Ninja", "a#b", True), ("Ninja", "a b", False), ("Unix Makefiles", "a#b", False),
                ("Unix Makefiles", "ab:c", True), ("Unix Makefiles", "game (copy)", True)]
        for generator, folder, warns in rows:
            tree = self.tree({"CMakeLists.txt": CMAKE_LISTS.replace("my game", folder)})
            printed = tool("cmake", "-B", "out", "-G", generator, f"-DCVARC_EXECUTABLE={CVARC}", cwd=tree.folder)
            self.assertEqual("CMake cannot follow" in printed, warns, (generator, folder))
