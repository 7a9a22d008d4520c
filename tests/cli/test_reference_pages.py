"""The transcripts in the reference pages show what the commands really print."""

import re
import shutil

from harness import DEMO, ROOT, Case, posix_only
from transcripts import assert_prints, steps

# Each page, with the exit code of its commands.
PAGES = {"config.md": 0, "devices.md": 0, "diagnostics.md": 1, "machine-formats.md": 0, "schema-import.md": 0}
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:;|//) ([\w/]+\.\w+)\n")


@posix_only
class ReferencePages(Case):
    def test_transcripts(self):
        for page, status in PAGES.items():
            with self.subTest(page):
                blocks = BLOCK.findall((ROOT / "docs" / page).read_text(encoding="utf-8"))
                tree = self.tree({name[1]: text for _, text in blocks if (name := FILE_NAME.match(text))})
                shutil.copytree(DEMO, tree.folder / "profiles" / "demo")
                shown = steps("".join(text for language, text in blocks if language == "console"))
                self.assertTrue(shown)
                for command, output in shown:
                    assert_prints(self, tree.folder, command, output, status)
