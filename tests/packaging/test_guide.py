"""Every command of docs/reference/building.md, in order, in a new home folder."""

from packaging.consumer import EXPECTED, GUIDE_COMMANDS, GUIDE_FILES, ConsumerCase
from toolchain import JOBS, copy_checkout, tool


class Guide(ConsumerCase):
    def test_commands(self):
        home = self.tree({f"mygame/{name}": text for name, text in GUIDE_FILES.items()}).folder
        copy_checkout(home / "cvarc")
        # `set -e` overlooks a failure on the left of &&.
        script = "".join(GUIDE_COMMANDS).replace(" && ", "; ")
        printed = tool("sh", "-ec", script, cwd=home / "cvarc",
                       env={"HOME": str(home), "CMAKE_BUILD_PARALLEL_LEVEL": JOBS,
                            "CCACHE_BASEDIR": str(home / "cvarc")})
        self.assertEqual(printed.count(EXPECTED), 4)
        self.assertRegex(printed, r"shipping +1 profile .* out/kiosk.cvb")
