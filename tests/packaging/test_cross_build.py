"""The host's installed package, found by a project that builds for another platform.

The toolchains here only claim another platform and use the host's compiler, which is all that the package can see.
"""

import tempfile
from pathlib import Path

from harness import CVARC, ROOT
from packaging.consumer import EXPECTED, FIND_PACKAGE, ConsumerCase
from toolchain import JOBS, tool

OTHER_PROCESSOR = ["-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=mips64"]
OTHER_SYSTEM = ["-DCMAKE_SYSTEM_NAME=FreeBSD"]
ONLY_BAKES = """
    cmake_minimum_required(VERSION 3.21)
    project(assets C)
    set(CMAKE_SIZEOF_VOID_P 2)
    find_package(cvarc REQUIRED)
    add_custom_target(assets ALL COMMAND cvarc::cvarc --version)
    cvarc_bake(TARGET assets SOURCE config PLATFORM Linux)
"""


class CrossBuild(ConsumerCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="cvarc-")
        cls.addClassCleanup(folder.cleanup)
        cls.scratch = Path(folder.name)
        cls.host = cls.scratch / "host"
        tool("cmake", "--install", Path(CVARC).parent, "--prefix", cls.host)
        cls.finds_host = f"-DCMAKE_PREFIX_PATH={cls.host}"

    def test_linking_the_hosts_runtime_stops_configuring_with_the_cure(self):
        for toolchain in (OTHER_SYSTEM, [*OTHER_PROCESSOR, f"-DCMAKE_PROJECT_INCLUDE={self.without_multiarch()}"]):
            printed = tool("cmake", "-B", "build", self.finds_host, *toolchain, cwd=self.game().folder, fails=True)
            self.assert_has(" ".join(printed.split()), "game links cvarc::runtime", "add_subdirectory()", "cvarc_DIR")

    def without_multiarch(self):
        """Debian's compilers tell CMake their true processor, which the package believes first."""
        script = self.scratch / "no-multiarch.cmake"
        script.write_text('set(CMAKE_LIBRARY_ARCHITECTURE "")\n')
        return script

    def test_a_toolchain_for_the_hosts_own_platform_links_it(self):
        game = self.game()
        self.build(game, self.finds_host, "-DCMAKE_SYSTEM_NAME=Linux")
        self.assertEqual(self.play(game), EXPECTED)

    def test_the_package_serves_its_command_whatever_the_pointer_size(self):
        tree = self.tree({"CMakeLists.txt": ONLY_BAKES})
        tree.run("init", "config")
        self.build(tree, self.finds_host, *OTHER_SYSTEM)
        self.assertTrue((tree.folder / "build/Linux.cvb").is_file())
        self.assert_has((tree.folder / "build/CMakeCache.txt").read_text(), f"={self.host}/bin/cvarc\n")

    def test_the_runtime_may_come_from_the_sources(self):
        game = self.game(f'{FIND_PACKAGE}\nadd_subdirectory("{ROOT}" cvarc)')
        self.build(game, self.finds_host, *OTHER_SYSTEM)
        self.assertEqual(self.play(game), EXPECTED)

    def test_the_runtime_may_come_from_a_later_package(self):
        build, target = self.scratch / "build", self.scratch / "target"
        tool("cmake", "-S", ROOT, "-B", build, "-DCMAKE_BUILD_TYPE=Debug", *OTHER_SYSTEM)
        tool("cmake", "--build", build, "-j", JOBS)
        tool("cmake", "--install", build, "--prefix", target)
        game = self.game()
        self.build(game, f"{self.finds_host};{target}", *OTHER_SYSTEM)
        self.assertEqual(self.play(game), EXPECTED)
