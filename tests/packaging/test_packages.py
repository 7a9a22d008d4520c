"""Games built against the .deb and the tarball, which lie beside the cvarc under test."""

import shlex
import tempfile
from pathlib import Path

from harness import CVARC, PROFILES
from packaging.consumer import EXPECTED, ConsumerCase
from toolchain import STRICT, next_tick, tool

[DEB] = Path(CVARC).parent.glob("cvarc_*.deb")
[TARBALL] = Path(CVARC).parent.glob("cvarc-*.tar.gz")


def files_under(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


class Packages(ConsumerCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="cvarc-")
        cls.addClassCleanup(folder.cleanup)
        tool("dpkg-deb", "--extract", DEB, folder.name)
        tool("tar", "-xf", TARBALL, "-C", folder.name)
        cls.prefix = Path(folder.name) / "usr"
        cls.tarball_prefix = Path(folder.name) / TARBALL.name.removesuffix(".tar.gz")

    def test_contents(self):
        wanted = {
            "bin/cvarc", "lib/libcvarc.a", "include/cvarc/blob.h", "include/cvarc/cvar.h", "include/cvarc/console.h",
            "lib/libcvarc-device.a", "include/cvarc/device.h",
            "share/man/man1/cvarc.1", "share/bash-completion/completions/cvarc.bash", "share/doc/cvarc/LICENSE",
            "share/fish/vendor_completions.d/cvarc.fish", "share/zsh/vendor-completions/_cvarc",
        }
        in_deb = files_under(self.prefix)
        self.assertEqual(wanted - in_deb, set())
        self.assertEqual(files_under(self.tarball_prefix) ^ in_deb,
                         {"share/zsh/vendor-completions/_cvarc", "share/zsh/site-functions/_cvarc"})
        self.assertEqual((self.prefix / "share/man/man1/cvarc.1").read_text(), tool(self.prefix / "bin/cvarc", "man"))
        self.assert_has(tool("dpkg-deb", "--field", DEB, "Depends"), "libinih", "libyaml", "libcjson")

    def test_find_package_bakes_embeds_and_follows_an_edit(self):
        for generator, prefix in (("Unix Makefiles", self.prefix), ("Ninja", self.tarball_prefix)):
            game = self.game()
            self.build(game, "-G", generator, f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_C_FLAGS={' '.join(STRICT)}")
            self.assertIn(f"cvarc_DIR:PATH={prefix}/", (game.folder / "build/CMakeCache.txt").read_text())
            self.assertEqual(self.play(game), EXPECTED)
            self.assertNotRegex(self.build(game), "Baking|Building|Linking")

            next_tick(game.folder)
            profiles = game.folder / "config" / PROFILES
            profiles.write_text(profiles.read_text().replace("MaxFPS=60", "MaxFPS=45"))
            self.assertNotIn("main.c", self.build(game))
            self.assertEqual(self.play(game), EXPECTED.replace("60", "45"))

    def test_a_cxx_project_with_its_target_in_another_folder(self):
        game = self.game()
        game.write({"src/main.cpp": (game.folder / "main.c").read_text(), "src/CMakeLists.txt": """
            add_executable(my-app main.cpp)
            target_link_libraries(my-app PRIVATE cvarc::runtime)
        """, "CMakeLists.txt": """
            cmake_minimum_required(VERSION 3.21)
            project(game CXX)
            find_package(cvarc 0.1 REQUIRED)
            add_subdirectory(src)
            cvarc_bake(TARGET my-app SOURCE config PLATFORM Android NAME game EMBED HEADER)
            cvarc_bake(TARGET my-app SOURCE config PLATFORM Linux)
            cvarc_bake(TARGET my-app SOURCE config PLATFORM Android OUTPUT data/kiosk.cvb BUILD shipping
                       PROFILES Android_Low OPTIONS --launch -dp=Android_Low)
        """})
        printed = self.build(game, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assertEqual(self.play(game, "build/src/my-app"), EXPECTED)
        self.assertRegex(printed, r"Android +shipping +1 profile .*/build/data/kiosk.cvb")
        self.assertIn("t.MaxFPS\t60", game.run("show", "build/Linux.cvb", "--format", "tsv").stdout)

    def test_pkg_config(self):
        game = self.generated_game()
        flags = tool("pkg-config", "--cflags", "--libs", "cvarc",
                     env={"PKG_CONFIG_PATH": f"{self.prefix}/lib/pkgconfig"})
        tool("cc", "main.c", *shlex.split(flags), "-o", "game", cwd=game.folder)
        self.assertEqual(self.play(game, "game"), EXPECTED)

    def test_two_files_with_a_bare_compiler(self):
        game = self.generated_game()
        game.write({name: (self.prefix / "share/cvarc" / name).read_bytes() for name in ("cvarc.c", "cvarc.h")})
        for compiler in ("cc", "c++"):
            self.assertEqual(tool(compiler, "main.c", "cvarc.c", "-o", compiler, cwd=game.folder), "")
            self.assertEqual(self.play(game, compiler), EXPECTED)

    def generated_game(self):
        game = self.game()
        cvarc = self.prefix / "bin/cvarc"
        tool(cvarc, "bake", "config", "--platform", "Android", "-o", "game_blob.h", cwd=game.folder)
        tool(cvarc, "schema", "header", "config", "-o", "game_cvars.h", cwd=game.folder)
        return game
