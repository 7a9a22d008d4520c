"""Every command of the README, in a scratch copy of the checkout."""

import re

from harness import ROOT, Case, posix_only
from toolchain import copy_checkout, read_page, tool
from transcripts import assert_prints, steps

# These fetch, install or build cvarc itself, which CI does anyway.
SETUP = re.compile(r"\./dev\b|git clone|\bsudo\b|cmake .*--preset|cmake --install build/|^cd cvarc$")


@posix_only
class Readme(Case):
    def test_commands(self):
        folder = self.tree({}).folder
        copy_checkout(folder)
        _, blocks = read_page("README.md")
        self.assertIn("cvarc report", "".join(blocks))
        for block in blocks:
            lines = [line for line in block.replace("\\\n", "").splitlines() if not SETUP.search(line)]
            with self.subTest(block):
                tool("bash", "-e", "-o", "pipefail", "-c", "\n".join(lines), cwd=folder, env={"HOME": str(folder)})

    def test_a_transcript_shows_the_real_output(self):
        shown = steps("".join(re.findall(r"^```console\n(.*?)^```$", (ROOT / "README.md").read_text(), re.M | re.S)))
        self.assertTrue(shown)
        for command, output in shown:
            assert_prints(self, ROOT, command, output)

    def test_links_every_page_of_the_manual(self):
        linked = set(re.findall(r"\]\((docs/[\w/-]+\.md)", (ROOT / "README.md").read_text()))
        pages = [*ROOT.glob("docs/*.md"), *ROOT.glob("docs/reference/*.md")]
        self.assertEqual(linked, {page.relative_to(ROOT).as_posix() for page in pages})
