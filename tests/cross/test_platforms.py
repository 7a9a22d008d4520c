"""Builds the runtime and its tests for other platforms, and runs them under an emulator on blobs baked here."""

import os
import re

from harness import DEMO, ROOT, parse_show, run
from packaging.consumer import EXPECTED, ConsumerCase
from toolchain import JOBS, tool

BUILDS = ROOT / "build" / "cross"
# A Wine of our own, which installs no add-ons and no menu entries.
os.environ.update(WINEPREFIX=str(BUILDS / "wine"), WINEDEBUG="-all",
                  WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")


def build(name, *options, targets=("all",)):
    tool("cmake", "-S", ROOT, "-B", BUILDS / name, "-G", "Ninja", "-DCVARC_STRICT=ON", "-DCVARC_INSTALL=OFF", *options)
    tool("cmake", "--build", BUILDS / name, "-j", JOBS, "--target", *targets)
    return BUILDS / name


class Platform:
    system, suffix, options = "Linux", "", []

    @classmethod
    def toolchain(cls):
        return [f"-DCMAKE_SYSTEM_NAME={cls.system}", f"-DCMAKE_C_COMPILER={cls.compiler}",
                f"-DCMAKE_CROSSCOMPILING_EMULATOR={cls.emulator}", "-DCMAKE_EXE_LINKER_FLAGS=-static"]

    @classmethod
    def setUpClass(cls):
        tests = ["-DCVARC_BUILD_TESTS=ON", "-DCVARC_BUILD_COMPILER=OFF", f"-Dcmocka_DIR={ROOT}/tests/cross/cmocka"]
        cls.native_replay = build("native", *tests, targets=["replay"]) / "tests/cross/replay"
        cls.folder = build(cls.__name__.lower(), *cls.toolchain(), *cls.options, *tests)

    def emulate(self, program, *arguments, **options):
        return tool(self.emulator, f"{program}{self.suffix}", *arguments, **options)

    def test_the_runtimes_tests_and_the_system_calls(self):
        # The tests left out only compile, and would need a C++ cross compiler.
        printed = tool("ctest", "--output-on-failure", "-j", JOBS, "-E", "_as_cxx", cwd=self.folder)
        for name in ("runtime_blob", "runtime_console", "runtime_model", "runtime_threads", "system_calls"):
            self.assertRegex(printed, rf"{name} \.+ +Passed")

    def test_blobs_baked_here_read_the_same(self):
        tree = self.tree({})
        for kind in ("development", "shipping"):
            for blob in tree.json("bake", DEMO, "--build", kind, "-o", kind)["blobs"]:
                printed = self.emulate(self.folder / "tests/cross/replay", blob["path"], cwd=tree.folder)
                self.assertEqual(printed, tool(self.native_replay, blob["path"], cwd=tree.folder))

        printed = self.emulate(self.folder / "tests/cross/replay", "shipping/Android.cvb", cwd=tree.folder)
        self.assertIn("chose Android_Zeta6\n", printed)
        winners = re.findall(r"^Android_Low\tTiniest\t(\S+)\t(\S+)\t(\w+)", printed, re.M)
        traced = run("show", DEMO, "--build", "shipping", "--profile", "Android_Low", "--bucket", "Tiniest",
                     "--format", "tsv")
        self.assertEqual({name: f"{value} {set_by}" for name, value, set_by in winners}, parse_show(traced.stdout))

    def test_cvarc_bake_runs_the_hosts_command(self):
        game = self.game(f'add_subdirectory("{ROOT}" cvarc)')
        self.build(game, *self.toolchain())
        self.assertEqual(self.emulate(game.folder / "build/game"), EXPECTED)


class Arm(Platform, ConsumerCase):
    compiler, emulator = "arm-linux-gnueabihf-gcc", "qemu-arm"


class S390x(Platform, ConsumerCase):
    compiler, emulator = "s390x-linux-gnu-gcc", "qemu-s390x"


class Windows(Platform, ConsumerCase):
    compiler, emulator = "x86_64-w64-mingw32-gcc", "wine"
    system, suffix, options = "Windows", ".exe", ["-DCMAKE_C_STANDARD_LIBRARIES=-lpthread -lshell32"]

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # Wine's services inherit the pipes of the program that starts them, so they are started with none, and kept.
        (BUILDS / "wine").mkdir(exist_ok=True)
        tool("sh", "-c", "exec >/dev/null 2>&1; wineserver --persistent && wineboot --init")
        cls.addClassCleanup(tool, "wineserver", "--kill")

    def test_a_dll_exports_only_the_listed_symbols(self):
        game = self.game(f'add_subdirectory("{ROOT}" cvarc)')
        self.build(game, *self.toolchain(), "-DBUILD_SHARED_LIBS=ON", f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={game.folder}")
        self.assertEqual(self.emulate(game.folder / "game"), EXPECTED)
        table = tool("x86_64-w64-mingw32-objdump", "-p", game.folder / "libcvarc.dll").split("Name Pointer] Table\n")[1]
        self.assertEqual(re.findall(r"\w+$", table.split("\n\n")[0], re.M),
                         (ROOT / "runtime/exported_symbols.txt").read_text().split())
