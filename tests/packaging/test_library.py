"""The program of docs/reference/library.md, linked with the compiler library in each way that the page names."""

import re
from pathlib import Path

from harness import CVARC, DEMO, ROOT, Case, parse_show, run
from toolchain import JOBS, STRICT, tool

PAGE = (ROOT / "docs/reference/library.md").read_text()
[PROGRAM] = re.findall(r"```c\n(.*?)```", PAGE, re.S)


class Library(Case):
    def assert_builds_and_answers(self, finds_cvarc, *options):
        folder = self.tree({"main.c": PROGRAM, "CMakeLists.txt": f"""
            cmake_minimum_required(VERSION 3.21)
            project(editor C)
            {finds_cvarc}
            add_executable(editor main.c)
            target_compile_options(editor PRIVATE {" ".join(STRICT)})
            target_link_libraries(editor PRIVATE cvarc::compiler cvarc::runtime)
        """}).folder
        tool("cmake", "-B", "build", *options, cwd=folder)
        tool("cmake", "--build", "build", "-j", JOBS, "--target", "editor", cwd=folder)
        shown = parse_show(run("show", DEMO, "--profile", "Android_Low", "--format", "tsv").stdout)
        self.assertGreater(len(shown), 10)
        self.assertEqual(tool(folder / "build/editor", DEMO).splitlines(),
                         [f"{name}={row.rsplit(' ', 1)[0]}" for name, row in shown.items()])

    def test_find_package_in_the_deb(self):
        [deb] = Path(CVARC).parent.glob("cvarc_*.deb")
        root = self.tree({}).folder
        tool("dpkg-deb", "--extract", deb, root)
        self.assert_builds_and_answers("find_package(cvarc REQUIRED)", f"-DCMAKE_PREFIX_PATH={root / 'usr'}")

    def test_add_subdirectory_beside_a_shared_runtime(self):
        self.assert_builds_and_answers(f'add_subdirectory("{ROOT}" cvarc)', "-DBUILD_SHARED_LIBS=ON")
