"""Follows each page of the manual as its reader would, and compares what the commands print with the page.

A block's opening line says what to do with it:

    console          run each `$` line; it must succeed and print what follows it, where `...` is any lines
    console exit=1   the same, but the commands must exit with 1
    ini write=FILE   make FILE hold the block, in any language; `append=FILE` adds it to the end
"""

import re
import shlex
import shutil

from harness import DEMO, ROOT, Case, posix_only, run
from toolchain import copy_checkout
from transcripts import assert_prints, steps

DOCS = ROOT / "docs"
REFERENCE = sorted((DOCS / "reference").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: (\w+)=(\S+))?\n(.*?)^```$", re.M | re.S)


def blocks_of(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@posix_only
class Transcripts(Case):
    def follow(self, page, folder):
        for language, action, argument, text in blocks_of(page):
            if action in ("write", "append"):
                (folder / argument).parent.mkdir(parents=True, exist_ok=True)
                with open(folder / argument, "w" if action == "write" else "a") as file:
                    file.write(text)
            for command, shown in steps(text) if language == "console" else []:
                if command.startswith("cd "):
                    folder = folder / command[len("cd "):]
                else:
                    assert_prints(self, folder, command, shown, argument or 0)

    def follow_guide(self, name, start):
        unchecked = [text for language, action, _, text in blocks_of(DOCS / name)
                     if action not in ("write", "append") and not (language == "console" and steps(text))]
        self.assertEqual(unchecked, [])
        self.follow(DOCS / name, start)

    def test_the_guide_for_unreal(self):
        copy = shutil.copytree(ROOT / "profiles/unreal", self.tree({}).folder / "unreal")
        self.follow_guide("unreal.md", copy / "Lighthouse")

    def test_the_guide_for_an_engine_of_ones_own(self):
        folder = self.tree({}).folder
        copy_checkout(folder)
        self.follow_guide("own-engine.md", folder)

    def test_the_reference(self):
        for page in REFERENCE:
            with self.subTest(page.name):
                folder = self.tree({}).folder
                shutil.copytree(DEMO, folder / "profiles/demo")
                self.follow(page, folder)

    def test_no_other_block_has_a_command_that_nothing_runs(self):
        """These pages' blocks are run by test_readme, test_review and packaging/test_guide, in that order."""
        with_commands = {page.name for page in PAGES if page.parent.name != "diagnostics"
                         for language, _, _, text in blocks_of(page)
                         if language != "console" and re.search(r"^\W*(run: |exec )?cvarc \w", text, re.M)}
        self.assertLessEqual(with_commands, {"README.md", "review.md", "building.md"})


class Mentions(Case):
    """A command in running text may hold stand-ins, so it is held to what --help says."""

    OF_OTHER_PROGRAMS = {"--build-only", "--install-extension", "--sanitize", "--toolchain", "--config"}

    @classmethod
    def setUpClass(cls):
        commands = re.findall(r"^  ([a-z]+(?: [a-z]+)?)  ", run("--help").stdout, re.M)
        cls.helps = {name: run(*name.split(), "--help").stdout for name in commands}
        cls.codes = run("help", "codes").stdout.split()

    def faults_of(self, span):
        words = shlex.split(span.removeprefix("cvarc ").replace("'", ""))
        if words[0] == "help":
            return [word for word in words[1:] if word not in (*self.codes, "CODE", "codes")]
        helps = [text for name, text in self.helps.items() if name in (words[0], " ".join(words[:2]))]
        if not helps and span.startswith("cvarc ") and words[0] not in ("COMMAND", "--version", "--help"):
            return [words[0]]
        known = {*re.findall(r"--[a-z-]+", "".join(helps or self.helps.values())), "--version", *self.OF_OTHER_PROGRAMS}
        return [word for word in words if re.fullmatch("--[a-z-]+", word) and word not in known]

    def test_each_names_a_command_and_options_that_it_takes(self):
        spans = [(page.name, span) for page in PAGES
                 for span in re.findall(r"`([^`]+)`", BLOCK.sub("", page.read_text(encoding="utf-8")))
                 if span.startswith("cvarc ") or re.search(r"(^| )--[a-z]", span)]
        self.assertGreater(len(spans), 100)
        self.assertEqual([(name, span) for name, span in spans if self.faults_of(span)], [])

    def test_a_wrong_one_does_not(self):
        for span in ("cvarc shwo", "report --hotfix DIR", "--no-such", "cvarc help no-code", "cvarc list things"):
            self.assertTrue(self.faults_of(span), span)
