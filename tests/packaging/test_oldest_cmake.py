"""cvarc and cvarc_bake on the oldest CMake that the project declares, which `./dev package` installs if it can."""

import re
import unittest

from cli import test_depfile
from harness import CVARC, ROOT
from packaging.consumer import EXPECTED, ConsumerCase
from toolchain import JOBS, tool

CMAKE = ROOT / "build/oldest-cmake/bin/cmake"
VERSION = re.match(r"cmake_minimum_required\(VERSION (.*)\)", (ROOT / "CMakeLists.txt").read_text())[1]

needs_oldest_cmake = unittest.skipUnless(CMAKE.exists(), f"CMake {VERSION} is not in build/oldest-cmake")


@needs_oldest_cmake
class WithMake(test_depfile.CMakeWithMake):
    cmake = CMAKE


@needs_oldest_cmake
class WithNinja(test_depfile.CMakeWithNinja):
    cmake = CMAKE


@needs_oldest_cmake
class Game(ConsumerCase):
    def test_builds_and_runs(self):
        self.assertIn(f"version {VERSION}.", tool(CMAKE, "--version"))
        game = self.game(f'add_subdirectory("{ROOT}" cvarc)')
        tool(CMAKE, "-B", "build", f"-DCVARC_EXECUTABLE={CVARC}", cwd=game.folder)
        tool(CMAKE, "--build", "build", "-j", JOBS, cwd=game.folder)
        self.assertEqual(self.play(game), EXPECTED)
