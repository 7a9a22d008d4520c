"""Each diagnostic's page is true: its example gives the diagnostic, and its cure ends it."""

import os
import re
import subprocess
from pathlib import Path

from harness import CVARC, ROOT, Case, posix_only, run

PAGES = sorted((ROOT / "docs" / "diagnostics").glob("*.md"))
BLOCK = re.compile(r"(?:^(?:`(\S+)` becomes )?`(\S+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def follow(tree, text, script=None):
    """Writes the files that a part of a page shows. Returns its commands, or else `script`, and what they printed."""
    for old_name, name, language, content in BLOCK.findall(text):
        if old_name:
            (tree.folder / old_name).unlink()
        if name:
            tree.write({name: content.encode()})
        elif language == "sh":
            script = content
    path = f"{Path(CVARC).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(["sh", "-ec", script], cwd=tree.folder, env={**os.environ, "PATH": path},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", timeout=60)
    return script, done


class DiagnosticPages(Case):
    def test_every_code_has_a_page_and_is_listed(self):
        codes = set(re.findall(r'X\(\w+, "([\w-]+)"', (ROOT / "compiler/base/findings/codes.h").read_text()))
        self.assertEqual({page.stem for page in PAGES}, codes)
        self.assertEqual(set(re.findall(r"^  ([\w-]+) ", run("help", "codes").stdout, re.MULTILINE)), codes)

    @posix_only
    def test_the_example_gives_the_code_and_the_cure_ends_it(self):
        for page in PAGES:
            with self.subTest(page.stem):
                example, cure = page.read_text(encoding="utf-8").split("\n## Example\n")[1].split("\n## Cure\n")
                tree = self.tree({})
                script, broken = follow(tree, example)
                self.assertIn(f"[{page.stem}]", broken.stdout)
                script, cured = follow(tree, cure, script)
                self.assertNotIn(f"[{page.stem}]", cured.stdout)
                self.assertEqual(cured.returncode, 0, cured.stdout)
                if "cvarc check" in script:
                    self.assertIn("No problems found", cured.stdout)

    def test_help_prints_the_page(self):
        printed = run("help", "Missing-Plus").stdout
        self.assert_has(printed, "missing-plus (warning)", "\n    CVars=r.VSync=1\n", "\nCure\n", "  +CVars=r.VSync")
        self.assertNotIn("```", printed)

    def test_help_suggests_a_code(self):
        self.assertIn("did you mean 'sticky-member'", run("help", "stiky-member", status=2).stderr)
