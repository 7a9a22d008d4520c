"""cvarc inside another CMake project, and the runtime as a shared library."""

import json
import re

from harness import CVARC, ROOT
from packaging.consumer import EXPECTED, ConsumerCase
from toolchain import JOBS, commit_all, copy_checkout, tool

SYMBOLS = (ROOT / "runtime" / "exported_symbols.txt").read_text().split()


class Subproject(ConsumerCase):
    def assert_parent_is_left_alone(self, game):
        commands = json.loads((game.folder / "build/compile_commands.json").read_text())
        [main] = [entry["command"] for entry in commands if entry["file"] == str(game.folder / "main.c")]
        self.assertEqual([word for word in main.split() if re.match("-[^Ioc]", word)], [])
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (game.folder / "build/CMakeCache.txt").read_text())
        self.assertIn("Total Tests: 0", tool("ctest", "-N", cwd=game.folder / "build"))
        tool("cmake", "--install", "build", "--prefix", "installed", cwd=game.folder)
        self.assertFalse((game.folder / "installed").exists())
        self.assertFalse((game.folder / "build/CPackConfig.cmake").exists())

    def test_fetch_content_builds_the_command_too(self):
        origin = self.tree({}).folder
        copy_checkout(origin)
        commit_all(origin)
        game = self.game("include(CTest)\ninclude(fetch_cvarc.cmake)")
        self.build(game, "-G", "Ninja", f"-DCVARC_URL={origin.as_uri()}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.assertEqual(self.play(game), EXPECTED)
        self.assertIn("_deps/cvarc-build/cvarc bake", (game.folder / "build/build.ninja").read_text())
        self.assert_parent_is_left_alone(game)

    def test_add_subdirectory_with_a_given_command_needs_no_library(self):
        game = self.game(f'include(CTest)\nadd_subdirectory("{ROOT}" cvarc)')
        self.build(game, f"-DCVARC_EXECUTABLE={CVARC}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.assertEqual(self.play(game), EXPECTED)
        self.assertNotIn("inih_LIBRARY", (game.folder / "build/CMakeCache.txt").read_text())
        self.assert_parent_is_left_alone(game)

    def test_cvarc_bake_explains_a_wrong_call(self):
        rows = [
            ("TARGET game SOURCE config", "needs TARGET, SOURCE and PLATFORM"),
            ("TARGET gme SOURCE config PLATFORM A", "no target 'gme'"),
            ("TARGET game SOURCE config PLATFORM A EMBEDD", "does not know 'EMBEDD'"),
            ("TARGET game SOURCE config PLATFORM A EMBED OUTPUT a.cvb", "not both"),
            ("TARGET game SOURCE config PLATFORM A OUTPUT a.bin", "must end in .cvb"),
        ]
        for arguments, message in rows:
            tree = self.tree({"CMakeLists.txt": f"""
                cmake_minimum_required(VERSION 3.21)
                project(game NONE)
                include("{ROOT}/cmake/CvarcBake.cmake")
                add_custom_target(game)
                cvarc_bake({arguments})
            """})
            self.assertIn(message, tool("cmake", "-B", "build", cwd=tree.folder, fails=True))


class Shared(ConsumerCase):
    def test_the_list_has_every_function_of_the_headers(self):
        headers = "".join(path.read_text() for path in (ROOT / "runtime/include/cvarc").iterdir())
        self.assertEqual(sorted(re.findall(r"^CVC_API [^(]*?(\w+)\(", headers, re.M)), SYMBOLS)

    def test_exports_only_the_listed_symbols_and_runs_a_game(self):
        folder = self.tree({}).folder
        tool("cmake", "-S", ROOT, "-B", folder, "-DBUILD_SHARED_LIBS=ON", "-DCVARC_BUILD_COMPILER=OFF")
        tool("cmake", "--build", folder, "-j", JOBS)
        tool("cmake", "--install", folder, "--prefix", folder / "prefix")
        library = folder / "prefix/lib/libcvarc.so"
        self.assertEqual(sorted(tool("nm", "-D", "--defined-only", "-j", library).split()), SYMBOLS)
        self.assertEqual(re.findall(r"NEEDED +(\S+)", tool("objdump", "-p", library)), ["libc.so.6"])

        game = self.game()
        self.build(game, f"-DCMAKE_PREFIX_PATH={folder / 'prefix'}")
        self.assertRegex(tool("objdump", "-p", game.folder / "build/game"), r"NEEDED +libcvarc\.so\.\d")
        self.assertEqual(self.play(game), EXPECTED)
