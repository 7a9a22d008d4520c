"""The game of docs/reference/building.md, as a project outside the checkout."""

from harness import Case
from toolchain import JOBS, read_page, tool

GUIDE_FILES, GUIDE_COMMANDS = read_page("docs/reference/building.md")
FIND_PACKAGE = "find_package(cvarc REQUIRED)"
EXPECTED = "60 fps, view distance 0.75\n"


class ConsumerCase(Case):
    def game(self, finds_cvarc=FIND_PACKAGE):
        tree = self.tree({name: text.replace(FIND_PACKAGE, finds_cvarc) for name, text in GUIDE_FILES.items()})
        tree.run("init", "config")
        return tree

    def build(self, tree, *options):
        """What the build printed."""
        tool("cmake", "-B", "build", *options, cwd=tree.folder)
        return tool("cmake", "--build", "build", "-j", JOBS, cwd=tree.folder)

    def play(self, tree, program="build/game"):
        return tool(tree.folder / program)
