"""Every command of docs/pipeline.md, in order, in a new home folder."""

import json

from harness import PROFILES
from packaging.consumer import EXPECTED, GUIDE_COMMANDS, GUIDE_FILES, ConsumerCase
from toolchain import JOBS, commit_all, copy_checkout, tool


class Guide(ConsumerCase):
    def test_commands(self):
        home = self.tree({f"mygame/{name}": text for name, text in GUIDE_FILES.items()}).folder
        copy_checkout(home / "cvarc")
        # `set -e` overlooks a failure on the left of &&.
        script = "".join(GUIDE_COMMANDS).replace(" && ", "; ")
        printed = tool("sh", "-ec", script, cwd=home / "cvarc",
                       env={"HOME": str(home), "CMAKE_BUILD_PARALLEL_LEVEL": JOBS})
        self.assertEqual(printed.count(EXPECTED), 4)
        self.assertRegex(printed, r"shipping +1 profile .* out/kiosk.cvb")

    def test_the_ci_script(self):
        game = self.game()
        commit_all(game.folder)
        profiles = game.folder / "config" / PROFILES

        def report(old, new, fails):
            profiles.write_text(profiles.read_text().replace(old, new))
            tool("sh", "config-report.sh", "main", cwd=game.folder, fails=fails, env={"TMPDIR": str(game.folder)})
            [run] = json.loads((game.folder / "cvarc.sarif").read_text())["runs"]
            return (game.folder / "diff.md").read_text(), [result["ruleId"] for result in run["results"]]

        diff, findings = report("MaxFPS=60", "MaxFPS=45", fails=False)
        self.assert_has(diff, "t.MaxFPS", "60", "45")
        self.assertEqual(findings, [])
        self.assertEqual(report("t.MaxFPS=45", "t.MaxFSP=45", fails=True)[1], ["unknown-cvar"])
