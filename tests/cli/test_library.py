"""The built compiler library: what it exports, its header, and the editor example."""

import os
import re
import shutil
import subprocess
import threading
import unittest
from pathlib import Path

from harness import CVARC, PROFILES, ROOT, Case

BUILD = Path(CVARC).parent
LIBRARY = BUILD / "compiler/library/libcvarc-compiler.so"
EDITOR = BUILD / "runtime/examples/example_editor"
HEADER = ROOT / "compiler/include/cvarc/compiler.h"


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@unittest.skipUnless(LIBRARY.exists() and EDITOR.exists(), "the library and its example were not built")
class Library(Case):
    def test_exports_only_the_functions_of_its_header(self):
        declared = re.findall(r"^CVC_COMPILER_API [^(]*?(cvc_\w+)\(", HEADER.read_text(), re.M)
        self.assertEqual(sorted(output_of("nm", "-D", "--defined-only", "-j", LIBRARY).split()), sorted(declared))

    def test_neither_prints_nor_exits(self):
        needed = {name.split("@")[0] for name in output_of("nm", "-D", "--undefined-only", "-j", LIBRARY).split()}
        self.assertIn("malloc", needed)
        self.assertEqual(needed & {"exit", "stdout", "stderr", "printf", "puts", "fputs", "fprintf"}, set())

    def test_the_command_does_not_need_it(self):
        self.assertNotRegex(output_of("objdump", "-p", CVARC), r"NEEDED +libcvarc")
        self.assertRegex(output_of("objdump", "-p", EDITOR), r"NEEDED +libcvarc-compiler")

    def test_the_header_compiles_as_c_and_as_cxx(self):
        for language, standard in (("c", "c99"), ("c++", "c++11")):
            if not shutil.which("c++"):
                self.skipTest("there is no C++ compiler")
            output_of("cc", "-x", language, f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
                      "-fsyntax-only", "-I", ROOT / "runtime/include", HEADER)

    def test_the_editor_swaps_in_an_edit_and_survives_a_mistake(self):
        profile = "[Android DeviceProfile]\nDeviceType=Android\n+CVars=t.MaxFPS={}\n"
        tree = self.tree({PROFILES: profile.format(60)})
        command = [EDITOR, ".", "Android", PROFILES]

        def save(text):
            tree.write({"saving": text})
            os.replace(tree.folder / "saving", tree.folder / PROFILES)

        with subprocess.Popen(command, cwd=tree.folder, stdout=subprocess.PIPE, text=True) as editor:
            deadline = threading.Timer(120, editor.kill)
            deadline.start()
            try:
                self.assertEqual(editor.stdout.readline(), "applied: at most 60 fps\n")
                save(profile.format(30) + "BaseProfileName=Android\n")
                self.assertIn("DefaultDeviceProfiles.ini:4: ", editor.stdout.readline())
                self.assertEqual(editor.stdout.readline(), "not applied: the config has errors\n")
                save(profile.format(45))
                self.assertEqual(editor.stdout.readline(), "applied: at most 45 fps\n")
                (tree.folder / PROFILES).unlink()
                self.assertEqual(editor.wait(), 0)
            finally:
                deadline.cancel()
                editor.kill()
