"""The first release, taken from the repository's history, beside this one."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import PROFILES, ROOT, Case
from toolchain import tool

FIRST_RELEASE = "477781c"
HAS_HISTORY = subprocess.run(["git", "cat-file", "-e", FIRST_RELEASE], cwd=ROOT, capture_output=True).returncode == 0

OPEN = """
    #include "cvarc/blob.h"
    #include <stdio.h>

    int main(int argc, char **argv)
    {
        static char bytes[1 << 20];
        cvc_blob blob;
        size_t size = fread(bytes, 1, sizeof bytes, fopen(argv[argc - 1], "rb"));
        printf("%d", cvc_blob_open(&blob, bytes, size));
    }
"""
OK, NEWER = "0", "-8"
PHONE = "[Android DeviceProfile]\nDeviceType=Android\n+CVars=r.A=1\n"


def compile_runtime(root, folder):
    """Its object files."""
    folder.mkdir()
    sources = (root / "runtime/src").rglob("*.c")
    tool("cc", "-c", f"-I{root}/runtime/include", f"-I{root}/runtime/src", *sources, cwd=folder)
    return sorted(folder.glob("*.o"))


@unittest.skipUnless(HAS_HISTORY, "this checkout lacks the history")
class FirstRelease(Case):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="cvarc-")
        cls.addClassCleanup(folder.cleanup)
        cls.old = Path(folder.name)
        tool("sh", "-c", f'git archive {FIRST_RELEASE} runtime profiles | tar -x -C "$0"', cls.old, cwd=ROOT)
        cls.old_headers = f"-I{cls.old}/runtime/include"
        cls.old_runtime = compile_runtime(cls.old, cls.old / "objects")
        (cls.old / "open.c").write_text(OPEN)
        tool("cc", cls.old_headers, "open.c", *cls.old_runtime, "-o", "open", cwd=cls.old)

    def test_its_runtime_opens_what_it_can_read_rightly_and_refuses_the_rest(self):
        rows = [
            ("plain", "", OK),
            ("texture groups", "+TextureLODGroups=(Group=TEXTUREGROUP_World,MaxLODSize=512)", OK),
            ("a default", "+DefaultCVars=r.B=1", NEWER),
            ("a limit", "+Max=r.B=1", NEWER),
            ("a state", "[Hot State]\n+CVars=r.A=0", NEWER),
        ]
        for name, lines, status in rows:
            with self.subTest(name):
                tree = self.tree({PROFILES: PHONE + lines})
                tree.run("bake", "-o", "game.cvb")
                self.assertEqual(tool(self.old / "open", tree.folder / "game.cvb"), status)

    def test_its_runtime_refuses_an_overlay(self):
        tree = self.tree({PROFILES: PHONE, "fix/DefaultEngine.ini": "[ConsoleVariables]\nr.A=2"})
        tree.run("bake", "--overlay", "fix", "-o", "fix.cvb")
        self.assertEqual(tool(self.old / "open", tree.folder / "fix.cvb"), NEWER)

    def test_its_examples_say_the_same_with_this_runtime(self):
        tree = self.tree({})
        tree.run("bake", self.old / "profiles/demo", "--platform", "Android", "-o", "game.cvb")
        runtime = compile_runtime(ROOT, tree.folder / "objects")
        builds = {
            "as released": (self.old_headers, *self.old_runtime),
            "linked again": (self.old_headers, *runtime),
            "compiled again": (f"-I{ROOT}/runtime/include", *runtime),
        }
        for example in ("game.c", "own_cvars.c"):
            said = {}
            for name, options in builds.items():
                tool("cc", self.old / "runtime/examples" / example, *options, "-o", "example", cwd=tree.folder)
                said[name] = tool(tree.folder / "example", "game.cvb", cwd=tree.folder)
            self.assertEqual(said, dict.fromkeys(builds, said["as released"]))
