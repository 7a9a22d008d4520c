"""Follows each walk-through as its reader would, and compares what the commands print with the page.

A block's opening line says what to do with it:

    console          run each `$` line; it must succeed and print what follows it, where `...` is any lines
    console exit=1   the same, but the commands must exit with 1
    ini write=FILE   make FILE hold the block, in any language; `append=FILE` adds it to the end
"""

import re
import shutil

from harness import ROOT, Case, posix_only
from transcripts import assert_prints, steps

BLOCK = re.compile(r"^```(\w+)(?: (\w+)=(\S+))?\n(.*?)^```$", re.M | re.S)


@posix_only
class Walkthroughs(Case):
    def copy(self, *names):
        folder = self.tree({}).folder
        for name in names:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
        return folder

    def follow(self, page, folder):
        blocks = BLOCK.findall((ROOT / "docs" / page).read_text())
        self.assertTrue(blocks)
        for language, action, argument, text in blocks:
            if action in ("write", "append"):
                (folder / argument).parent.mkdir(parents=True, exist_ok=True)
                with open(folder / argument, "w" if action == "write" else "a") as file:
                    file.write(text)
                continue
            self.assertEqual((language, text[:2]), ("console", "$ "), "a block that nothing checks")
            for command, shown in steps(text):
                if command.startswith("cd "):
                    folder = folder / command[len("cd "):]
                else:
                    assert_prints(self, folder, command, shown, argument or 0)

    def test_unreal(self):
        self.follow("walkthrough-unreal.md", self.copy("profiles/unreal") / "profiles/unreal/Lighthouse")

    def test_engine(self):
        self.follow("walkthrough-engine.md", self.copy("cmake", "runtime", "LICENSE"))

    def test_packaging(self):
        self.follow("walkthrough-packaging.md", self.copy("profiles/demo") / "profiles/demo")
